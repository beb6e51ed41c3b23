"""Learns a relation from a few pairs, each a vector that means the same in all three languages."""

import csv
from collections.abc import Iterator, Sequence, Set
from functools import cache, lru_cache
from hashlib import shake_128
from importlib.resources import files
from math import log2

import numpy as np

from kgbuild.annotate.network import Floats
from kgbuild.annotate.vectors import WIDTH, vectors_of
from kgbuild.languages import LANGUAGES, word_lists
from kgbuild.normalize.relations.candidates import PATH
from kgbuild.schema import Relation
from kgbuild.syntax.clauses import verb_key
from kgbuild.syntax.tree import Tree, TreeNode
from kgbuild.types.graph import EntityType

Path = list[TreeNode]  # through the tree, from the subject to the object
Things = Sequence[tuple[TreeNode, EntityType | None]]  # of a sentence. None is any type.

_REACH = 40  # things to either side that each is paired with
_STATES = 256
# The parts of the vector. Each has its size, and its weights in the Gaussian kernel, the linear
# kernel and the prior mean. All weights here were fitted on the labels of the built-in relations.
_BLOCKS = (
    (WIDTH, 0.72, 2.4, 0),  # the words on the path and beside it
    (WIDTH, 0.26, 2.4, 0),  # the words between the ends
    (WIDTH, 0.15, 0.7, 0),  # the whole sentence
    (2 * WIDTH, 0.16, 1.3, 0),  # the word next to each end on the path
    (2 * WIDTH, 0.32, 0.9, 0),  # each end's preposition
    (WIDTH, 0.01, 4.5, 0),  # the path's other prepositions
    (2 * WIDTH, 0.02, 0.35, 0),  # each end's own words
    (WIDTH, 0.49, 0.25, 0),  # the labels of the path's arcs
    (2 * _STATES, 0.04, 0.3, 0),  # the encoder's state at each end
    (1, 0.04, 0, 0.32),  # verbs on the path
    (1, 0.04, 0, -0.19),  # its length
    (1, 0.01, 0, -0.17),  # the distance between the ends
    (1, 0.69, 0, -0.15),  # whether they are in one list
    (1, 0.01, 0, -0.24),  # names between them
    (WIDTH, 0, 0, 0),  # the path's own words, which others do not dilute
)

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_CLAUSES = ("conj", "advcl", "parataxis", "ccomp")
EXAMPLE_MARKERS = {m for own in LANGUAGES for m in word_lists(own, "grammar")["example_markers"]}
_DIRECT = 6  # words. On a longer path, a telling word may be about something else.
_COMMON = 60  # a word of this rank by frequency counts half
_GAUSSIAN, _LINEAR, _PRIOR = np.repeat(
    np.array([weights for _, *weights in _BLOCKS], np.float32), [size for size, *_ in _BLOCKS], 0
).T
_AMPLITUDE, _NOISE = 9.2, 0.33
_BASE, _YES, _NO = -7.0, 4.7, -5.0  # log-odds
_BENEFIT, _SELF_DOUBT = 3.6, 1.55
_CAUTION = 0.7  # reached at 50 pairs, since a false fact costs more than a missed one
_FOREIGN = 0.8  # a pair in another language than the examples' always looks less like them


class Classifier:
    """Gaussian process regression on the log-odds."""

    def __init__(
        self, pairs: Floats, answers: Sequence[bool], languages: Set[str], lead: float
    ) -> None:
        """While the pairs are few, a path with an example's words gains `lead` in log-odds."""
        self._languages = languages
        self._pairs, holds = pairs, np.array(answers)
        targets = np.where(holds, _YES, _NO)
        inverse = np.linalg.inv(self._kernel(pairs) + _NOISE * np.eye(len(pairs)))
        self._weights = inverse @ (targets - _BASE - pairs @ _PRIOR)
        alone = targets - self._weights / inverse.diagonal()
        # A few examples that are unlike each other show that new ones will be unlike them too.
        self._base = _BASE + (_BENEFIT - _SELF_DOUBT * alone[holds].mean()) / max(holds.sum(), 5)
        learned = np.interp(len(pairs), (10, 50), (0, 1))
        self._base -= _CAUTION * learned
        self._lead, cues = lead * (1 - learned), pairs[holds, -WIDTH:]
        self._cues = cues / (np.linalg.norm(cues, axis=1, keepdims=True) + 0.1)
        self.held_out = alone + self._base - _BASE > 0  # each pair, as the others judge it

    def __call__(self, pairs: Floats, language: str | None = None) -> list[float]:
        """The probability of each."""
        odds = self._base + pairs @ _PRIOR + self._kernel(pairs) @ self._weights
        odds += self._lead * (pairs[:, -WIDTH:] @ self._cues.T).max(1).clip(0, 1)
        odds += _FOREIGN * (language not in (None, *self._languages))
        return list((1 / (1 + np.exp(-odds))).round(3).tolist())

    def _kernel(self, pairs: Floats) -> Floats:
        known = self._pairs
        squares = (pairs**2 @ _GAUSSIAN)[:, None] + known**2 @ _GAUSSIAN
        near: Floats = _AMPLITUDE * np.exp(2 * (pairs * _GAUSSIAN) @ known.T - squares)
        near += (pairs * _LINEAR) @ known.T
        return near


def path_between(first: TreeNode, last: TreeNode) -> Path:
    up, down = [first, *first.ancestors()], [last, *last.ancestors()]
    top = next((node for node in up if node in down), up[-1])
    return up[: up.index(top) + 1] + [node for node in reversed(down) if node not in up]


def candidates(
    things: Things, relations: Sequence[Relation]
) -> Iterator[tuple[Path, list[Relation]]]:
    """The pairs that are close in the tree, each with the relations that its types fit."""
    for at, (first, kind) in enumerate(things):
        own = [r for r in relations if kind is None or kind in r.subject]
        for last, other in things[max(at - _REACH, 0) : at + _REACH] if own else ():
            fitting = [r for r in own if other is None or other in r.object]
            if fitting and last is not first:
                path = path_between(first, last)
                # "Aspirin eases pain, and insulin treats diabetes" is two statements.
                joined = (n for n in path if n.relation == "conj" and n.parent in path)
                if len(shortened(path)) <= PATH and not any(n.child("nsubj") for n in joined):
                    yield path, fitting


def first_of_list(node: TreeNode) -> TreeNode:
    while node.parent and (_is_alike(node) or node.relation == "appos"):
        node = node.parent
    return node


def shortened(path: Path) -> Path:
    """Without the words that an end merely follows: "treats | gout and, ills such as | fever"."""
    kept = path[:1]
    for before, node, after in zip(path, path[1:], path[2:], strict=False):
        below = [each for each in (before, after) if each.parent is node]
        has_own = node.pos == "VERB" and {each.relation for each in below} - {"conj", "nsubj"}
        is_apposed = node.name and any(each.relation == "appos" for each in below)
        if not is_apposed and (has_own or not any(map(_is_alike, below))):
            kept.append(node)
    return kept + path[-1:]


def _is_alike(node: TreeNode) -> bool:
    """It stands where its parent does, as a later member of a list or as an example."""
    is_example = node.relation == "nmod" and node.preposition in EXAMPLE_MARKERS
    return is_example or node.relation == "conj"


def vectors(tree: Tree, paths: Sequence[Path]) -> Floats:
    """A row for each path, made of the _BLOCKS."""
    language, nodes = tree.lexicon.language, tree.nodes
    joins = tree.lexicon.joins_particles
    lemmas = (verb_key(tree, n) if joins and n.pos == "VERB" else n.lemma for n in nodes)
    words = np.array([_word(language, lemma) for lemma in lemmas])
    content = [n for n in nodes if n.pos in _CONTENT and not n.name and n.relation != "flat"]
    weights = np.zeros((len(paths), 11, len(nodes)), np.float32)
    shapes, counts = [], []
    for path, row in zip(paths, weights, strict=True):
        short, ends = shortened(path), (path[0], path[-1])
        top = next(node for node in path if node.parent not in path)
        first, last = sorted(end.index for end in ends)
        for node in content:
            if node not in ends and (node.pos != "VERB" or node in short or node not in path):
                is_below = node.parent in short and node.relation not in _CLAUSES
                is_beside = is_below or node is top.parent
                is_between = first < node.index < last
                share = 1 if node in short else 0.5 * is_beside or 0.15 * is_between
                row[:5, node.index] = share, is_between, 1, node is short[1], node is short[-2]
        row[10] = (row[0] == 1) * (len(short) <= _DIRECT)
        arcs = [_arc(node, path) for node in short]
        for at, node in enumerate(arcs):
            for marker in node.prepositions if node is not top else ():
                row[5 if at == 0 else 6 if at + 1 == len(arcs) else 7, marker.index] = 3
        for at, end in enumerate(ends, 8):
            row[at, [node.index for node in (end.name.nodes if end.name else [end])]] = 1
        labels = ["top" if node is top else _label(node) for node in arcs]
        steps = [f"{'top' in labels[:at]} {label}" for at, label in enumerate(labels)]
        steps += [f"<{labels[0]}", f">{labels[-1]}", " ".join(labels)]
        shapes.append(sum(map(_random, steps)))
        verbs = sum(node.pos == "VERB" for node in short[1:-1])
        is_list = len(short) == 2 and "conj" in (end.relation for end in ends) and top in ends
        names = sum(node.is_named for node in nodes[first + 1 : last] if node.relation != "conj")
        distance = log2(max(last - first, 1))
        counts.append([min(verbs, 2), len(short) - 2, distance, is_list, min(names, 2)])
    states = np.zeros((len(paths), 2, _STATES), np.float32)
    if (own := tree.sentence.states) is not None:  # Stanza has none
        rows = [[path[0].word.index, path[-1].word.index] for path in paths]
        states[..., : own.shape[1]] = own[rows, :_STATES]
    sums, cues = weights @ words, weights[:, 10] @ words
    sums[:, 10] = shapes
    scaled = (each / np.sqrt((each**2).sum(2, keepdims=True) + 0.1) for each in (sums, states))
    return np.hstack([*(each.reshape(len(paths), -1) for each in scaled), counts, cues], dtype="f4")


def _arc(node: TreeNode, path: Path) -> TreeNode:
    while node.parent and node.parent in path[1:-1] and _is_alike(node):
        node = node.parent
    return node


def _label(node: TreeNode) -> str:
    """A passive reads like its active."""
    return {"pass": "obj", "agent": "nsubj"}.get(node.subtype, node.relation)


@lru_cache(maxsize=50_000)
def _word(language: str, lemma: str) -> Floats:
    """A common word counts for little, and an unknown one is like itself alone."""
    if gloss := _glosses().get((language, lemma)):
        language, lemma = "en", gloss
    table = vectors_of(language)
    if row := table.row(lemma):
        return table[[row]].reshape(-1) * np.float32(row / (row + _COMMON) / WIDTH**0.5)
    return _random(lemma)


@cache
def _glosses() -> dict[tuple[str, str], str]:
    """English for common verbs and prepositions, whose vectors lie far from their translations."""
    text = files("kgbuild.languages").joinpath("glosses.tsv").read_text(encoding="utf-8")
    rows = csv.DictReader(text.splitlines(), delimiter="\t")
    return {(own, word): row["en"] for row in rows for own in row for word in row[own].split()}


@lru_cache(maxsize=50_000)
def _random(feature: str) -> Floats:
    """A unit vector of its own, the same on every machine."""
    bits = np.unpackbits(np.frombuffer(shake_128(feature.encode()).digest(WIDTH // 8), np.uint8))
    return np.array((bits - 0.5) * 2 / WIDTH**0.5, np.float32)
