"""What a table shows of each kind of answer, in the terminal and in notebooks."""

import re
from calendar import month_name
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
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


def row_of(item: Any) -> Row:
    view: Callable[[Any], Row] = _ROWS.get(type(item)) or record
    return view(item)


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
        "relation": relation(item),
        "object": item.object.name,
        "details": fact_details(item),
        "conf": f"{item.confidence:.2f}",
        "quotes": _cited(item.proof, item.id, item.denied_elsewhere, item.evidence),
    }


def step(item: answers.Step) -> Row:
    return {"step": item.step, **fact(item.fact)}


def moment(item: answers.Moment) -> Row:
    reported = item.dated_by == "document"
    return {"date": f"reported {item.date}" if reported else item.date, **fact(item.fact)}


def hit(item: answers.Hit) -> Row:
    stated = f"; fact {listed(item.facts, 1)}" if item.facts else ""
    return {"quote": Quote(item.evidence, item.evidence.source + stated)}


def quotation(item: answers.Quotation) -> Row:
    doubt = f"; speaker inferred, {item.confidence:.2f}" if item.confidence < 1 else ""
    return {"quote": Quote(item.evidence, item.evidence.source + doubt)}


def employee(item: answers.Employee) -> Row:
    return {
        "name": item.name,
        "role": item.role or item.office,
        "when": details({**item, "role": None, "office": None, "ended": not item.current}),
        "conf": f"{item.confidence:.2f}",
        "quotes": job_quotes(item),
    }


def colleague(item: answers.Colleague) -> Row:
    return {
        "colleague": item.colleague,
        "organization": item.organization,
        "together": _together(item),
        "as": [*dict.fromkeys(filter(None, (details(dict(job)) for job in item.theirs)))],
        "conf": f"{item.confidence:.2f}",
        "quotes": [quote for job in item.theirs for quote in job_quotes(job)],
    }


def _aliases(item: Entity) -> tuple[str, ...]:
    """The aliases to show, without the genitives of other forms."""
    forms = {item.name, *item.aliases}
    plain = [each for each in item.aliases if _GENITIVE.sub("", each) not in forms - {each}]
    return (*plain[:_ALIASES_SHOWN], "…") if plain[_ALIASES_SHOWN:] else tuple(plain)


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
    parts = (
        qualifiers.get("role") or qualifiers.get("office"),
        qualifiers.get("detail"),
        _sum(qualifiers),
        qualifiers.get("share") and f"{qualifiers['share']}%",
        qualifiers.get("about") and f"about {qualifiers['about']}",
        period or (end and f"until {end}") or qualifiers.get("time"),
        qualifiers.get("place") and f"in {qualifiers['place']}",
        not end and _standing(qualifiers),
        qualifiers.get("future") and "future",
        qualifiers.get("added_by") and "added by the user",
    )
    return ", ".join(part for part in parts if part)


def _together(item: answers.Colleague) -> str:
    seen = max(job.last_seen or "" for job in item.theirs) or max(
        j.last_seen or "" for j in item.own
    )
    return f"as of {_month(seen)}" if seen and item.basis == "current" else _BASES[item.basis]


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


def _sum(qualifiers: Any) -> str:
    """Write a sum of money, such as "40,000,000 USD"."""
    amount = qualifiers.get("amount", "")
    grouped = f"{int(amount):,}" if amount.isdecimal() else amount
    return amount and f"{grouped} {qualifiers.get('currency', '')}".rstrip()


def _identifiers(item: Entity) -> tuple[str, ...]:
    return tuple(f"{scheme} {value}" for scheme, value in sorted(item.identifiers.items()))


def job_quotes(job: answers.Job) -> list[Quote]:
    return _cited([job.evidence, *job.further_evidence], job.fact, job.denied_elsewhere)


def _cited(
    proof: Sequence[Evidence], fact_id: str, denied: bool, stated: Sequence[Evidence] = ()
) -> list[Quote]:
    """Quote the proof. The last note has the fact's id, and counts the sentences left out."""
    *earlier, last = proof
    left_out = count_sentences(stated) - count_sentences(proof)
    others = f" and {left_out:,} more" if left_out > 0 else ""
    warning = "; DENIED ELSEWHERE, see `kgbuild why`" if denied else ""
    closing = Quote(last, f"{last.source}{others}; fact {fact_id}{warning}")
    return [*(Quote(each, each.source) for each in earlier), closing]


def count_sentences(stated: Sequence[Evidence]) -> int:
    """Count the different sentences. One may state a fact twice."""
    return len({(evidence.document, evidence.start) for evidence in stated})


_ROWS: dict[type, Callable[[Any], Row]] = {
    Entity: entity,
    Fact: fact,
    answers.Colleague: colleague,
    answers.Employee: employee,
    answers.Hit: hit,
    answers.Moment: moment,
    answers.Quotation: quotation,
    answers.Step: step,
}
