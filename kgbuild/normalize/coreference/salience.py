"""What the reader has in mind: recent mentions, subjects above all, and the opening's topic."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from kgbuild.normalize.coreference.chains import Chain
from kgbuild.syntax.tree import TreeNode

_REMEMBERED = 40  # mentions
_PROMINENCE = {"nsubj": 3.0, "root": 3.0, "obj": 1.5}
_IN_PASSING = 0.4  # for a mention inside a description or a relative clause
_DECAY_PER_SENTENCE = 0.7
_OPENING = 3  # sentences: a headline, a dateline and the lead
_TOPIC = 0.25  # the part of an opening mention's weight that never fades
_FORGOTTEN = 0.1  # the weight of nothing in particular

Fit = Callable[[Chain, TreeNode], float]


class _Mention(NamedTuple):
    sentence: int
    node: TreeNode
    prominence: float
    readings: Mapping[Chain, float]


class Salience:
    def __init__(self) -> None:
        self._sentence = 0
        self._recent: deque[_Mention] = deque(maxlen=_REMEMBERED)
        self._opening: list[_Mention] = []

    def next_sentence(self) -> None:
        self._sentence += 1

    def mention(self, node: TreeNode, readings: Mapping[Chain, float]) -> None:
        prominence = _PROMINENCE.get(node.relation, 1.0)
        if any(above.relation in ("appos", "acl") for above in node.ancestors()):
            prominence *= _IN_PASSING
        self._recent.append(_Mention(self._sentence, node, prominence, readings))
        if self._sentence <= _OPENING and node.is_named and len(self._opening) < _REMEMBERED:
            self._opening.append(self._recent[-1])

    def shares(self, fit: Fit) -> dict[Chain, float]:
        """Each chain's share of the attention, weighted by how well a mention of it fits."""
        seen = [(_DECAY_PER_SENTENCE ** (self._sentence - m.sentence), m) for m in self._recent]
        weights: dict[Chain, float] = defaultdict(float)
        for strength, mention in (*seen, *((_TOPIC, mention) for mention in self._opening)):
            for chain, share in mention.readings.items():
                weights[chain] += fit(chain, mention.node) * share * strength * mention.prominence
        total = sum(weights.values()) + _FORGOTTEN
        return {chain: weight / total for chain, weight in weights.items() if weight}
