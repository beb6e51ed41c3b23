"""The types and relations that the graph knows: schemas/relations.yaml, and a user's own file."""

import itertools
import json
import re
from collections.abc import Container, Iterator, Mapping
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
_ANSWERS = ("examples", "counterexamples")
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
    *_ANSWERS,
)
# The graph's own labels and edge types, which Cypher engines tell apart whatever their case.
_OWN_LABELS = "RELATED CLAIMED UNSURE NEXT_CHUNK FROM_CHUNK FROM_DOCUMENT CHUNK DOCUMENT"
RESERVED = {*_OWN_LABELS.split(), *map(str.upper, BUILT_IN_TYPES)}
_MAX_NAME = 64
_MAX_VARIANTS = 10_000
_MAX_EXAMPLES = 2_000  # of one relation, since learning takes their number cubed
_MAX_EXAMPLE = 1_000  # characters
_MARKED = re.compile(r"\[[^][{}\w]*\w[^][{}]*]|{[^][{}\w]*\w[^][{}]*}")

Span: TypeAlias = tuple[int, int]


class _Mistake(Exception):
    """Its arguments are the message and the text in the file to which it applies."""


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence with the offsets of its subject and object."""

    text: str
    subject: Span
    object: Span
    holds: bool = True

    @classmethod
    def parse(cls, written: str, holds: bool = True) -> "Example":
        line, text, done = " ".join(written.split()), "", 0
        if not cls.is_valid(line):
            rule = f"mark one [subject] and one {{object}}, in up to {_MAX_EXAMPLE:,} characters"
            raise _Mistake(f"{rule}: {line[:80]!r}", written)
        spans = {}
        for mark in _MARKED.finditer(line):
            words = mark[0][1:-1].strip()
            text, done = text + line[done : mark.start()] + words, mark.end()
            spans[mark[0][0]] = len(text) - len(words), len(text)
        return cls(text + line[done:], spans["["], spans["{"], holds)

    @staticmethod
    def is_valid(text: str) -> bool:
        marks = (mark[0][0] for mark in _MARKED.finditer(text))
        return len(text) <= _MAX_EXAMPLE and sorted(marks) == ["[", "{"]

    def __str__(self) -> str:
        letters = [*self.text.translate(str.maketrans("[]{}", "()()"))]
        for (start, end), marks in ((self.subject, "[]"), (self.object, "{}")):
            letters[start] = marks[0] + letters[start]
            letters[end - 1] += marks[1]
        return " ".join(re.sub(r"[\0-\x1f\x7f-\x9f\ufffe\uffff]", " ", "".join(letters)).split())


@dataclass(frozen=True, slots=True)
class OwnType:
    examples: tuple[str, ...]  # from which further members are guessed
    names: tuple[tuple[str, ...], ...]  # each with its aliases after it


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
    examples: tuple[Example, ...]

    @property
    def built_in(self) -> bool:
        return _built_in().relations.get(self.name) is self


@dataclass(frozen=True, slots=True, eq=False)
class Schema:
    relations: dict[str, Relation]
    types: dict[EntityType, OwnType]


def load_schema(extra: SchemaSource | None = None) -> Schema:
    """The types and relations of `extra`, and the built-in relations that it does not replace."""
    if not extra:
        return _built_in()
    own = _read(extra)
    kept = {name: r for name, r in _built_in().relations.items() if name not in own.relations}
    return Schema(own.relations | kept, own.types)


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
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        place = f"{name} line {mark.line + 1}" if mark else name
        remedy = "check the indentation, and put each example in quotation marks"
        raise KgbuildError(f"{place}: not valid YAML ({problem}); {remedy}") from error
    except (TypeError, ValueError) as error:
        raise KgbuildError(f"{name}: expected only text, lists and dictionaries") from error
    if not entries or not isinstance(entries, dict):
        raise KgbuildError(f"{name}: expected relation names, each with its types and examples")
    return entries


def _name(source: SchemaSource) -> str:
    return str(source) if isinstance(source, Path) else "the schema"


@cache
def _built_in() -> Schema:
    return _read(SCHEMAS / "relations.yaml")


def _read(source: SchemaSource) -> Schema:
    entries, schema, name = dict(schema_entries(source)), Schema({}, {}), "types"
    try:
        if not isinstance(types := entries.pop("types", {}), dict):
            raise _Mistake("expected names with keys, as in Drug: {examples: [aspirin]}", name)
        for name, entry in types.items():
            schema.types[name] = _type(name, entry, {*map(str.upper, schema.types), *entries})
        for name, entry in entries.items():
            schema.relations[name] = _relation(name, entry, (*BUILT_IN_TYPES, *types))
    except _Mistake as error:
        message, text = error.args
        raise KgbuildError(f"{place_of(source, name, text)}: {name}: {message}") from None
    return schema


def place_of(source: SchemaSource, name: str, text: str) -> str:
    """The file and the line of the first such text in the entry of this name."""
    import yaml

    tokens = [*yaml.scan(source.read_bytes(), yaml.CBaseLoader)] if isinstance(source, Path) else []
    texts = ((a, b) for a, b in itertools.pairwise(tokens) if isinstance(b, yaml.ScalarToken))
    key = next((b for a, b in texts if b.value == name and isinstance(a, yaml.KeyToken)), None)
    found = next((b for _, b in texts if b.value == text != name), key)
    return (
        f"{source} line {found.start_mark.line + 1}"
        if found and found.start_mark
        else _name(source)
    )


def _type(name: str, entry: Any, taken: set[str]) -> OwnType:
    if not re.fullmatch(TYPE_NAME, name):
        raise _Mistake("a type's name is a capital, then small letters, as in SideEffect", name)
    _check_entry(name, entry, ("description", "examples", "names"), taken)
    names = entry.get("names", [])  # the name of a table is replaced by its rows on ingesting
    rows = (_texts({"names": row}, "names") for row in names if isinstance(names, list))
    return OwnType(tuple(_texts(entry, "examples")), tuple(map(tuple, filter(None, rows))))


def _check_entry(name: str, entry: Any, keys: tuple[str, ...], taken: Container[str] = ()) -> None:
    if name.upper() in RESERVED or name.upper() in taken:
        raise _Mistake("the graph uses this name already; choose another", name)
    if not isinstance(entry, dict):
        raise _Mistake(f"expected keys such as {', '.join(keys[:3])}", name)
    for key in entry:
        _check(key, keys, "key")


def _relation(name: str, entry: Any, types: tuple[EntityType, ...]) -> Relation:
    if not re.fullmatch(r"[A-Z][A-Z0-9_]*", name) or len(name) > _MAX_NAME:
        raise _Mistake(f"a name is up to {_MAX_NAME} capitals, digits and _, as in SUPPLIES", name)
    _check_entry(name, entry, _KEYS)
    for key in _ENDS:
        if not entry.get(key):
            raise _Mistake(f"the key {key!r} is missing; add one such as {key}: Person", name)
    examples = [Example.parse(e, key == "examples") for key in _ANSWERS for e in _texts(entry, key)]
    if len(examples) > _MAX_EXAMPLES:
        raise _Mistake(f"a relation has at most {_MAX_EXAMPLES:,} examples; drop some", name)
    if not any(map(entry.get, ("examples", "description", *_PHASES))):
        raise _Mistake("give it examples, wordings or a description", name)
    symmetric, temporal, single = (
        _check(" ".join(_texts(entry, flag) or ["false"]).lower(), ("true", "false"), flag)
        == "true"
        for flag in _FLAGS
    )
    subject, target = (
        tuple(_check(kind, types, "type") for kind in _texts(entry, end)) for end in _ENDS
    )
    if symmetric and set(subject) != set(target):
        raise _Mistake("a symmetric relation needs the same types for subject and object", name)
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
        examples=tuple(examples),
    )


def _wordings(entry: Mapping[str, Any]) -> Iterator[Wording]:
    for key, phase in _PHASES.items():
        by_language = entry.get(key, {})
        if not isinstance(by_language, dict):
            raise _Mistake(f"{key} are listed by language, as in {key}: {{en: [X supply Y]}}", key)
        for language in by_language:
            _check(language, LANGUAGES, "language")
            for pattern in _texts(by_language, language):
                yield from _expand(pattern, language, phase)


def _expand(pattern: str, language: str, phase: Phase) -> Iterator[Wording]:
    """ "X work at|for Y" is two wordings."""
    parts = pattern.split()
    if len(parts) < 3 or {parts[0].rstrip("!?"), parts[-1].rstrip("!?")} != {"X", "Y"}:
        raise _Mistake(
            f"the wording {pattern!r} must have X at one end and Y at the other", pattern
        )
    for kind in re.findall(r"{(.*?)}", pattern):
        _noun_class(kind)
    choices = [part.lower().split("|") for part in parts[1:-1]]
    variants = list(itertools.islice(itertools.product(*choices), _MAX_VARIANTS + 1))
    if len(variants) > _MAX_VARIANTS:
        raise _Mistake(
            f"the wording {pattern!r} has over {_MAX_VARIANTS} variants; split it", pattern
        )
    for words in variants:
        joined = " ".join(filter(None, words)).replace("_", " ")
        yield Wording(
            language, joined, parts[0].startswith("Y"), phase, "Y!" in parts, "Y?" in parts
        )


def _noun_class(name: str) -> str:
    return str(_check(name, tuple(word_lists("en", "nouns")), "noun class"))


def _texts(entry: Mapping[str, Any], key: str) -> list[str]:
    value = entry.get(key) or []
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in values):
        raise _Mistake(f"{key} must be text or a list of texts, each in quotation marks", key)
    return [item for item in values if item.strip()]


def _matching(entry: Mapping[str, Any], key: str, pattern: str, example: str) -> tuple[str, ...]:
    for value in (values := _texts(entry, key)):
        if not re.fullmatch(pattern, value):
            raise _Mistake(f"{key} has {value!r}; expected something like {example}", value)
    return tuple(values)


def _check(value: Any, allowed: tuple[str, ...], what: str) -> Any:
    if value not in allowed:
        more = ", or define it under the key types" * (what == "type")
        raise _Mistake(f"unknown {what} {value!r}; choose from {', '.join(allowed)}{more}", value)
    return value
