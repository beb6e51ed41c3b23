"""What a table shows of each kind of answer, in the terminal and in notebooks."""

import re
from calendar import month_name
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, TypeAlias

from kgbuild.errors import listed
from kgbuild.query.records import record
from kgbuild.types import answers
from kgbuild.types.graph import Entity, Evidence, Fact

Row: TypeAlias = Mapping[str, Any]

_ALIASES_SHOWN = 12
_GENITIVE = re.compile("(?:[':]?s|')$")
_BASES = {"current": "now", "overlap": "overlapped", "stated": "stated", "unknown": "perhaps"}


@dataclass(frozen=True, slots=True)
class Quote:
    """A cell that shows a sentence with its marks."""

    evidence: Evidence
    note: str = ""


@singledispatch
def row_of(item: Any) -> Row:
    return dict(record(item))


@row_of.register
def entity(item: Entity) -> Row:
    forms = {item.name, *item.aliases}
    aliases = [each for each in item.aliases if _GENITIVE.sub("", each) not in forms - {each}]
    return {
        "name": item.name,
        "type": item.type,
        "aliases": (*aliases[:_ALIASES_SHOWN], *["…"] * (len(aliases) > _ALIASES_SHOWN)),
        "identifiers": tuple(map(" ".join, sorted(item.identifiers.items()))),
        "documents": len(item.documents),
        "id": item.id,
    }


@row_of.register
def fact(item: Fact) -> Row:
    left_out = count_sentences(item.evidence) - count_sentences(proof := item.proof)
    return {
        "subject": item.subject.name,
        "relation": relation(item),
        "object": item.object.name,
        "details": fact_details(item),
        "conf": f"{item.confidence:.2f}",
        "quotes": _cited(proof, item.id, item.denied_elsewhere, left_out),
    }


@row_of.register
def step(item: answers.Step) -> Row:
    return {"step": item.step, **fact(item.fact)}


@row_of.register
def moment(item: answers.Moment) -> Row:
    reported = item.dated_by == "document"
    return {"date": f"reported {item.date}" if reported else item.date, **fact(item.fact)}


@row_of.register
def hit(item: answers.Hit) -> Row:
    stated = f"; fact {listed(item.facts, 1)}" if item.facts else ""
    return {"quote": Quote(item.evidence, item.evidence.source + stated)}


@row_of.register
def quotation(item: answers.Quotation) -> Row:
    doubt = f"; speaker inferred, {item.confidence:.2f}" if item.confidence < 1 else ""
    return {"quote": Quote(item.evidence, item.evidence.source + doubt)}


@row_of.register
def employee(item: answers.Employee) -> Row:
    return {
        "name": item.name,
        "role": item.role or item.office,
        "when": details({**item, "role": None, "office": None, "ended": not item.current}),
        "conf": f"{item.confidence:.2f}",
        "quotes": job_quotes(item),
    }


@row_of.register
def colleague(item: answers.Colleague) -> Row:
    seen = (max(job.last_seen or "" for job in jobs) for jobs in (item.theirs, item.own))
    latest = item.basis == "current" and next(filter(None, seen), "")
    return {
        "colleague": item.colleague,
        "organization": item.organization,
        "together": f"as of {_month(latest)}" if latest else _BASES[item.basis],
        "as": [*dict.fromkeys(filter(None, (details(dict(job)) for job in item.theirs)))],
        "conf": f"{item.confidence:.2f}",
        "quotes": [quote for job in item.theirs for quote in job_quotes(job)],
    }


def relation(item: Fact) -> str:
    doubts = filter(None, ("not" if item.status.negated else None, item.status.modality))
    return "".join(f"({doubt}) " for doubt in doubts) + item.relation


def fact_details(item: Fact) -> str:
    speaker = item.status.attributed_to and f"says {item.status.attributed_to}"
    return ", ".join(filter(None, (details(item.qualifiers), speaker)))


def details(qualifiers: Any) -> str:
    """Write qualifiers as text, such as "engineer, 2019–2021"."""
    start, end = qualifiers.get("start"), qualifiers.get("end")
    period = (start and end and f"{start}–{end}") or (start and f"from {start}")
    amount = qualifiers.get("amount", "")
    grouped = f"{int(amount):,}" if amount.isdecimal() else amount
    parts = (
        qualifiers.get("role") or qualifiers.get("office"),
        qualifiers.get("detail"),
        amount and f"{grouped} {qualifiers.get('currency', '')}".rstrip(),
        qualifiers.get("share") and f"{qualifiers['share']}%",
        qualifiers.get("about") and f"about {qualifiers['about']}",
        period or (end and f"until {end}") or qualifiers.get("time"),
        qualifiers.get("place") and f"in {qualifiers['place']}",
        not end and _standing(qualifiers),
        qualifiers.get("future") and "future",
        qualifiers.get("added_by") and "added by the user",
    )
    return ", ".join(part for part in parts if part)


def _standing(qualifiers: Any) -> str | None:
    """Write what is known of a state without an end date, such as "as of May 2019"."""
    seen, over = qualifiers.get("last_seen"), qualifiers.get("ended_by")
    if not qualifiers.get("ended"):
        return seen and f"as of {_month(seen)}"
    return f"seen {_month(seen)}, " * bool(seen) + "ended" + f" by {_month(over)}" * bool(over)


def _month(day: str | None) -> str:
    """Write "May 2019" for 2019-05-14."""
    year, month, *_ = (*(day or "").split("-"), "0")
    return f"{month_name[int(month)]} {year}".lstrip()


def job_quotes(job: answers.Job) -> list[Quote]:
    return _cited([job.evidence, *job.further_evidence], job.fact, job.denied_elsewhere)


def _cited(proof: list[Evidence], fact_id: str, denied: bool, left_out: int = 0) -> list[Quote]:
    """Quote the proof. The last note has the fact's id, and counts the sentences left out."""
    *earlier, last = proof
    others = f" and {left_out:,} more" if left_out > 0 else ""
    warning = "; DENIED ELSEWHERE, see `kgbuild why`" if denied else ""
    closing = Quote(last, f"{last.source}{others}; fact {fact_id}{warning}")
    return [*(Quote(each, each.source) for each in earlier), closing]


def count_sentences(stated: Sequence[Evidence]) -> int:
    """Count the different sentences. One may state a fact twice."""
    return len({(evidence.document, evidence.start) for evidence in stated})
