"""Words that differ by language, as data: one folder a language, one file a topic."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from kgbuild.errors import KgbuildError

LANGUAGES = ("de", "en", "sv")
_FOLDER = Path(__file__).parent


def read_yaml(text: str | bytes) -> Any:
    """Parse YAML with every scalar a string, so that "on" and "no" stay words."""
    import yaml

    return yaml.load(text, yaml.CBaseLoader)


@cache
def word_lists(language: str, topic: str) -> dict[str, Any]:
    """One file's contents, with every key in the shape that shapes.yaml declares."""
    name = f"{language}/{topic}.yaml"
    if language in LANGUAGES:
        written = _read(name)
    else:  # it has no folder
        borrowed, needed = (other_languages()[key].get(topic, {}) for key in ("borrowed", "needed"))
        written = {key: word_lists("en", topic)[key] for key in borrowed} | needed
    shapes = {key: shape for shape, keys in _read("shapes.yaml")[topic].items() for key in keys}
    lists = {}
    for key, shape in (dict.fromkeys(written) | shapes).items():
        if shape is None:
            raise KgbuildError(f"{name} has the key {key!r}, which shapes.yaml does not declare")
        try:
            lists[key] = _shaped(written.get(key, ""), shape)
        except ValueError:
            raise KgbuildError(f"{key!r} in {name} lacks its declared shape: {shape}") from None
    return lists


def _shaped(value: Any, shape: str) -> Any:
    match shape, value:
        case "word", str():
            return value
        case "flag", "true" | "false" | "":
            return value == "true"
        case "words", str():
            return [entry.replace("_", " ") for entry in value.split()]
        case "words", list() if all(isinstance(entry, str) for entry in value):
            return value
        case "rows", list() | "":
            return [_shaped(row, "words") for row in value]
        case "table" | "mapping", dict() | "":
            inner = "words" if shape == "table" else "word"
            return {key: _shaped(value[key], inner) for key in value}
    raise ValueError(shape)


@cache
def _read(name: str) -> dict[str, Any]:
    return dict(read_yaml((_FOLDER / name).read_bytes()) or {})


def other_languages() -> dict[str, Any]:
    return _read("other.yaml")


@cache
def given_names() -> dict[str, str]:
    """The pronoun that usually goes with each given name."""
    return {name: kind for kind, names in _read("given.yaml").items() for name in names.split()}


def language_code(written: str) -> str | None:
    """ "sv" for "sv-SE", "swe" and "Swedish". None for what names no language."""
    tag, *subtags = re.split("[-_ ,]", written.strip().lower())
    if tag == "zh" and subtags[:1] in (["hant"], ["tw"], ["hk"], ["mo"]):
        return "zh-hant"  # Traditional Chinese has models of its own
    if tag in LANGUAGES or not tag:
        return tag or None
    for code, spellings in other_languages()["spellings"].items():
        if tag in spellings:
            return str(code) or None
    return tag if re.fullmatch("[a-z]{2,3}", tag) else None


def checked_language(written: str | None) -> str | None:
    if written and not (code := language_code(written)):
        raise KgbuildError(f"{written!r} is no language; give a code such as en, sv or fr")
    return code if written else None
