"""Checks each statement that the rules assert, by the commitment head and the sentences around it.

The head reads the words around a word, in the tree and in the text, and any one of them can raise
doubt. It does not read the encoder's states, so it serves every parser and every encoder.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from kgbuild.annotate.heads import Codes, Head, Rows, stacked
from kgbuild.annotate.model_files import COMMITMENT, own_or_shipped
from kgbuild.annotate.network import softmax
from kgbuild.annotate.vectors import vectors_of
from kgbuild.batching import by_weight
from kgbuild.languages.lexicon import ROLES
from kgbuild.normalize.drafts import Draft
from kgbuild.syntax.clauses import verb_key
from kgbuild.syntax.phrases import is_aside
from kgbuild.syntax.stance import governing, is_contrast, is_hearsay, negates, stance_of
from kgbuild.syntax.tree import Tree, TreeNode, highest, path_between
from kgbuild.types.graph import BUILT_IN_TYPES

EFFECTS = (None, "negated", "possible", "reported")  # as `Stance.under` takes them
INPUTS = ("vectors", "codes", "cues")

_COMMITTED = 0.3  # what an asserted word needs; low, since training has far more doubt than news
_CUES = 24  # for one word
_ARCS = 3  # the farthest cue in the tree
_WINDOW = 7  # and in the text
_WORDS_AT_ONCE = 500  # it bounds the memory
_FORMS = frozenset({"Mood=Sub", "Tense=Past", "VerbForm=Inf", "VerbForm=Part", "Voice=Pass"})

_Route = tuple[tuple[str, ...], int]  # the arcs up, and the number of arcs down
_CLAUSES = ("conj", "advcl", "xcomp", "ccomp", "parataxis")
_LONGEST_RETORT = 14  # words


class CommitmentHead:
    def __init__(self, folder: Path | None) -> None:
        self._head = Head(own_or_shipped(folder, COMMITMENT))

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


def _routes(tree: Tree, word: TreeNode) -> dict[TreeNode, _Route]:
    """The nearest words first, each with its route from `word`."""
    routes: dict[TreeNode, _Route] = {word: ((), 0)}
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
    route: _Route, offset: int, own: str, arc: str, pos: str, form: frozenset[str]
) -> Iterator[str]:
    ups, downs = route
    yield from (f"steps={len(ups)} {downs}", f"route={ups} {downs}", f"offset={offset}")
    yield from (f"own={own}", f"arc={arc}", f"form={pos} {sorted(form)}")


def checked(
    drafts: Sequence[Draft], known: Mapping[TreeNode, str], head: CommitmentHead
) -> list[Draft]:
    """A statement stays asserted only if each word that it rests on is committed to."""
    grounds = [_grounds(draft) for draft in drafts]
    asked: dict[Tree, dict[TreeNode, None]] = defaultdict(dict)
    for draft, words in zip(drafts, grounds, strict=True):
        asked[draft.tree] |= dict.fromkeys(words)
    doubts = {**known, **dict(head({tree: [*own] for tree, own in asked.items() if own}))}
    kept = []
    for draft, words in zip(drafts, grounds, strict=True):
        doubt = next(filter(None, map(doubts.get, words)), None)
        draft.stance = draft.stance.under(doubt)
        if not (doubt and draft.phase == "ends"):  # "did not leave" is no denial of the job
            kept.append(draft)
    return kept


def doubts_in_context(trees: Sequence[Tree]) -> Iterator[tuple[TreeNode, str]]:
    """The clauses that another sentence casts doubt on."""
    is_alleged = False
    for before, tree in pairwise(trees):
        if _takes_back(tree):
            main = (n for n in before.nodes if n.relation in ("root", "ccomp", "conj"))
            yield from ((node, "reported") for node in main)
        # In German, a report goes on in the subjunctive: "Er habe Geld genommen."
        verbs = [node for node in tree.nodes if "Mood=Sub" in node.features]
        clauses = [verb.parent or verb if verb.pos == "AUX" else verb for verb in verbs]
        goes_on = any(not c.parent and not stance_of(tree, c).speaker for c in clauses)
        is_alleged = goes_on and (is_alleged or any(_alleges(before, n) for n in before.nodes))
        yield from ((clause, "reported") for clause in clauses if is_alleged)


def _alleges(tree: Tree, word: TreeNode) -> bool:
    is_source = word.relation == "nsubj" and is_hearsay(tree, word)
    return is_source or governing(tree, word) == "reported"


def _takes_back(tree: Tree) -> bool:
    """ "That is a lie", "That is what the lawsuit claims" and "He does not"."""
    root = highest(tree.nodes)
    if root.pos == "AUX" and not tree.nodes[_LONGEST_RETORT:]:
        return stance_of(tree, root).negated
    if tree.nodes[0].lower not in tree.lexicon.demonstratives or tree.nodes[_LONGEST_RETORT:]:
        return False
    for word in tree.nodes:
        effect = None if word.child("ccomp", "csubj", "xcomp", "acl") else governing(tree, word)
        if effect in ("reported", "denied") or (effect == "negated" and word.pos != "VERB"):
            return True
        if effect == "evident" and stance_of(tree, word).negated:
            return True
    return False


def words_between(tree: Tree, one: TreeNode, other: TreeNode) -> list[TreeNode]:
    """The verbs and nouns that state what ties two words together."""
    path = path_between(one, other)
    # In "Jo did not retire but joined Acme", the first verb only lends its subject.
    lenders = {node.parent for node in path if node.relation in _CLAUSES and node.is_predicate}
    lenders |= {node.first_conjunct.parent for node in path if is_contrast(tree, node)}
    inner = (node for node in path if node not in (one, other, *lenders))
    return [node for node in inner if node.pos in ("VERB", "AUX", "NOUN", "ADJ") and not node.name]


def _grounds(draft: Draft) -> list[TreeNode]:
    if not draft.stance.asserted or not draft.tree.lexicon.has_words:
        return []
    if {draft.subject.type, draft.object.type}.isdisjoint(BUILT_IN_TYPES):
        return []  # the head knows deeds, and doubts general truths: "gout is treated with…"
    subject, target = draft.subject.node, draft.object.node
    words = words_between(draft.tree, subject, target)
    if "role" in draft.qualifiers or draft.relation == "IS_A":
        titles = (word for word in draft.words if word.classes & ROLES or word is target)
        words += sorted((w for w in titles if w.pos == "NOUN"), key=lambda word: word.index)
    elif draft.head is target:  # "is in prison"
        words.append(target)
    # A title that stands right at its name is taken for granted.
    return [w for w in words if not w.name and (w.relation != "appos" or is_aside(w))]
