"""Another parser's words, in the shape that the rules expect."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgbuild.annotate import MAX_SENTENCE
from kgbuild.errors import DocumentError
from kgbuild.types.annotation import Name, Sentence, Word
from kgbuild.types.graph import EntityType

_LABELS: dict[EntityType, tuple[str, ...]] = {
    "Person": ("PER", "PERS", "PERSON", "PRS", "PERSNAME", "I_PER", "NEP"),
    "Organization": ("ORG", "ORGANIZATION", "ORGANISATION", "ORGNAME", "GPE_ORG", "NEO"),
    "Location": ("LOC", "LOCATION", "GPE", "GPE_LOC", "FAC", "PLACENAME", "GEOGNAME", "NEL"),
    "Event": ("EVENT", "EVT", "EVN"),
    "Object": ("OBJECT", "PRODUCT", "PROD", "PRO", "WORK_OF_ART", "LAW", "WRK", "OBJ"),
    "Time": ("TIME", "DATE", "TME"),
}
_TYPES = {label: kind for kind, labels in _LABELS.items() for label in labels}
_NAME_CONFIDENCE = 0.9  # other parsers give none
_SUBTYPES = {"tmod": "unmarked", "npmod": "unmarked", "cleft": "relcl"}


class GivenWord(NamedTuple):
    text: str
    lemma: str | None
    pos: str | None
    features: dict[str, str]  # a value may list several: "Int,Rel"
    head: int | None  # from 1; 0 for the root
    relation: str | None


class GivenToken(NamedTuple):
    """What is written as one word. French "du" holds two."""

    text: str
    start: int
    words: Sequence[GivenWord]
    tag: str  # "B-PER", in the BIO or BIOES scheme


def sentence_of(tokens: Sequence[GivenToken]) -> Sentence:
    given = [word for token in tokens for word in token.words]
    _check_tree([word.head for word in given])
    words = []
    spans = (span for token in tokens for span in _spans(token))
    for index, (word, (start, end)) in enumerate(zip(given, spans, strict=True)):
        relation, _, subtype = (word.relation or "dep").partition(":")
        features = frozenset(
            f"{k}={v}" for k, all_ in word.features.items() for v in all_.split(",")
        )
        lemma = word.lemma if word.lemma and word.lemma != "_" else word.text
        pos, head = word.pos or "X", (word.head or 0) - 1
        subtype = _SUBTYPES.get(subtype, subtype)
        words.append(
            Word(index, word.text, start, end, lemma, pos, features, head, relation, subtype)
        )
    return Sentence(tuple(words), _names(tokens))


def _spans(token: GivenToken) -> Iterator[tuple[int, int]]:
    """The words share the token's offsets unless they spell it out, as "do" and "n't" do."""
    start = token.start
    is_spelled = "".join(word.text for word in token.words) == token.text
    for word in token.words:
        yield start, start + len(word.text if is_spelled else token.text)
        start += len(word.text) * is_spelled


def _names(tokens: Sequence[GivenToken]) -> tuple[Name, ...]:
    names: list[Name] = []
    first = 0
    for token in tokens:
        place, _, label = token.tag.upper().partition("-")
        stop = first + len(token.words)
        if kind := _TYPES.get(label):
            last = names[-1] if names and place in "IEL" else None
            goes_on = last is not None and (last.stop, last.type) == (first, kind)
            names.append(
                Name(names.pop().first if goes_on else first, stop, kind, _NAME_CONFIDENCE)
            )
        first = stop
    return tuple(names)


def _check_tree(heads: list[int | None]) -> None:
    if len(heads) > MAX_SENTENCE:
        raise DocumentError(f"has a sentence of over {MAX_SENTENCE:,} words")
    if None in heads:
        raise DocumentError("has a sentence that is not parsed")
    children: dict[int | None, list[int]] = {}
    for number, head in enumerate(heads, 1):
        children.setdefault(head, []).append(number)
    reached = [0]
    for number in reached:
        reached += children.get(number, ())
    if len(reached) <= len(heads) or heads.count(0) != 1:
        raise DocumentError("has a sentence whose heads do not form one tree")
