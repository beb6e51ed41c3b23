"""Turns arc scores into one well-formed tree for each sentence."""

import numpy as np

from kgbuild.annotate.labels import WINDOW
from kgbuild.annotate.network import Floats, Integers

_ROOT_COST = 1e4  # so high that the best tree has as few roots as it can: one


def best_heads(arcs: Floats, sentence: Integers) -> Integers:
    """Each word's head, given its sentence's number. Most often the best heads are a tree."""
    heads: Integers = np.where(sentence[:, None] == sentence, arcs, -np.inf).argmax(1)
    top = heads
    for _ in range(WINDOW.bit_length()):
        top = top[top]
    two_roots = np.append(False, (top[1:] != top[:-1]) & (sentence[1:] == sentence[:-1]))
    for number in set(sentence[two_roots | (heads[top] != top)].tolist()):
        first, stop = np.searchsorted(sentence, (number, number + 1))
        heads[first:stop] = first + _spanning_tree(arcs[first:stop, first:stop])
    return heads


def _spanning_tree(arcs: Floats) -> Integers:
    from ufal.chu_liu_edmonds import chu_liu_edmonds  # type: ignore[import-untyped]

    scores = np.full((len(arcs) + 1,) * 2, np.nan)
    scores[1:, 1:] = arcs
    scores[1:, 0] = arcs.diagonal() - _ROOT_COST
    np.fill_diagonal(scores, np.nan)
    heads = np.array(chu_liu_edmonds(scores)[0][1:]) - 1
    return np.where(heads < 0, np.arange(len(arcs)), heads)
