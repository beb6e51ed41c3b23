"""Fits the confidence of statements.

Each line of `labels.tsv` is a statement from a public corpus, model-labelled as right and
meaningful or not. It holds a checksum of the ends' names, and lapses when one is read otherwise.
The relation head's statements are judged by the labelled texts that it was not trained on.
"""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from kgbuild.annotate.model_files import CONFIDENCE
from kgbuild.normalize.confidence import LISTED, Features, features_of, kind_of
from kgbuild.normalize.drafts import Draft
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.resources import SCHEMAS
from kgbuild.schema import schema_entries
from kgbuild.train.logistic import fit_logistic
from kgbuild.train.relations.examples import is_right
from kgbuild.train.relations.labels import LABELS as TEXTS
from kgbuild.train.relations.labels import read_labels
from kgbuild.train.texts import read_texts, read_verdicts
from kgbuild.types.document import Document

LABELS = Path(__file__).with_name("labels.tsv")
_CLEAR = Path(__file__).with_name("clear.yaml")

_RAREST = 10  # examples of a feature
_RIDGE, _RIDGE_OF_DOUBTS = 30.0, 2.5

Example = tuple[str, Features, bool]  # a statement's kind, its features, and whether it is right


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
    # The built-in wordings stand in for a user's own, and the relation head is not needed.
    entries = schema_entries(SCHEMAS / "relations.yaml").items()
    pipeline = Pipeline(Settings(model=model, schema={n: e for n, e in entries if "wordings" in e}))
    for (name, language), known in read_verdicts(LABELS).items():
        corpus, _, number = name.partition("#")
        for draft in _drafts(pipeline, Document(name, read_texts(data, corpus)[number], language)):
            if (right := known.pop(key_of(draft), None)) is not None:
                yield kind_of(draft), features_of(draft), right
    for language, texts in yaml.safe_load(_CLEAR.read_bytes()).items():
        for draft in (d for text in texts for d in _drafts(pipeline, Document("", text, language))):
            yield kind_of(draft), features_of(draft), True


def predicted_examples(data: Path, model: Path | None) -> Iterator[Example]:
    pipeline = Pipeline(Settings(model=model))
    for text in (text for text in read_labels(TEXTS, data) if text.is_development):
        for draft in _drafts(pipeline, text.document, with_head=True):
            if draft.predicted and (right := is_right(draft, text)) is not None:
                yield kind_of(draft), features_of(draft), right


def _drafts(pipeline: Pipeline, document: Document, with_head: bool = False) -> list[Draft]:
    """The statements, as they come to be given a confidence."""
    drafts: list[Draft] = []
    pipeline.confidence = drafts.append
    pipeline.normalizer(pipeline.annotate(document)).findings(pipeline.head if with_head else None)
    return drafts


def fit(examples: Sequence[Example]) -> dict[str, Features]:
    """Each kind's weights: those that the tuples' kinds share, plus a change of its own."""
    shared = {kind: {kind} if kind == "predicted" else {kind, ""} for kind in LISTED}
    rows = [{(k, n): v for n, v in own.items() for k in shared[kind]} for kind, own, _ in examples]
    counts = Counter(column for row in rows for column in row)
    columns = sorted(column for column, count in counts.items() if count >= _RAREST)
    ridges = {column: _RIDGE_OF_DOUBTS if "doubt" in column[1] else _RIDGE for column in columns}
    weights: dict[str, Features] = {kind: defaultdict(float) for kind in LISTED}
    for (kind, name), weight in fit_logistic(rows, [e[-1] for e in examples], ridges).items():
        for own in (weights[each] for each in LISTED if kind in shared[each]):
            own[name] = round(own[name] + weight, 3)
    return weights
