"""The annotator that ships with kgbuild: one pass of a small encoder, read by every head."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from kgbuild.annotate import MAX_SENTENCE, Layout, model_files
from kgbuild.annotate.antecedents import Antecedents
from kgbuild.annotate.boundaries import LINE, MAYBE, NO, SURE, segment, windows
from kgbuild.annotate.heads import Head, head_of
from kgbuild.annotate.labels import RELATIONS
from kgbuild.annotate.language import detect_language
from kgbuild.annotate.lemmas import Lemmatizer
from kgbuild.annotate.lists import folded, unfolded
from kgbuild.annotate.names import find_names, is_plausible
from kgbuild.annotate.network import Floats, Network
from kgbuild.annotate.recogniser import with_names
from kgbuild.annotate.trees import parse
from kgbuild.annotate.words import Token, split_words
from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES
from kgbuild.types.annotation import Annotation, Sentence, Word
from kgbuild.types.document import Document

_GIVEN_WORD = re.compile(r"\S+")
_RELATIONS = [label.partition(":")[::2] for label in RELATIONS]


class BuiltinAnnotator:
    def __init__(self, model: Path | None = None) -> None:
        self._folder = model or model_files.SHIPPED
        self._lemmatizer = cache(partial(Lemmatizer, self._folder))

    @cached_property
    def version(self) -> str:
        return f"model {model_files.fingerprint(self._folder)}"

    @cached_property
    def _network(self) -> Network:
        return Network(self._folder)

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
            known = ", ".join(LANGUAGES)
            raise KgbuildError(f"the built-in model reads {known}, not the language {language!r}")
        antecedents = Antecedents()
        passages = (own for own in _passages(document.text, language, layout) if own[0])
        read = [each for own in passages for each in self._sentences(*own, language, antecedents)]
        annotation = Annotation(document, language, tuple(own for own, _ in read), antecedents)
        return annotation, [scores for _, scores in read]

    def _sentences(
        self, tokens: list[Token], cues: list[int], language: str, antecedents: Antecedents
    ) -> Iterator[tuple[Sentence, Floats]]:
        """One passage, read window by window. Places count from its start."""
        network, lemma_of = self._network, self._lemmatizer(language).lemma
        tokens, cues, folds = folded(tokens, cues)
        words, starts, roots = list[Word](), list[int](), dict[int, int]()
        states, name_scores = [], []
        for first, stop in windows([token.text for token in tokens], cues):
            own, offset = tokens[first:stop], len(words)
            cue = np.array([SURE, *cues[first + 1 : stop]])
            continues = cues[first] == NO and offset - starts[-1] + len(own) <= MAX_SENTENCE
            encoded = network.encode([token.text for token in own], cue)
            is_start = (cue == SURE) | ((cue == MAYBE) & (encoded["start"][:, 0] > 0))
            sentence = is_start.cumsum() + len(starts) - continues
            tree = parse(network, encoded, own, np.flatnonzero(is_start).tolist())
            if folds and not folds.keys().isdisjoint(own):
                own, encoded, tree, origins = unfolded(network, own, encoded, tree, folds)
                sentence = sentence[origins]
            arcs = (column.tolist() for column in (sentence, *tree))
            for token, tags, number, head, label, p in zip(own, encoded.tags(), *arcs, strict=True):
                if number > len(starts):
                    starts.append(len(words))
                index, head = len(words) - starts[-1], offset + head - starts[-1]
                relation, subtype = _RELATIONS[label]
                if not label:  # a sentence longer than the window is parsed in parts
                    root = roots.setdefault(number, index)
                    head, relation = (-1, relation) if root == index else (root, "parataxis")
                (text, start, end), (pos, features) = token, tags
                analysis = lemma_of(text, pos, features), pos, features, head, relation, subtype, p
                words.append(Word(index, text, start, end, *analysis))
            states.append(encoded.states)
            name_scores.append(encoded["names"].copy())  # so that the other scores can go
            antecedents.add_window(words[offset:], encoded, offset, sentence)
        all_states, scores = np.concatenate(states), np.concatenate(name_scores)
        found = find_names(scores, [word.text for word in words], starts)
        for (first, stop), names in zip(pairwise([*starts, len(words)]), found, strict=True):
            inside = tuple(words[first:stop])
            kept = tuple(name for name in names if is_plausible(name, inside))
            yield Sentence(inside, kept, all_states[first:stop]), scores[first:stop]


def _passages(text: str, language: str, layout: Layout) -> Iterator[tuple[list[Token], list[int]]]:
    if layout == "text":
        yield segment(text, language)
        return
    for line in LINE.finditer(text):
        if layout == "lines":
            tokens = split_words(text, language, *line.span(1))
        else:
            tokens = [Token(w[0], *w.span()) for w in _GIVEN_WORD.finditer(text, *line.span(1))]
        yield tokens, [SURE] + [NO] * (len(tokens) - 1)
