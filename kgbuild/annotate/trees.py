"""Turns arc scores into one well-formed tree for each sentence."""

from collections.abc import Sequence

import numpy as np

from kgbuild.annotate.labels import RELATIONS, WINDOW
from kgbuild.annotate.network import Encoded, Floats, Integers, Network
from kgbuild.types.annotation import Name

_ROOT_COST = 1e4  # so high that the best tree has as few roots as it can: one
_FLAT = RELATIONS.index("flat")


def parse(
    network: Network, encoded: Encoded, sentence: Integers, names: Sequence[Name]
) -> tuple[Integers, Integers]:
    """Heads and relations. Names that stand apart are never joined as parts of one name.

    The network is apt to do that in "Jo Berg is with Acme Marine", where either could be the root.
    """
    heads = best_heads(encoded.arcs, sentence)
    relations = network.relations(encoded, heads)
    name_at = {at: name for name in names for at in range(name.first, name.stop)}
    false_links = [
        at
        for at in np.flatnonzero(relations == _FLAT).tolist()
        if at in name_at
        and heads[at] in name_at
        and name_at[heads[at]].stop + 1 < name_at[at].first
    ]
    if not false_links:
        return heads, relations
    arcs = encoded.arcs.copy()
    for at in false_links:
        own, other = name_at[at], name_at[heads[at]]
        arcs[own.first : own.stop, other.first : other.stop] -= _ROOT_COST
    heads = best_heads(arcs, sentence)
    return heads, network.relations(encoded, heads)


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
