from itertools import product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.extract.ssd_rl.tags import SUBJECT, TAGS, are_valid, beam_search, begin, spans_of

seeded = settings(derandomize=True, deadline=None, max_examples=25)


def random_scores(seed, *shape):
    return np.random.default_rng(seed).normal(size=(*shape, TAGS)).astype(np.float32)


def test_two_spans_of_one_role_stay_apart():
    b = begin(SUBJECT)
    assert spans_of([b, b + 1, b, 0, 1]) == [(1, range(2)), (1, range(2, 3)), (0, range(4, 5))]


def test_an_inside_tag_only_continues_its_own_role():
    tags = np.array([[1, 2, 2], [2, 0, 0], [0, 2, 0], [1, 4, 0], [4, 0, 0], [3, 4, 3]])
    assert are_valid(tags).tolist() == [True, False, False, False, False, True]


@seeded
@given(st.integers(0, 1000), st.integers(1, 12), st.integers(1, 5))
def test_beams_are_valid_distinct_and_in_order(seed, length, width):
    scores = random_scores(seed, 3, length)
    for own, beams in zip(scores, beam_search(scores, width), strict=True):
        totals = own[np.arange(length), beams].sum(1)
        assert are_valid(beams).all()
        assert len(set(map(tuple, beams))) == width
        assert (np.diff(totals) <= 1e-5).all()


@seeded
@given(st.integers(0, 1000))
def test_a_wide_beam_finds_the_best_valid_sequence(seed):
    scores = random_scores(seed, 1, 3)
    every = np.array(list(product(range(TAGS), repeat=3)))
    valid = every[are_valid(every)]
    best = valid[scores[0, np.arange(3), valid].sum(1).argmax()]
    assert beam_search(scores, 40)[0, 0].tolist() == best.tolist()
