"""Analyses a very long document in parts, so that time and memory per word stay level."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from kgbuild.annotate.language import detect_language
from kgbuild.types.document import Document
from kgbuild.types.findings import Attribution, Findings, Referent, Statement
from kgbuild.types.graph import Evidence, Mark

PART = 250_000  # characters
_BREAKS = ("\n\n", ".\n", ". ", "\n", " ")  # the best place to cut comes first


def in_parts(document: Document, analyse: Callable[[Document], Findings]) -> Findings:
    return joined(document, [*map(analyse, parts_of(document))])


def parts_of(document: Document) -> list[Document]:
    if len(document.text) <= PART or document.parse:
        return [document]
    text, language = document.text, document.language or detect_language(document.text)
    return [
        replace(document, text=text[start:end], language=language) for start, end in _cuts(text)
    ]


def joined(document: Document, parts: Sequence[Findings]) -> Findings:
    """Equal names are one thing throughout, but no pronoun reaches into another part."""
    if len(parts) == 1:
        return parts[0]
    numbers: dict[tuple[str, str, int], int] = {}
    things: list[list[Referent]] = []
    statements: list[Statement] = []
    spoken: list[Attribution] = []
    sentences: list[tuple[int, int]] = []
    start = 0
    for part in parts:
        own = []
        for referent in part.referents:
            own.append(
                numbers.setdefault((referent.name, referent.type, referent.namesake), len(numbers))
            )
            if own[-1] == len(things):
                things.append([])
            mentions = tuple((first + start, stop + start) for first, stop in referent.mentions)
            things[own[-1]].append(replace(referent, mentions=mentions))
        statements += (
            replace(
                s, subject=own[s.subject], object=own[s.object], evidence=_at(s.evidence, start)
            )
            for s in part.statements
        )
        for said in part.attributions:
            speaker = (said.speaker[0] + start, said.speaker[1] + start)
            spoken.append(
                replace(said, start=said.start + start, end=said.end + start, speaker=speaker)
            )
        sentences += ((first + start, stop + start) for first, stop in part.sentences)
        start += len(part.document.text)
    found = tuple(map(_merged, things)), tuple(statements), tuple(spoken), tuple(sentences)
    inflections = frozenset(pair for part in parts for pair in part.inflections)
    return Findings(document, parts[0].language, *found, inflections)


def _cuts(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while len(text) - start > PART:
        found = ((text.rfind(mark, start + PART // 2, start + PART), mark) for mark in _BREAKS)
        end = next((at + len(mark) for at, mark in found if at >= 0), start + PART)
        yield start, end
        start = end
    yield start, len(text)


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
