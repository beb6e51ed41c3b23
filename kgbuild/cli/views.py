"""What the terminal shows above and below the table of an answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kgbuild.cli.text import INDENT, Aside, Screen, labelled, table_lines
from kgbuild.errors import NameLookupError, counted
from kgbuild.query import rows
from kgbuild.types import answers
from kgbuild.types.graph import Entity, Evidence

if TYPE_CHECKING:
    from kgbuild import Answer, MergeReason

_MERGES_SHOWN = 12


def own_jobs(answer: Answer[answers.Colleague], screen: Screen) -> Iterator[str]:
    """Show the person's own jobs once, above the rows that share them."""
    jobs = {job.fact: (job, row.organization) for row in answer for job in row.own}
    for job, organization in jobs.values():
        if organization and answer.about:
            details = rows.details(dict(job))
            title = f"{answer.about.name} at {organization}" + (f": {details}" if details else "")
            yield from screen.prose(title)
            for quote in rows.job_quotes(job):
                yield from screen.prose(quote, INDENT)
            yield ""


def profile(item: Entity, merges: Sequence[MergeReason], screen: Screen) -> Iterator[str]:
    documents = counted(len(item.documents), "document")
    yield from screen.prose(f"{item.name}: {item.type}, in {documents}, id {item.id}")
    about = {key: rows.entity(item)[key] for key in ("aliases", "identifiers")}
    joined = []
    for merge in merges[:_MERGES_SHOWN] if len(merges) > 1 else ():
        where = f"{len(merge.documents):,} documents" if merge.documents[1:] else merge.documents[0]
        joined.append(f"“{merge.name}” in {where} ({merge.reason})")
    yield from labelled(about | {"made of": joined}, screen, INDENT)
    yield ""


def route(steps: Sequence[answers.Step], screen: Screen) -> Iterator[str]:
    yield from screen.prose(" → ".join([steps[0].source.name, *(s.target.name for s in steps)]))
    yield ""


def explanation(found: answers.Explanation, screen: Screen) -> Iterator[str]:
    item = found.fact
    yield from screen.prose(f"{item.subject.name}  {rows.relation(item)}  {item.object.name}")
    sources = len({evidence.document for evidence in item.evidence})
    sentences = counted(rows.count_sentences(item.evidence), "sentence")
    support = f"{sentences} in {counted(sources, 'document')}"
    about = {
        "details": rows.fact_details(item),
        "status": "asserted" if item.status.asserted else "not asserted",
        "confidence": f"{item.confidence:.2f}, from {support}",
        "confirmed": found.confirmed_by and f"by correction {found.confirmed_by}",
        "fact": item.id,
    }
    yield from labelled(about, screen, INDENT)
    for passage in found.passages:
        yield from ("", *_passage(passage, screen))
    if found.disputed_by:
        yield from ("", "Stated otherwise:", "")
        yield from table_lines([*map(rows.fact, found.disputed_by)], screen)


def no_answer(why: answers.NoAnswer, screen: Screen) -> Iterator[str]:
    yield from screen.prose(why.reason)
    if why.facts:
        yield ""
        yield from table_lines([*map(rows.fact, why.facts)], screen)
    yield from mentions(why.mentions, screen, gap=not (why.facts and screen.width))


def mentions(found: Sequence[Evidence], screen: Screen, gap: bool = True) -> Iterator[str]:
    if found:
        yield from [""] * gap + ["Mentioned in:"]
    for evidence in found:
        yield from screen.prose(rows.Quote(evidence, evidence.source), "  - ")


def candidates(error: NameLookupError, screen: Screen) -> Iterator[str]:
    advice = "Give a fuller name or an id:" if error.ambiguous else "Did you mean:"
    yield from screen.prose(f"Error: {error.problem}. {advice if error.candidates else ''}".strip())
    for each in error.candidates:
        yield from screen.prose(str(each), f"  {each.id}  ")


def _passage(passage: answers.Passage, screen: Screen) -> Iterator[str]:
    evidence = passage.evidence
    source = (evidence.source, passage.title, passage.url)
    yield from screen.prose(" · ".join(filter(None, source)))
    yield from screen.prose(Aside(" ".join(passage.before.split())), INDENT)
    yield from screen.prose(rows.Quote(evidence), "  > ")
    yield from screen.prose(Aside(" ".join(passage.after.split())), INDENT)
    yield ""
    words = (*evidence.arguments[:1], evidence.predicate, *evidence.arguments[1:])
    about = {
        "found by": f"{' and '.join(evidence.extractors)}, confidence {evidence.confidence:.2f}",
        "read as": " | ".join(words),
        "resolved": [*map(_resolution, passage.resolved)],
        "offsets": f"{evidence.start} to {evidence.end}",
    }
    yield from labelled(about, screen, INDENT)


def _resolution(found: answers.Resolution) -> str:
    names = dict.fromkeys((f"“{found.written}”", found.local_name, found.read_as))
    names.pop(found.written, None)
    how = found.kind + ("" if found.confidence is None else f", confidence {found.confidence:.2f}")
    notes = "; ".join(filter(None, (how, found.reason)))
    return f"{' → '.join(filter(None, names))} ({notes})"
