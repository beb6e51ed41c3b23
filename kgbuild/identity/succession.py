"""Decide which facts end others: a successor ends a term, a sale an ownership, a move a residence.

Each such fact makes a claim to a seat, which has one holder at a time.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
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
_SURE = "9999"


class Claim(NamedTuple):
    place: str  # the id of the employer, the place, the thing that is owned, or the resident
    seat: str  # a post, "owner" or "home"
    holder: str  # an id
    first: str  # the date from which it ends earlier claims, or "" if it ends none
    last: str  # the date after which another claim ends it, or "" if none can
    seen: str = _SURE  # the last date at which it is seen, unless its beginning is not in doubt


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

    latest = "" if "end" in said else max(map(last, statements))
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
            is_sure = "office" in said or any({"began", "start"} & s.qualifiers.keys() for s in own)
            until = _SURE if is_sure and not post.startswith("shared") else max(map(last, own))
            yield Claim(target, post, subject, earliest(own), latest * (post in present), until)


def ends(claim: Claim, holder: str, rival: Claim, rival_holder: str) -> bool:
    """Tell whether the rival, a claim to the same seat, ends this one. Holders come by name."""
    if rival.holder == claim.holder or not before(claim.last, rival.first):
        return False
    if claim.seat == "home":  # one who moves to a town may stay in the country
        return not _is_territory(holder) or _is_territory(rival_holder)
    if claim.seat == "owner":
        return True
    needed = _MONTHS_IF_SHARED if claim.seat.startswith("shared") else _MONTHS
    if _months(rival.seen) - _months(claim.last) < needed:
        return False
    # "Berg" may be Jo Berg again.
    mine, theirs = set(holder.split()), set(rival_holder.split())
    return not (mine <= theirs or theirs <= mine)


def _posts(stated: Stated) -> frozenset[str]:
    """Name the one-person posts that a statement gives."""
    posts, office = (
        _posts_in(str(stated.qualifiers.get("role", "")).lower()),
        stated.qualifiers.get("office"),
    )
    if office and f"shared {office}" not in posts:
        return frozenset([str(office)] if _SOLE_OFFICE.fullmatch(str(office)) else [])
    return posts


@cache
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


def _months(date: str) -> int:
    year, month, *_ = *re.findall("[0-9]+", date), 1, 1
    return 12 * int(year) + int(month)


def _is_stake(stated: Stated) -> bool:
    nouns = (noun for language in LANGUAGES for noun in word_lists(language, "time")["stakes"])
    return any(noun in stated.quote.lower() for noun in nouns)


def _is_territory(name: str) -> bool:
    worlds = map(world_of, LANGUAGES)
    return any(world.country(name) or world.region(name) for world in worlds)
