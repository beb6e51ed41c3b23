"""Merge the statements about one subject, relation and object into facts."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from operator import attrgetter

from kgbuild.identity.periods import DATES, DISTINGUISHING, AnyStated, Stated, before, periods
from kgbuild.types.graph import Qualifiers

DECIMALS = 3
# Sources share one extractor and so its mistakes: each further one counts half, and only a few.
_FURTHER_SOURCE = 0.5
_MAX_SOURCES = 6
_COPIED_SHARE = 0.7
_ORDER = attrgetter("document", "number")


def divide(statements: list[AnyStated], temporal: bool) -> list[tuple[Qualifiers, list[AnyStated]]]:
    """Divide statements into one fact for each period or occasion, in a fixed order."""
    if len(statements) == 1 and not statements[0].qualifiers:
        return [({}, statements)]
    statements = sorted(statements, key=_ORDER)
    if not temporal:
        occasions = _compatible(statements, lambda key: key != "role")
        return [({**said, **_roles(own)}, own) for said, own in occasions]
    return [
        ({**_roles(own), **dates, **said}, own)
        for said, post in _compatible(statements, DISTINGUISHING.__contains__)
        for dates, own in periods(sorted(post, key=_ORDER))
    ]


def _compatible(
    statements: list[AnyStated], counts: Callable[[str], bool]
) -> list[tuple[dict[str, str | bool], list[AnyStated]]]:
    """Group statements that agree on the qualifiers that count.

    A visit in 2019 is not one in 2021. A vaguer statement joins the only group that it fits.
    """
    found: list[tuple[dict[str, str | bool], list[AnyStated]]] = []
    alike: dict[tuple[tuple[str, str | bool], ...], list[AnyStated]] = {}
    by_year: dict[str, list[int]] = defaultdict(list)  # indexes of what is found
    for stated in statements:
        said = tuple(sorted(item for item in stated.qualifiers.items() if counts(item[0])))
        alike.setdefault(said, []).append(stated)
    for said in sorted(alike, key=lambda items: (-len(items), -len(str(items)), str(items))):
        year = str(dict(said).get("time", ""))[:4]
        near = (found[at] for at in by_year[year] + by_year[""]) if year else found
        fits = [*islice((occasion for occasion in near if _agree(occasion[0], dict(said))), 2)]
        if len(fits) == 1:
            known, members = fits[0]
            known.update({k: max(v, known.get(k, v), key=lambda v: len(str(v))) for k, v in said})
            members += alike[said]
        else:
            by_year[year].append(len(found))
            found.append((dict(said), alike[said]))
    return found


def _agree(one: Qualifiers, other: Qualifiers) -> bool:
    for key in one.keys() & other.keys():
        mine, theirs = str(one[key]), str(other[key])
        if before(mine, theirs) or before(theirs, mine) if key in DATES else mine != theirs:
            return False
    both = {**one, **other}
    is_reversed = before(str(both.get("end", "")), str(both.get("start", "")))
    return bool(one.get("future")) == bool(other.get("future")) and not is_reversed


def _roles(statements: Sequence[Stated]) -> dict[str, str]:
    """Join the statements' roles. "professor" is left out beside "professor of law"."""
    turned = is_turned(statements)  # "uncle" and "nephew" cannot both describe the subject
    roles: dict[str, str] = {}
    for role in filter(None, (s.get("role") for s in statements if s.turned == turned)):
        roles.setdefault(role.casefold(), role)
    refined = {key[: space.start()] for key in roles for space in re.finditer(" ", key)}
    return {"role": "; ".join(roles[key] for key in roles if key not in refined)} if roles else {}


def is_turned(statements: Sequence[Stated]) -> bool:
    """Tell whether a symmetric fact must swap its sorted ends for its role to fit its subject."""
    with_role = [stated for stated in statements if stated.get("role")]
    return bool(with_role) and min(with_role, key=_surest_first).turned


def speaker(statements: Sequence[Stated]) -> str | None:
    """Give whom the fact is attributed to: nobody, if any text states it in its own voice."""
    is_quoted = all(stated.speaker for stated in statements)
    return min(statements, key=_surest_first).speaker if is_quoted else None


def _surest_first(stated: Stated) -> tuple[float, str, int]:
    return -stated.confidence, stated.document, stated.number


def confidence(statements: Sequence[Stated]) -> float:
    """Give the best statement's confidence, raised by documents with a wording of their own."""
    if len(statements) == 1:
        return round(statements[0].confidence, DECIMALS)
    sources: list[set[tuple[str, str]]] = []  # the wording of each document that counts
    seen, doubt = set[str](), 1.0
    for stated in sorted(statements, key=_surest_first):
        if stated.document not in seen and len(sources) < _MAX_SOURCES:
            seen.add(stated.document)
            own = set(pairwise(["", *re.findall(r"\w+", stated.quote.lower())]))
            if all(len(own & s) < _COPIED_SHARE * min(len(own), len(s)) for s in sources):
                doubt *= 1 - stated.confidence * (_FURTHER_SOURCE if sources else 1)
                sources.append(own)
    return round(1 - doubt, DECIMALS)
