"""The relations that the graph knows by name: schemas/relations.yaml, and a user's own file."""

import itertools
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES, read_yaml, word_lists
from kgbuild.resources import SCHEMAS
from kgbuild.types.graph import BUILT_IN_TYPES, TYPE_NAME, EntityType

Phase: TypeAlias = Literal["holds", "starts", "ends"]
SchemaSource: TypeAlias = Path | Mapping[str, Any]  # a YAML file, or what one would hold

_PHASES: dict[str, Phase] = {"wordings": "holds", "starts": "starts", "ends": "ends"}
_FLAGS = ("symmetric", "temporal", "single")
_ENDS = ("subject", "object")
_KEYS = (
    "description",
    *_ENDS,
    "object_nouns",
    "typical_nouns",
    "schema_org",
    "wikidata",
    *_FLAGS,
    *_PHASES,
)
# The graph's own labels and edge types, which Cypher engines tell apart whatever their case.
_RESERVED = {
    "RELATED",
    "CLAIMED",
    "UNSURE",
    "NEXT_CHUNK",
    "FROM_CHUNK",
    "FROM_DOCUMENT",
    "CHUNK",
    "DOCUMENT",
} | {kind.upper() for kind in BUILT_IN_TYPES}
_MAX_NAME = 64
_MAX_VARIANTS = 10_000


@dataclass(frozen=True, slots=True)
class Wording:
    """One way to say a relation: the words between its two ends."""

    language: str
    words: str
    reverse: bool  # the relation's object comes first
    phase: Phase
    telling: bool  # only a thing of the relation's object type could stand there
    weak: bool  # it has an everyday sense too


@dataclass(frozen=True, slots=True, eq=False)
class Relation:
    name: str
    description: str
    subject: tuple[EntityType, ...]
    object: tuple[EntityType, ...]
    object_nouns: tuple[str, ...]  # noun classes, one of which the object's name must hold
    typical_nouns: tuple[str, ...]  # an end of such a class gives it a wording that others share
    symmetric: bool
    temporal: bool  # holds for a period
    single: bool  # a subject has one true object at most
    schema_org: str | None
    wikidata: tuple[str, ...]  # "^P112" runs from object to subject
    wordings: tuple[Wording, ...]

    @property
    def built_in(self) -> bool:
        return _built_in().relations.get(self.name) is self


@dataclass(frozen=True, slots=True, eq=False)
class Schema:
    relations: dict[str, Relation]


def load_schema(extra: SchemaSource | None = None) -> Schema:
    """The relations of `extra`, and then the built-in ones that it does not replace."""
    built_in = _built_in()
    if not extra:
        return built_in
    own = _read(extra)
    for relation in own.values():
        if not relation.wordings:
            raise KgbuildError(f"{_name(extra)}: {relation.name}: the key 'wordings' is missing")
    return Schema(own | {name: r for name, r in built_in.relations.items() if name not in own})


def schema_entries(source: SchemaSource) -> dict[str, Any]:
    """What a schema file or mapping holds, as plain JSON values with every scalar a string."""
    import yaml

    name = _name(source)
    try:
        if isinstance(source, Path):
            entries = read_yaml(source.read_bytes())
        else:
            entries = read_yaml(json.dumps(source, ensure_ascii=False, default=dict))
    except OSError as error:
        raise KgbuildError(f"{name}: {error.strerror}") from error
    except yaml.YAMLError as error:
        raise KgbuildError(f"{name}: not valid YAML: {' '.join(str(error).split())}") from error
    except (TypeError, ValueError) as error:
        raise KgbuildError(f"{name}: expected only text, lists and dictionaries") from error
    if not entries or not isinstance(entries, dict):
        raise KgbuildError(f"{name}: expected relation names, each with its types and wordings")
    return entries


def _name(source: SchemaSource) -> str:
    return str(source) if isinstance(source, Path) else "the schema"


@cache
def _built_in() -> Schema:
    return Schema(_read(SCHEMAS / "relations.yaml"))


def _read(source: SchemaSource) -> dict[str, Relation]:
    relations = {}
    entries = dict(schema_entries(source))
    types = (*BUILT_IN_TYPES, *entries.pop("types", ()))
    if bad := [kind for kind in types if not re.fullmatch(TYPE_NAME, kind)]:
        raise KgbuildError(f"{_name(source)}: {bad[0]}: a type's name is one word, such as Drug")
    for name, entry in entries.items():
        try:
            relations[name] = _relation(name, entry, types)
        except ValueError as error:
            raise KgbuildError(f"{_name(source)}: {name}: {error}") from error
    return relations


def _relation(name: str, entry: Any, types: tuple[EntityType, ...]) -> Relation:
    if not re.fullmatch(r"[A-Z][A-Z0-9_]*", name) or len(name) > _MAX_NAME:
        raise ValueError(f"a name is up to {_MAX_NAME} capitals, digits and _, such as SUPPLIES")
    if name in _RESERVED:
        raise ValueError("the graph uses this name itself; choose another")
    if not isinstance(entry, dict):
        raise ValueError("expected the keys subject, object and wordings")
    for key in entry:
        _check(key, _KEYS, "key")
    for key in _ENDS:
        if not entry.get(key):
            raise ValueError(f"the key {key!r} is missing")
    symmetric, temporal, single = (
        _check(" ".join(_texts(entry, flag) or ["false"]).lower(), ("true", "false"), flag)
        == "true"
        for flag in _FLAGS
    )
    subject, target = (
        tuple(_check(kind, types, "type") for kind in _texts(entry, end)) for end in _ENDS
    )
    if symmetric and set(subject) != set(target):
        raise ValueError("a symmetric relation needs the same types for subject and object")
    return Relation(
        name=name,
        description=" ".join(_texts(entry, "description")),
        subject=subject,
        object=target,
        object_nouns=tuple(map(_noun_class, _texts(entry, "object_nouns"))),
        typical_nouns=tuple(map(_noun_class, _texts(entry, "typical_nouns"))),
        symmetric=symmetric,
        temporal=temporal,
        single=single,
        schema_org=next(iter(_matching(entry, "schema_org", r"[A-Za-z]+", "worksFor")), None),
        wikidata=_matching(entry, "wikidata", r"\^?P[0-9]+", "P108"),
        wordings=tuple(_wordings(entry)),
    )


def _wordings(entry: Mapping[str, Any]) -> Iterator[Wording]:
    for key, phase in _PHASES.items():
        by_language = entry.get(key, {})
        if not isinstance(by_language, dict):
            raise ValueError(f"{key} are listed by language, as in {key}: {{en: [X supply Y]}}")
        for language in by_language:
            _check(language, LANGUAGES, "language")
            for pattern in _texts(by_language, language):
                yield from _expand(pattern, language, phase)


def _expand(pattern: str, language: str, phase: Phase) -> Iterator[Wording]:
    """ "X work at|for Y" is two wordings."""
    parts = pattern.split()
    if len(parts) < 3 or {parts[0].rstrip("!?"), parts[-1].rstrip("!?")} != {"X", "Y"}:
        raise ValueError(f"the wording {pattern!r} must have X at one end and Y at the other")
    for kind in re.findall(r"{(.*?)}", pattern):
        _noun_class(kind)
    choices = [part.lower().split("|") for part in parts[1:-1]]
    variants = list(itertools.islice(itertools.product(*choices), _MAX_VARIANTS + 1))
    if len(variants) > _MAX_VARIANTS:
        raise ValueError(f"the wording {pattern!r} has over {_MAX_VARIANTS} variants; split it")
    for words in variants:
        joined = " ".join(filter(None, words)).replace("_", " ")
        yield Wording(
            language, joined, parts[0].startswith("Y"), phase, "Y!" in parts, "Y?" in parts
        )


def _noun_class(name: str) -> str:
    return str(_check(name, tuple(word_lists("en", "nouns")), "noun class"))


def _texts(entry: Mapping[str, Any], key: str) -> list[str]:
    value = entry.get(key, [])
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in values):
        raise ValueError(f"{key} must be text or a list of texts")
    return values


def _matching(entry: Mapping[str, Any], key: str, pattern: str, example: str) -> tuple[str, ...]:
    for value in (values := _texts(entry, key)):
        if not re.fullmatch(pattern, value):
            raise ValueError(f"{key} has {value!r}; expected something like {example}")
    return tuple(values)


def _check(value: Any, allowed: tuple[str, ...], what: str) -> Any:
    if value not in allowed:
        raise ValueError(f"unknown {what} {value!r}; choose from {', '.join(allowed)}")
    return value
