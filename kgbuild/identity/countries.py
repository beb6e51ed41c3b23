"""Whose ministry, court or parliament a document means, when the name does not say."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise

from kgbuild.identity.vocabulary import classes, fold, listed, own_lists
from kgbuild.types.findings import Findings, Referent

_NEAR = 30  # characters
_DOMINANT_SHARE = 2 / 3


@lru_cache(maxsize=1 << 12)
def is_general(key: str) -> bool:
    """Whether any country may have a body of this name, as with Supreme Court."""
    words = [word for word in key.split() if word not in listed("connectors")]
    if not words or not classes("countries").keys().isdisjoint(_runs(key.split())):
        return False
    if any(word.endswith(tuple(listed("ministries"))) for word in (words[0], words[-1])):
        return True
    bodies = listed("public_bodies")
    return not bodies.isdisjoint(words) and set(words) <= bodies | listed("general_words")


def country_of(body: Referent, findings: Findings) -> str:
    """A body's country: the one named next to it, else the document's main one, else ""."""
    text = findings.document.text
    beside = {country for start, end in body.mentions for country in _beside(text, start, end)}
    if beside:
        return beside.pop() if len(beside) == 1 else ""
    if home := own_lists(findings.language)["home_country"]:
        return str(home)
    named: Counter[str] = Counter()
    for referent in findings.referents:
        if referent.type == "Location" and (country := _country(fold(referent.name))):
            named[country] += len(referent.mentions)
    ((country, times),) = named.most_common(1) or [("", 0)]
    return country if times >= max(2, _DOMINANT_SHARE * named.total()) else ""


def _beside(text: str, start: int, end: int) -> list[str]:
    """The countries named next to a span: "Norway's Ministry", "the Ministry in Norway"."""
    before, after = text[max(0, start - _NEAR) : start], text[end : end + _NEAR]
    runs = []
    if before.endswith(" ") and (before[-2:-1].isalpha() or before.endswith(("’ ", "' ", "S. "))):
        runs += [fold(before)[-2:], fold(before)[-1:]]
    if after.startswith(" ") and listed("belonging") & set((words := fold(after))[:1]):
        words = words[2:] if words[1:2] == ("the",) else words[1:]
        runs += [words[:2], words[:1]]
    return [country for run in runs if (country := _country(run))][:1]


def _country(words: tuple[str, ...]) -> str | None:
    countries, name = classes("countries"), " ".join(words)
    return countries.get(name) or countries.get(name.removesuffix("s"))


def _runs(words: list[str]) -> list[str]:
    return [*words, *map(" ".join, pairwise(words))]
