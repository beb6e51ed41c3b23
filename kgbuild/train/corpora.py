"""Which corpora are read, and how much of each every stage sees.

Never read here, so that they can measure the result: the treebanks' dev files in English, Swedish
and German, WikiGold, the Webbnyheter test file, GermEval's dev file and GAP's validation file.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kgbuild.annotate.boundaries import segment
from kgbuild.languages import LANGUAGES
from kgbuild.train.coreference_corpora import read_gap, read_litbank, read_ontogum
from kgbuild.train.dates import mark_dates
from kgbuild.train.name_corpora import (
    Columns,
    Tagged,
    name_passage,
    read_docred,
    read_norne,
    read_suc,
)
from kgbuild.train.table import TrainingPassage, read_lines
from kgbuild.train.treebanks import read_treebank

Reader = Callable[[Path], Iterable[TrainingPassage]]


@dataclass(frozen=True)
class CorpusSource:
    """A corpus to train on. `shares` weigh it for syntax, for coreference and for the student."""

    language: str
    files: str  # under the data folder, apart by spaces, without ".gz"
    reader: Reader
    shares: tuple[float, float, float]

    def read(self, data: Path) -> Iterator[TrainingPassage]:
        for file in self.files.split():
            for passage in self.reader(data / f"{file}.gz"):
                if passage.forms:
                    mark_dates(passage, self.language if self.language in LANGUAGES else "sv")
                    yield passage


def read_texts(path: Path) -> Iterator[TrainingPassage]:
    language = path.name[:2]
    for line in read_lines(path):
        tokens, cues = segment(json.loads(line)["text"], language)
        yield TrainingPassage.unlabelled([token.text for token in tokens], cues)


def _names(read: Callable[[Path], Iterable[Tagged]], language: str, *unmarked: str) -> Reader:
    return lambda path: [name_passage(read(path), language, unmarked)]


def _texts(language: str, names: str, share: float) -> CorpusSource:
    files = " ".join(f"text/{language}_{name}.jsonl" for name in names.split())
    return CorpusSource(language, files, read_texts, (0, 0, share))


def _treebanks(*names: str) -> str:
    return " ".join(f"ud/{name}.conllu" for name in names)


_tags_only = partial(read_treebank, features=())
_converted = partial(
    read_treebank, features=("Case", "Definite", "Degree", "Number", "Tense", "VerbForm", "Voice")
)
_contracted = partial(read_treebank, contract=True)
_uner = Columns(word=1, tag=2)
_THINGS = ("Event", "Object")

SOURCES = {
    "ewt": CorpusSource(
        "en", _treebanks("en_ewt-ud-train", "en_ewt-ud-test"), read_treebank, (17, 10, 8)
    ),
    "gum": CorpusSource(
        "en",
        "coref/en_ontogum-train.conllu coref/en_ontogum-test.conllu",
        read_ontogum,
        (12, 16, 5),
    ),
    "talbanken": CorpusSource(
        "sv",
        _treebanks("sv_talbanken-ud-train-part", "sv_talbanken-ud-test"),
        read_treebank,
        (6, 6, 2),
    ),
    "talbanken-converted": CorpusSource(
        "sv", _treebanks("sv_talbanken-ud-train-converted"), _converted, (4, 0, 0)
    ),
    # The same sentences without their approximate trees, for the teacher to parse afresh.
    "talbanken-names": CorpusSource(
        "sv", "ner/uner/sv_talbanken-ud-train.iob2", _names(_uner, "sv", *_THINGS), (1, 1, 2.5)
    ),
    "gsd": CorpusSource("de", _treebanks("de_gsd-ud-test"), read_treebank, (2.5, 2, 0.8)),
    "gsd-contracted": CorpusSource("de", _treebanks("de_gsd-ud-test"), _contracted, (2.5, 2, 0.5)),
    "maibaam": CorpusSource("bar", _treebanks("bar_maibaam-ud-test"), _tags_only, (1.5, 0.5, 0)),
    "dutch": CorpusSource(
        "nl",
        _treebanks("nl_lassysmall-ud-dev", "nl_lassysmall-ud-test", "nl_alpino-ud-dev"),
        _tags_only,
        (5, 1.5, 0.7),
    ),
    "norwegian": CorpusSource("nb", _treebanks("no_bokmaal-ud-dev"), _tags_only, (3, 1, 0.6)),
    "danish": CorpusSource("da", _treebanks("da_ddt-ud-test"), _tags_only, (1, 0.3, 0.1)),
    "docred": CorpusSource(
        "en", "docs/docred-entities.json", _names(read_docred, "en"), (8, 5, 2.5)
    ),
    "crossner": CorpusSource(
        "en",
        "ner/en_crossner-train.txt ner/en_crossner-dev.txt ner/en_crossner-test.txt",
        _names(Columns(), "en"),
        (6, 3, 1.5),
    ),
    "ewt-names": CorpusSource(
        "en", "ner/uner/en_ewt-ud-test.iob2", _names(_uner, "en", *_THINGS), (2, 1.5, 0.2)
    ),
    "webbnyheter": CorpusSource(
        "sv",
        "ner/sv_webbnyheter-train.txt",
        _names(Columns(), "sv", "Person", "Organization", "Location", *_THINGS),
        (5, 4, 4.5),
    ),
    "suc": CorpusSource("sv", "ner/sv_sucx3-part.txt", _names(read_suc, "sv"), (4, 3, 2.5)),
    "germeval": CorpusSource(
        "de", "ner/de_germeval2014-test.tsv", _names(_uner, "de"), (8, 6, 3.5)
    ),
    "norne": CorpusSource("nb", "ner/no_norne-dev.conllu", _names(read_norne, "sv"), (2, 1, 0)),
    "danish-names": CorpusSource(
        "da", "ner/uner/da_ddt-ud-train.iob2", _names(_uner, "sv", *_THINGS), (3, 1.5, 0.8)
    ),
    "gap": CorpusSource("en", "coref/en_gap-development.tsv", read_gap, (0, 14, 3)),
    "litbank": CorpusSource("en", "coref/en_litbank.conll", read_litbank, (0, 10, 1.5)),
    "en-wikipedia": _texts("en", "wikipedia_assorted wikipedia_major", 30),
    "en-news": _texts("en", "wikinews onestop_news ntrex_news", 7),
    "de-wikipedia": _texts("de", "wikipedia", 18),
    "de-news": _texts("de", "ntrex_news", 1.5),
    "sv-news": _texts("sv", "news_opinion ntrex_news", 5.5),
    "sv-other": _texts("sv", "agencies wikipedia_mt", 8),
}
STORY_SHARES = (0.5, 2.5, 1.5)  # for each language
