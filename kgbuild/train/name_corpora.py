"""Reads corpora of names. Each knows only some types, so a word gets a set of possible tags."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from kgbuild.train.table import (
    ANY_NAME,
    OUTSIDE,
    TrainingPassage,
    name_bits,
    read_lines,
    training_words,
)
from kgbuild.train.treebanks import read_trees

Tagged = list[tuple[str, str]]  # a sentence, as words with the corpus's own tags

_OTHER = (OUTSIDE, "Event", "Object")
_KINDS: Mapping[tuple[str, ...], str] = {
    ("Person",): "PER person writer scientist musicalartist politician researcher",
    ("Organization",): "ORG inst organisation politicalparty band university",
    ("Location",): "LOC GPE_LOC GPE_ORG place location country",
    ("Event",): "EVT event election conference",
    ("Object",): "PROD work product award book album song poem programlang",
    ("Time",): "TIME",
    ("Event", "Object"): "OTH",
    ("Organization", "Object"): "magazine academicjournal",
    ("Organization", "Location"): "state",
    (OUTSIDE, "Location"): "demonym",
    _OTHER: "MISC misc astronomicalobject protein enzyme algorithm theory",
    ANY_NAME: "other animal myth",
}
TYPES = {label: types for types, labels in _KINDS.items() for label in labels.split()}
_DEMONYM = re.compile(r"(?:an|ish|ese|ch|i|ic|ek|ss|ine|iet|ern|ans|Arab)$")


@dataclass(frozen=True)
class Columns:
    """A file with one word a line and a blank line after each sentence."""

    word: int = 0
    tag: int = 1

    def __call__(self, path: Path) -> Iterator[Tagged]:
        sentence: Tagged = []
        for line in (*read_lines(path), ""):
            cells = line.split("\t") if "\t" in line else line.split()
            if len(cells) > self.tag and not line.startswith(("# ", "#\t", "-DOCSTART-")):
                sentence.append((cells[self.word], cells[self.tag]))
            elif sentence:
                yield sentence
                sentence = []


def read_suc(path: Path) -> Iterator[Tagged]:
    """Read SUC. It calls a country that acts an institution; other corpora call it a place."""
    for manual, automatic in zip(Columns()(path), Columns(tag=2)(path), strict=True):
        yield [
            (word.replace("_", " "), "B-state" if (tag, guess) == ("B-inst", "B-LOC") else tag)
            for (word, tag), (_, guess) in zip(manual, automatic, strict=True)
        ]


def read_norne(path: Path) -> Iterator[Tagged]:
    for tree in read_trees(path):
        yield [(word["form"], word["misc"].rpartition("name=")[2]) for word in tree]


def read_docred(path: Path) -> Iterator[Tagged]:
    for document in json.loads("".join(read_lines(path))):
        sentences = [[(word, "O") for word in words] for words in document["sents"]]
        for mention in (mention for entity in document["vertexSet"] for mention in entity):
            sentence, (first, stop) = sentences[mention["sent_id"]], mention["pos"]
            kind = mention["type"]
            if kind == "LOC" and stop - first <= 2 and _DEMONYM.search(sentence[stop - 1][0]):
                kind = "demonym"  # DocRED calls "Swedish" a place
            for at in range(first, stop):
                sentence[at] = (sentence[at][0], f"{'I' if at > first else 'B'}-{kind}")
        for sentence in sentences:
            if words := [(word, tag) for word, tag in sentence if word.strip()]:
                yield words


def spans(sentence: Tagged) -> list[tuple[int, int, str]]:
    """The names in BIO, IOB1 or unprefixed tags, as (first, stop, label)."""
    found: list[tuple[int, int, str]] = []
    for at, (_, tag) in enumerate(sentence):
        label = tag[2:] if tag[1:2] == "-" else tag
        if label not in TYPES:
            continue
        if found and found[-1][1:] == (at, label) and not tag.startswith("B-"):
            found[-1] = (found[-1][0], at + 1, label)
        else:
            found.append((at, at + 1, label))
    return found


def name_passage(
    tagged: Iterable[Tagged], language: str, unmarked: tuple[str, ...] = ()
) -> TrainingPassage:
    """Label a passage's names. The corpus may leave `unmarked` types untagged."""
    sentences = list(tagged)
    passage = TrainingPassage.of_sentences([word for word, _ in sentence] for sentence in sentences)
    plain, doubtful = name_bits((OUTSIDE, "Time")), name_bits((OUTSIDE, "Time", *unmarked))
    passage.words["names"] = [
        doubtful if at and word[0].isupper() else plain
        for sentence in sentences
        for at, (word, _) in enumerate(sentence)
    ]
    titles = frozenset(training_words(language)["titles"])
    offset = 0
    for sentence in sentences:
        for first, stop, label in spans(sentence):
            words = [word for word, _ in sentence[first:stop]]
            skipped = _words_before_name(words, TYPES[label], titles)
            if skipped < len(words):
                passage.mark_name(offset + first + skipped, offset + stop, TYPES[label])
        offset += len(sentence)
    return passage


def _words_before_name(words: list[str], types: tuple[str, ...], titles: frozenset[str]) -> int:
    if types != ("Time",) and all(word.islower() for word in words):
        return len(words)
    skippable = titles | {"."} if types == ("Person",) else {"the"}
    leading = (at for at, word in enumerate(words) if word.lower().strip(".") not in skippable)
    return next((at for at in leading if words[at] != "."), len(words) - 1)
