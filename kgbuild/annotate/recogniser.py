"""The name head: a second reading of the names, with the trees and the whole document in view."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from kgbuild.annotate.heads import Codes, Head, Rows, stacked
from kgbuild.annotate.names import find_names
from kgbuild.annotate.network import Floats
from kgbuild.annotate.vectors import vectors_of
from kgbuild.languages.lexicon import lexicon_of
from kgbuild.languages.world import world_of
from kgbuild.types.annotation import Name, Sentence

_SENTENCES_AT_ONCE = 128


def with_names(
    head: Head, sentences: Sequence[Sentence], scores: Sequence[Floats], language: str, alone: bool
) -> list[Sentence]:
    """`scores` are the encoder's own for each name tag. Its dates stay as they are.

    With `alone`, no sentence bears on another.
    """
    read = list(sentences)
    table = list(name_rows(head.codes, sentences, scores, language, alone).items())
    for first in range(0, len(table), _SENTENCES_AT_ONCE):
        numbers, batch = zip(*table[first : first + _SENTENCES_AT_ONCE], strict=True)
        (tags,) = head(stacked(batch))
        bounds = np.cumsum([1, *(len(rows.parents) for rows in batch)]).tolist()
        for number, (start, stop) in zip(numbers, pairwise(bounds), strict=True):
            read[number] = _renamed(sentences[number], tags[start:stop])
    return read


def _renamed(sentence: Sentence, scores: Floats) -> Sentence:
    names = find_names(scores, [word.text for word in sentence.words], set())
    known = [name for name in sentence.names if name.type != "Time"]

    def is_backed(name: Name) -> bool:
        """The labelled text is rich in names, so the head takes too many rare nouns for one."""
        is_proper = any(word.pos == "PROPN" for word in sentence.words[name.first : name.stop])
        return name.type != "Time" and (is_proper or _overlaps(name, known))

    names = list(filter(is_backed, names))
    names += [n for n in sentence.names if n.type == "Time" and not _overlaps(n, names)]
    return replace(sentence, names=tuple(sorted(names, key=lambda name: name.first)))


def _overlaps(name: Name, others: Sequence[Name]) -> bool:
    return any(other.first < name.stop and name.first < other.stop for other in others)


def name_rows(
    codes: Codes,
    sentences: Sequence[Sentence],
    scores: Sequence[Floats],
    language: str,
    alone: bool = False,
) -> dict[int, Rows]:
    """The head's inputs for each sentence that may hold a name, by the sentence's number."""
    usual, row = {} if alone else _usual_types(sentences), vectors_of(language).row
    table = {}
    for number, (sentence, own) in enumerate(zip(sentences, scores, strict=True)):
        words = sentence.words
        if not sentence.names and all(word.text == word.text.lower() for word in words[1:]):
            continue
        assert sentence.states is not None
        traits = (
            (language, w.text, w.lemma, w.pos, w.relation, usual.get(w.text, "")) for w in words
        )
        table[number] = Rows(
            language,
            sentence.states,
            [row(word.lemma.lower()) for word in words],
            [word.head + 1 for word in words],
            [codes.of_word(_features, *each) for each in traits],
            others={"scores": own},
        )
    return table


def _usual_types(sentences: Sequence[Sentence]) -> dict[str, str]:
    """What the encoder mostly takes a recurring word of a name for, and whether it stands alone."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for name in sentence.names:
            for word in sentence.words[name.first : name.stop]:
                if word.text[0].isupper():
                    seen[word.text][f"{name.type} {name.stop - name.first > 1}"] += 1
    return {
        text: max(counts, key=lambda kind: (counts[kind] + ("True" in kind), kind))
        for text, counts in seen.items()
        if counts.total() > 1
    }


def _features(
    language: str, text: str, lemma: str, pos: str, relation: str, usual: str
) -> Iterator[str]:
    case = "upper" if text.isupper() else "title" if text[0].isupper() else "lower"
    world = world_of(language)
    yield from (language, f"pos={pos}", f"arc={relation}", f"usual={usual}")
    yield f"shape={case} {min(len(text), 4)} {'-' in text} {text[1:] != text[1:].lower()}"
    yield f"word={text.lower()}"
    yield f"ending={case} {text[-4:].lower()}"
    if case != "lower":
        yield f"common={lemma.lower() in vectors_of(language)}"
    if world.country(text):
        yield "country"
    if pointer := world.pointer(text):
        yield f"points={pointer.type}"
    yield from (f"class={kind}" for kind in sorted(lexicon_of(language).classes(lemma.lower())))
