"""Turns arc scores into one well-formed tree for each sentence."""

from itertools import pairwise

import numpy as np

from kgbuild.annotate.labels import RELATIONS
from kgbuild.annotate.names import find_names
from kgbuild.annotate.network import Arcs, Encoded, Floats, Integers, Network
from kgbuild.annotate.words import Token

_FORBIDDEN = 1e4  # an arc that costs this much is in no best tree
_FLAT = RELATIONS.index("flat")


def parse(network: Network, encoded: Encoded, tokens: list[Token], starts: list[int]) -> Arcs:
    """Names that stand apart are never joined as parts of one name.

    The network is apt to do that in "Jo Berg is with Acme Marine", where either could be the root.
    """
    tree = network.labelled(encoded, best_heads(encoded.arcs, starts))
    far = np.flatnonzero((tree.relations == _FLAT) & (tree.heads + 2 < np.arange(len(tokens))))
    if not len(far):
        return tree
    (names,) = find_names(encoded["names"], [token.text for token in tokens], [0])
    name_at, arcs = {at: n for n in names for at in range(n.first, n.stop)}, encoded.arcs.copy()
    for own, other in ((name_at.get(at), name_at.get(tree.heads[at])) for at in far.tolist()):
        if own and other and other.stop + 1 < own.first:
            arcs[own.first : own.stop, other.first : other.stop] -= _FORBIDDEN
    return network.labelled(encoded, best_heads(arcs, starts))


def best_heads(arcs: Floats, starts: list[int]) -> Integers:
    """Choose each word's head, given where sentences start. A root is its own head."""
    bounds = pairwise([*starts, len(arcs)])
    return np.array([a + head for a, b in bounds for head in _spanning_tree(arcs[a:b, a:b])])


def _spanning_tree(arcs: Floats) -> list[int]:
    """Find the best tree with one root, by the algorithm of Chu, Liu and Edmonds.

    Each cycle of best heads is contracted to one node, until the best heads form such a tree.
    """
    heads: list[int] = arcs.argmax(1).tolist()
    if not (cycle := _cycle(heads)):
        if sum(head == word for word, head in enumerate(heads)) == 1:
            return heads
        # Too many roots. With none allowed, there must be a cycle (Gabow and Tarjan's variant).
        heads = np.where(np.eye(len(arcs), dtype=bool), -np.inf, arcs).argmax(1).tolist()
        cycle = _cycle(heads)
    rest = [word for word in range(len(arcs)) if word not in cycle]
    # What a word of the cycle gains by taking another head, or by being the root.
    gains = arcs[cycle] - arcs[cycle, [heads[word] for word in cycle]][:, None]
    as_root = gains[range(len(cycle)), cycle]
    kept = [*rest, cycle[0]]  # the last stands for the cycle
    smaller = arcs[kept][:, kept]
    smaller[:, -1] = arcs[:, cycle].max(1)[kept]
    smaller[-1] = gains.max(0)[kept]
    smaller[-1, -1] = as_root.max()
    *others, own = _spanning_tree(smaller)
    for word, head in zip(rest, others, strict=True):
        heads[word] = rest[head] if head < len(rest) else cycle[arcs[word, cycle].argmax()]
    entry = cycle[(gains[:, rest[own]] if own < len(rest) else as_root).argmax()]
    heads[entry] = rest[own] if own < len(rest) else entry
    return heads


def _cycle(heads: list[int]) -> list[int]:
    """Find words that are each other's ancestors. A root alone is no cycle."""
    reached_from = [-1] * len(heads)
    for start, word in enumerate(heads):
        while reached_from[word] < 0:
            reached_from[word] = start
            word = heads[word]
        if reached_from[word] == start and heads[word] != word:
            cycle = [word]
            while heads[cycle[-1]] != word:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []
