"""BIO tags, and the search for their likeliest valid sequences."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.network import Floats, Integers

# What a word can be part of. Argument n has the role SUBJECT + n, and the last role repeats.
PREDICATE, SUBJECT, LAST_ROLE = 0, 1, 4
OUTSIDE = 0
TAGS = 1 + 2 * (LAST_ROLE + 1)

_ALL = np.arange(TAGS)
_IS_INSIDE = (_ALL % 2 == 0) & (_ALL != OUTSIDE)
# [previous tag, tag]: an inside tag only continues a span of its own role.
_FOLLOWS = ~_IS_INSIDE | np.isin(_ALL - _ALL[:, None], (0, 1))
_PENALTY = np.where(_FOLLOWS, 0, -np.inf).astype(np.float32)


def begin(role: int) -> int:
    """The role's B tag. Its I tag is the next number."""
    return 1 + 2 * role


def spans_of(tags: Sequence[int]) -> list[tuple[int, range]]:
    """Each span's role and words, in the order of the sentence."""
    spans = []
    for first, tag in enumerate(tags):
        if tag % 2:
            stop = first + 1
            while stop < len(tags) and tags[stop] == tag + 1:
                stop += 1
            spans.append((tag // 2, range(first, stop)))
    return spans


def are_valid(tags: Integers) -> NDArray[np.bool_]:
    """Whether each row of `tags` [sequence, word] is a valid BIO sequence."""
    valid: NDArray[np.bool_] = _FOLLOWS[tags[:, :-1], tags[:, 1:]].all(1) & ~_IS_INSIDE[tags[:, 0]]
    return valid


def beam_search(scores: Floats, width: int) -> Integers:
    """From log-probabilities [sequence, word, tag] to tags [sequence, beam, word], best first."""
    count, length, _ = scores.shape
    each = np.arange(count)[:, None]
    totals = np.zeros((count, 1), np.float32)
    last = np.full((count, 1), OUTSIDE)
    steps = []
    for word in range(length):
        options = (totals[..., None] + _PENALTY[last] + scores[:, None, word]).reshape(count, -1)
        best = np.argsort(-options, 1, kind="stable")[:, :width]
        totals = options[each, best]
        origins, last = np.divmod(best, TAGS)
        steps.append((origins, last))
    tags = np.empty((*totals.shape, length), np.int64)
    beams = np.arange(totals.shape[1])
    for word, (origins, chosen) in reversed(list(enumerate(steps))):
        tags[..., word], beams = chosen[each, beams], origins[each, beams]
    return tags
