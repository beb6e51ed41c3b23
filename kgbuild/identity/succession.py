"""Decide which facts end others: a successor ends a term, a sale an ownership, a move a residence.

Each such fact makes a claim to a seat, which has one holder at a time.
"""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kgbuild.identity.periods import Stated, before, earliest, holding
from kgbuild.languages import LANGUAGES, word_lists
from kgbuild.languages.world import world_of
from kgbuild.types.graph import Qualifiers

SEATED = ("WORKS_AT", "HOLDS_OFFICE", "OWNS", "ACQUIRED", "LIVES_IN", "DIED_ON", "DIED_IN")
DEATH = "death"  # a seat that the date or the place holds. It ends all of the person's states.
HEADS = ("president", "prime minister", "chancellor", "premier", "governor", "mayor")
_TEAMS = ("cabinet", "governor's office", "mayor's office")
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
    subject: str, relation: str, target: str, said: Qualifiers, texts: Sequence[Stated], kind: str
) -> Iterator[Claim]:
    """Give the claims of a listed fact, whose object has the type `kind`."""
    seen = holding(texts)

    def first(stated: Stated) -> str:
        own = stated.get("start") or stated.get("time") or stated.get("end")
        return own or stated.written * (stated in seen)

    def last(stated: Stated) -> str:
        # "Became CEO in 2010" does not say that she still is.
        is_seen = stated in seen and not ("began" in stated.qualifiers and stated.get("start"))
        return max(first(stated), stated.get("end"), stated.written * is_seen)

    latest = max(map(last, texts))
    if relation.startswith("DIED"):
        yield from [Claim(subject, DEATH, target, "", "")] * (kind in ("Time", "Location"))
    elif relation == "OWNS":
        yield Claim(target, "owner", subject, "", latest)
    elif relation == "ACQUIRED":
        if said.get("share", "100") == "100" and not any(map(_is_stake, texts)):
            day = said.get("time") or earliest(*map(first, texts))
            yield Claim(target, "owner", subject, str(day), "")
    elif relation == "LIVES_IN":
        moves = (stated for stated in texts if stated.get("began") or stated.get("start"))
        yield Claim(subject, "home", target, earliest(*map(first, moves)), latest)
    elif titled := [stated for stated in texts if stated.get("role") or stated.get("office")]:
        # One who has since moved to another role stays on, whoever has the old post.
        present = _posts(max(titled, key=lambda stated: (last(stated), bool(_posts(stated)))))
        for post in sorted({post for stated in titled for post in _posts(stated)}):
            own = [stated for stated in titled if post in _posts(stated)]
            is_told = "office" in said or any(s.get("began") or s.get("start") for s in own)
            months = " ".join(sorted({last(stated)[:7] for stated in own}))
            documents = len({s.document for s in own}) * ("office" in said and "ended" not in said)
            since, until = earliest(*map(first, own)), latest * (post in present)
            yield Claim(target, post, subject, since, until, months, is_told, documents)


class Seat:
    """The claims to one seat, each with its holder's name."""

    def __init__(self, claims: Collection[tuple[Claim, str]]) -> None:
        self._by_date = sorted(claims, key=lambda each: (each[0].first, each))
        self._by_documents = sorted(claims, key=lambda each: -each[0].documents)
        dated = (each for each in self._by_date if each[0].first)
        self._sitting = [each for each in dated if len(each[0].seen.split()) >= _OUTWEIGHS]

    def ended_by(self, claim: Claim, holder: str) -> str:
        """Give the date by which another claim has ended this one, or ""."""
        last, months = claim.last, claim.seen.split()
        # A title outlives the term: "President Lincoln" is no sighting while another governs.
        for month in reversed(months if not claim.seat.startswith("shared") else []):
            rivals = _rivals(claim, holder, self._sitting)
            if not (sitting := next((c for c in rivals if _outweighs(c, claim, month)), None)):
                last = last if month == months[-1] else month
                break
            if month == months[0]:
                return sitting.first
        later = self._by_date[bisect(self._by_date, last, key=lambda each: each[0].first) :]
        return next((c.first for c in _rivals(claim, holder, later) if _follows(c, last)), "")

    def is_outnumbered(self, claim: Claim, holder: str) -> bool:
        """Without dates, an office is taken to be held by one whom far more documents give it."""
        most = next((c.documents for c in _rivals(claim, holder, self._by_documents)), 0)
        return _OUTWEIGHS * claim.documents <= most


def _rivals(claim: Claim, holder: str, others: Sequence[tuple[Claim, str]]) -> Iterator[Claim]:
    for other, name in others:
        if claim.seat == "home":  # one who moves to a town may stay in the country
            is_other = _is_territory(name) or not _is_territory(holder)
        else:  # "Berg" may be Jo Berg
            mine, its = set(holder.split()), set(name.split())
            is_other = claim.seat == "owner" or not (mine <= its or its <= mine)
        if is_other and other.holder != claim.holder:
            yield other


def _outweighs(rival: Claim, claim: Claim, month: str) -> bool:
    theirs, own = (
        [gap for day in each.seen.split() if abs(gap := _months(day) - _months(month)) <= _NEARBY]
        for each in (rival, claim)
    )
    return len(theirs) >= _OUTWEIGHS * len(own) and theirs[0] <= 0 <= theirs[-1]


def _follows(rival: Claim, last: str) -> bool:
    needed = _MONTHS_IF_SHARED if rival.seat.startswith("shared") else _MONTHS * (not rival.is_told)
    is_later = before(last, rival.first)
    return is_later and (not needed or _months(rival.seen.split()[-1]) - _months(last) >= needed)


def _posts(stated: Stated) -> frozenset[str]:
    """Name the one-person posts that a statement gives."""
    posts, office = _posts_in(stated.get("role").lower()), stated.get("office")
    if office and f"shared {office}" not in posts:
        return frozenset([office] if office in HEADS or _is_office(office, "sole") else [])
    return posts


def team_of(relation: str, employer: str, office: str) -> str | None:
    """Name the team that a fact puts its subject in, at its object. Teammates are colleagues."""
    if relation == "HOLDS_OFFICE" and employer == "Location" and not _is_office(office, "outside"):
        return next((team for team in _TEAMS if _is_office(office, team)), None)
    return "staff" if relation == "WORKS_AT" and employer in ("Organization", "Person") else None


def _is_office(office: str, kind: str) -> bool:
    return bool(re.fullmatch("|".join(word_lists("en", "time")["offices"][kind]), office))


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
    return any(world.country(name) or world.region(name) for world in map(world_of, LANGUAGES))
