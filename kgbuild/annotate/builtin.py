"""The annotator that ships with kgbuild: one pass of a small encoder, read by every head."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from kgbuild.annotate import MAX_SENTENCE, Layout, model_files
from kgbuild.annotate.antecedents import Antecedents
from kgbuild.annotate.boundaries import LINE, MAYBE, NO, SURE, segment, windows
from kgbuild.annotate.heads import Head, head_of
from kgbuild.annotate.labels import (
    FEATURE_VALUES,
    FEATURES,
    PARTS_OF_SPEECH,
    RELATIONS,
    feature_set,
)
from kgbuild.annotate.language import detect_language
from kgbuild.annotate.lemmas import Lemmatizer
from kgbuild.annotate.lists import Fold, Parsed, folded, unfolded
from kgbuild.annotate.names import find_names, is_plausible
from kgbuild.annotate.network import Encoded, Floats, Network
from kgbuild.annotate.recogniser import with_names
from kgbuild.annotate.trees import parse
from kgbuild.annotate.words import Token, split_words
from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES
from kgbuild.types.annotation import Annotation, Name, Sentence, Word
from kgbuild.types.document import Document

_GIVEN_WORD = re.compile(r"\S+")
_RELATIONS = [label.partition(":")[::2] for label in RELATIONS]
_UNUSED_VALUES = np.array(
    [
        [0 if at < len(values) else -np.inf for at in range(FEATURE_VALUES)]
        for values in FEATURES.values()
    ],
    np.float32,
)


class BuiltinAnnotator:
    def __init__(self, model: Path | None = None, threads: int = 1) -> None:
        self._folder = model or model_files.SHIPPED
        self._threads = threads
        self._lemmatizers: dict[str, Lemmatizer] = {}

    @cached_property
    def version(self) -> str:
        return model_files.fingerprint(self._folder)

    @cached_property
    def _network(self) -> Network:
        return Network(self._folder, self._threads)

    @cached_property
    def _name_head(self) -> Head | None:
        return head_of(self._folder, model_files.NAMES)

    def annotate(self, document: Document, layout: Layout = "text") -> Annotation:
        return self.renamed(*self.encoded(document, layout), alone=layout != "text")

    def renamed(self, read: Annotation, scores: list[Floats], alone: bool = False) -> Annotation:
        """With the names that the name head finds, if the model has one."""
        if self._name_head is None:
            return read
        sentences = with_names(self._name_head, read.sentences, scores, read.language, alone)
        return replace(read, sentences=tuple(sentences))

    def encoded(
        self, document: Document, layout: Layout = "text"
    ) -> tuple[Annotation, list[Floats]]:
        """The encoder's own reading, and each sentence's scores for the name tags."""
        language = document.language or detect_language(document.text)
        if language not in LANGUAGES:
            raise KgbuildError(
                f"the built-in model reads {', '.join(LANGUAGES)}, not the language {language!r}"
            )
        if language not in self._lemmatizers:
            self._lemmatizers[language] = Lemmatizer(self._folder, language)
        sentences: list[Sentence] = []
        scores: list[Floats] = []
        antecedents = Antecedents()
        for passage in _passages(document.text, language, layout):
            tokens, cues, folds = folded(*passage)
            reading = _Passage(self._network, self._lemmatizers[language], antecedents)
            for first, stop in windows([token.text for token in tokens], cues):
                reading.add_window(tokens[first:stop], cues[first:stop], folds)
            sentences += reading.sentences()
            scores += reading.by_sentence(reading.name_scores)
        return Annotation(document, language, tuple(sentences), antecedents), scores


def _passages(text: str, language: str, layout: Layout) -> Iterator[tuple[list[Token], list[int]]]:
    if layout == "text":
        yield segment(text, language)
        return
    for line in LINE.finditer(text):
        if layout == "lines":
            tokens = split_words(text, language, *line.span(1))
        else:
            tokens = [Token(w[0], *w.span()) for w in _GIVEN_WORD.finditer(text, *line.span(1))]
        if tokens:
            yield tokens, [SURE] + [NO] * (len(tokens) - 1)


@dataclass
class _Passage:
    """The annotation of one passage, built window by window. Places count from its start."""

    network: Network
    lemmatizer: Lemmatizer
    antecedents: Antecedents
    words: list[Word] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)  # of the sentences
    roots: dict[int, int] = field(default_factory=dict)  # by the start of their sentence
    names: defaultdict[int, list[Name]] = field(default_factory=lambda: defaultdict(list))
    states: list[Floats] = field(default_factory=list)  # by window
    name_scores: list[Floats] = field(default_factory=list)

    def sentences(self) -> Iterator[Sentence]:
        for first, states in zip(self.starts, self.by_sentence(self.states), strict=True):
            words = tuple(self.words[first : first + len(states)])
            names = tuple(name for name in self.names[first] if is_plausible(name, words))
            yield Sentence(words, names, states)

    def by_sentence(self, by_window: list[Floats]) -> list[Floats]:
        return np.split(np.concatenate(by_window), self.starts[1:]) if by_window else []

    def add_window(self, tokens: list[Token], cues: list[int], folds: dict[Token, Fold]) -> None:
        offset = len(self.words)
        continues = cues[0] == NO and offset - self.starts[-1] + len(tokens) <= MAX_SENTENCE
        cues = [SURE, *cues[1:]]
        forms = [token.text for token in tokens]
        encoded = self.network.encode(forms, cues)
        cue = np.array(cues)
        is_start = (cue == SURE) | ((cue == MAYBE) & (encoded["start"][:, 0] > 0))
        sentence = is_start.cumsum() + len(self.starts) - continues
        starts = np.flatnonzero(is_start).tolist()

        names = find_names(encoded["names"], forms, set(starts))
        heads, relations = parse(self.network, encoded, sentence, names)
        chances = self.network.attachments(encoded, heads)
        if folds and not folds.keys().isdisjoint(tokens):
            short = Parsed(tokens, encoded, heads, relations, np.arange(len(tokens)))
            tokens, encoded, heads, relations, origins = unfolded(self.network, short, folds)
            sentence, starts = sentence[origins], origins.searchsorted(starts).tolist()
            chances = chances[origins]
            names = find_names(encoded["names"], [token.text for token in tokens], set(starts))
        self.starts += [offset + first for first in starts[continues:]]
        begins = [self.starts[number - 1] for number in sentence.tolist()]
        arcs = (heads + offset).tolist(), relations.tolist(), chances.tolist()
        for (text, start, end), (pos, features), begin, head, label, chance in zip(
            tokens, _tags(encoded), begins, *arcs, strict=True
        ):
            index, head = len(self.words) - begin, head - begin
            relation, subtype = _RELATIONS[label]
            if not label:  # a sentence longer than the window is parsed in parts
                root = self.roots.setdefault(begin, index)
                head, relation = (-1, relation) if root == index else (root, "parataxis")
            lemma = self.lemmatizer.lemma(text, pos, features)
            self.words.append(
                Word(index, text, start, end, lemma, pos, features, head, relation, subtype, chance)
            )
        for name in names:
            at = offset - (begin := begins[name.first])
            self.names[begin].append(replace(name, first=at + name.first, stop=at + name.stop))
        self.states.append(encoded.states)
        self.name_scores.append(encoded["names"])
        self.antecedents.add_window(self.words[offset:], encoded, offset, sentence)


def _tags(encoded: Encoded) -> list[tuple[str, frozenset[str]]]:
    scores = encoded["features"].reshape(-1, *_UNUSED_VALUES.shape) + _UNUSED_VALUES
    values = scores.argmax(2).astype(np.uint8).view(f"V{len(FEATURES)}")[:, 0]
    parts = encoded["pos"].argmax(1).tolist()
    return [
        (PARTS_OF_SPEECH[p], feature_set(v)) for p, v in zip(parts, values.tolist(), strict=True)
    ]
