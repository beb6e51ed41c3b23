"""Parses a sentence with a long list as if the list were short, and then puts the rest back.

The encoder has seen no lists of dozens of items, and many do not fit its window.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from kgbuild.annotate import MAX_SENTENCE
from kgbuild.annotate.boundaries import NO, SURE
from kgbuild.annotate.labels import RELATIONS, WINDOW
from kgbuild.annotate.network import Arcs, Encoded, Integers, Network
from kgbuild.annotate.trees import best_heads
from kgbuild.annotate.words import Token

_LONG = 9  # items between separators
_KEPT = 2  # of those, at the start
_LONGEST_ITEM = 8  # words, with the separator before it
_AT_ONCE = 4  # items that are encoded together
_CONTEXT = 24  # words before them
_PUNCTUATION, _CONJUNCT = RELATIONS.index("punct"), RELATIONS.index("conj")


# By the word before them: the items that are left out, each with the separator before it, and the
# length of the item before them, whose place in the tree they share.
Folds = dict[Token, tuple[list[list[Token]], int]]


def folded(tokens: list[Token], cues: list[int]) -> tuple[list[Token], list[int], Folds]:
    """The words that remain, their cues, and the folds."""
    folds, hidden, room, last = {}, set[int](), MAX_SENTENCE - WINDOW, 0
    for marks in _lists(tokens, cues):
        first, stop = marks[_KEPT], marks[-1]
        room = MAX_SENTENCE - WINDOW if SURE in cues[last:first] else room
        last = first
        if (room := room - (stop - first)) >= 0:
            items = [tokens[start:end] for start, end in pairwise(marks[_KEPT:])]
            folds[tokens[first - 1]] = items, first - marks[_KEPT - 1]
            hidden.update(range(first, stop))
    if not folds:
        return tokens, cues, folds
    kept = [at for at in range(len(tokens)) if at not in hidden]
    return [tokens[at] for at in kept], [cues[at] for at in kept], folds


def _lists(tokens: Sequence[Token], cues: Sequence[int]) -> Iterator[list[int]]:
    """The places of each long list's separators."""
    marks: list[int] = []
    for at in (*(at for at, token in enumerate(tokens) if token.text in (",", ";")), len(tokens)):
        is_item = bool(marks) and 1 < at - marks[-1] <= _LONGEST_ITEM and at < len(tokens)
        if not is_item or SURE in cues[marks[-1] : at] or tokens[at].text != tokens[marks[0]].text:
            if len(marks) > _LONG:
                yield marks[:-1]  # The last item stays, as its "and" may close the list.
            marks = []
        marks.append(at)


def unfolded(
    network: Network, short: list[Token], encoded: Encoded, tree: Arcs, folds: Folds
) -> tuple[list[Token], Encoded, Arcs, Integers]:
    """The window with its folds back in place, and the short one's word that each is or follows."""
    tokens, origins = list(short), list(range(len(short)))
    parts = [(encoded.spelling, encoded.states, encoded.heads, tree.heads, tree.relations)]
    for at, (hidden, length) in ((at, folds[t]) for at, t in enumerate(short) if t in folds):
        model = range(max(at - length + 1, 0), at + 1)
        top = next(w for w in model[::-1] if tree.heads[w] not in model or tree.heads[w] == w)
        context = [token.text for token in short[max(at + 1 - _CONTEXT, 0) : at + 1]]
        for items in (hidden[n : n + _AT_ONCE] for n in range(0, len(hidden), _AT_ONCE)):
            words, own = [word for item in items for word in item], slice(len(context), -1)
            forms = [*context, *(word.text for word in words), ","]
            whole = network.encode(forms, [SURE] + [NO] * (len(forms) - 1))
            rows = whole.spelling[own], whole.states[own], whole.heads[own]
            read = Encoded(*rows, whole.arcs[own, own])
            # Each item is a tree, with its separator beneath its root.
            marks = np.cumsum([0, *map(len, items[:-1])])
            starts = sorted([*marks.tolist(), *(marks + 1).tolist()])
            heads, labels, _ = network.labelled(read, best_heads(read.arcs, starts))
            roots = np.flatnonzero(labels == 0)[1::2]
            heads[marks], labels[marks] = roots, _PUNCTUATION
            heads += len(tokens)
            heads[roots], labels[roots] = tree.heads[top], tree.relations[top] or _CONJUNCT
            parts.append((*rows, heads, labels))
            tokens += words
            origins += [at] * len(words)
    order, sources = np.argsort(origins, kind="stable"), np.sort(origins)
    columns = (np.concatenate(column)[order] for column in zip(*parts, strict=True))
    spelling, states, scores, heads, labels = columns
    tree = Arcs(order.argsort()[heads], labels, tree.chances[sources])
    encoded = Encoded(spelling, states, scores, encoded.arcs)
    return [tokens[at] for at in order], encoded, tree, sources
