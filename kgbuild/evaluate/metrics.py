"""The metrics of n-ary tuples: CaRB's, and the all-or-nothing ones of OIE2016, WEB and NYT."""

import re
import string
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from kgbuild.evaluate.curves import Curve, Gain, Point, curve_of
from kgbuild.evaluate.rows import Row, by_sentence

_IGNORED = re.compile(f"-[LR][RSC]B-|[{re.escape(string.punctuation)}]")
_FORMS_OF_BE = frozenset({"be", "is", "am", "are", "was", "were", "been", "being"})
_SPEECH = ("said", "says", "told", "added", "adds")
_NOTHING = Point(0.0, 0.0)


def sentence_key(sentence: str) -> str:
    return _IGNORED.sub("", sentence.replace(" ", ""))


def carb(gold: Sequence[Row], predictions: Iterable[Row]) -> Curve:
    """Score by the tokens shared in each slot (Bhardwaj, Aggarwal and Mausam 2019)."""
    predicted, expected = by_sentence(predictions, sentence_key), by_sentence(gold, sentence_key)
    gains = (gain for key in expected for gain in _gains(expected[key], predicted.get(key, [])))
    return curve_of(gains, len(gold))


def overlap(gold: Row, prediction: Row) -> Point:
    expected = _two_at_most([argument for argument in gold.arguments if "C: " not in argument])
    found = _two_at_most(prediction.arguments)
    orders = [found, found[::-1]] if any(verb in gold.predicate for verb in _SPEECH) else [found]
    return max(_shared([gold.predicate, *expected], [prediction.predicate, *o]) for o in orders)


def _two_at_most(arguments: Sequence[str]) -> list[str]:
    return [arguments[0], " ".join(arguments[1:])] if arguments[1:] else list(arguments)


def _shared(gold: list[str], predicted: list[str]) -> Point:
    if len(predicted) < len(gold):
        return _NOTHING
    expected = [Counter(slot.split()) for slot in gold]
    found = [Counter(slot.split()) for slot in predicted[: len(gold)]]
    counts = [(a & b).total() for a, b in zip(expected, found, strict=True)]
    if found[0]["be"] > expected[0]["be"] and not _FORMS_OF_BE.isdisjoint(expected[0]):
        counts[0] += 1
    if not counts[0]:
        return _NOTHING
    return Point(*(sum(counts) / sum(s.total() for s in side) for side in (found, expected)))


def _gains(gold: list[Row], predictions: list[Row]) -> Iterator[Gain]:
    scores = [[overlap(expected, found) for found in predictions] for expected in gold]
    kept: list[int] = []
    precision = recall = 0.0
    for column in sorted(range(len(predictions)), key=lambda c: -predictions[c].confidence):
        kept.append(column)
        before = precision, recall
        precision = _precision_credit(scores, kept)
        recall = sum(max(row[c].recall for c in kept) for row in scores)
        yield Gain(predictions[column].confidence, precision - before[0], recall - before[1])


def _precision_credit(scores: list[list[Point]], columns: list[int]) -> float:
    """Pair gold tuples with predictions one to one, best pair first."""
    pairs = sorted((-row[c].precision, r, c) for r, row in enumerate(scores) for c in columns)
    taken: dict[int, int] = {}
    for _, row, column in pairs:
        if row not in taken and column not in taken.values():
            taken[row] = column
    return sum(scores[row][column].precision for row, column in taken.items())


def head_match(gold: Sequence[Row], predictions: Iterable[Row]) -> Curve:
    """Score by whether each slot holds the gold's head word (Jiang, Yin and Neubig 2019)."""
    return _score(gold, predictions, _holds_heads)


def lexical_overlap(gold: Sequence[Row], predictions: Iterable[Row]) -> Curve:
    """Score by whether over half the gold's words occur. Only for comparing with old papers."""
    return _score(gold, predictions, _shares_words)


def _holds_heads(gold: Row, found: Row) -> bool:
    held = (head in slot.split(" ") for head, slot in zip(gold.heads, found.slots, strict=False))
    return len(found.arguments) == len(gold.arguments) and all(held)


def _shares_words(gold: Row, found: Row) -> bool:
    expected, words = (Counter(" ".join(row.slots).split(" ")) for row in (gold, found))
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
