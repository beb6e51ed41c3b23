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
    """A language without a folder has the English tables with no words in them."""
    if language not in LANGUAGES:
        return dict(_emptied(word_lists("en", topic)) | other_languages()["needed"].get(topic, {}))
    return dict(read_yaml((_FOLDER / language / f"{topic}.yaml").read_bytes()))


@cache
def other_languages() -> dict[str, Any]:
    return dict(read_yaml((_FOLDER / "other.yaml").read_bytes()))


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


def _emptied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _emptied(inner) for key, inner in value.items()}
    return [] if isinstance(value, list) else value
