"""The commitment head: does the text say that what a word states is so?

It reads the words around that word, in the tree and in the text, and any one of them can raise
doubt. It does not read the encoder's states, so it serves every parser and every encoder.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from kgbuild.annotate.heads import Codes, Head, Rows, stacked
from kgbuild.annotate.model_files import COMMITMENT, SHIPPED
from kgbuild.annotate.network import softmax
from kgbuild.annotate.vectors import vectors_of
from kgbuild.batching import by_weight
from kgbuild.syntax.clauses import verb_key
from kgbuild.syntax.stance import negates
from kgbuild.syntax.tree import Tree, TreeNode

EFFECTS = (None, "negated", "possible", "reported")  # as `Stance.under` takes them
INPUTS = ("vectors", "codes", "cues")

_COMMITTED = 0.3  # what an asserted word needs; low, since training has far more doubt than news
_CUES = 24  # for one word
_ARCS = 3  # the farthest cue in the tree
_WINDOW = 7  # and in the text
_WORDS_AT_ONCE = 500  # it bounds the memory
_FORMS = frozenset({"Mood=Sub", "Tense=Past", "VerbForm=Inf", "VerbForm=Part", "Voice=Pass"})


class CommitmentHead:
    def __init__(self, folder: Path | None) -> None:
        own = (folder or SHIPPED) / COMMITMENT
        self._head = Head(own if own.is_file() else SHIPPED / COMMITMENT)

    def __call__(self, asked: Mapping[Tree, Sequence[TreeNode]]) -> Iterator[tuple[TreeNode, str]]:
        """The words that it doubts, each with the likeliest reason."""
        for batch in by_weight(asked.items(), lambda each: len(each[1]), _WORDS_AT_ONCE):
            inputs = stacked([cue_rows(self._head.codes, *each) for each in batch])
            chances = softmax(self._head({name: inputs[name] for name in INPUTS})[0])
            words = [word for _, own in batch for word in own]
            for at in np.flatnonzero(chances[:, 0] < _COMMITTED):
                yield words[at], str(EFFECTS[1 + chances[at, 1:].argmax()])


def cue_rows(codes: Codes, tree: Tree, words: Sequence[TreeNode]) -> Rows:
    """A row for each cue of each word."""
    language = tree.lexicon.language
    known = {node: _key(tree, node) for node in tree.nodes}
    lemmas, rows, cues = list[str](), list[list[int]](), []
    for word in words:
        keys = known | {word: "*"}  # doubt comes from its context, whatever it states
        near = [(node, route) for node, route in _routes(tree, word).items() if keys[node]][:_CUES]
        cues.append([*range(len(rows) + 1, len(rows) + len(near) + 1), *[0] * (_CUES - len(near))])
        for node, route in near:
            offset = max(-4, min(node.index - word.index, 4))
            place = route, offset, word.relation, node.relation, node.pos, node.features & _FORMS
            lemmas.append(keys[node])
            pair = f"lemma={keys[node]}", f"lemma={keys[node.parent] if node.parent else ''}"
            rows.append(codes(pair, 2) + codes.of_word(_place_features, *place)[:6])
    vectors = list(map(vectors_of(language).row, lemmas))
    no_states = np.zeros((len(rows), 0), np.float32)
    return Rows(language, no_states, vectors, [0] * len(rows), rows, {"cues": cues})


def _key(tree: Tree, node: TreeNode) -> str:
    """Empty for a word that cannot bear on commitment."""
    if node.name or node.relation == "flat" or node.pos in ("NUM", "PUNCT"):
        return ":" if node.text == ":" else ""
    if node.pos == "PART" and node.lower in tree.lexicon.negators and not negates(tree, node):
        return ""  # "not only"
    return node.lower if node.pos in ("AUX", "PRON") else verb_key(tree, node)


def _routes(tree: Tree, word: TreeNode) -> dict[TreeNode, tuple[tuple[str, ...], int]]:
    """The nearest words first, each with the arcs up from `word` and the number of arcs down."""
    routes: dict[TreeNode, tuple[tuple[str, ...], int]] = {word: ((), 0)}
    queue = [word]
    for node in queue:
        ups, downs = routes[node]
        if len(ups) + downs < _ARCS and len(queue) < 4 * _CUES:
            steps = [(child, (ups, downs + 1)) for child in node.children if child not in routes]
            if node.parent and not downs:
                steps.insert(0, (node.parent, ((*ups, node.relation), 0)))
            routes.update(steps)
            queue += [step for step, _ in steps]
    # They tell what a wrong tree hides.
    for node in tree.nodes[max(word.index - _WINDOW, 0) : word.index + _WINDOW + 1]:
        routes.setdefault(node, ((), -1))
    return routes


def _place_features(
    route: tuple[tuple[str, ...], int],
    offset: int,
    own: str,
    arc: str,
    pos: str,
    form: frozenset[str],
) -> Iterator[str]:
    ups, downs = route
    yield from (f"steps={len(ups)} {downs}", f"route={ups} {downs}", f"offset={offset}")
    yield from (f"own={own}", f"arc={arc}", f"form={pos} {sorted(form)}")
