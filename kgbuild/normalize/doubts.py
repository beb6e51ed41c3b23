"""Checks each statement that the rules assert, by the head and by the sentences around it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from kgbuild.languages.lexicon import ROLES
from kgbuild.normalize.drafts import Draft
from kgbuild.syntax.commitment import CommitmentHead
from kgbuild.syntax.phrases import is_aside
from kgbuild.syntax.stance import governing, is_hearsay, stance_of, words_between
from kgbuild.syntax.tree import Tree, TreeNode
from kgbuild.types.graph import BUILT_IN_TYPES

_LONGEST_RETORT = 14  # words


def checked(
    drafts: Sequence[Draft], known: Mapping[TreeNode, str], head: CommitmentHead
) -> list[Draft]:
    """A statement stays asserted only if each word that it rests on is committed to."""
    grounds = [_grounds(draft) for draft in drafts]
    asked: dict[Tree, list[TreeNode]] = defaultdict(list)
    for draft, words in zip(drafts, grounds, strict=True):
        for word in words:
            if word not in asked[draft.tree]:
                asked[draft.tree].append(word)
    doubts = {**known, **dict(head(asked))}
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
    """ "That is a lie", "That is not true" and "That is what the lawsuit claims"."""
    if tree.nodes[0].lower not in tree.lexicon.demonstratives or tree.nodes[_LONGEST_RETORT:]:
        return False
    for word in tree.nodes:
        effect = None if word.child("ccomp", "csubj", "xcomp", "acl") else governing(tree, word)
        if effect in ("reported", "denied") or (effect == "negated" and word.pos != "VERB"):
            return True
        if effect == "evident" and stance_of(tree, word).negated:
            return True
    return False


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
