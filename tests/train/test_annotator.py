"""Trains for real, on a few made-up sentences in every corpus's format and a tiny random BERT."""

import gzip
import json
from dataclasses import replace

import numpy as np
import pytest

from kgbuild.annotate import model_files
from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.errors import KgbuildError
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.annotator.corpora import SOURCES
from kgbuild.types.document import Document

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from kgbuild.annotate.boundaries import segment  # noqa: E402
from kgbuild.annotate.spelling import Speller  # noqa: E402
from kgbuild.train.annotator.batches import in_order  # noqa: E402
from kgbuild.train.annotator.encoders import Student  # noqa: E402
from kgbuild.train.annotator.networks import antecedents  # noqa: E402
from kgbuild.train.annotator.table import Forms, Passage  # noqa: E402
from kgbuild.train.annotator.training import train_annotator  # noqa: E402

TEXT = "Tovin hired Elsbet ."
ROWS = [
    ("Tovin", "Tovin", "PROPN", 2, "nsubj", "B-PER"),
    ("hired", "hire", "VERB", 0, "root", "O"),
    ("Elsbet", "Elsbet", "PROPN", 2, "obj", "B-PER"),
    (".", ".", "PUNCT", 2, "punct", "O"),
]


def corpus_text(file):
    def table(row):
        cells = (row.format(*word, n=number) for number, word in enumerate(ROWS, 1))
        return "\n".join(cells).replace(" ", "\t") + "\n\n"

    if file.startswith("text/"):
        return json.dumps({"text": f"{TEXT} {TEXT}"})
    if "docred" in file:
        name = {"sent_id": 0, "pos": [0, 1], "type": "PER"}
        return json.dumps([{"sents": [TEXT.split()], "vertexSet": [[name]]}])
    if "gap" in file:
        return f"header\n1\t{TEXT} He left.\tHe\t21\tTovin\t0\tTRUE\tElsbet\t12\tFALSE\turl"
    if "litbank" in file:
        return "#begin document\n" + table("book 0 {n} {0} ({n})")
    if file.endswith(".conllu"):
        return table("{n} {0} {1} {2} _ _ {3} {4} _ Entity=({n})|name={5}")
    return table("{n} {0} {5}" if file.endswith((".iob2", ".tsv")) else "{0} {5} {5}")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for file in {file for source in SOURCES.values() for file in source.files}:
        path = folder / f"{file}.gz"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(corpus_text(file).encode()))
    return folder


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pretrained")
    pieces = model_files.read_pieces(model_files.SHIPPED)[:1500]
    torch.manual_seed(0)
    config = transformers.XLMRobertaConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
    )
    transformers.XLMRobertaModel(config).save_pretrained(folder)
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": pieces}}))
    return AnnotatorRecipe(
        **dict.fromkeys(("teacher", "student"), str(folder)),
        syntax_steps=200,
        coreference_steps=10,
        student_steps=60,
        **dict.fromkeys(("teacher_batch", "student_batch"), 4),
        **dict.fromkeys(("teacher_rate", "student_rate"), 0.01),
        stories=2,
        layers=1,
        width=32,
    )


@pytest.fixture(scope="module")
def model(data, recipe, tmp_path_factory):
    out = tmp_path_factory.mktemp("model")
    train_annotator(data, None, out, recipe)
    return out


def test_the_trained_model_has_learnt_its_corpus(model):
    (sentence,) = BuiltinAnnotator(model).annotate(Document("a", TEXT, "en")).sentences
    found = [(w.text, w.lemma, w.pos, w.head + 1, w.relation) for w in sentence.words]
    assert found == [row[:5] for row in ROWS]


def test_a_folder_with_another_runs_model_is_left_alone(data, recipe, model):
    with pytest.raises(KgbuildError, match="already holds a model"):
        train_annotator(data, None, model, replace(recipe, seed=1))


def test_a_model_can_be_trained_further(data, recipe, model, tmp_path):
    short = replace(recipe, syntax_steps=1, coreference_steps=1, student_steps=1, student_rate=1e-4)
    train_annotator(data, model, tmp_path, short)
    before, after = (Student.load(folder).fold.weight for folder in (model, tmp_path))
    assert 0 < (before - after).abs().max() < 0.05


def test_the_shipped_files_load_into_torch_and_agree_with_it():
    """Across a window's edge too, since torch and numpy each compute the pair features."""
    text = "Anna Ek runs a mill in Oslo. She sold it to Tom Hale, and he thanked her. " * 9
    student = Student.load(model_files.SHIPPED)
    pieces = model_files.read_pieces(model_files.SHIPPED)
    annotation = BuiltinAnnotator().annotate(Document("a", text, "en"))
    tokens, cues = segment(text, "en")
    forms = Forms()
    words = forms.join([Passage.unlabelled([token.text for token in tokens], cues)], "en").words
    spelling = np.array(list(map(Speller(pieces).spell, ["-", *list(forms)[1:]])))
    batch = next(in_order(words, spelling, 2))
    rows = batch["rows"].numpy()
    with torch.no_grad():
        states = student.eval().states(batch)[1:][batch["present"][1:]]
        scores = antecedents(student(batch), batch, batch["cues"] > 0)[2]
    shipped = torch.from_numpy(np.concatenate([s.states for s in annotation.sentences]))
    # Two libraries differ as two CPUs do, in the last bit. The encoder must not magnify that.
    assert (states - shipped).abs().max() < 1e-4

    chances = torch.nn.functional.pad(scores, (0, 1)).softmax(-1)
    places = {token.start: place for place, token in enumerate(tokens)}
    columns = {place: at for at, place in reversed(list(enumerate(rows[1:].ravel())))}
    differences = [
        abs(
            chances[places[word.start] - rows[2, 0], columns[places[found.word.start]]]
            - found.probability
        )
        for word, candidates in annotation.antecedents.items()
        for found in candidates
        if places[word.start] >= rows[2, 0]
    ]
    assert len(differences) > 10
    assert max(differences) < 0.1
