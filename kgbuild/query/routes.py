"""Find a shortest route between two entities, by a breadth-first search from both ends."""

from collections.abc import Callable
from typing import NamedTuple

from kgbuild.backends.library import Row

# Of equally short routes the surest wins, and "met" or "criticised" says less than WORKS_AT.
_OPEN_RELATION = 0.5


class _Way(NamedTuple):
    facts: tuple[str, ...]
    strength: float


class _Search:
    def __init__(self, start: str) -> None:
        self.ways = {start: _Way((), 1)}
        self.frontier, self.depth = [start], 0

    def advance(self, neighbours: list[Row]) -> None:
        reached: dict[str, _Way] = {}
        for row in sorted(neighbours, key=lambda row: row["fact"]):
            if (entity := row["neighbour"]) not in self.ways:
                facts, strength = self.ways[row["entity"]]
                strength *= row["confidence"] * (1 if row["relation"].isupper() else _OPEN_RELATION)
                if entity not in reached or strength > reached[entity].strength:
                    reached[entity] = _Way((*facts, row["fact"]), strength)
        self.ways |= reached
        self.frontier = [*reached]
        self.depth += 1


def shortest(
    start: str, goal: str, neighbours: Callable[[list[str]], list[Row]], most: int
) -> list[str] | None:
    """Give the ids of a route's facts: none if there is no route, None if `most` is too few."""
    there, back = _Search(start), _Search(goal)
    for _ in range(most):
        # Each end goes first, since only a named thing can be reached as a neighbour.
        side = min(there, back, key=lambda search: (search.depth > 0, len(search.frontier)))
        if not side.frontier:
            return []
        side.advance(neighbours(side.frontier))
        if met := sorted(there.ways.keys() & back.ways.keys()):
            pairs = [(there.ways[entity], back.ways[entity]) for entity in met]
            a, b = min(pairs, key=_cost)
            return [*a.facts, *reversed(b.facts)]
    return None


def _cost(pair: tuple[_Way, _Way]) -> tuple[int, float]:
    a, b = pair
    return len(a.facts) + len(b.facts), -a.strength * b.strength
