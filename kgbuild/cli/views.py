"""What the terminal shows of each kind of answer."""

from __future__ import annotations

import re
from calendar import month_name
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from kgbuild.cli.output import counted
from kgbuild.cli.tables import INDENT, Row, labelled, table_lines
from kgbuild.cli.text import Screen, Styled, dimmed, quoted
from kgbuild.types.graph import Entity, Evidence, Fact

if TYPE_CHECKING:
    from kgbuild.errors import NameLookupError
    from kgbuild.query.answer import Answer
    from kgbuild.store import MergeReason
    from kgbuild.types import answers

_ALIASES_SHOWN = 12
_GENITIVE = re.compile("(?:[':]?s|')$")
_BASES = {"current": "now", "overlap": "overlapped", "stated": "stated", "unknown": "perhaps"}


def entity(item: Entity) -> Row:
    return {
        "name": item.name,
        "type": item.type,
        "aliases": _aliases(item),
        "identifiers": _identifiers(item),
        "documents": len(item.documents),
        "id": item.id,
    }


def fact(item: Fact) -> Row:
    return {
        "subject": item.subject.name,
        "relation": _relation(item),
        "object": item.object.name,
        "details": _fact_details(item),
        "conf": f"{item.confidence:.2f}",
        "quotes": _cited(item.proof, item.id, item.denied_elsewhere, item.evidence),
    }


def step(item: answers.Step) -> Row:
    return {"step": item.step, **fact(item.fact)}


def employee(item: answers.Employee) -> Row:
    return {
        "name": item.name,
        "role": item.role or item.office,
        "when": _details({**item, "role": None, "office": None, "ended": not item.current}),
        "conf": f"{item.confidence:.2f}",
        "quotes": _job_quotes(item),
    }


def colleague(item: answers.Colleague) -> Row:
    return {
        "colleague": item.colleague,
        "organization": item.organization,
        "together": _together(item),
        "as": [*dict.fromkeys(filter(None, (_details(dict(job)) for job in item.theirs)))],
        "conf": f"{item.confidence:.2f}",
        "quotes": [quote for job in item.theirs for quote in _job_quotes(job)],
    }


def own_jobs(answer: Answer[answers.Colleague], screen: Screen) -> Iterator[str]:
    """Show the person's own jobs once, above the rows that share them."""
    jobs = {job.fact: (job, row.organization) for row in answer for job in row.own}
    for job, organization in jobs.values():
        if organization:
            details = _details(dict(job))
            title = f"{answer.about.name} at {organization}" + (f": {details}" if details else "")
            yield from screen.prose(title)
            for quote in _job_quotes(job):
                yield from screen.prose(quote, INDENT)
            yield ""


def profile(item: Entity, merges: Sequence[MergeReason], screen: Screen) -> Iterator[str]:
    documents = counted(len(item.documents), "document")
    yield from screen.prose(f"{item.name}: {item.type}, in {documents}, id {item.id}")
    about = {"aliases": _aliases(item), "identifiers": _identifiers(item)}
    joined = [*map(_merge, merges[:_ALIASES_SHOWN])] if len(merges) > 1 else []
    yield from labelled(about | {"made of": joined}, screen, INDENT)
    yield ""


def route(steps: Sequence[answers.Step], screen: Screen) -> Iterator[str]:
    yield from screen.prose(" → ".join([steps[0].source.name, *(s.target.name for s in steps)]))
    yield ""


def explanation(found: answers.Explanation, screen: Screen) -> Iterator[str]:
    item = found.fact
    yield from screen.prose(f"{item.subject.name}  {_relation(item)}  {item.object.name}")
    sources = len({evidence.document for evidence in item.evidence})
    support = f"{counted(_sentences(item.evidence), 'sentence')} in {counted(sources, 'document')}"
    about = {
        "details": _fact_details(item),
        "status": "asserted" if item.status.asserted else "not asserted",
        "confidence": f"{item.confidence:.2f}, from {support}",
        "confirmed": found.confirmed_by and f"by correction {found.confirmed_by}",
        "fact": item.id,
    }
    yield from labelled(about, screen, INDENT)
    for passage in found.passages:
        yield ""
        yield from _passage(passage, screen)
    if found.disputed_by:
        yield from ("", "Stated otherwise:", "")
        yield from table_lines([*map(fact, found.disputed_by)], screen)


def no_answer(why: answers.NoAnswer, screen: Screen) -> Iterator[str]:
    yield from screen.prose(why.reason)
    if why.facts:
        yield ""
        yield from table_lines([*map(fact, why.facts)], screen)
    yield from mentions(why.mentions, screen, gap=not (why.facts and screen.width))


def mentions(found: Sequence[Evidence], screen: Screen, gap: bool = True) -> Iterator[str]:
    if found:
        yield from [""] * gap + ["Mentioned in:"]
    for evidence in found:
        yield from screen.prose(quoted(evidence, evidence.source), "  - ")


def candidates(error: NameLookupError, screen: Screen) -> Iterator[str]:
    advice = "Give a fuller name or an id:" if error.ambiguous else "Did you mean:"
    yield from screen.prose(f"Error: {error.problem}. {advice if error.candidates else ''}".strip())
    for each in error.candidates:
        yield from screen.prose(str(each), f"  {each.id}  ")


def _passage(passage: answers.Passage, screen: Screen) -> Iterator[str]:
    evidence = passage.evidence
    source = (evidence.source, passage.title, passage.url)
    yield from screen.prose(" · ".join(filter(None, source)))
    yield from screen.prose(dimmed(passage.before), INDENT)
    yield from screen.prose(quoted(evidence), "  > ")
    yield from screen.prose(dimmed(passage.after), INDENT)
    yield ""
    words = (*evidence.arguments[:1], evidence.predicate, *evidence.arguments[1:])
    about = {
        "found by": f"{' and '.join(evidence.extractors)}, confidence {evidence.confidence:.2f}",
        "read as": " | ".join(words),
        "resolved": [*map(_resolution, passage.resolved)],
        "offsets": f"{evidence.start} to {evidence.end}",
    }
    yield from labelled(about, screen, INDENT)


def _merge(merge: MergeReason) -> str:
    first, *more = merge.documents
    where = counted(len(merge.documents), "document") if more else first
    return f"“{merge.name}” in {where} ({merge.reason})"


def _aliases(item: Entity) -> tuple[str, ...]:
    """The aliases to show, without the genitives of other forms."""
    forms = {item.name, *item.aliases}
    plain = [each for each in item.aliases if _GENITIVE.sub("", each) not in forms - {each}]
    return (*plain[:_ALIASES_SHOWN], "…") if plain[_ALIASES_SHOWN:] else tuple(plain)


def _resolution(found: answers.Resolution) -> str:
    names = dict.fromkeys((f"“{found.written}”", found.local_name, found.read_as))
    names.pop(found.written, None)
    how = found.kind + ("" if found.confidence is None else f", confidence {found.confidence:.2f}")
    notes = "; ".join(filter(None, (how, found.reason)))
    return f"{' → '.join(filter(None, names))} ({notes})"


def _relation(item: Fact) -> str:
    doubts = filter(None, ("not" if item.status.negated else None, item.status.modality))
    return "".join(f"({doubt}) " for doubt in doubts) + item.relation


def _fact_details(item: Fact) -> str:
    speaker = item.status.attributed_to and f"says {item.status.attributed_to}"
    return ", ".join(filter(None, (_details(item.qualifiers), speaker)))


def _details(qualifiers: Any) -> str:
    """Write qualifiers as text, such as "engineer, 2019–2021"."""
    start, end = qualifiers.get("start"), qualifiers.get("end")
    period = (start and end and f"{start}–{end}") or (start and f"from {start}")
    parts = (
        qualifiers.get("role") or qualifiers.get("office"),
        _sum(qualifiers),
        qualifiers.get("share") and f"{qualifiers['share']}%",
        qualifiers.get("about") and f"about {qualifiers['about']}",
        period or (end and f"until {end}") or qualifiers.get("time"),
        qualifiers.get("place") and f"in {qualifiers['place']}",
        not end and _standing(qualifiers),
        qualifiers.get("future") and "future",
    )
    return ", ".join(part for part in parts if part)


def _standing(qualifiers: Any) -> str | None:
    """Write what is known of a state without an end date, such as "as of May 2019"."""
    seen, over = qualifiers.get("last_seen"), qualifiers.get("ended_by")
    if not qualifiers.get("ended"):
        return seen and f"as of {_month(seen)}"
    return f"seen {_month(seen)}, " * bool(seen) + "ended" + f" by {_month(over)}" * bool(over)


def _together(item: answers.Colleague) -> str:
    seen = max(job.last_seen or "" for job in item.theirs) or max(
        j.last_seen or "" for j in item.own
    )
    return f"as of {_month(seen)}" if seen and item.basis == "current" else _BASES[item.basis]


def _month(day: str | None) -> str:
    """Write "May 2019" for 2019-05-14."""
    year, month, *_ = (*(day or "").split("-"), "0")
    return f"{month_name[int(month)]} {year}".lstrip()


def _sum(qualifiers: Any) -> str:
    """Write a sum of money, such as "40,000,000 USD"."""
    amount = qualifiers.get("amount", "")
    grouped = f"{int(amount):,}" if amount.isdecimal() else amount
    return amount and f"{grouped} {qualifiers.get('currency', '')}".rstrip()


def _identifiers(item: Entity) -> tuple[str, ...]:
    return tuple(f"{scheme} {value}" for scheme, value in sorted(item.identifiers.items()))


def _job_quotes(job: answers.Job) -> list[Styled]:
    return _cited([job.evidence, *job.further_evidence], job.fact, job.denied_elsewhere)


def _cited(
    proof: Sequence[Evidence], fact_id: str, denied: bool, stated: Sequence[Evidence] = ()
) -> list[Styled]:
    """Quote the proof. The last note has the fact's id, and counts the sentences left out."""
    *earlier, last = proof
    left_out = _sentences(stated) - _sentences(proof)
    others = f" and {left_out:,} more" if left_out > 0 else ""
    warning = "; DENIED ELSEWHERE, see `kgbuild why`" if denied else ""
    closing = quoted(last, f"{last.source}{others}; fact {fact_id}{warning}")
    return [*(quoted(each, each.source) for each in earlier), closing]


def _sentences(stated: Sequence[Evidence]) -> int:
    """Count the different sentences. One may state a fact twice."""
    return len({(evidence.document, evidence.start) for evidence in stated})
