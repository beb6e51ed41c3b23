"""Turns arc scores into one well-formed tree for each sentence."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from kgbuild.annotate.labels import RELATIONS
from kgbuild.annotate.network import Encoded, Floats, Integers, Network
from kgbuild.types.annotation import Name

_FORBIDDEN = 1e4  # an arc that costs this much is in no best tree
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
        arcs[own.first : own.stop, other.first : other.stop] -= _FORBIDDEN
    heads = best_heads(arcs, sentence)
    return heads, network.relations(encoded, heads)


def best_heads(arcs: Floats, sentence: Integers) -> Integers:
    """Choose each word's head, given the number of its sentence. A root is its own head."""
    heads: list[int] = []
    for _, words in groupby(sentence.tolist()):
        first = len(heads)
        stop = first + len([*words])
        heads += [first + head for head in _spanning_tree(arcs[first:stop, first:stop])]
    return np.array(heads, np.int64)


def _spanning_tree(arcs: Floats) -> list[int]:
    """Find the best tree with one root, by the algorithm of Chu, Liu and Edmonds.

    Each cycle of best heads is contracted to one node, until the best heads form such a tree.
    """
    heads: list[int] = arcs.argmax(1).tolist()
    cycle = _cycle(heads)
    if not cycle:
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
    if own < len(rest):
        heads[cycle[gains[:, rest[own]].argmax()]] = rest[own]
    else:
        root = cycle[as_root.argmax()]
        heads[root] = root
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
