"""Groups a stream into batches, by weight or by key."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


def by_weight(items: Iterable[T], weight: Callable[[T], int], enough: int) -> Iterator[list[T]]:
    """A batch is closed by the item that brings it to `enough`."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= enough:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def grouped(pairs: Iterable[tuple[K, T]]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for key, item in pairs:
        groups[key].append(item)
    return groups
