"""Tuples as the benchmarks write them: gzipped, one a line, fields split at tabs."""

import gzip
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from kgbuild.errors import KgbuildError

_HEADS = "<SYN_HEAD>"


class Row(NamedTuple):
    sentence: str
    predicate: str
    arguments: tuple[str, ...]
    confidence: float = 1.0
    heads: tuple[str, ...] = ()  # in gold for head match: the predicate's, then each argument's

    @property
    def slots(self) -> tuple[str, ...]:
        return self.predicate, *self.arguments


def read_lines(path: Path) -> list[str]:
    try:
        text = gzip.decompress(path.read_bytes()).decode()
    except (OSError, EOFError, UnicodeDecodeError) as error:
        where = "docs/evaluation.md and docs/model-card.md list the files"
        raise KgbuildError(f"cannot read {path} ({error}); {where}") from error
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def read_fields(path: Path) -> list[list[str]]:
    return [line.strip().split("\t") for line in read_lines(path) if line.strip()]


def read_gold(path: Path) -> list[Row]:
    rows = []
    for sentence, predicate, *rest in read_fields(path):
        cut = rest.index(_HEADS) if _HEADS in rest else len(rest)
        rows.append(Row(sentence, predicate, tuple(rest[:cut]), heads=tuple(rest[cut + 1 :])))
    return rows


def read_predictions(path: Path) -> list[Row]:
    lines = read_fields(path)
    return [Row(text, verb, tuple(rest), float(chance)) for text, chance, verb, *rest in lines]


def by_sentence(rows: Iterable[Row], key: Callable[[str], str] = str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row.sentence)].append(row)
    return dict(groups)
