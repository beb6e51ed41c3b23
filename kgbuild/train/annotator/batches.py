"""Cuts words into batches of windows: at random and augmented for training, in order to label."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from kgbuild.annotate import spelling
from kgbuild.annotate.boundaries import MAYBE, NO, SURE, windows
from kgbuild.annotate.labels import PARTS_OF_SPEECH, WINDOW
from kgbuild.train.annotator.dataset import SHARES, Dataset
from kgbuild.train.annotator.table import OUTSIDE, UNKNOWN, Corpus, Words, is_proper, name_bits
from kgbuild.train.fitting import Tensors, tensors

_RUN = 4  # windows that follow on from each other, so that coreference learns to cross them
_REPLACEABLE = [PARTS_OF_SPEECH.index(pos) for pos in ("NOUN", "ADJ")]
_COLUMNS = np.arange(WINDOW)

Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def _batch(words: Words, present: Flags, spelled: Integers, cues: Integers) -> Tensors:
    """Tensors of [window, word, ...]. `present` is false for padding."""
    last = words["document"][np.arange(len(words)), present.sum(1) - 1]
    labels = ("pos", "features", "head", "relation", "names", "cluster", "anaphor")
    batch = {name: words[name] for name in labels} | {"start": words["cue"] == SURE}
    batch["continues"] = np.append(False, words["document"][1:, 0] == last[:-1])  # for each window
    batch |= {"spelling": spelled * present[..., None], "cues": cues, "present": present}
    return tensors(batch)


def in_order(words: Words, spelled: Integers, size: int) -> Iterator[Tensors]:
    """Batches, with the `rows` of their words. Each repeats the last window of the one before."""
    ends = np.append(np.flatnonzero(np.diff(words["document"])) + 1, len(words))
    ranges = [
        (start + first, start + stop)
        for start, end in zip([0, *ends], ends, strict=False)
        for first, stop in windows([""] * (end - start), words["cue"][start:end].tolist())
    ]
    ranges.insert(0, ranges[0])
    for at in range(0, len(ranges) - 1, size):
        firsts, stops = np.array(ranges[at : at + size + 1]).T[..., None]
        rows = np.minimum(firsts + _COLUMNS, stops - 1)
        chosen = words[rows]
        batch = _batch(chosen, firsts + _COLUMNS < stops, spelled[chosen["form"]], chosen["cue"])
        batch["continues"][1] &= at > 0
        yield batch | tensors({"rows": rows})


class RandomBatches:
    """Random, augmented batches. Each depends on the seed and its step, so a run can resume."""

    def __init__(
        self, corpora: Mapping[str, Corpus], forms: Dataset, stage: int, size: int, seed: int
    ) -> None:
        parts = [(c.words, SHARES[n][stage]) for n, c in corpora.items() if SHARES[n][stage]]
        self._words = np.concatenate([words for words, _ in parts])
        self._forms, self._runs, self._seed = forms, max(1, size // _RUN), seed
        sizes = np.array([len(words) for words, _ in parts])
        shares = np.array([share for _, share in parts], float)
        self._shares = shares / shares.sum()
        self._bounds = np.append(0, sizes.cumsum())
        opens = np.append(True, np.diff(self._words["document"]) != 0)
        opens[self._bounds[:-1]] = True
        self._words["document"] = opens.cumsum()
        self._document_ends = np.append(np.flatnonzero(opens), len(opens))
        self._starts = np.append(np.flatnonzero(opens | (self._words["cue"] == SURE)), len(opens))
        self._index_stand_ins(np.repeat(np.arange(len(parts)), sizes))

    def __call__(self, step: int) -> Tensors:
        chance = np.random.default_rng([self._seed, step])
        rows, present = self._drop_final_stops(*self._draw(chance), chance)
        words = self._words[rows]
        words["document"] += (np.arange(len(rows)) // _RUN % 2)[:, None] << 30  # part the runs
        forms = self._swap_names(words, self._swap_words(rows, chance), chance)
        spelled = self._forms.spelling[self._change_case(words, forms, chance)]
        spelled[chance.random(forms.shape) < 0.015, 0] = spelling.UNKNOWN
        return _batch(words, present, spelled, self._cues(words, chance))

    def _draw(self, chance: Generator) -> tuple[Integers, Flags]:
        part = chance.choice(len(self._shares), self._runs, p=self._shares)
        low, high = self._bounds[part], self._bounds[part + 1]
        first = self._start_before(chance.integers(low, high))
        ranges = []
        for _ in range(_RUN):
            short = chance.random(self._runs) < 0.15
            room = np.where(short, chance.integers(1, WINDOW, self._runs), WINDOW)
            end = self._document_ends[self._words["document"][first]]
            one_sentence = self._starts[np.searchsorted(self._starts, first, "right")]
            stop = np.maximum(self._start_before(np.minimum(first + room, end)), one_sentence)
            ranges.append((first, stop))
            first = np.where(stop < high, stop, low)
        firsts, stops = np.array(ranges).transpose(1, 2, 0).reshape(2, -1, 1)
        return np.minimum(firsts + _COLUMNS, stops - 1), firsts + _COLUMNS < stops

    def _start_before(self, rows: Integers) -> Integers:
        return self._starts[np.searchsorted(self._starts, rows, "right") - 1]

    def _drop_final_stops(
        self, rows: Integers, present: Flags, chance: Generator
    ) -> tuple[Integers, Flags]:
        """Drop some final full stops, as headlines and list items do."""
        is_last = self._words["cue"][(rows + 1) % len(self._words)] == SURE
        stops = self._forms.is_stop[self._words["form"][rows]] & is_last
        dropped = stops & (self._words["cue"][rows] == NO) & (chance.random(rows.shape) < 0.05)
        kept = present & ~dropped
        order = np.argsort(~kept, axis=1, kind="stable")
        return np.take_along_axis(rows, order, 1), np.take_along_axis(kept, order, 1)

    def _index_stand_ins(self, part: Integers) -> None:
        """Group the common nouns and adjectives of each corpus by their tags."""
        words = self._words
        plain = (words["names"] == name_bits((OUTSIDE,))) & (words["cluster"] <= 0)
        rows = np.flatnonzero(plain & np.isin(words["pos"], _REPLACEABLE))
        key = (part[rows] * 2 + self._forms.is_lower[words["form"][rows]]) * 32
        key += words["pos"][rows]
        for values in words["features"][rows].T:
            key = key * 11 + values
        _, group, self._group_sizes = np.unique(key, return_inverse=True, return_counts=True)
        self._group_ends = self._group_sizes.cumsum()
        self._stand_ins = words["form"][rows[np.argsort(group, kind="stable")]]
        self._group = np.full(len(words), UNKNOWN, np.int32)
        self._group[rows] = group

    def _swap_words(self, rows: Integers, chance: Generator) -> Integers:
        """Swap some words for others with the same tags, so that no sentence is memorised."""
        rate = chance.choice((0, 0.3), (len(rows), 1))
        swapped = (self._group[rows] != UNKNOWN) & (chance.random(rows.shape) < rate)
        group, forms = self._group[rows[swapped]], self._words["form"][rows]
        picks = self._group_ends[group] - 1 - chance.integers(self._group_sizes[group])
        forms[swapped] = self._stand_ins[picks]
        return forms

    def _swap_names(self, words: Words, forms: Integers, chance: Generator) -> Integers:
        """Swap some rare names for invented ones, alike throughout a run of windows."""
        known = self._forms
        salt = np.repeat(chance.integers(1 << 31, size=self._runs), _RUN)[:, None]
        rate = np.repeat(chance.choice((0, 35), self._runs), _RUN)[:, None]
        mixed = ((known.rare_name[forms] + salt) * 2654435761 % (1 << 32)) ** 2 >> 16 & 0xFFFFFFF
        is_name = (known.rare_name[forms] > 0) & is_proper(words)
        invented = known.invented[mixed // 100 % len(known.invented), known.ends_in_s[forms] * 1]
        return np.where(is_name & (mixed % 100 < rate), invented, forms)

    def _change_case(self, words: Words, forms: Integers, chance: Generator) -> Integers:
        sentence = np.minimum((words["cue"] == SURE).cumsum(1), WINDOW - 1)
        roll = np.take_along_axis(chance.random(forms.shape), sentence, 1)
        window_roll = chance.random((len(forms), 1))
        shouted_name = (window_roll > 0.98) & is_proper(words)
        upper = (roll < 0.02) | (window_roll < 0.02) | shouted_name
        titled = np.where(roll > 0.985, self._forms.title[forms], forms)
        return np.where(upper, self._forms.upper[forms], titled)

    def _cues(self, words: Words, chance: Generator) -> Integers:
        """Doubt some true starts, and the false ones that abbreviations and wraps would suggest."""
        roll = chance.random(words.shape)
        after_stop = np.roll(self._forms.ends_in_stop[words["form"]], 1, axis=1)
        lower = self._forms.is_lower[words["form"]]
        false_rate = np.where(after_stop, np.where(lower, 0.3, 0.8), np.where(lower, 0.002, 0.04))
        doubted = roll < np.where(words["cue"] == SURE, 0.35, false_rate)
        doubted[:, 0] = False
        return np.where(doubted, MAYBE, words["cue"])
