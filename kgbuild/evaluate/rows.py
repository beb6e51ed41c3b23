"""Tuples as the benchmarks write them: gzipped, one a line, fields split at tabs."""

import gzip
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from kgbuild.errors import KgbuildError

_HEADS = "<SYN_HEAD>"


@dataclass(frozen=True, slots=True)
class Row:
    sentence: str
    predicate: str
    arguments: tuple[str, ...]
    confidence: float = 1.0
    heads: tuple[str, ...] = ()  # in gold for head match: the predicate's, then each argument's


def read_lines(path: Path) -> list[str]:
    try:
        text = gzip.decompress(path.read_bytes()).decode()
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise KgbuildError(f"cannot read the benchmark file {path}: {error}") from error
    return [line.strip() for line in text.split("\n")]


def read_fields(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in read_lines(path) if line]


def read_gold(path: Path) -> list[Row]:
    rows = []
    for sentence, predicate, *rest in read_fields(path):
        cut = rest.index(_HEADS) if _HEADS in rest else len(rest)
        rows.append(Row(sentence, predicate, tuple(rest[:cut]), heads=tuple(rest[cut + 1 :])))
    return rows


def read_predictions(path: Path) -> list[Row]:
    return [
        Row(sentence, predicate, tuple(arguments), float(confidence))
        for sentence, confidence, predicate, *arguments in read_fields(path)
    ]


def by_sentence(rows: Iterable[Row], key: Callable[[str], str] = str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row.sentence)].append(row)
    return dict(groups)
