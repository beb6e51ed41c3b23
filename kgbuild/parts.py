"""Analyses a very long document in parts, so that time and memory per word stay level."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from kgbuild.annotate.language import detect_language
from kgbuild.types.document import Document
from kgbuild.types.findings import Attribution, Findings, Referent, Statement
from kgbuild.types.graph import Evidence, Mark

PART = 250_000  # characters
_BREAKS = ("\n\n", ".\n", ". ", "\n", " ")  # the best place to cut comes first


def parts_of(document: Document) -> list[Document]:
    if len(document.text) <= PART or document.parse:
        return [document]
    text, language = document.text, document.language or detect_language(document.text)
    cuts = [0]
    while len(text) - (start := cuts[-1]) > PART:
        found = ((text.rfind(mark, start + PART // 2, start + PART), mark) for mark in _BREAKS)
        cuts.append(next((at + len(mark) for at, mark in found if at >= 0), start + PART))
    spans = pairwise([*cuts, len(text)])
    return [replace(document, text=text[start:end], language=language) for start, end in spans]


def joined(document: Document, parts: Sequence[Findings]) -> Findings:
    """Equal names are one thing throughout, but no pronoun reaches into another part."""
    if len(parts) == 1:
        return parts[0]
    things: dict[tuple[str, str, int], tuple[int, list[Referent]]] = {}
    statements: list[Statement] = []
    spoken: list[Attribution] = []
    sentences: list[tuple[int, int]] = []
    start = 0
    for part in parts:
        numbers = []
        for each in part.referents:
            key = each.name, each.type, each.namesake
            number, same = things.setdefault(key, (len(things), []))
            same.append(replace(each, mentions=_moved(each.mentions, start)))
            numbers.append(number)
        for own in part.statements:
            fact = numbers[own.subject], own.relation, numbers[own.object], own.status
            statements.append(Statement(*fact, own.qualifiers, _at(own.evidence, start)))
        for said in part.attributions:
            quote, speaker = _moved([(said.start, said.end), said.speaker], start)
            spoken.append(Attribution(*quote, speaker, said.direct, said.confidence))
        sentences += _moved(part.sentences, start)
        start += len(part.document.text)
    referents = tuple(_merged(same) for _, same in things.values())
    found = referents, tuple(statements), tuple(spoken), tuple(sentences)
    inflections = frozenset(pair for part in parts for pair in part.inflections)
    return Findings(document, parts[0].language, *found, inflections)


def _moved(spans: Iterable[tuple[int, int]], shift: int) -> tuple[tuple[int, int], ...]:
    return tuple((start + shift, end + shift) for start, end in spans)


def _at(evidence: Evidence, shift: int) -> Evidence:
    links = tuple(replace(k, start=k.start + shift, end=k.end + shift) for k in evidence.links)
    marks = tuple(Mark(start + shift, end + shift, part) for start, end, part in evidence.marks)
    start, end = evidence.start + shift, evidence.end + shift
    return replace(evidence, start=start, end=end, links=links, marks=marks)


def _merged(referents: list[Referent]) -> Referent:
    return replace(
        max(referents, key=lambda referent: referent.type_confidence),
        forms=tuple(dict.fromkeys(form for referent in referents for form in referent.forms)),
        aliases=tuple(sorted({alias for referent in referents for alias in referent.aliases})),
        mentions=tuple(sorted(span for referent in referents for span in referent.mentions)),
    )
