"""A whole training run. Each stage leaves its result in the work folder, and is not done twice.

A deep teacher learns syntax and names, then coreference, from the labelled corpora. It labels the
plain text and whatever the corpora leave open. The student, which ships, learns from all of that.
"""

import json
import logging
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from kgbuild.annotate import model_files
from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.batches import RandomBatches
from kgbuild.train.coreference_corpora import with_mention_heads
from kgbuild.train.dataset import SHARES, Corpora, Dataset, load_corpora, prepare, save_corpora
from kgbuild.train.encoders import Student, Teacher
from kgbuild.train.export import export, load_student
from kgbuild.train.fitting import Schedule, best_device, fit
from kgbuild.train.labelling import label
from kgbuild.train.lemma_rules import write_lemma_rules
from kgbuild.train.losses import losses
from kgbuild.train.pretrained import Pretrained, pretrained_pieces
from kgbuild.train.table import UNKNOWN

log = logging.getLogger(__name__)

_SYNTAX, _COREFERENCE, _STUDENT = range(3)


def train_annotator(
    data: Path, out: Path, recipe: AnnotatorRecipe, start: Path | None = None
) -> None:
    """Write a model to `out`, with its checkpoints in `out`/work. `start` is one to go on from."""
    work = out / "work"
    dataset = _dataset(data, work, recipe, start)
    torch.manual_seed(recipe.seed)
    student = load_student(start) if start else _new_student(dataset, recipe)
    corpora = _labelled(dataset, recipe, work)
    batches = _batches(corpora, dataset, _STUDENT, recipe.student_batch, recipe.seed)
    schedule = Schedule(recipe.student_steps, recipe.student_rate, recipe.student_rate)
    fit(student.to(best_device()), batches, schedule, work / "student.pt", losses)
    log.info("Writing the model")
    export(student, dataset.pieces, out)
    for language in LANGUAGES:
        write_lemma_rules(language, data, corpora, dataset.forms, out)


def _dataset(data: Path, work: Path, recipe: AnnotatorRecipe, start: Path | None) -> Dataset:
    settings = asdict(recipe) | {"start": start and str(start.resolve())}
    record = work / "recipe.json"
    if record.exists():
        if json.loads(record.read_bytes()) != settings:
            raise KgbuildError(f"{work} holds a run with other settings; give another --out")
        return Dataset.load(work)
    if (work.parent / model_files.ENCODER).exists():
        raise KgbuildError(f"{work.parent} already holds a model; give another --out")
    log.info("Reading the corpora")
    kept = model_files.read_pieces(start) if start else None
    dataset = prepare(data, recipe, pretrained_pieces(recipe.teacher), kept)
    dataset.save(work)
    record.write_text(json.dumps(settings, indent=2), encoding="utf-8")
    return dataset


def _new_student(dataset: Dataset, recipe: AnnotatorRecipe) -> Student:
    source = Pretrained(recipe.student)
    student = Student.cut_from(source, dataset.pieces, recipe.layers, recipe.width, recipe.inner)
    student.adopt_vectors(Pretrained(recipe.teacher).vectors(dataset.pieces))
    return student


def _labelled(dataset: Dataset, recipe: AnnotatorRecipe, work: Path) -> Corpora:
    path = work / "labelled.npz"
    if not path.exists():
        teacher, corpora = _train_teacher(dataset, recipe, work)
        filled = {}
        for name, corpus in corpora.items():
            if SHARES[name][_STUDENT]:
                log.info("Labelling %s", name)
                filled[name] = label(teacher, corpus, dataset.vocabulary, 4 * recipe.teacher_batch)
        save_corpora(filled, path)
    return load_corpora(path)


def _train_teacher(
    dataset: Dataset, recipe: AnnotatorRecipe, work: Path
) -> tuple[Teacher, Corpora]:
    """Train the teacher, and use its parses to reduce the corpora's mentions to head words."""
    teacher = Teacher(Pretrained(recipe.teacher), dataset.pieces).to(best_device())
    corpora = dict(dataset.corpora)
    for name, corpus in corpora.items():
        if np.all(corpus.words["relation"] != UNKNOWN):
            corpora[name] = with_mention_heads(corpus, corpus)
    size, rate = recipe.teacher_batch, recipe.teacher_rate
    batches = _batches(corpora, dataset, _SYNTAX, size, recipe.seed)
    schedule = Schedule(recipe.syntax_steps, rate, 1e-3)
    fit(teacher, batches, schedule, work / "teacher-syntax.pt", losses)
    for name, corpus in corpora.items():
        if len(corpus.mentions):
            parsed = label(teacher, corpus, dataset.vocabulary, 4 * size)
            corpora[name] = with_mention_heads(corpus, parsed)
    batches = _batches(corpora, dataset, _COREFERENCE, size, recipe.seed)
    schedule = Schedule(recipe.coreference_steps, 0.6 * rate, 5e-4)
    fit(teacher, batches, schedule, work / "teacher-coreference.pt", losses)
    return teacher, corpora


def _batches(corpora: Corpora, dataset: Dataset, stage: int, size: int, seed: int) -> RandomBatches:
    parts = [(c.words, SHARES[name][stage]) for name, c in corpora.items() if SHARES[name][stage]]
    return RandomBatches(parts, dataset.vocabulary, size, 3 * seed + stage)
