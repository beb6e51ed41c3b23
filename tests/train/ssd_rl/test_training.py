# ruff: noqa: E402
import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

torch = pytest.importorskip("torch")

from kgbuild.annotate.model_files import SHIPPED
from kgbuild.cli import main
from kgbuild.errors import KgbuildError
from kgbuild.extract.model_files import TAGGER
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.extract.ssd_rl.tags import PREDICATE, SUBJECT, begin
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.syntax.shaping import trees_of
from kgbuild.train.ssd_rl import TaggerRecipe
from kgbuild.train.ssd_rl.examples import NO_HEAD, OPTIONAL, Epochs, batch_of
from kgbuild.train.ssd_rl.export import load_tagger
from kgbuild.train.ssd_rl.labelling import pattern_tuples
from kgbuild.train.ssd_rl.network import TaggerNetwork, summed
from kgbuild.train.ssd_rl.reinforce import Reinforce, beams_of, likelihood
from kgbuild.train.ssd_rl.rewards import CachedJudge, pair_of, syntactic_score
from kgbuild.train.ssd_rl.training import label, train_tagger
from kgbuild.types.document import Document
from tests.statements import jobs, pipeline

TEXT = (
    "Jo Berg joined Acme in 2019. Ann Ek, an engineer, sold the broken boat. Acme wants to buy"
    " Beta. The plant is old. Jo left Acme because the plant closed. Beta makes engines in Hull."
)
DOCUMENT = Document("test", TEXT, "en")
QUICK = TaggerRecipe(epochs=2, judged=0)
S, P, A1, A2 = (begin(role) for role in (SUBJECT, PREDICATE, SUBJECT + 1, SUBJECT + 2))


@pytest.fixture(scope="module")
def trees():
    return trees_of(pipeline().annotate(DOCUMENT))


@pytest.fixture(scope="module")
def examples():
    return label([DOCUMENT], SHIPPED, TaggerRecipe())


def test_patterns_cover_nouns_copulas_and_control_verbs_but_refuse_modifiers(trees):
    found = {
        c.node.text: t and t.words() for tree in trees for c, t in pattern_tuples(tree).items()
    }
    assert found["engineer"] == ("is", "Ann Ek", "an engineer")
    assert found["is"] == ("is", "The plant", "old")
    assert found["wants"] == ("wants", "Acme", "to buy Beta")
    assert found["left"] == ("left", "Jo", "Acme", "because the plant closed")
    assert found.get("broken") is None


def test_a_tuple_survives_being_written_as_tags(trees):
    for candidate, found in (item for tree in trees for item in pattern_tuples(tree).items()):
        if found:
            again = candidate.extraction_of(candidate.tags_of(found), 1.0)
            assert again.words() == found.words()
            assert [a.head for a in again.arguments] == [a.head for a in found.arguments]


@pytest.mark.parametrize(
    ("tags", "score"),
    [
        ([S, P, 0, A1, 0, 0], 1),
        ([S, P, A1, A1 + 1, 0, 0], 1),  # the edges are free
        ([S, P, 0, A1, A2, 0], 1),  # an optional argument
        ([S, P, 0, A1, 0, A2], -1),  # one that does not depend on the predicate
        ([S, P, 0, 0, 0, 0], -1),
        ([A1, P, 0, S, 0, 0], -1),
        ([S, P, P + 1, P + 1, 0, 0], -1),
        ([0] * 6, -1),
    ],
)
def test_syntactic_score(tags, score):
    assert (
        syntactic_score([SUBJECT, PREDICATE, NO_HEAD, SUBJECT + 1, OPTIONAL, NO_HEAD], tags)
        == score
    )


def test_refusing_a_false_predicate_is_rewarded():
    assert syntactic_score([NO_HEAD] * 2, [0, 0]) == 1
    assert syntactic_score([NO_HEAD] * 2, [S, P]) == -1


def test_the_hypothesis_reads_subject_first(examples):
    example = examples[1]
    assert pair_of(example, 0, example.tags[0].tolist())[1] == "Ann Ek is an engineer"


def test_onnx_gives_what_torch_gives(trees, examples):
    network = load_tagger(SHIPPED)
    for readings, example in zip(Tagger(SHIPPED).read(trees), examples, strict=True):
        with torch.no_grad():
            hidden, scores = network(batch_of([example]))
            tags = torch.tensor([[reading.tags] for reading in readings])
            entailed = summed(network.entailment(hidden, scores), tags).sigmoid()[:, 0]
        ours = np.stack([reading.scores[: len(example.words)] for reading in readings])
        np.testing.assert_allclose(np.exp(ours), scores.exp(), atol=2e-3)
        np.testing.assert_allclose([r.entailment for r in readings], entailed, atol=2e-3)


def descend(network, loss, batches, rounds, rate=5e-3):
    optimizer = torch.optim.Adam(network.parameters(), rate)
    for batch in [*batches] * rounds:
        sum(loss(network, batch).values()).backward()
        optimizer.step()
        optimizer.zero_grad()


def test_pretraining_learns_the_patterns_and_reinforcing_raises_the_reward(examples):
    torch.manual_seed(0)
    network, batches = TaggerNetwork(examples[0].states.shape[1]), Epochs(examples, 1, 0)
    descend(network, likelihood, batches, 12)
    loss = Reinforce(network, lambda pairs: [], [], semantics=False)
    before = sum(loss(network, batch)["-reward"].item() for batch in batches)
    descend(network, loss, batches, 4, rate=3e-4)
    assert sum(loss(network, batch)["-reward"].item() for batch in batches) < before

    def reproduces_the_tags():
        descend(network, likelihood, batches, 20)
        return all(beams_of(network(b)[1], 3)[:, 0].equal(b.tags) for b in batches)

    # How soon it gets there differs between torch versions and processors.
    assert any(reproduces_the_tags() for _ in range(10))


def test_the_entailment_model_is_asked_once(tmp_path):
    cache, sentence = tmp_path / "cache.jsonl", "Jo sold the boat to Ann."
    pairs = [(sentence, "Jo sold the boat"), (sentence, "Ann sold the boat")]
    right, wrong = CachedJudge(TaggerRecipe.entailment, cache)(pairs)
    assert right > 0.9 > 0.5 > wrong
    with cache.open("a") as file:
        file.write('["cut off')
    assert CachedJudge(TaggerRecipe.entailment, cache)(pairs) == [right, wrong]
    assert len([*map(json.loads, cache.read_text().splitlines())]) == 2


def test_a_seed_gives_one_tagger_and_a_second_run_reuses_the_checkpoints(tmp_path):
    def train(name, seed):
        train_tagger([DOCUMENT], tmp_path / name, replace(QUICK, seed=seed))
        return (tmp_path / name / TAGGER).read_bytes()

    first = train("a", 0)
    (checkpoint,) = tmp_path.glob("a/checkpoints/*/pretraining.pt")
    written = checkpoint.stat().st_mtime_ns
    assert first == train("b", 0) == train("a", 0) != train("c", 1)
    assert checkpoint.stat().st_mtime_ns == written


@pytest.mark.parametrize("options", [[], ["--from-scratch", "--epochs", "60"]])
def test_the_command_writes_a_model_that_others_can_use(tmp_path, options):
    (tmp_path / "a.txt").write_text(TEXT)
    out = tmp_path / "model"
    arguments = ["train", "ssd-rl", str(tmp_path / "a.txt"), "--out", str(out), *options]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert jobs("Jo Berg joined Acme in 2019.", settings=Settings(model=out)) == {
        ("Jo Berg", "Acme")
    }
    assert Pipeline(Settings(model=out)).version != Pipeline().version


def test_a_document_in_another_language_is_passed_over(examples):
    french = Document("autre", "Jo Berg travaille chez Acme depuis longtemps.", "fr")
    found = label([french, DOCUMENT], SHIPPED, TaggerRecipe())
    assert [example.words for example in found] == [example.words for example in examples]


def test_texts_without_a_sentence_are_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(KgbuildError, match="no sentence"):
        train_tagger([Document("test", "1 2 3", "en")], tmp_path / "model", QUICK)
    assert not (tmp_path / "model").exists()
