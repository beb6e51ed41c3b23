"""The name head: a second reading of the names, with the trees and the whole document in view."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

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
        starts = [0, *accumulate(len(rows.parents) for rows in batch[:-1])]
        forms = [word.text for number in numbers for word in sentences[number].words]
        for number, names in zip(numbers, find_names(tags[1:], forms, starts), strict=True):
            read[number] = _renamed(sentences[number], names)
    return read


def _renamed(sentence: Sentence, names: list[Name]) -> Sentence:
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
    table, row = {}, vectors_of(language).row
    uses = _uses_elsewhere(sentences, alone)
    for number, (sentence, own, other) in enumerate(zip(sentences, scores, uses, strict=True)):
        words = sentence.words
        if not sentence.names and all(word.text == word.text.lower() for word in words[1:]):
            continue
        assert sentence.states is not None
        traits = (
            (language, w.text, w.lemma, w.pos, w.relation, use)
            for w, use in zip(words, other, strict=True)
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


def _uses_elsewhere(sentences: Sequence[Sentence], alone: bool) -> Iterator[list[tuple[str, ...]]]:
    """For each word with a capital: how the encoder reads its other occurrences in the document."""
    uses = [_uses(sentence) for sentence in sentences]
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence, own in zip(sentences, uses, strict=True):
        for word, use in zip(sentence.words, own, strict=True):
            if use and not alone:
                seen[word.text.removesuffix("s")][use] += 1

    def others(text: str, use: str) -> tuple[str, ...]:
        counts = seen[text.removesuffix("s")]
        rest = sorted((-n + (kind == use), kind) for kind, n in counts.items())
        # One full name says more than many bare ones, so it is never left out.
        kinds = [kind for n, kind in rest if n]
        return (*kinds[:1], *[kind for kind in kinds[1:] if kind.endswith("last")][:1])

    for sentence, own in zip(sentences, uses, strict=True):
        yield [
            others(w.text, use) if use else () for w, use in zip(sentence.words, own, strict=True)
        ]


def _uses(sentence: Sentence) -> list[str]:
    uses = ["plain" if word.text[0].isupper() else "" for word in sentence.words]
    for name in sentence.names:
        for at in range(name.first, name.stop):
            place = "part" if at + 1 < name.stop else "last" if at > name.first else "whole"
            uses[at] = uses[at] and f"{name.type} {place}"
    return uses


def _features(
    language: str, text: str, lemma: str, pos: str, relation: str, uses: tuple[str, ...]
) -> Iterator[str]:
    case = "upper" if text.isupper() else "title" if text[0].isupper() else "lower"
    world = world_of(language)
    yield from (language, f"pos={pos}", f"arc={relation}")
    yield from (f"elsewhere={use}" for use in uses)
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
