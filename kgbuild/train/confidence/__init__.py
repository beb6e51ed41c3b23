"""Fits the confidence of statements.

Each line of `labels.tsv` is a statement from a public corpus, model-labelled as right and
meaningful or not. It holds a checksum of the ends' names, and lapses when one is read otherwise.
The relation head's statements are judged by the labelled texts that it was not trained on.
"""

import csv
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from kgbuild.annotate.model_files import CONFIDENCE
from kgbuild.normalize.confidence import LISTED, Features, features_of, kind_of
from kgbuild.normalize.drafts import Draft
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.resources import SCHEMAS
from kgbuild.schema import schema_entries
from kgbuild.train.logistic import fit_logistic
from kgbuild.train.relations.examples import document_of, is_right
from kgbuild.train.relations.labels import LABELS as TEXTS
from kgbuild.train.relations.labels import read_labels
from kgbuild.train.relations.texts import read_texts
from kgbuild.types.document import Document

LABELS = Path(__file__).with_name("labels.tsv")
_CLEAR = Path(__file__).with_name("clear.yaml")

_RAREST = 10  # examples of a feature
_RIDGE, _RIDGE_OF_DOUBTS = 30.0, 2.5


class Example(NamedTuple):
    document: str
    language: str
    kind: str
    features: Features
    right: bool


def train_confidence(data: Path, model: Path | None, out: Path) -> int:
    """Writes the weights, and gives the number of labels that still hold."""
    examples = [*labelled_examples(data, model), *predicted_examples(data, model)]
    out.mkdir(parents=True, exist_ok=True)
    (out / CONFIDENCE).write_text(json.dumps(fit(examples), indent=0) + "\n")
    return len(examples)


def key_of(draft: Draft) -> str:
    shown = f"{draft.subject.name}|{draft.object.name}|{draft.relation * draft.relation.isupper()}"
    nodes = draft.subject.node, draft.head, draft.object.node
    return " ".join([*(str(node.start) for node in nodes), f"{zlib.crc32(shown.encode()):x}"])


def labelled_examples(data: Path, model: Path | None) -> Iterator[Example]:
    labels: defaultdict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    with LABELS.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            labels[row["document"], row["language"]][row["statement"]] = row["right"] == "1"
    # The built-in wordings stand in for a user's own, and the relation head is not needed.
    entries = schema_entries(SCHEMAS / "relations.yaml").items()
    pipeline = Pipeline(Settings(model=model, schema={n: e for n, e in entries if "wordings" in e}))
    drafts: list[Draft] = []
    pipeline.confidence = drafts.append

    def read(name: str, text: str, language: str) -> list[Draft]:
        drafts.clear()
        pipeline.normalizer(pipeline.annotate(Document(name, text, language))).findings(None)
        return drafts

    for (name, language), known in labels.items():
        corpus, _, number = name.partition("#")
        for draft in read(name, read_texts(data, corpus)[number], language):
            if (right := known.pop(key_of(draft), None)) is not None:
                yield Example(name, language, kind_of(draft), features_of(draft), right)
    for language, sentences in yaml.safe_load(_CLEAR.read_bytes()).items():
        for draft in (draft for text in sentences for draft in read("", text, language)):
            yield Example("", language, kind_of(draft), features_of(draft), right=True)


def predicted_examples(data: Path, model: Path | None) -> Iterator[Example]:
    pipeline = Pipeline(Settings(model=model))
    drafts: list[Draft] = []
    pipeline.confidence = drafts.append
    for text in (text for text in read_labels(TEXTS, data) if text.is_development):
        drafts.clear()
        pipeline.analyse(document_of(text))
        for draft in drafts:
            if draft.is_predicted and (right := is_right(draft, text)) is not None:
                yield Example(text.id, text.language, kind_of(draft), features_of(draft), right)


def fit(examples: Sequence[Example]) -> dict[str, Features]:
    """Each kind's weights: those that the tuples' kinds share, plus a change of its own."""
    shared = {kind: {kind} if kind == "predicted" else {kind, ""} for kind in LISTED}
    rows = [{(k, n): v for n, v in e.features.items() for k in shared[e.kind]} for e in examples]
    counts = Counter(column for row in rows for column in row)
    columns = sorted(column for column, count in counts.items() if count >= _RAREST)
    table = np.array([[row.get(column, 0) for column in columns] for row in rows], float)
    ridges = np.array([_RIDGE_OF_DOUBTS if "doubt" in name else _RIDGE for _, name in columns])
    right = np.array([example.right for example in examples], float)
    weights: dict[str, Features] = {kind: defaultdict(float) for kind in LISTED}
    for (kind, name), weight in zip(columns, fit_logistic(table, right, ridges), strict=True):
        for own in (weights[each] for each in LISTED if kind in shared[each]):
            own[name] = round(own[name] + weight, 3)
    return weights
