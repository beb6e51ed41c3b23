"""Cuts words into batches of windows: at random and augmented for training, in order to label."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kgbuild.annotate import spelling
from kgbuild.annotate.boundaries import MAYBE, NO, SURE, windows
from kgbuild.annotate.labels import PARTS_OF_SPEECH, WINDOW
from kgbuild.train.table import OUTSIDE, UNKNOWN, Words, name_bits
from kgbuild.train.vocabulary import FormVocabulary

_RUN = 4  # windows that follow on from each other, so that coreference learns to cross them
_PROPER = name_bits(("Person", "Organization", "Location"))
_REPLACEABLE = [PARTS_OF_SPEECH.index(pos) for pos in ("NOUN", "ADJ")]
_COLUMNS = np.arange(WINDOW)


class WindowBatch(NamedTuple):
    """Tensors of [window, word, ...]. Labels are as in `table.WORD`."""

    spelling: Tensor
    cue: Tensor
    present: Tensor  # false for padding
    continues: Tensor  # [window]: whether it goes on from the window before it
    start: Tensor
    pos: Tensor
    features: Tensor
    head: Tensor
    relation: Tensor
    names: Tensor
    cluster: Tensor
    anaphor: Tensor

    def to(self, device: torch.device) -> "WindowBatch":
        moved = (tensor.to(device, non_blocking=True) for tensor in self)
        return WindowBatch(*(each if each.dtype == torch.bool else each.long() for each in moved))


def _batch(
    words: Words, present: NDArray[np.bool_], spelled: NDArray[np.int32], cue: NDArray[np.int8]
) -> WindowBatch:
    last = words["document"][np.arange(len(words)), present.sum(1) - 1]
    continues = np.append(False, words["document"][1:, 0] == last[:-1])
    labels = ("pos", "features", "head", "relation", "names", "cluster", "anaphor")
    arrays = (spelled * present[..., None], cue, present, continues, words["cue"] == SURE)
    return WindowBatch(
        *(torch.from_numpy(np.array(a)) for a in (*arrays, *(words[n] for n in labels)))
    )


def in_order(
    words: Words, vocabulary: FormVocabulary, size: int
) -> Iterator[tuple[WindowBatch, NDArray[np.int64]]]:
    """Batches, with the row number of each word. Each repeats the last window of the one before."""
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
        spelled = vocabulary.spelling[chosen["form"]]
        batch = _batch(chosen, firsts + _COLUMNS < stops, spelled, chosen["cue"])
        batch.continues[1] &= at > 0
        yield batch, rows


class RandomBatches:
    """Random, augmented batches. Each depends on the seed and its step, so a run can resume."""

    def __init__(
        self, parts: Sequence[tuple[Words, float]], vocabulary: FormVocabulary, size: int, seed: int
    ) -> None:
        self._words = np.concatenate([words for words, _ in parts])
        self._vocabulary, self._runs, self.seed = vocabulary, max(1, size // _RUN), seed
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

    def __getitem__(self, step: int) -> WindowBatch:
        chance = np.random.default_rng([self.seed, step])
        rows, present = self._draw(chance)
        rows, present = self._drop_final_stops(rows, present, chance)
        words = self._words[rows]
        words["document"] += (np.arange(len(rows)) // _RUN % 2)[:, None] << 30  # part the runs
        forms = self._swap_names(words, self._swap_words(rows, words["form"], chance), chance)
        spelled = self._vocabulary.spelling[self._change_case(words, forms, chance)]
        spelled[chance.random(forms.shape) < 0.015, 0] = spelling.UNKNOWN
        return _batch(words, present, spelled, self._cues(words, chance))

    def _draw(self, chance: np.random.Generator) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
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

    def _start_before(self, rows: NDArray[np.int64]) -> NDArray[np.int64]:
        return self._starts[np.searchsorted(self._starts, rows, "right") - 1]

    def _drop_final_stops(
        self, rows: NDArray[np.int64], present: NDArray[np.bool_], chance: np.random.Generator
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Drop some final full stops, as headlines and list items do."""
        is_last = self._words["cue"][(rows + 1) % len(self._words)] == SURE
        stops = self._vocabulary.is_stop[self._words["form"][rows]] & is_last
        dropped = stops & (self._words["cue"][rows] == NO) & (chance.random(rows.shape) < 0.05)
        kept = present & ~dropped
        order = np.argsort(~kept, axis=1, kind="stable")
        return np.take_along_axis(rows, order, 1), np.take_along_axis(kept, order, 1)

    def _index_stand_ins(self, part: NDArray[np.int64]) -> None:
        """Group the common nouns and adjectives of each corpus by their tags."""
        words = self._words
        plain = (words["names"] == name_bits((OUTSIDE,))) & (words["cluster"] <= 0)
        rows = np.flatnonzero(plain & np.isin(words["pos"], _REPLACEABLE))
        key = (part[rows] * 2 + self._vocabulary.is_lower[words["form"][rows]]) * 32
        key += words["pos"][rows]
        for values in words["features"][rows].T:
            key = key * 11 + values
        _, group, self._group_sizes = np.unique(key, return_inverse=True, return_counts=True)
        self._group_ends = self._group_sizes.cumsum()
        self._stand_ins = words["form"][rows[np.argsort(group, kind="stable")]]
        self._group = np.full(len(words), UNKNOWN, np.int32)
        self._group[rows] = group

    def _swap_words(
        self, rows: NDArray[np.int64], forms: NDArray[np.int32], chance: np.random.Generator
    ) -> NDArray[np.int32]:
        """Swap some words for others with the same tags, so that no sentence is memorised."""
        rate = chance.choice((0, 0.3), (len(rows), 1))
        swapped = (self._group[rows] != UNKNOWN) & (chance.random(rows.shape) < rate)
        group = self._group[rows[swapped]]
        forms = forms.copy()
        picks = self._group_ends[group] - 1 - chance.integers(self._group_sizes[group])
        forms[swapped] = self._stand_ins[picks]
        return forms

    def _swap_names(
        self, words: Words, forms: NDArray[np.int32], chance: np.random.Generator
    ) -> NDArray[np.int32]:
        """Swap some rare names for invented ones, alike throughout a run of windows."""
        known = self._vocabulary
        salt = np.repeat(chance.integers(1 << 31, size=self._runs), _RUN)[:, None]
        rate = np.repeat(chance.choice((0, 35), self._runs), _RUN)[:, None]
        mixed = ((known.rare_name[forms] + salt) * 2654435761 % (1 << 32)) ** 2 >> 16 & 0xFFFFFFF
        is_name = (known.rare_name[forms] > 0) & (words["names"] & ~_PROPER == 0)
        invented = known.invented[mixed // 100 % len(known.invented), known.ends_in_s[forms] * 1]
        return np.where(is_name & (mixed % 100 < rate), invented, forms)

    def _change_case(
        self, words: Words, forms: NDArray[np.int32], chance: np.random.Generator
    ) -> NDArray[np.int32]:
        sentence = np.minimum((words["cue"] == SURE).cumsum(1), WINDOW - 1)
        roll = np.take_along_axis(chance.random(forms.shape), sentence, 1)
        window_roll = chance.random((len(forms), 1))
        shouted_name = (window_roll > 0.98) & (words["names"] & ~_PROPER == 0)
        upper = (roll < 0.02) | (window_roll < 0.02) | shouted_name
        titled = np.where(roll > 0.985, self._vocabulary.title[forms], forms)
        return np.where(upper, self._vocabulary.upper[forms], titled)

    def _cues(self, words: Words, chance: np.random.Generator) -> NDArray[np.int8]:
        """Doubt some true starts, and the false ones that abbreviations and wraps would suggest."""
        roll = chance.random(words.shape)
        after_stop = np.roll(self._vocabulary.ends_in_stop[words["form"]], 1, axis=1)
        lower = self._vocabulary.is_lower[words["form"]]
        false_rate = np.where(after_stop, np.where(lower, 0.3, 0.8), np.where(lower, 0.002, 0.04))
        doubted = roll < np.where(words["cue"] == SURE, 0.35, false_rate)
        doubted[:, 0] = False
        return np.where(doubted, MAYBE, words["cue"]).astype(np.int8)
