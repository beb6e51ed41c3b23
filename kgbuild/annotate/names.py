"""Turns the scores of name tags into names."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np

from kgbuild.annotate.labels import NAME_TYPES
from kgbuild.annotate.network import Floats, softmax
from kgbuild.types.annotation import Name, Word

_DASHES = frozenset(("–", "—", "--"))
_SURE_OF_A_NOUN = 0.8


def find_names(scores: Floats, forms: Sequence[str], starts: list[int]) -> list[list[Name]]:
    """By sentence. Bounds come first, so that doubt about its type never splits a name."""
    chances = softmax(scores)
    begins, goes_on = chances[:, 1::2], chances[:, 2::2]
    starting, going_on = begins.sum(1).tolist(), [*goes_on.sum(1).tolist(), 0]
    for start in starts:
        going_on[start] = 0
    spans: list[list[int]] = []
    inside = [at for at in np.flatnonzero(chances[:, 0] < 0.5).tolist() if forms[at] not in _DASHES]
    for at in inside:
        if spans and spans[-1][1] == at and going_on[at] > starting[at]:
            spans[-1][1] += 1
        else:
            spans.append([at, at + 1])
    by_type, names = begins + goes_on, [list[Name]() for _ in starts]
    for first, stop in spans:
        totals, own = by_type[first:stop].sum(0).tolist(), bisect(starts, first) - 1
        kind, chance = NAME_TYPES[totals.index(max(totals))], round(max(totals) / (stop - first), 4)
        whole = starting[first] * min(going_on[first + 1 : stop], default=1) * (1 - going_on[stop])
        names[own].append(
            Name(first - starts[own], stop - starts[own], kind, chance, round(whole, 4))
        )
    return names


def is_plausible(name: Name, sentence: Sequence[Word]) -> bool:
    """Without a proper noun it takes a capital letter, and a lone word takes confidence too."""
    words = sentence[name.first : name.stop]
    if name.type == "Time" or any(word.pos == "PROPN" for word in words):
        return True
    has_capital = any(word.text != word.text.lower() for word in words)
    return has_capital and (len(words) > 1 or name.confidence >= _SURE_OF_A_NOUN)
