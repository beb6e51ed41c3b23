"""Turns the scores of name tags into names."""

from collections.abc import Sequence

import numpy as np

from kgbuild.annotate.labels import NAME_TYPES
from kgbuild.annotate.network import Floats, softmax
from kgbuild.types.annotation import Name, Word

_DASHES = frozenset(("–", "—", "--"))
_SURE_OF_A_NOUN = 0.8


def find_names(scores: Floats, forms: Sequence[str], starts: set[int]) -> list[Name]:
    """Bounds come first and the type after, so doubt about its type never splits a name."""
    chances = softmax(scores)
    begins, goes_on = chances[:, 1::2], chances[:, 2::2]
    inside = [at for at in np.flatnonzero(chances[:, 0] < 0.5).tolist() if forms[at] not in _DASHES]
    if not inside:
        return []
    is_first = (begins.sum(1) > goes_on.sum(1)).tolist()
    spans: list[list[int]] = []
    for at in inside:
        if spans and spans[-1][1] == at and not is_first[at] and at not in starts:
            spans[-1][1] += 1
        else:
            spans.append([at, at + 1])
    firsts, stops = np.array(spans).T
    totals = np.zeros((len(scores) + 1, len(NAME_TYPES)))
    np.cumsum(begins + goes_on, 0, out=totals[1:])
    types = (totals[stops] - totals[firsts]) / (stops - firsts)[:, None]
    starting, going_on = begins.sum(1), np.append(goes_on.sum(1), 0)
    return [
        Name(first, stop, NAME_TYPES[kind], chance, _wholeness(starting, going_on, first, stop))
        for (first, stop), kind, chance in zip(
            spans, types.argmax(1).tolist(), types.max(1).round(4).tolist(), strict=True
        )
    ]


def _wholeness(starting: Floats, going_on: Floats, first: int, stop: int) -> float:
    inside = going_on[first + 1 : stop].min(initial=1)
    return round(float(starting[first] * inside * (1 - going_on[stop])), 4)


def is_plausible(name: Name, sentence: Sequence[Word]) -> bool:
    """Without a proper noun it takes a capital letter, and a lone word takes confidence too."""
    words = sentence[name.first : name.stop]
    if name.type == "Time" or any(word.pos == "PROPN" for word in words):
        return True
    has_capital = any(word.text != word.text.lower() for word in words)
    return has_capital and (len(words) > 1 or name.confidence >= _SURE_OF_A_NOUN)
