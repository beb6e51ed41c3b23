"""Learns a relation from a few pairs, each a vector that means the same in all three languages."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache
from hashlib import shake_128
from math import log2

import numpy as np

from kgbuild.annotate.network import Floats
from kgbuild.annotate.vectors import WIDTH, vectors_of
from kgbuild.languages import LANGUAGES, word_lists
from kgbuild.normalize.relations.candidates import PATH
from kgbuild.schema import Relation
from kgbuild.syntax.clauses import verb_key
from kgbuild.syntax.tree import Tree, TreeNode, path_between
from kgbuild.types.graph import EntityType

Path = list[TreeNode]  # through the tree, from the subject to the object
Things = Mapping[TreeNode, EntityType | None]  # of a sentence. None is any type.

_REACH = 40  # things to either side that each is paired with
_STATES = 256
# The parts of the vector, each with its size and its weights in the Gaussian and the linear kernel.
_BLOCKS = (
    (WIDTH, 0, 4.0),  # the path's own words
    (WIDTH, 0.72, 2.4),  # those, and the words beside them
    (WIDTH, 0.26, 2.4),  # the words between the ends
    (WIDTH, 0.15, 0.7),  # the whole sentence
    (2 * WIDTH, 0.32, 0.9),  # each end's preposition
    (WIDTH, 0.01, 4.5),  # the path's other prepositions
    (WIDTH, 0.49, 0.25),  # the labels of the path's arcs
    (2 * WIDTH, 0.12, 2.2),  # each end's own words
    (2 * _STATES, 0.14, 2.0),  # the encoder's state at each end
    (5, 0.05, 0),  # the counts that _PRIOR weighs
)
_WEIGHTS = np.repeat(np.array(_BLOCKS, np.float32)[:, 1:], [size for size, *_ in _BLOCKS], 0).T
_ENDS = slice(8 * WIDTH, -5)
# Verbs on the path, its length, the ends' distance, whether they are in one list, names between.
_PRIOR = np.array([0.32, -0.19, -0.17, -0.15, -0.24], np.float32)
_AMPLITUDE, _NOISE = 9.2, 0.33
_BASE, _YES, _NO = -7.0, 4.7, -5.0  # log-odds
_BENEFIT, _SELF_DOUBT = 3.6, 1.55
_CAUTION = 0.5  # reached at 50 pairs, since a false fact costs more than a missed one
_FOREIGN = 0.8  # a pair in another language than the examples' always looks less like them
_DIRECT = 6  # words. On a longer path, a telling word may be about something else.
_COMMON = 60  # a word of this rank by frequency counts half

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_CLAUSES = ("conj", "advcl", "parataxis", "ccomp")
_ACTIVE = {"pass": "obj", "agent": "nsubj"}  # a passive reads like its active
EXAMPLE_MARKERS = {m for own in LANGUAGES for m in word_lists(own, "grammar")["example_markers"]}
_ENGLISH = {own: word_lists(own, "glosses")["english"].items() for own in LANGUAGES}
GLOSSES = {(own, word): en for own in LANGUAGES for en, words in _ENGLISH[own] for word in words}


class Classifier:
    """Gaussian process regression on the log-odds."""

    def __init__(self, pairs: Floats, holds: Sequence[bool], own: Set[str], lead: float) -> None:
        """`own` are their languages. While they are few, a path with their words gains `lead`."""
        self._pairs, self._languages, right = pairs, own, np.array(holds)
        learned = np.interp(len(pairs), (10, 50), (0, 1))
        # The names in the first few examples are often invented, and say little about real ones.
        self._kernels = _WEIGHTS.copy()
        self._kernels[:, _ENDS] *= 0.3 + 0.7 * learned
        targets = np.where(right, _YES, _NO)
        inverse = np.linalg.inv(self._kernel(pairs) + _NOISE * np.eye(len(pairs)))
        self._weights = inverse @ (targets - _BASE - pairs[:, -5:] @ _PRIOR)
        alone = targets - self._weights / inverse.diagonal()
        # A few examples that are unlike each other show that new ones will be unlike them too.
        benefit = (_BENEFIT - _SELF_DOUBT * alone[right].mean()) / max(right.sum(), 5)
        self._shift = benefit - _CAUTION * learned
        self._lead, self._cues = lead * (1 - learned), pairs[right, :WIDTH]
        self.held_out = alone + self._shift > 0  # each pair, as the others judge it

    def __call__(self, pairs: Floats, language: str | None = None) -> Floats:
        """The probability of each."""
        odds = _BASE + self._shift + pairs[:, -5:] @ _PRIOR + self._kernel(pairs) @ self._weights
        odds += self._lead * (pairs[:, :WIDTH] @ self._cues.T).max(1).clip(0, 1)
        odds += _FOREIGN * (language not in (None, *self._languages))
        return np.asarray(1 / (1 + np.exp(-odds))).round(3)

    def _kernel(self, pairs: Floats) -> Floats:
        known, (gaussian, linear) = self._pairs, self._kernels
        squares = (pairs**2 @ gaussian)[:, None] + known**2 @ gaussian
        near = _AMPLITUDE * np.exp(2 * pairs @ (known * gaussian).T - squares)
        return np.asarray(near + pairs @ (known * linear).T)


def candidates(things: Things, wanted: Sequence[Relation]) -> Iterator[tuple[Path, list[Relation]]]:
    """The pairs that are close in the tree, each with the relations that its types fit."""
    for at, (first, kind) in enumerate(typed := [*things.items()]):
        own = [r for r in wanted if kind is None or kind in r.subject]
        for last, other in typed[max(at - _REACH, 0) : at + _REACH] if own else ():
            fitting = [r for r in own if other is None or other in r.object]
            if fitting and last is not first:
                path = path_between(first, last)
                # "Aspirin eases pain, and insulin treats diabetes" is two statements.
                joined = (n for n in path if n.relation == "conj" and n.parent in path)
                if len(shortened(path)) <= PATH and not any(n.child("nsubj") for n in joined):
                    yield path, fitting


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
    language, nodes, joins = tree.lexicon.language, tree.nodes, tree.lexicon.joins_particles
    lemmas = (verb_key(tree, n) if joins and n.pos == "VERB" else n.lemma for n in nodes)
    words = np.array([_word(language, lemma) for lemma in lemmas])
    content = [n for n in nodes if n.pos in _CONTENT and not n.name and n.relation != "flat"]
    weights = np.zeros((len(paths), 10, len(nodes)), np.float32)  # of each word in each block
    shapes, counts = [], []
    for path, row in zip(paths, weights, strict=True):
        short, ends = shortened(path), (path[0], path[-1])
        top = next(node for node in path if node.parent not in path)
        first, last = sorted(end.index for end in ends)
        for node in content:
            if node not in ends and (node.pos != "VERB" or node in short or node not in path):
                is_below = node.parent in short and node.relation not in _CLAUSES
                is_on, is_between = node in short, first < node.index < last
                share = is_on or 0.5 * (is_below or node is top.parent) or 0.15 * is_between
                row[:4, node.index] = is_on and len(short) <= _DIRECT, share, is_between, 1
        arcs = list(short)  # a later member of a list hangs where the first one does
        for at, node in enumerate(short):
            while node.parent and node.parent in path[1:-1] and _is_alike(node):
                arcs[at] = node = node.parent
        for at, node in enumerate(arcs):
            for marker in node.prepositions if node is not top else ():
                row[4 if at == 0 else 5 if at + 1 == len(arcs) else 6, marker.index] = 3
        for at, end in enumerate(ends, 8):
            row[at, [node.index for node in (end.name.nodes if end.name else [end])]] = 1
        labels = ["top" if n is top else _ACTIVE.get(n.subtype, n.relation) for n in arcs]
        steps = [f"{'top' in labels[:at]} {label}" for at, label in enumerate(labels)]
        steps += [f"<{labels[0]}", f">{labels[-1]}", " ".join(labels)]
        shapes.append(sum(map(_random, steps)))
        verbs = sum(node.pos == "VERB" for node in short[1:-1])
        is_list = len(short) == 2 and "conj" in (end.relation for end in ends) and top in ends
        names = sum(node.is_named for node in nodes[first + 1 : last] if node.relation != "conj")
        distance = log2(max(last - first, 1))
        counts.append([min(verbs, 2), len(short) - 2, distance, is_list, min(names, 2)])
    sums, states = weights @ words, np.zeros((len(paths), 2, _STATES), np.float32)
    sums[:, 7] = shapes
    if (own := tree.sentence.states) is not None:  # Stanza has none
        states[..., : own.shape[1]] = weights[:, 8:] @ own[[n.word.index for n in nodes], :_STATES]
    scaled = (each / np.sqrt((each**2).sum(2, keepdims=True) + 0.1) for each in (sums, states))
    return np.hstack([*(each.reshape(len(paths), -1) for each in scaled), counts], dtype="f4")


@lru_cache(maxsize=50_000)
def _word(language: str, lemma: str) -> Floats:
    """A common word counts for little, and an unknown one is like itself alone."""
    if gloss := GLOSSES.get((language, lemma)):
        language, lemma = "en", gloss
    table = vectors_of(language)
    if row := table.row(lemma):
        return table[[row]].reshape(-1) * np.float32(row / (row + _COMMON) / WIDTH**0.5)
    return _random(lemma)


@lru_cache(maxsize=50_000)
def _random(feature: str) -> Floats:
    """A unit vector of its own, the same on every machine."""
    bits = np.unpackbits(np.frombuffer(shake_128(feature.encode()).digest(WIDTH // 8), np.uint8))
    return np.array((bits - 0.5) * 2 / WIDTH**0.5, np.float32)
