"""Which organisation a name means: whose ministry or court, and which one of the shipped table."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from kgbuild.identity.places import Setting, likely_place
from kgbuild.identity.spelling import has_legal_form, thing_name
from kgbuild.identity.vocabulary import Words, classes, key_words, listed, plain_key
from kgbuild.languages import word_lists
from kgbuild.languages.tables import rows

UNKNOWN = "unknown"  # a jurisdiction, which is not taken for any that is known

_LONGEST_PLACE = 3  # words
_USUAL = 4  # how much more a mention of a body's usual country counts
_CLEAR_LEAD = 1.2


class Body(NamedTuple):
    key: str
    within: str = ""  # a path, as in places.py
    link: str = ""


@lru_cache(maxsize=1 << 15)
def general_name(name: str, language: str) -> Body | None:
    """Read a name that many places may have a body of: "Supreme Court", "US Supreme Court"."""
    words = re.sub("(?i)^the ", "", name).replace("US-", "US ").split()
    if has_legal_form(name) or not any(map(is_body, key_words(name))):
        return None
    for place, rest in _cuts(words):
        found = plain_key(place) not in listed("general_words") and likely_place(place, language)
        if found and (body := _general(key_words(rest))):
            return body._replace(within=found.jurisdiction)
    return _general(key_words(" ".join(words)))


def _cuts(words: list[str]) -> Iterator[tuple[str, str]]:
    """The ways to take a place off either end of a name, the longest first."""
    for length in range(min(_LONGEST_PLACE, len(words) - 1), 0, -1):
        yield " ".join(words[:length]), " ".join(words[length:])
        yield " ".join(words[-length:]), " ".join(words[:-length])


def is_body(word: str) -> bool:
    is_listed = word in listed("public_bodies") or word in classes("body_words") or word == "bank"
    return is_listed or word.endswith(tuple(listed("ministries")))


def _general(words: Words) -> Body | None:
    """The key has English words in sorted order: Justice Department is Department of Justice."""
    english = classes("body_words")
    main = [english.get(word, word) for word in words if word not in listed("connectors")]
    ministries, bodies = tuple(listed("ministries")), listed("public_bodies")
    is_common = not bodies.isdisjoint(main) and not {*main} - bodies - listed("general_words")
    if any(word.endswith(ministries) for word in main[:1] + main[-1:]):
        main = [part for w in main if w not in ("federal", "affairs") for part in _parts(w)]
    elif not is_common and " ".join(main) not in bodies:
        return None
    return Body(" ".join(sorted(main)))


def _parts(word: str) -> list[str]:
    """Give "defence" and "ministry" for "bundesverteidigungsministerium"."""
    for language in ("de", "sv"):
        for ending in filter(word.endswith, word_lists(language, "names")["ministries"]):
            stem = word.removesuffix(ending).removeprefix("bundes")
            own = word_lists(language, "world")["portfolios"]
            named = (to for of, to in own.items() if stem in (plain_key(of), f"{plain_key(of)}s"))
            return [*next(named, stem).split()[:1], "ministry"]
    return [word]


@lru_cache(maxsize=1 << 15)
def is_general(name: str) -> bool:
    return _general(key_words(name)) is not None


def is_local(key: str) -> bool:
    """Whether a name is that of a general body of a town or a region, as the police are."""
    words = set(key.split())
    is_national = words & {"national", "federal"}
    return bool(words & listed("local_bodies")) and not is_national and is_general(key)


def key_of(name: str, language: str = "en") -> str:
    general = general_name(name, language)
    return general.key if general else " ".join(thing_name(name, language).key)


@lru_cache(maxsize=1 << 15)
def listed_as(name: str, language: str) -> list[tuple[Body, str]]:
    """The table's organisations of this name, each with its fame. "Who" is not the WHO."""
    is_word = len(name) < 4 and name.istitle() and name.isalpha()
    found = [] if is_word else rows("organizations", key_of(name, language))
    own = (row for only, *row in found if only in ("", language))
    return [(Body(usual, country, link), fame) for usual, country, fame, link in own]


def is_famous(name: str, language: str) -> bool:
    """Whether a name is an organisation's in any text."""
    return any(fame == "famous" for _, fame in listed_as(name, language))


def body_named(name: str, stated: str, members: Counter[str], setting: Setting) -> Body:
    """What a document means by a name.

    `stated` is the path of a place beside the name, and `members` are its people's countries.
    """
    language, (start, _, last) = setting.language, name.rpartition(" ")
    if last in listed("descriptions") and is_famous(start, language):  # "AfD party"
        name = start
    body = general_name(name, language)
    if body and not body.within:
        body = body._replace(within=stated or _jurisdiction(body.key, members, setting) or UNKNOWN)
    named = [body.within] if body else [*setting.countries, setting.home]
    known = listed_as(name, language)
    found = {row for row, fame in known if row.within in named or (fame != "local" and not body)}
    for place, rest in () if found or body else _cuts(name.split()):  # "US Federal Reserve"
        if (own := listed_as(rest, language)) and name.startswith(place):
            country = getattr(likely_place(place, language), "jurisdiction", None)
            found |= {row for row, _ in own if row.within == country}
    return found.pop() if len(found) == 1 else body or Body(key_of(name, language), stated)


def _jurisdiction(key: str, members: Counter[str], setting: Setting) -> str:
    """The country of a body's people, or else the place that the document is clearly about."""
    votes: dict[str, float] = {}
    if is_local(key):
        for name, times in setting.named.items():
            place = likely_place(name, setting.language)
            if not place or place.kind != "country":
                votes[place.jurisdiction if place else f"/{name}"] = times
        return _leader(votes)
    words = (key, *listed("ministries").intersection(key.split()))
    usual = next(filter(None, map(classes("usual_bodies").get, words)), setting.home)
    others = word_lists("en", "names")["countries_with"]
    likely = {usual, *next(filter(None, map(others.get, words)), ())}
    for country, times in setting.countries.items():
        votes[country] = sqrt(times) * (_USUAL if country in likely else 1)
    return _leader(members) or (_leader(votes) if votes else usual)


def _leader(votes: Mapping[str, float]) -> str:
    first, second, *_ = [*sorted(votes.values(), reverse=True), 0, 0]
    return max(votes, key=votes.__getitem__) if first > _CLEAR_LEAD * second else ""
