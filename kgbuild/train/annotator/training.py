"""A whole training run. Each stage leaves its result in the work folder, and is not done twice.

A deep teacher learns syntax and names, then coreference, from the labelled corpora. It labels the
plain text and whatever the corpora leave open. The student, which ships, learns from all of that.
"""

import json
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from kgbuild.annotate import model_files
from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.annotator.batches import RandomBatches, in_order
from kgbuild.train.annotator.dataset import SHARES, Dataset
from kgbuild.train.annotator.encoders import Student, Teacher, pretrained_pieces
from kgbuild.train.annotator.lemma_rules import write_lemma_rules
from kgbuild.train.annotator.table import UNKNOWN, Corpus
from kgbuild.train.fitting import fit, kept, work_folder

_SYNTAX, _COREFERENCE, _STUDENT = range(3)


def train_annotator(data: Path, start: Path | None, out: Path, recipe: AnnotatorRecipe) -> None:
    """Write a model to `out`. `start` is one to go on from."""
    work = work_folder(out, recipe, start and start.resolve())
    if (out / model_files.ENCODER).exists() and not work.exists():
        raise KgbuildError(f"{out} already holds a model; give another --out")
    pieces = model_files.read_pieces(start) if start else pretrained_pieces(recipe.teacher)
    dataset = kept(work / "dataset.pickle.gz", Dataset, data, recipe, pieces, not start)
    corpora = dict(dataset.corpora)

    def learn(network: Teacher | Student, stage: int, steps: int, size: int, *rates: float) -> None:
        seed, name = 3 * recipe.seed + stage, ("syntax", "coreference", "student")[stage]
        batches = RandomBatches(corpora, dataset, stage, size, seed)
        fit(network, network.losses, range(steps), batches, work / f"{name}.pt", seed, *rates)

    def teach() -> dict[str, Corpus]:
        teacher = Teacher(recipe.teacher, dataset.pieces)
        size, body_rate = recipe.teacher_batch, recipe.teacher_rate
        for name, corpus in corpora.items():
            if np.all(corpus.words["relation"] != UNKNOWN):
                corpora[name] = corpus.with_mention_heads(corpus)
        learn(teacher, _SYNTAX, recipe.syntax_steps, size, 1e-3, body_rate)
        for name, corpus in corpora.items():
            if len(corpus.mentions):
                corpora[name] = corpus.with_mention_heads(_label(teacher, corpus, dataset, size))
        learn(teacher, _COREFERENCE, recipe.coreference_steps, size, 5e-4, 0.6 * body_rate)
        needed = tqdm([name for name in corpora if SHARES[name][_STUDENT]], "Labelling")
        return {name: _label(teacher, corpora[name], dataset, size) for name in needed}

    torch.manual_seed(recipe.seed)
    student = Student.load(start) if start else Student.cut_from(recipe, dataset.pieces)
    corpora, rate = kept(work / "labelled.pickle.gz", teach), recipe.student_rate
    learn(student, _STUDENT, recipe.student_steps, recipe.student_batch, rate, rate)
    student.save(out)
    rounded = [(piece, round(score, 6)) for piece, score in dataset.pieces]
    text = json.dumps(rounded, ensure_ascii=False, separators=(",", ":"))
    (out / model_files.PIECES).write_text(text, encoding="utf-8")
    for language in LANGUAGES:
        write_lemma_rules(language, data, corpora, dataset.forms, out)


def _label(teacher: Teacher, corpus: Corpus, dataset: Dataset, size: int) -> Corpus:
    """Fill in the unknown labels, but coreference only where the corpus has none at all."""
    words, links = corpus.words.copy(), np.arange(len(corpus.words))
    for batch in in_order(corpus.words, dataset.spelling, 4 * size):
        rows, present = batch["rows"][1:].numpy(), batch["present"][1:].numpy()
        for column, values in teacher.predict(batch).items():
            labels = links if column == "link" else words[column]
            labels[rows[present]] = values[1:].cpu().numpy()[present]
    if np.all(words["cluster"] == UNKNOWN) and not len(corpus.mentions):
        while not np.array_equal(links[links], links):
            links = links[links]
        # Each chain is numbered after its first word.
        words["cluster"] = np.where(np.bincount(links)[links] > 1, links + 1, 0)
        words["anaphor"] = True
    return Corpus(words, corpus.mentions)
