# ruff: noqa: E402
from copy import deepcopy
from functools import partial

import numpy as np
import pytest
from click.testing import CliRunner

torch = pytest.importorskip("torch")

from kgbuild.annotate.model_files import SHIPPED, TAGGER
from kgbuild.cli import main
from kgbuild.errors import KgbuildError
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.extract.ssd_rl.tags import PREDICATE, SUBJECT, beam_search, begin, candidates_of
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.syntax.shaping import trees_of
from kgbuild.train import TaggerRecipe
from kgbuild.train.ssd_rl.examples import OPTIONS, batch_of
from kgbuild.train.ssd_rl.network import TaggerNetwork, rewards, summed
from kgbuild.train.ssd_rl.patterns import frame_of
from kgbuild.train.ssd_rl.training import judge, label, train_tagger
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
    return label([DOCUMENT], SHIPPED, TaggerRecipe.words)


def example_of(text):
    (example,) = label([Document("test", text, "en")], SHIPPED, 100)
    return example


def claims(example, row, part):
    columns = [at for at, tags in enumerate(example.tuples[row]) if tags.any()]
    own = range(example.tuples.shape[1])[part]
    return [example.claim(row, at)[1].removesuffix(" .") for at in columns if at in own]


def test_patterns_cover_nouns_copulas_and_control_verbs_but_refuse_modifiers(trees):
    candidates = [candidate for tree in trees for candidate in candidates_of(tree)]
    tuples = {c.node.text: c.extraction_of(c.tags_of(frame_of(c).slots), 1) for c in candidates}
    words = {word: own.words() for word, own in tuples.items() if own}
    assert words["engineer"] == ("is", "Ann Ek", "an engineer")
    assert words["is"] == ("is", "The plant", "old")
    assert words["wants"] == ("wants", "Acme", "to buy Beta")
    assert words["buy"] == ("wants to buy", "Acme", "Beta")
    assert words["left"] == ("left", "Jo", "Acme")
    assert "broken" not in words


def test_the_options_add_what_the_patterns_missed_and_leave_out_asides():
    example = example_of("Jo, an engineer, left Acme because the plant closed.")
    assert claims(example, 1, slice(OPTIONS)) == [
        "Jo left Acme",
        "Jo left Acme because the plant closed",
    ]
    assert claims(example, 0, slice(OPTIONS)) == ["Jo is an engineer"]


def test_an_understood_subject_is_left_for_entailment_to_choose():
    example = example_of("Jo thanked Ann for mending the boat.")
    assert not example.tags[1].any()
    assert claims(example, 1, slice(OPTIONS)) == ["Jo mending the boat", "Ann mending the boat"]


def test_corrupted_tuples_swap_roles_and_drop_words_and_count_as_false():
    texts = ("Jo sold the boat.", "Jo did not resign.")
    swapped, denied = map(example_of, texts)
    assert set(claims(swapped, 0, slice(OPTIONS, None))) == {"the boat sold Jo", "Jo sold"}
    assert claims(denied, 0, slice(OPTIONS, None)) == ["Jo did resign"]
    assert swapped.verdicts[0, OPTIONS:].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("tags", "reward"),
    [
        ([S, P, 0, A1, 0, 0], 1),
        ([S, P, A1, A1 + 1, 0, 0], 0.9),  # padded
        ([S, P, 0, A1, A2, 0], 1.3),  # the further argument of the second option
        ([S, P, 0, 0, 0, 0], -1),
        ([S, P, A1, A1, 0, 0], -1),  # a span in two pieces
        ([0] * 6, -1),
    ],
)
def test_reward(tags, reward):
    options = torch.tensor([[[S, P, 0, A1, 0, 0], [S, P, 0, A1, A2, 0]]])
    got = rewards(torch.tensor([[tags]]), options, torch.tensor([[1, 1.3]]))
    assert got.item() == pytest.approx(reward)


def test_the_shipped_tagger_loads_into_torch(trees, examples):
    assert_onnx_gives_what_torch_gives(SHIPPED, trees, examples)


def assert_onnx_gives_what_torch_gives(folder, trees, examples):
    network = TaggerNetwork.load(folder)
    for readings, example in zip(Tagger(folder).read(trees), examples, strict=True):
        with torch.no_grad():
            scores, shares = network(batch_of([example]))
            tags = torch.tensor([[reading.tags] for reading in readings])
            entailed = summed(shares, tags).sigmoid()[:, 0]
        ours = np.stack([reading.scores[: len(example.words)] for reading in readings])
        np.testing.assert_allclose(np.exp(ours), scores.exp(), atol=2e-3)
        np.testing.assert_allclose([r.entailment for r in readings], entailed, atol=2e-3)


def descend(network, loss, batch, steps):
    optimizer = torch.optim.Adam(network.parameters(), 1e-2)
    for _ in range(steps):
        sum(loss(batch).values()).backward()
        optimizer.step()
        optimizer.zero_grad()
    return torch.tensor(beam_search(network(batch)[0].numpy(force=True), 3))[:, 0]


@pytest.mark.parametrize(("entailed", "option"), [(0.95, 1), (0.2, 0)])
def test_reinforcement_adds_an_argument_only_if_it_is_entailed(entailed, option):
    example = example_of("Jo left Acme because the plant closed.")
    example.verdicts[0, 1] = entailed
    torch.manual_seed(0)
    network, batch = TaggerNetwork(example.states.shape[1]), batch_of([example])
    assert descend(network, network.likelihood, batch, 25).equal(batch["tags"])
    reward = partial(network.reinforcement, critic=deepcopy(network).requires_grad_(False))
    assert descend(network, reward, batch, 100)[0].equal(batch["tuples"][0, option])


def test_the_shipped_head_refuses_corrupted_tuples(examples):
    network, right, wrong = TaggerNetwork.load(SHIPPED), [], []
    for batch in (batch_of([example]) for example in examples):
        chances = summed(network(batch)[1], batch["tuples"]).sigmoid()
        right += chances[batch["verdicts"] > 0.5].tolist()
        wrong += chances[batch["verdicts"] == 0].tolist()
    assert min(right) > 0.7
    assert np.mean(wrong) < 0.2


def test_the_entailment_model_is_asked_once(tmp_path):
    first, second = (example_of("Jo thanked Ann for mending the boat.") for _ in range(2))
    judge([first], TaggerRecipe(), tmp_path)
    assert first.verdicts[1, 2] > max(first.verdicts[1, 1], 0.9)  # it was Ann who mended it
    judge([second], TaggerRecipe(entailment=str(tmp_path / "no such model")), tmp_path)
    np.testing.assert_array_equal(second.verdicts, first.verdicts)


def test_a_second_run_reuses_the_checkpoints(tmp_path):
    def train(name):
        train_tagger([[DOCUMENT]], None, tmp_path / name, QUICK)
        return (tmp_path / name / TAGGER).read_bytes()

    first = train("a")
    (checkpoint,) = tmp_path.glob("a/work/*/pretraining.pt")
    written = checkpoint.stat().st_mtime_ns
    assert train("a") == first != (SHIPPED / TAGGER).read_bytes()
    assert checkpoint.stat().st_mtime_ns == written


def test_the_command_writes_a_model_that_others_can_use(tmp_path, trees, examples):
    (tmp_path / "a.txt").write_text(TEXT)
    out, options = tmp_path / "model", ["--from-scratch", "--epochs", "40", "--judged", "0"]
    arguments = ["train", "ssd-rl", str(tmp_path / "a.txt"), "--out", str(out), *options]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert_onnx_gives_what_torch_gives(out, trees, examples)
    found = jobs("Jo Berg joined Acme in 2019.", settings=Settings(model=out))
    assert found == {("Jo Berg", "Acme")}
    assert Pipeline(Settings(model=out)).version != Pipeline().version


def test_a_document_in_another_language_is_passed_over(examples):
    french = Document("autre", "Jo Berg travaille chez Acme depuis longtemps.", "fr")
    found = label([french, DOCUMENT], SHIPPED, TaggerRecipe.words)
    assert [example.words for example in found] == [example.words for example in examples]


def test_texts_without_a_sentence_are_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(KgbuildError, match="no sentence"):
        train_tagger([[Document("test", "1 2 3", "en")]], None, tmp_path / "model", QUICK)
    assert not (tmp_path / "model").exists()
