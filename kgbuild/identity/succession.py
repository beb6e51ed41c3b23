"""Decide which facts end others: a successor ends a term, a sale an ownership, a move a residence.

Each such fact makes a claim to a seat, which has one holder at a time.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kgbuild.identity.periods import holding
from kgbuild.identity.stated import Stated, before
from kgbuild.languages import LANGUAGES, word_lists
from kgbuild.languages.world import world_of
from kgbuild.types.graph import Qualifiers

SEATED = ("WORKS_AT", "HOLDS_OFFICE", "OWNS", "ACQUIRED", "LIVES_IN", "DIED_ON", "DIED_IN")
DEATH = "death"  # a seat that the date or the place holds. It ends all of the person's states.
HEADS = ("president", "prime minister", "chancellor", "premier", "governor", "mayor")
_SOLE_OFFICE = re.compile(
    rf"{'|'.join(HEADS)}|vice president|king|emperor|lord mayor|attorney general|secretary of state"
    r"|(?!(deputy|vice|acting|assistant|under|junior|state|shadow|cabinet|government|federal)\b)"
    r"\w+( affairs)? (minister|secretary)"
)
# Unless a text tells of the change, a second holder of a firm's post must be seen this many months
# after the first, since he may head a subsidiary, or share the post.
_MONTHS, _MONTHS_IF_SHARED = 12, 30
_NEARBY, _OUTWEIGHS = 6, 3  # months to each side; times as many months with a sighting


class Claim(NamedTuple):
    place: str  # the id of the employer, the place, the thing that is owned, or the resident
    seat: str  # a post, "owner" or "home"
    holder: str  # an id
    first: str  # the date from which it ends earlier claims, or "" if it ends none
    last: str  # the date after which another claim ends it, or "" if none can
    seen: str = ""  # the months in which the holder is seen in the post, with spaces between
    is_told: bool = True  # nothing leaves it in doubt that the post changed hands
    documents: int = 0  # that give an office which has not ended


def claims_of(
    subject: str,
    relation: str,
    target: str,
    said: Qualifiers,
    statements: Sequence[Stated],
    kind: str,
) -> Iterator[Claim]:
    """Give the claims of a listed fact, whose object has the type `kind`."""
    seen = holding(statements)

    def first(stated: Stated) -> str:
        own = stated.date("start") or stated.date("time") or stated.date("end")
        return own or stated.written * (stated in seen)

    def last(stated: Stated) -> str:
        # "Became CEO in 2010" does not say that she still is.
        is_seen = stated in seen and not ("began" in stated.qualifiers and stated.date("start"))
        return max(first(stated), stated.date("end"), stated.written * is_seen)

    def earliest(own: Sequence[Stated]) -> str:
        return min(filter(None, map(first, own)), default="")

    latest = max(map(last, statements))
    if relation.startswith("DIED"):
        yield from [Claim(subject, DEATH, target, "", "")] * (kind in ("Time", "Location"))
    elif relation == "OWNS":
        yield Claim(target, "owner", subject, "", latest)
    elif relation == "ACQUIRED":
        if said.get("share", "100") == "100" and not any(map(_is_stake, statements)):
            yield Claim(target, "owner", subject, str(said.get("time", earliest(statements))), "")
    elif relation == "LIVES_IN":
        moves = [stated for stated in statements if {"began", "start"} & stated.qualifiers.keys()]
        yield Claim(subject, "home", target, earliest(moves), latest)
    elif titled := [s for s in statements if {"role", "office"} & s.qualifiers.keys()]:
        # One who has since moved to another role stays on, whoever has the old post.
        present = _posts(max(titled, key=lambda stated: (last(stated), bool(_posts(stated)))))
        for post in sorted({post for stated in titled for post in _posts(stated)}):
            own = [stated for stated in titled if post in _posts(stated)]
            is_told = "office" in said or any({"began", "start"} & s.qualifiers.keys() for s in own)
            months = " ".join(sorted({last(stated)[:7] for stated in own}))
            documents = len({s.document for s in own}) * ("office" in said and "ended" not in said)
            until = latest * (post in present)
            yield Claim(target, post, subject, earliest(own), until, months, is_told, documents)


def ended_by(claim: Claim, holder: str, others: Sequence[tuple[Claim, str]]) -> str:
    """Give the date by which another claim to the seat has ended this one, or "".

    Each claim comes with its holder's name.
    """
    rivals = [
        other for other, name in others if other.first and _are_rivals(claim, holder, other, name)
    ]
    last, months = claim.last, claim.seen.split()
    # A title outlives the term: "President Lincoln" is no sighting while another is in the news.
    for month in reversed(months if not claim.seat.startswith("shared") else []):
        if not (sitting := next((each for each in rivals if _outweighs(each, claim, month)), None)):
            last = last if month == months[-1] else month
            break
        if month == months[0]:
            return sitting.first
    return min((each.first for each in rivals if _follows(each, last)), default="")


def is_outnumbered(claim: Claim, holder: str, others: Sequence[tuple[Claim, str]]) -> bool:
    """Without dates, an office is taken to be held by the one whom far more documents give it."""
    rivals = (other for other, name in others if _are_rivals(claim, holder, other, name))
    most = max((other.documents for other in rivals), default=0)
    return _OUTWEIGHS * claim.documents <= most


def _are_rivals(claim: Claim, holder: str, other: Claim, other_holder: str) -> bool:
    if claim.seat == "home" and _is_territory(holder) and not _is_territory(other_holder):
        return False  # one who moves to a town may stay in the country
    mine, theirs = set(holder.split()), set(other_holder.split())
    is_alike = claim.seat not in ("home", "owner") and (
        mine <= theirs or theirs <= mine
    )  # "Berg" may be Jo Berg
    return other.holder != claim.holder and not is_alike


def _outweighs(rival: Claim, claim: Claim, month: str) -> bool:
    theirs, own = (
        [gap for day in each.seen.split() if abs(gap := _months(day) - _months(month)) <= _NEARBY]
        for each in (rival, claim)
    )
    return len(theirs) >= _OUTWEIGHS * len(own) and theirs[0] <= 0 <= theirs[-1]


def _follows(rival: Claim, last: str) -> bool:
    needed = _MONTHS_IF_SHARED if rival.seat.startswith("shared") else _MONTHS * (not rival.is_told)
    if not before(last, rival.first):
        return False
    return not needed or _months(rival.seen.split()[-1]) - _months(last) >= needed


def _posts(stated: Stated) -> frozenset[str]:
    """Name the one-person posts that a statement gives."""
    posts, office = (
        _posts_in(str(stated.qualifiers.get("role", "")).lower()),
        stated.qualifiers.get("office"),
    )
    if office and f"shared {office}" not in posts:
        return frozenset([str(office)] if _SOLE_OFFICE.fullmatch(str(office)) else [])
    return posts


@lru_cache(maxsize=1 << 14)
def _posts_in(role: str) -> frozenset[str]:
    lists = [word_lists(language, "time") for language in LANGUAGES]
    fillers = "|".join(word for own in lists for word in own["post_fillers"])
    joints = "|".join(own["between"][1] for own in lists)
    titles = re.split(f"[;,&/]| (?:{joints}) ", re.sub(rf"\b(?:{fillers}) ", "", role))
    return frozenset(
        post
        for own in lists
        for post, wordings in own["posts"].items()
        if any(re.fullmatch("|".join(wordings), title.strip()) for title in titles)
    )


@cache
def _months(date: str) -> int:
    year, month, *_ = *re.findall("[0-9]+", date), 1, 1
    return 12 * int(year) + int(month)


def _is_stake(stated: Stated) -> bool:
    nouns = (noun for language in LANGUAGES for noun in word_lists(language, "time")["stakes"])
    return any(noun in stated.quote.lower() for noun in nouns)


def _is_territory(name: str) -> bool:
    worlds = map(world_of, LANGUAGES)
    return any(world.country(name) or world.region(name) for world in worlds)
