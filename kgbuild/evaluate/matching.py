"""The two all-or-nothing metrics of OIE2016, WEB and NYT."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from kgbuild.evaluate.curves import Curve, Gain, curve_of
from kgbuild.evaluate.rows import Row, by_sentence


def head_match(gold: Sequence[Row], predictions: Iterable[Row]) -> Curve:
    """Score by whether each slot holds the gold's head word (Jiang, Yin and Neubig 2019)."""
    return _score(gold, predictions, _holds_heads)


def lexical_overlap(gold: Sequence[Row], predictions: Iterable[Row]) -> Curve:
    """Score by whether over half the gold's words occur. Only for comparing with old papers."""
    return _score(gold, predictions, _shares_words)


def _holds_heads(gold: Row, found: Row) -> bool:
    slots = (found.predicate, *found.arguments)
    return len(found.arguments) == len(gold.arguments) and all(
        head in slot.split(" ") for head, slot in zip(gold.heads, slots, strict=False)
    )


def _shares_words(gold: Row, found: Row) -> bool:
    expected, words = (
        Counter(" ".join((r.predicate, *r.arguments)).split(" ")) for r in (gold, found)
    )
    return sum(count * words[word] for word, count in expected.items()) > expected.total() / 2


def _score(
    gold: Sequence[Row], predictions: Iterable[Row], matches: Callable[[Row, Row], bool]
) -> Curve:
    predicted = by_sentence(predictions)
    gains, total = [], 0
    for sentence, expected in by_sentence(gold).items():
        free = predicted.get(sentence, [])
        # The square is a slip of the original scorer, and part of every published figure.
        total += len(expected) if free else len(expected) ** 2
        for row in expected:
            if taken := next((found for found in free if matches(row, found)), None):
                free.remove(taken)
                gains.append(Gain(taken.confidence, 1.0, 1.0))
        gains += [Gain(found.confidence, 0.0, 0.0) for found in free]
    return curve_of(gains, total)
