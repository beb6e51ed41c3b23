"""Parses a sentence with a long list as if the list were short, and then puts the rest back.

The encoder has seen no lists of dozens of items, and many do not fit its window.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kgbuild.annotate import MAX_SENTENCE
from kgbuild.annotate.boundaries import NO, SURE
from kgbuild.annotate.labels import RELATIONS, WINDOW
from kgbuild.annotate.network import Encoded, Integers, Network
from kgbuild.annotate.trees import best_heads
from kgbuild.annotate.words import Token

_LONG = 9  # items between separators
_KEPT = 2  # of those, at the start
_LONGEST_ITEM = 8  # words, with the separator before it
_AT_ONCE = 4  # items that are encoded together
_CONTEXT = 24  # words before them
_PUNCTUATION, _CONJUNCT = RELATIONS.index("punct"), RELATIONS.index("conj")


class Fold(NamedTuple):
    """Items that are left out. Each begins with its separator."""

    items: list[list[Token]]
    model: int  # the length of the item before them, whose place in the tree they share


class Parsed(NamedTuple):
    tokens: list[Token]
    encoded: Encoded
    heads: Integers
    relations: Integers
    origins: Integers  # for each word, the word of the short sentence that it is or follows


def folded(
    tokens: list[Token], cues: list[int]
) -> tuple[list[Token], list[int], dict[Token, Fold]]:
    """The words that remain, their cues, and each fold by the word before it."""
    folds, hidden, room = {}, set[int](), MAX_SENTENCE - WINDOW
    last = 0
    for marks in _lists(tokens, cues):
        first, stop = marks[_KEPT], marks[-1]
        room = MAX_SENTENCE - WINDOW if SURE in cues[last:first] else room
        last = first
        if (room := room - (stop - first)) >= 0:
            items = [tokens[start:end] for start, end in pairwise(marks[_KEPT:])]
            folds[tokens[first - 1]] = Fold(items, first - marks[_KEPT - 1])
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


def unfolded(network: Network, short: Parsed, folds: Mapping[Token, Fold]) -> Parsed:
    """The window's parse with the items of its folds back in place."""
    tokens, parts = list(short.tokens), [short.encoded]
    heads, relations, origins = (own.tolist() for own in short[2:])
    for at, token in enumerate(short.tokens):
        if (fold := folds.get(token)) is None:
            continue
        model = range(max(at - fold.model + 1, 0), at + 1)
        top = next(word for word in model[::-1] if heads[word] not in model or heads[word] == word)
        is_root = heads[top] == top
        context = [each.text for each in short.tokens[max(at + 1 - _CONTEXT, 0) : at + 1]]
        for first in range(0, len(fold.items), _AT_ONCE):
            items = fold.items[first : first + _AT_ONCE]
            own, labels, encoded = _parse_items(network, context, items)
            for word, (head, label) in enumerate(zip(own, labels, strict=True)):
                heads.append(heads[top] if head == word else head + len(tokens))
                relations.append(
                    (_CONJUNCT if is_root else relations[top]) if head == word else label
                )
            tokens += (word for item in items for word in item)
            origins += [at] * len(own)
            parts.append(encoded)
    order = np.argsort(origins, kind="stable")
    spelling, states, scores = (
        np.concatenate([getattr(part, name) for part in parts])[order]
        for name in ("spelling", "states", "heads")
    )
    return Parsed(
        [tokens[at] for at in order],
        Encoded(spelling, states, scores, short.encoded.arcs),
        order.argsort()[np.array(heads)[order]],
        np.array(relations)[order],
        np.array(origins)[order],
    )


def _parse_items(
    network: Network, context: list[str], items: list[list[Token]]
) -> tuple[list[int], list[int], Encoded]:
    """A tree for each item, with the separator beneath its root."""
    forms = [*context, *(word.text for item in items for word in item), ","]
    whole, own = network.encode(forms, [SURE] + [NO] * (len(forms) - 1)), slice(len(context), -1)
    encoded = Encoded(
        whole.spelling[own], whole.states[own], whole.heads[own], whole.arcs[own, own]
    )
    sizes = [size for item in items for size in (1, len(item) - 1)]
    heads = best_heads(encoded.arcs, np.arange(len(sizes)).repeat(sizes))
    relations = network.relations(encoded, heads)
    roots = np.flatnonzero(heads == np.arange(len(heads)))
    heads[roots[::2]], relations[roots[::2]] = roots[1::2], _PUNCTUATION
    return heads.tolist(), relations.tolist(), encoded
