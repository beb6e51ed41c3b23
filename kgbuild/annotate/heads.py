"""What the name head and the relation head share: their inputs, and the files that hold them.

A head reads many sentences at once, as one table with a row for each word. Row 0 is no word.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.model_files import encoder_id
from kgbuild.annotate.network import Floats, Integers, open_session
from kgbuild.annotate.vectors import vectors_of

Arrays: TypeAlias = dict[str, NDArray[Any]]

CHILDREN = 6  # of a word, that a head looks at
WORD_CODES = 14


class Codes:
    """Numbers for features such as "pos=VERB". One that training never saw is 0."""

    def __init__(self, features: Sequence[str] = (), *, grows: bool = False) -> None:
        self.numbers = {feature: number for number, feature in enumerate(features, 1)}
        self._grows = grows
        # Words recur, so each set of traits is described only once.
        self.of_word = lru_cache(200_000)(lambda describe, *own: self(describe(*own), WORD_CODES))

    def __call__(self, features: Iterable[str], width: int) -> list[int]:
        numbers = self.numbers
        if self._grows:
            found = [numbers.setdefault(feature, len(numbers) + 1) for feature in features]
        else:
            found = [numbers.get(feature, 0) for feature in features]
        return found[:width] + [0] * (width - len(found))


@dataclass(slots=True)
class Rows:
    """One sentence as a head reads it. Its words count from 1. A table is a list or an array."""

    language: str
    states: Floats
    lemmas: Any  # rows of the word vectors
    parents: Any
    codes: Any  # [word, WORD_CODES]
    words: dict[str, Any] = field(default_factory=dict)  # further tables that hold word numbers
    others: dict[str, Any] = field(default_factory=dict)  # and those that do not


def stacked(sentences: Sequence[Rows]) -> Arrays:
    """The inputs of a head, with the words numbered through."""
    sizes = np.array([1, *(len(rows.parents) for rows in sentences)])
    offsets = sizes.cumsum()[:-1] - 1

    def numbered(tables: Sequence[Any]) -> Integers:
        local = np.concatenate(tables, dtype=np.int64)
        shift = offsets.repeat([len(table) for table in tables])
        return np.where(local > 0, (local.T + shift).T, 0)

    def padded(tables: Sequence[Any], kind: type) -> NDArray[Any]:
        return np.concatenate([np.zeros_like(tables[0][:1]), *tables], dtype=kind)

    parents = np.concatenate([[0], numbered([rows.parents for rows in sentences])])
    before, after = np.arange(len(parents)) - 1, np.arange(len(parents)) + 1
    before[0] = after[0] = before[offsets + 1] = after[offsets + sizes[1:]] = 0
    first = sentences[0]
    return {
        "states": padded([rows.states for rows in sentences], np.float32),
        "vectors": padded([vectors_of(r.language)[r.lemmas] for r in sentences], np.float32),
        "codes": padded([rows.codes for rows in sentences], np.int64),
        "neighbours": np.stack([before, after, parents], 1),
        "children": _children(parents),
        **{name: numbered([rows.words[name] for rows in sentences]) for name in first.words},
        **{name: np.concatenate([r.others[name] for r in sentences]) for name in first.others},
    }


def _children(parents: Integers) -> Integers:
    order = parents.argsort(kind="stable")
    owners = parents[order]
    ranks = np.arange(len(order)) - owners.searchsorted(owners)
    kept = (ranks < CHILDREN) & (owners > 0)
    table = np.zeros((len(parents), CHILDREN), np.int64)
    table[owners[kept], ranks[kept]] = order[kept]
    return table


class Head:
    """A trained network, with the features that it knows."""

    def __init__(self, path: Path) -> None:
        self._session = open_session(path)
        self.notes: Mapping[str, str] = self._session.get_modelmeta().custom_metadata_map
        self.codes = Codes(json.loads(self.notes["features"]))

    def __call__(self, inputs: Arrays) -> list[Floats]:
        outputs: list[Floats] = self._session.run(None, inputs)
        return outputs


def head_of(folder: Path, name: str) -> Head | None:
    """None if the folder has no such head for its own encoder."""
    head = Head(folder / name) if (folder / name).is_file() else None
    return head if head and head.notes["encoder"] == encoder_id(folder) else None
