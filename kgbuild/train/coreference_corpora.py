"""Reads coreference corpora as spans. A parse later reduces each span to its head word."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kgbuild.annotate.boundaries import MAYBE, segment
from kgbuild.annotate.labels import PARTS_OF_SPEECH
from kgbuild.train.table import Corpus, TrainingPassage, read_lines
from kgbuild.train.treebanks import read_documents, tree_passage

_BRACKET = re.compile(r"(\()?(\d+)(\))?")
_ENTITY = re.compile(r"Entity=([^|]*)")


@dataclass(frozen=True)
class GapExample:
    text: str
    pronoun: tuple[int, int]
    names: tuple[tuple[int, int, bool], ...]  # offsets, and whether the pronoun means this name


def read_gap_examples(path: Path) -> Iterator[GapExample]:
    for line in list(read_lines(path))[1:]:
        _, text, pronoun, at, *cells = line.split("\t")
        names = tuple(
            (int(start), int(start) + len(name), meant == "TRUE")
            for name, start, meant in (cells[:3], cells[3:6])
        )
        yield GapExample(text, (int(at), int(at) + len(pronoun)), names)


def read_gap(path: Path, language: str) -> Iterator[TrainingPassage]:
    """Read GAP. It labels three mentions of a snippet; all other words stay unknown."""
    for example in read_gap_examples(path):
        tokens, cues = segment(example.text, language)
        passage = TrainingPassage.unlabelled([token.text for token in tokens], cues)
        starts, ends = [token.start for token in tokens], [token.end for token in tokens]
        for start, end, meant in ((*example.pronoun, True), *example.names):
            span = bisect_right(ends, start), bisect_left(starts, end)
            passage.mentions.append((*span, int(meant)))
        yield passage


def read_ontogum(path: Path, _language: str) -> Iterator[TrainingPassage]:
    for trees in read_documents(path):
        passage = tree_passage(trees)
        cells = ("".join(_ENTITY.findall(word["misc"])) for tree in trees for word in tree)
        passage.mentions = list(_bracketed(cells))
        passage.words["cluster"] = 0
        passage.words["anaphor"] = True
        yield passage


def read_litbank(path: Path, _language: str) -> Iterator[TrainingPassage]:
    """Read LitBank. It marks only people, places and the like, so most uses of "it" are open."""
    for document in "\n".join(read_lines(path)).split("#begin document")[1:]:
        blocks = (block.split("\n") for block in document.split("\n\n"))
        sentences = [[line.split("\t") for line in block if "\t" in line] for block in blocks]
        passage = TrainingPassage.of_sentences([cells[3] for cells in rows] for rows in sentences)
        passage.mentions = list(_bracketed(cells[-1] for rows in sentences for cells in rows))
        passage.words["cluster"] = 0
        yield passage


def _bracketed(cells: Iterable[str]) -> Iterator[tuple[int, int, int]]:
    opened: dict[str, list[int]] = defaultdict(list)
    for at, cell in enumerate(cells):
        for opens, cluster, closes in _BRACKET.findall(cell):
            if opens:
                opened[cluster].append(at)
            if closes and opened[cluster]:
                yield opened[cluster].pop(), at + 1, int(cluster) + 1


def with_mention_heads(corpus: Corpus, parsed: Corpus) -> Corpus:
    """Put each mention's cluster on its head word in `parsed`, the same words with trees."""
    words = corpus.words.copy()
    distances = parsed.words["head"]
    punctuation = parsed.words["pos"] == PARTS_OF_SPEECH.index("PUNCT")
    # "Jo and Ann" has the head of "Jo": the shorter mention is written last, and wins.
    longest_first = np.argsort(corpus.mentions[:, 0] - corpus.mentions[:, 1], kind="stable")
    for first, stop, cluster in corpus.mentions[longest_first].tolist():
        inside = (at for at in range(first, stop) if not punctuation[at])
        tops = (
            at for at in inside if not first <= at + int(distances[at]) < stop or not distances[at]
        )
        head = next(tops, first)
        words["cluster"][head] = cluster
        words["anaphor"][head] = cluster > 0
    undecided = words["cue"] == MAYBE
    words["cue"][undecided] = parsed.words["cue"][undecided]
    words["pos"] = parsed.words["pos"]
    return Corpus(words, corpus.mentions[:0])
