"""Fits the ensemble's weights.

CaRB's dev set shows which evidence matters, but its score is token overlap with an incomplete
gold. The probability therefore comes from `labels.tsv`: tuples from plain text in three languages,
model-labelled as right or wrong. A third of those are kept out of the fit, to measure it.
"""

import csv
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.evaluate import carb
from kgbuild.evaluate.benchmarks import load_gold
from kgbuild.evaluate.curves import calibration_error
from kgbuild.evaluate.rows import Row, by_sentence
from kgbuild.extract.ensemble import Ensemble, TupleEvidence
from kgbuild.extract.model_files import CALIBRATION
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.extract.tuples import Proposition
from kgbuild.read import read_documents
from kgbuild.syntax.shaping import trees_of
from kgbuild.train.logistic import Floats, fit_logistic
from kgbuild.types.document import Document

LABELS = Path(__file__).with_name("labels.tsv")

_RIDGE = 2.0


@dataclass(frozen=True, slots=True)
class Case:
    extraction: Proposition
    evidence: TupleEvidence
    right: float
    held_out: bool = False
    language: str = "en"


def calibrate(data: Path, model: Path) -> float:
    """Writes the weights to the model folder, and gives their calibration error."""
    ensemble, annotator = Ensemble(Tagger(model), {}), BuiltinAnnotator(model)
    cases = list(labelled_cases(data / "text", annotator, ensemble))
    overlaps = list(carb_cases(data / "openie", annotator, ensemble))
    weights = fit_weights(overlaps, [case for case in cases if not case.held_out])
    (model / CALIBRATION).write_text(json.dumps(weights, indent=2) + "\n")
    held_out = [case for case in cases if case.held_out]
    chances = [
        replace(ensemble, weights=weights).probability(case.extraction, case.evidence)
        for case in held_out
    ]
    return calibration_error(chances, [case.right == 1 for case in held_out])


def fit_weights(overlaps: Sequence[Case], labelled: Sequence[Case]) -> dict[str, float]:
    """Fit to CaRB, then to the labels, which scale all weights freely but one only at a cost."""
    names = sorted({name for case in (*overlaps, *labelled) for name in case.evidence})

    def table(cases: Sequence[Case]) -> tuple[Floats, Floats]:
        cases = [case for case in cases if case.evidence]
        rows = [[case.evidence.get(name, 0.0) for name in names] for case in cases]
        return np.array(rows, float), np.array([case.right for case in cases])

    penalties = np.array([0.01 if name == "bias" else _RIDGE for name in names])
    prior = fit_logistic(*table(overlaps), penalties)
    features, right = table(labelled)
    *changes, scale = fit_logistic(np.c_[features, features @ prior], right, np.r_[penalties, 0.1])
    return dict(zip(names, (scale * prior + changes).round(3).tolist(), strict=True))


def key_of(found: Proposition) -> str:
    """The offsets of a tuple's head words, so that the labels hold none of the text."""
    subject, *others = (argument.head.start for argument in found.arguments)
    return " ".join(map(str, (found.predicate.head.start, subject, *sorted(others))))


def labelled_cases(texts: Path, annotator: BuiltinAnnotator, ensemble: Ensemble) -> Iterator[Case]:
    """The labelled tuples that this model proposes, with their evidence."""
    labels: defaultdict[str, dict[str, int]] = defaultdict(dict)
    with LABELS.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            labels[row["document"]][row["heads"]] = int(row["right"])
    for corpus in sorted({name.partition("#")[0] for name in labels}):
        for document in read_documents(texts / f"{corpus}.jsonl.gz", corpus):
            if known := labels.get(document.name):
                trees = trees_of(annotator.annotate(replace(document, language=corpus[:2])))
                held_out = zlib.crc32(document.name.encode()) % 3 == 0
                for found, evidence in (p for own in ensemble.proposals(trees) for p in own):
                    if key_of(found) in known:
                        yield Case(found, evidence, known[key_of(found)], held_out, corpus[:2])


def carb_cases(openie: Path, annotator: BuiltinAnnotator, ensemble: Ensemble) -> Iterator[Case]:
    gold = list(by_sentence(load_gold("carb-tune", openie), carb.sentence_key).values())
    document = Document("carb", "\n".join(rows[0].sentence for rows in gold), "en")
    trees = trees_of(annotator.annotate(document, "lines"))
    for rows, proposals in zip(gold, ensemble.proposals(trees), strict=True):
        for found, evidence in proposals:
            predicate, *arguments = found.words()
            ours = Row("", predicate, tuple(arguments))
            yield Case(found, evidence, max(carb.overlap(row, ours).precision for row in rows))
