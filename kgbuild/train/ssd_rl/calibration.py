"""Fits the ensemble's weights.

CaRB's dev set shows which evidence matters, but its score is token overlap with an incomplete
gold. The probability therefore comes from `labels.tsv`: tuples from plain text in three languages,
model-labelled as right or wrong. A third of those are kept out of the fit, to measure it.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.model_files import CALIBRATION
from kgbuild.evaluate.benchmarks import load_gold
from kgbuild.evaluate.curves import calibration_error
from kgbuild.evaluate.metrics import overlap, sentence_key
from kgbuild.evaluate.rows import Row, by_sentence
from kgbuild.extract.ensemble import Ensemble, TupleEvidence
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.extract.tuples import Proposition
from kgbuild.syntax.shaping import trees_of
from kgbuild.train.logistic import fit_logistic
from kgbuild.train.texts import read_texts, read_verdicts
from kgbuild.types.document import Document

LABELS = Path(__file__).with_name("labels.tsv")

_RIDGE = 2.0


class Case(NamedTuple):
    extraction: Proposition
    evidence: TupleEvidence
    right: float
    held_out: bool = False
    language: str = "en"


def calibrate(data: Path, model: Path) -> float:
    """Writes the weights to the model folder, and gives their calibration error."""
    ensemble, annotator = Ensemble(Tagger(model), {}), BuiltinAnnotator(model)
    cases = list(labelled_cases(data, annotator, ensemble))
    overlaps = list(_carb_cases(data / "openie", annotator, ensemble))
    weights = fit_weights(overlaps, [case for case in cases if not case.held_out])
    (model / CALIBRATION).write_text(json.dumps(weights, indent=2) + "\n")
    fitted, held_out = replace(ensemble, weights=weights), [case for case in cases if case.held_out]
    chances = [fitted.probability(case.extraction, case.evidence) for case in held_out]
    return calibration_error(chances, [case.right == 1 for case in held_out])


def fit_weights(overlaps: Sequence[Case], labelled: Sequence[Case]) -> dict[str, float]:
    """Fit to CaRB, then to the labels, which scale all weights freely but one only at a cost."""
    overlaps, labelled = ([case for case in own if case.evidence] for own in (overlaps, labelled))
    names = sorted({name for case in (*overlaps, *labelled) for name in case.evidence})
    ridges = {name: 0.01 if name == "bias" else _RIDGE for name in names}
    prior = fit_logistic([c.evidence for c in overlaps], [c.right for c in overlaps], ridges)
    evidence = [case.evidence for case in labelled]
    rows = [{**own, "prior": sum(prior[n] * value for n, value in own.items())} for own in evidence]
    changes = fit_logistic(rows, [case.right for case in labelled], ridges | {"prior": 0.1})
    return {name: round(changes["prior"] * prior[name] + changes[name], 3) for name in names}


def key_of(found: Proposition) -> str:
    """The offsets of a tuple's head words, so that the labels hold none of the text."""
    subject, *others = (argument.head.start for argument in found.arguments)
    return " ".join(map(str, (found.predicate.head.start, subject, *sorted(others))))


def labelled_cases(data: Path, annotator: BuiltinAnnotator, ensemble: Ensemble) -> Iterator[Case]:
    """The labelled tuples that this model proposes, with their evidence."""
    for (name,), known in read_verdicts(LABELS).items():
        (corpus, _, number), language = name.partition("#"), name[:2]
        document = Document(name, read_texts(data, f"text/{corpus}.jsonl")[number], language)
        held_out = zlib.crc32(name.encode()) % 3 == 0
        for found, evidence in chain(*ensemble.proposals(trees_of(annotator.annotate(document)))):
            if key_of(found) in known:
                yield Case(found, evidence, known[key_of(found)], held_out, language)


def _carb_cases(openie: Path, annotator: BuiltinAnnotator, ensemble: Ensemble) -> Iterator[Case]:
    gold = list(by_sentence(load_gold("carb-tune", openie), sentence_key).values())
    document = Document("carb", "\n".join(rows[0].sentence for rows in gold), "en")
    trees = trees_of(annotator.annotate(document, "lines"))
    for rows, proposals in zip(gold, ensemble.proposals(trees), strict=True):
        for found, evidence in proposals:
            predicate, *arguments = found.words()
            ours = Row("", predicate, tuple(arguments))
            yield Case(found, evidence, max(overlap(row, ours).precision for row in rows))
