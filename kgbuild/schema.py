"""The types and relations that the graph knows: schemas/relations.yaml, and a user's own file."""

import itertools
import json
import math
import re
from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES, read_yaml, word_lists
from kgbuild.resources import SCHEMAS
from kgbuild.types.graph import BUILT_IN_TYPES, TYPE_NAME, EntityType

Phase: TypeAlias = Literal["holds", "starts", "ends"]
SchemaSource: TypeAlias = Path | Mapping[str, Any]  # a YAML file, or what one would hold
Span: TypeAlias = tuple[int, int]

_PHASES: dict[str, Phase] = {"wordings": "holds", "starts": "starts", "ends": "ends"}
_ENDS, _ANSWERS = ("subject", "object"), ("examples", "counterexamples")
_FLAGS, _NOUNS = ("symmetric", "temporal", "single"), ("object_nouns", "typical_nouns")
_EQUIVALENTS = {"schema_org": (r"[A-Za-z]+", "worksFor"), "wikidata": (r"\^?P[0-9]+", "P108")}
_KEYS = ("description", *_ENDS, *_ANSWERS, *_PHASES, *_FLAGS, *_NOUNS, *_EQUIVALENTS)
# The graph's own labels and edge types, which Cypher engines tell apart whatever their case.
_OWN_LABELS = "RELATED CLAIMED UNSURE NEXT_CHUNK FROM_CHUNK FROM_DOCUMENT CHUNK DOCUMENT"
RESERVED = {*_OWN_LABELS.split(), *map(str.upper, BUILT_IN_TYPES)}
_MAX_VARIANTS = 10_000
_MAX_EXAMPLES = 2_000  # of one relation, since learning takes their number cubed
_MAX_EXAMPLE = 1_000  # characters
_MARKED = re.compile(r"\[[^][{}\w]*\w[^][{}]*]|{[^][{}\w]*\w[^][{}]*}")


class _Mistake(KgbuildError):
    def __init__(self, message: str, text: object = None) -> None:
        super().__init__(message)
        self.text = text  # in the file, to which it applies; or else to the entry's name


class Example(NamedTuple):
    """A sentence with the offsets of its subject and object."""

    text: str
    subject: Span
    object: Span
    holds: bool = True

    @classmethod
    def parse(cls, written: str, holds: bool = True) -> "Example":
        if not cls.is_valid(line := " ".join(written.split())):
            rule = f"mark one [subject] and one {{object}}, in up to {_MAX_EXAMPLE:,} characters"
            raise _Mistake(f"{rule}: {line[:80]!r}", written)
        marks = enumerate(_MARKED.finditer(line))
        spans = {m[0][0]: (m.start() - 2 * at, m.end() - 2 * at - 2) for at, m in marks}
        return cls(_MARKED.sub(lambda mark: mark[0][1:-1], line), spans["["], spans["{"], holds)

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


class OwnType(NamedTuple):
    examples: tuple[str, ...]  # from which further members are guessed
    names: tuple[tuple[str, ...], ...]  # each with its aliases after it


class Wording(NamedTuple):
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
    own = _read(extra) if extra else _built_in()
    kept = {name: r for name, r in _built_in().relations.items() if name not in own.relations}
    return Schema(own.relations | kept, own.types) if extra else own


def schema_entries(source: SchemaSource) -> dict[str, Any]:
    """What a schema file or mapping holds, as plain JSON values with every scalar a string."""
    import yaml

    name = place_of(source)
    try:
        plain = partial(json.dumps, ensure_ascii=False, default=dict)
        text = source.read_bytes() if isinstance(source, Path) else plain(source)
        entries = read_yaml(text)
        # YAML's loader would let the later of two keys win in silence.
        is_own = isinstance(source, Path) and source.parent != SCHEMAS
        if key := is_own and _repeated(yaml.compose(text, yaml.CBaseLoader)):
            line = key.start_mark.line + 1
            raise KgbuildError(f"{name} line {line}: {key.value} is given twice; join the two")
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


def _repeated(node: Any) -> Any:
    """The first key that a mapping has twice, at any depth."""
    pairs = node.value if node and node.id == "mapping" else []
    seen: dict[str, Any] = {}
    twice = (key for key, _ in pairs if seen.setdefault(str(key.value), key) is not key)
    return next(filter(None, itertools.chain(twice, (_repeated(v) for _, v in pairs))), None)


@cache
def _built_in() -> Schema:
    return _read(SCHEMAS / "relations.yaml")


def _read(source: SchemaSource) -> Schema:
    entries, schema, name = dict(schema_entries(source)), Schema({}, {}), "types"
    try:
        if not isinstance(types := entries.pop("types", {}), dict):
            raise _Mistake("expected names with keys, as in Drug: {examples: [aspirin]}")
        for name, entry in types.items():
            schema.types[name] = _type(name, entry, {*map(str.upper, schema.types), *entries})
        for name, entry in entries.items():
            schema.relations[name] = _relation(name, entry, (*BUILT_IN_TYPES, *types))
    except _Mistake as error:
        raise KgbuildError(f"{place_of(source, name, error.text)}: {name}: {error}") from None
    return schema


def place_of(source: SchemaSource, name: str = "", text: object = None) -> str:
    """The file, and the line of the first such text in the entry of this name."""
    import yaml

    if not (name and isinstance(source, Path)):
        return str(source) if isinstance(source, Path) else "the schema"
    tokens = itertools.pairwise(yaml.scan(source.read_bytes(), yaml.CBaseLoader))
    texts = ((a, b) for a, b in tokens if isinstance(b, yaml.ScalarToken))
    key = next((b for a, b in texts if b.value == name and isinstance(a, yaml.KeyToken)), None)
    found: Any = next((b for _, b in texts if b.value == text), key)
    return f"{source} line {found.start_mark.line + 1}" if found else str(source)


def _type(name: str, entry: Any, taken: set[str]) -> OwnType:
    if not re.fullmatch(TYPE_NAME, name):
        raise _Mistake("a type's name is a capital, then small letters, as in SideEffect")
    _check_entry(name, entry, ("description", "examples", "names"), taken)
    names = entry.get("names", [])  # the name of a table is replaced by its rows on ingesting
    rows = (_texts({"names": row}, "names") for row in names if isinstance(names, list))
    return OwnType(_texts(entry, "examples"), tuple(filter(None, rows)))


def _check_entry(name: str, entry: Any, keys: tuple[str, ...], taken: Container[str] = ()) -> None:
    if name.upper() in RESERVED or name.upper() in taken:
        raise _Mistake("the graph uses this name already; choose another")
    if not isinstance(entry, dict):
        raise _Mistake(f"expected keys such as {', '.join(keys[:3])}")
    for key in entry:
        checked(key, keys, "key")


def _relation(name: str, entry: Any, types: tuple[EntityType, ...]) -> Relation:
    if not re.fullmatch(r"[A-Z][A-Z0-9_]{,63}", name):
        raise _Mistake("a name is up to 64 capitals, digits and _, as in SUPPLIES")
    _check_entry(name, entry, _KEYS)
    if key := next((end for end in _ENDS if not _texts(entry, end)), ""):
        raise _Mistake(f"the key {key!r} is missing; add one such as {key}: Person")
    examples = [Example.parse(e, key == "examples") for key in _ANSWERS for e in _texts(entry, key)]
    if len(examples) > _MAX_EXAMPLES:
        raise _Mistake(f"a relation has at most {_MAX_EXAMPLES:,} examples; drop some")
    if not any(map(entry.get, ("examples", "description", *_PHASES))):
        raise _Mistake("give it examples, wordings or a description")
    fields: dict[str, Any] = {key: _texts(entry, key, types, "type") for key in _ENDS}
    fields |= {key: _texts(entry, key, word_lists("en", "nouns"), "noun class") for key in _NOUNS}
    flags = {key: str(entry.get(key) or False).lower() for key in _FLAGS}
    fields |= {key: checked(flags[key], ("true", "false"), key) == "true" for key in flags}
    if fields["symmetric"] and {*fields["subject"]} != {*fields["object"]}:
        raise _Mistake("a symmetric relation needs the same types for subject and object")
    for key, (pattern, example) in _EQUIVALENTS.items():
        fields[key] = _texts(entry, key)
        if odd := next((each for each in fields[key] if not re.fullmatch(pattern, each)), None):
            raise _Mistake(f"{key} has {odd!r}; expected something like {example}", odd)
    fields |= {"schema_org": next(iter(fields["schema_org"]), None), "examples": tuple(examples)}
    wordings = tuple(each for key in _PHASES for each in _wordings(entry, key))
    return Relation(name, " ".join(_texts(entry, "description")), wordings=wordings, **fields)


def _wordings(entry: Mapping[str, Any], key: str) -> Iterator[Wording]:
    if not isinstance(by_language := entry.get(key, {}), dict):
        raise _Mistake(f"{key} are listed by language, as in {key}: {{en: [X supply Y]}}", key)
    for language in by_language:
        for pattern in _texts(by_language, checked(language, LANGUAGES, "language")):
            yield from _expand(pattern, language, _PHASES[key])


def _expand(pattern: str, language: str, phase: Phase) -> Iterator[Wording]:
    """ "X work at|for Y" is two wordings."""
    parts = pattern.split()
    if len(parts) < 3 or {parts[0].rstrip("!?"), parts[-1].rstrip("!?")} != {"X", "Y"}:
        raise _Mistake(f"{pattern!r} must have X at one end and Y at the other", pattern)
    for kind in re.findall(r"{(.*?)}", pattern):
        checked(kind, word_lists("en", "nouns"), "noun class")
    choices = [part.lower().split("|") for part in parts[1:-1]]
    if math.prod(map(len, choices)) > _MAX_VARIANTS:
        raise _Mistake(f"{pattern!r} has over {_MAX_VARIANTS} variants; split it", pattern)
    for variant in itertools.product(*choices):
        words = " ".join(filter(None, variant)).replace("_", " ")
        yield Wording(language, words, parts[0][0] == "Y", phase, "Y!" in parts, "Y?" in parts)


def _texts(entry: Any, key: str, allowed: Collection[str] = (), what: str = "") -> tuple[str, ...]:
    values = value if isinstance(value := entry.get(key) or [], list) else [value]
    if not all(isinstance(item, str) for item in values):
        raise _Mistake(f"{key} must be text or a list of texts, each in quotation marks", key)
    return tuple(checked(item, allowed, what) if what else item for item in values if item.strip())


def checked(value: Any, allowed: Collection[str], what: str) -> Any:
    if value not in allowed:
        more = ", or define it under the key types" * (what == "type")
        raise _Mistake(f"unknown {what} {value!r}; choose from {', '.join(allowed)}{more}", value)
    return value
