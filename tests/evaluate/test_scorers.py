import gzip
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.errors import KgbuildError
from kgbuild.evaluate import benchie
from kgbuild.evaluate.curves import Gain, calibration_error, curve_of
from kgbuild.evaluate.metrics import carb, head_match, lexical_overlap, overlap
from kgbuild.evaluate.rows import Row, read_gold

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def row(text, confidence=1.0, heads="", sentence="s"):
    predicate, *arguments = text.split(" | ")
    return Row(sentence, predicate, tuple(arguments), confidence, tuple(heads.split()))


def test_curve_starts_at_full_precision_and_groups_ties():
    curve = curve_of([Gain(0.9, 1, 1), Gain(0.5, 0, 0), Gain(0.5, 1, 1), Gain(0.1, 0, 0)], 4)
    assert curve.points == ((1, 0.25), (2 / 3, 0.5), (0.5, 0.5))
    assert curve.auc == pytest.approx(0.25 + 0.25 * (1 + 2 / 3) / 2)
    assert curve.best == (2 / 3, 0.5)


def test_no_predictions_score_nothing():
    curve = carb([row("sold | Mia | it")], [])
    assert (curve.auc, curve.best.f1) == (0, 0)


@pytest.mark.parametrize(
    ("gold", "found", "expected"),
    [
        ("sold | Mia | the boat | in May", "sold | Mia | the boat in May", (1, 1)),
        ("sold | Mia | the boat | C: Jo says", "has sold | Mia | boat", (3 / 4, 3 / 4)),
        ("sold | Mia | the boat", "sold | Mia", (0, 0)),
        ("sailed | Mia", "sailed | Mia | far away", (1, 1)),
        ("sold | Mia | the boat", "bought | Mia | the boat", (0, 0)),
        ("is | Mia | a sailor", "be | Mia | a sailor", (1, 1)),
        ("said | Mia | it sank", "said | it sank | Mia", (1, 1)),
    ],
)
def test_carb_overlap(gold, found, expected):
    assert overlap(row(gold), row(found)) == expected


def test_carb_precision_pairs_one_to_one_but_recall_does_not():
    gold = [row("sold | Mia | boats"), row("sold | Mia | cars")]
    assert carb(gold, [row("sold | Mia | boats and cars")]).best == (3 / 5, 1)
    twice = [row("sold | Mia | boats", 0.9), row("sold | Mia | boats", 0.1)]
    assert carb(gold[:1], twice).points == ((1, 1), (0.5, 1))


def test_carb_pairs_sentences_whatever_their_punctuation():
    gold = [row("sank | It", sentence="It -LRB- really -RRB- sank .")]
    assert carb(gold, [row("sank | It", sentence="It (really) sank.")]).best.f1 == 1


def test_head_match_needs_every_head_in_its_slot_and_takes_a_prediction_once():
    gold = [row("sold | Mia | the boat", heads="sold Mia boat")]
    right = row("has sold | old Mia | a boat")
    wrong = [
        row("sold | the boat | Mia"),
        row("sold | Mia | boat | today"),
        row("sold | Mia | boats"),
    ]
    assert head_match(gold, [*wrong, right, right]).best == (1 / 5, 1)


def test_a_sentence_without_predictions_counts_squared():
    gold = [row("a | b", heads="a b"), *[row("c | d", heads="c d", sentence="t")] * 3]
    assert head_match(gold, [row("a | b")]).best.recall == 1 / 10


def test_lexical_overlap_needs_more_than_half():
    gold = [row("sold | Mia | the boat")]
    assert lexical_overlap(gold, [row("the | boat")]).best.f1 == 0
    assert lexical_overlap(gold, [row("the | the | boat")]).best.f1 == 1


@seeded
@given(
    st.lists(st.tuples(st.sampled_from(["a", "b", "a b"]), st.booleans()), min_size=1, max_size=5)
)
def test_a_wording_fits_exactly_its_choices(groups):
    slot = " ".join(f"[{words}]" if optional else words for words, optional in groups)
    options = [(words, "") if optional else (words,) for words, optional in groups]
    choices = {" ".join(filter(None, kept)) for kept in product(*options)}
    others = {" ".join(words) for size in range(5) for words in product("ab", repeat=size)}
    assert {text for text in choices | others if benchie.fits(slot, text)} == choices


def test_irregular_brackets():
    assert benchie.fits("Jo Smith[,]", "Jo Smith,")
    assert benchie.fits("Jo Smith[,]", "Jo")
    assert benchie.fits("Jo stray] Smith", "Jo Smith")


def test_benchie_counts_a_fact_once_and_a_miss_each_time(tmp_path):
    path = tmp_path / "gold.txt.gz"
    lines = ["sent_id:7\ts", "7--> Cluster 1:", "Mia --> sold --> [the] boat", "7--> Cluster 2:"]
    path.write_bytes(gzip.compress("\n".join([*lines, "Mia --> left --> Hull"]).encode()))
    found = [row("sold | Mia | boat"), row("sold | Mia | the boat"), *[row("sold | Mia | it")] * 2]
    assert benchie.benchie(benchie.read_facts(path), found) == (1 / 3, 1 / 2)


def test_the_set_aside_does_not_depend_on_the_order_of_the_file():
    gold = [benchie.GoldSentence(number, "", []) for number in range(150)]
    assert benchie.set_aside(gold) == benchie.set_aside(gold[::-1])
    assert len(benchie.set_aside(gold)) == 50


def test_calibration_error():
    assert calibration_error([0.75] * 4, [True, True, True, False]) == 0
    assert calibration_error([1.0, 0.2], [False, False]) == pytest.approx(0.6)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(KgbuildError, match=r"dev\.tsv\.gz"):
        read_gold(tmp_path / "dev.tsv.gz")
