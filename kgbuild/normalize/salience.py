"""What the reader has in mind: recent mentions, subjects above all, and the opening's topic."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping

from kgbuild.extract.tree import Node
from kgbuild.normalize.chains import Chain

_REMEMBERED = 40  # mentions
_PROMINENCE = {"nsubj": 3.0, "obj": 1.5}
_DECAY_PER_SENTENCE = 0.7
_OPENING = 3  # sentences: a headline, a dateline and the lead
_TOPIC = 0.25  # of an opening mention's weight, which never fades
_FORGOTTEN = 0.1  # the weight of nothing in particular


class Salience:
    def __init__(self) -> None:
        self._sentence = 0
        self._recent: deque[tuple[int, Node, Mapping[Chain, float]]] = deque(maxlen=_REMEMBERED)
        self._opening: list[tuple[Node, Mapping[Chain, float]]] = []

    def next_sentence(self) -> None:
        self._sentence += 1

    def mention(self, node: Node, readings: Mapping[Chain, float]) -> None:
        self._recent.append((self._sentence, node, readings))
        if self._sentence <= _OPENING and node.is_named and len(self._opening) < _REMEMBERED:
            self._opening.append((node, readings))

    def shares(self, fit: Callable[[Chain, Node], float]) -> dict[Chain, float]:
        """Each chain's share of the attention, weighted by how well a mention of it fits."""
        weights: dict[Chain, float] = defaultdict(float)
        seen = [(_DECAY_PER_SENTENCE ** (self._sentence - n), m, r) for n, m, r in self._recent]
        seen += [(_TOPIC, node, readings) for node, readings in self._opening]
        for strength, node, readings in seen:
            for chain, share in readings.items():
                if weight := fit(chain, node):
                    weights[chain] += (
                        weight * share * strength * _PROMINENCE.get(node.relation, 1.0)
                    )
        total = sum(weights.values()) + _FORGOTTEN
        return {chain: weight / total for chain, weight in weights.items()}
