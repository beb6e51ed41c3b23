"""Merge the statements about one subject, relation and object into facts."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import cast

from kgbuild.identity.periods import periods
from kgbuild.identity.stated import DATES, DISTINGUISHING, AnyStated, Stated, before, join_roles
from kgbuild.types.graph import Qualifiers

DECIMALS = 3
# Sources share one extractor and so its mistakes: each further one counts half, and only a few.
_FURTHER_SOURCE = 0.5
_MAX_SOURCES = 6
_COPIED_SHARE = 0.7


def divide(statements: list[AnyStated], temporal: bool) -> list[tuple[Qualifiers, list[AnyStated]]]:
    """Divide statements into one fact for each period or occasion, in a fixed order."""
    if len(statements) == 1 and not statements[0].qualifiers:
        return [({}, statements)]
    statements = sorted(statements, key=Stated.order)
    if temporal:
        posts = _compatible(list(statements), lambda key: key in DISTINGUISHING)
        found = [
            ({**qualifiers, **said}, own)
            for said, post in posts
            for qualifiers, own in periods(sorted(post, key=Stated.order))
        ]
    else:
        occasions = _compatible(list(statements), lambda key: key != "role")
        found = [(said | join_roles(own), own) for said, own in occasions]
    return cast(list[tuple[Qualifiers, list[AnyStated]]], found)


def _compatible(
    statements: list[Stated], counts: Callable[[str], bool]
) -> list[tuple[dict[str, str | bool], list[Stated]]]:
    """Group statements that agree on the qualifiers that count.

    A visit in 2019 is not one in 2021. A vaguer statement joins the only group that it fits.
    """
    found: list[tuple[dict[str, str | bool], list[Stated]]] = []
    alike: dict[tuple[tuple[str, str | bool], ...], list[Stated]] = {}
    for stated in statements:
        said = tuple(sorted(item for item in stated.qualifiers.items() if counts(item[0])))
        alike.setdefault(said, []).append(stated)
    for said in sorted(alike, key=lambda items: (-len(items), -len(str(items)), str(items))):
        fits = [occasion for occasion in found if _agree(occasion[0], dict(said))]
        if len(fits) == 1:
            known, members = fits[0]
            known.update({k: max(v, known.get(k, v), key=lambda v: len(str(v))) for k, v in said})
            members += alike[said]
        else:
            found.append((dict(said), alike[said]))
    return found


def _agree(one: Qualifiers, other: Qualifiers) -> bool:
    if bool(one.get("future")) != bool(other.get("future")):
        return False
    for key in one.keys() & other.keys():
        mine, theirs = str(one[key]), str(other[key])
        if before(mine, theirs) or before(theirs, mine) if key in DATES else mine != theirs:
            return False
    both = {**one, **other}
    return not before(str(both.get("end", "")), str(both.get("start", "")))


def speaker(statements: Sequence[Stated]) -> str | None:
    """Give whom the fact is attributed to: nobody, if any text states it in its own voice."""
    if all(stated.speaker for stated in statements):
        return min(statements, key=Stated.surest_first).speaker
    return None


def confidence(statements: Sequence[Stated]) -> float:
    """Give the best statement's confidence, raised by documents with a wording of their own."""
    if len(statements) == 1:
        return round(statements[0].confidence, DECIMALS)
    sources: list[set[tuple[str, str]]] = []
    seen: set[str] = set()
    doubt = 1.0
    for stated in sorted(statements, key=Stated.surest_first):
        if stated.document in seen:
            continue
        seen.add(stated.document)
        wording = set(pairwise(["", *re.findall(r"\w+", stated.quote.lower())]))
        if not any(len(wording & s) >= _COPIED_SHARE * min(len(wording), len(s)) for s in sources):
            doubt *= 1 - stated.confidence * (_FURTHER_SOURCE if sources else 1)
            sources.append(wording)
            if len(sources) == _MAX_SOURCES:
                break
    return round(1 - doubt, DECIMALS)
