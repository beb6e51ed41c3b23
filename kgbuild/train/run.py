"""A whole training run. Each stage leaves its result in the work folder, and is not done twice.

A deep teacher learns syntax and names, then coreference, from the labelled corpora. It labels the
plain text and whatever the corpora leave open. The student, which ships, learns from all of that.
"""

import gzip
import json
import logging
import pickle
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from kgbuild.annotate import model_files
from kgbuild.atomic import replacing
from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.batches import RandomBatches
from kgbuild.train.coreference_corpora import with_mention_heads
from kgbuild.train.dataset import SHARES, Corpora, Dataset, prepare
from kgbuild.train.encoders import Student, Teacher
from kgbuild.train.export import export, load_student
from kgbuild.train.fitting import Schedule, best_device, fit
from kgbuild.train.labelling import label
from kgbuild.train.lemma_rules import write_lemma_rules
from kgbuild.train.losses import losses
from kgbuild.train.table import UNKNOWN

log = logging.getLogger(__name__)

_SYNTAX, _COREFERENCE, _STUDENT = range(3)
_DATASET = "dataset.pickle.gz"

T = TypeVar("T")


def train_annotator(
    data: Path, out: Path, recipe: AnnotatorRecipe, start: Path | None = None
) -> None:
    """Write a model to `out`, with its checkpoints in `out`/work. `start` is one to go on from."""
    work = _work_folder(out, asdict(recipe) | {"start": start and str(start.resolve())})
    dataset = _kept(work / _DATASET, lambda: prepare(data, recipe, start))
    torch.manual_seed(recipe.seed)
    student = load_student(start) if start else Student.cut_from(recipe, dataset.pieces)
    corpora = _kept(work / "labelled.pickle.gz", lambda: _labelled(dataset, recipe, work))
    batches = _batches(corpora, dataset, _STUDENT, recipe.student_batch, recipe.seed)
    schedule = Schedule(recipe.student_steps, recipe.student_rate, recipe.student_rate)
    fit(student.to(best_device()), batches, schedule, work / "student.pt", losses)
    log.info("Writing the model")
    export(student, dataset.pieces, out)
    for language in LANGUAGES:
        write_lemma_rules(language, data, corpora, dataset.forms, out)


def _work_folder(out: Path, settings: dict[str, object]) -> Path:
    record = out / "work" / "recipe.json"
    has_begun = (record.parent / _DATASET).exists()
    if has_begun and json.loads(record.read_bytes()) != settings:
        raise KgbuildError(f"{record.parent} holds a run with other settings; give another --out")
    if not has_begun and (out / model_files.ENCODER).exists():
        raise KgbuildError(f"{out} already holds a model; give another --out")
    record.parent.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(settings, indent=2), encoding="utf-8")
    return record.parent


def _kept(path: Path, make: Callable[[], T]) -> T:
    """What an earlier run left in the file, or else what `make` gives now."""
    if not path.exists():
        made = make()
        with replacing(path) as new, gzip.open(new, "wb", compresslevel=1) as file:
            pickle.dump(made, file)
    with gzip.open(path) as file:
        kept: T = pickle.load(file)
    return kept


def _labelled(dataset: Dataset, recipe: AnnotatorRecipe, work: Path) -> Corpora:
    """Train the teacher, and let it fill in the corpora that the student learns from."""
    teacher = Teacher(recipe.teacher, dataset.pieces).to(best_device())
    corpora = dict(dataset.corpora)
    for name, corpus in corpora.items():
        if np.all(corpus.words["relation"] != UNKNOWN):
            corpora[name] = with_mention_heads(corpus, corpus)
    size, rate = recipe.teacher_batch, recipe.teacher_rate
    batches = _batches(corpora, dataset, _SYNTAX, size, recipe.seed)
    schedule = Schedule(recipe.syntax_steps, rate, 1e-3)
    fit(teacher, batches, schedule, work / "teacher-syntax.pt", losses)
    for name, corpus in corpora.items():
        if len(corpus.mentions):  # which the teacher's parse reduces to head words
            parsed = label(teacher, corpus, dataset.vocabulary, 4 * size)
            corpora[name] = with_mention_heads(corpus, parsed)
    batches = _batches(corpora, dataset, _COREFERENCE, size, recipe.seed)
    schedule = Schedule(recipe.coreference_steps, 0.6 * rate, 5e-4)
    fit(teacher, batches, schedule, work / "teacher-coreference.pt", losses)
    log.info("Labelling the corpora")
    needed = {name: corpus for name, corpus in corpora.items() if SHARES[name][_STUDENT]}
    return {name: label(teacher, c, dataset.vocabulary, 4 * size) for name, c in needed.items()}


def _batches(corpora: Corpora, dataset: Dataset, stage: int, size: int, seed: int) -> RandomBatches:
    parts = [(c.words, SHARES[name][stage]) for name, c in corpora.items() if SHARES[name][stage]]
    return RandomBatches(parts, dataset.vocabulary, size, 3 * seed + stage)
