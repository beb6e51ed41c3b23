"""Reads the corpora that corpora.yaml lists."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kgbuild.annotate.boundaries import segment
from kgbuild.languages import LANGUAGES, read_yaml
from kgbuild.train import name_corpora as names
from kgbuild.train.coreference_corpora import read_gap, read_litbank, read_ontogum
from kgbuild.train.dates import mark_dates
from kgbuild.train.table import TrainingPassage, read_lines
from kgbuild.train.treebanks import read_treebank

Reader = Callable[[Path, str], Iterable[TrainingPassage]]


class CorpusSource(NamedTuple):
    language: str
    reader: Reader
    shares: list[float]
    files: list[str]

    def read(self, data: Path) -> Iterator[TrainingPassage]:
        language = self.language if self.language in LANGUAGES else "sv"  # for its word lists
        for file in self.files:
            passages = self.reader(data / f"{file}.gz", language)
            yield from (mark_dates(passage, language) for passage in passages if passage.forms)


def _read_texts(path: Path, language: str) -> Iterator[TrainingPassage]:
    for line in read_lines(path):
        tokens, cues = segment(json.loads(line)["text"], language)
        yield TrainingPassage.unlabelled([token.text for token in tokens], cues)


def _names(read: Callable[[Path], Iterable[names.Tagged]], *unmarked: str) -> Reader:
    return lambda path, language: [names.name_passage(read(path), language, unmarked)]


_SURVIVED_CONVERSION = ("Case", "Definite", "Degree", "Number", "Tense", "VerbForm", "Voice")
_READERS: dict[str, Reader] = {
    "treebank": read_treebank,
    "without features": partial(read_treebank, features=()),
    "converted": partial(read_treebank, features=_SURVIVED_CONVERSION),
    "contracted": partial(read_treebank, contract=True),
    "uner": _names(names.Columns(word=1, tag=2), "Event", "Object"),
    "germeval": _names(names.Columns(word=1, tag=2)),
    "crossner": _names(names.Columns()),
    "webbnyheter": _names(names.Columns(), "Person", "Organization", "Location", "Event", "Object"),
    "docred": _names(names.read_docred),
    "suc": _names(names.read_suc),
    "norne": _names(names.read_norne),
    "ontogum": read_ontogum,
    "gap": read_gap,
    "litbank": read_litbank,
    "text": _read_texts,
}
SOURCES = {
    name: CorpusSource(language, _READERS[reader], [*map(float, shares)], files)
    for name, (language, reader, shares, *files) in read_yaml(
        Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    ).items()
}
