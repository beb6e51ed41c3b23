"""What the rules make of the words that connect a pair: its clauses, and their stance."""

from dataclasses import replace
from itertools import pairwise

from kgbuild.languages.lexicon import ROLES
from kgbuild.normalize.relations.candidates import Pair, Topic
from kgbuild.normalize.relations.qualifiers import is_over
from kgbuild.normalize.relations.wordings import Match
from kgbuild.syntax.clauses import controller_of
from kgbuild.syntax.stance import PLAIN, Stance, is_contrast, is_denied, modified, stance_of
from kgbuild.syntax.tree import Tree, TreeNode


def clauses_along(pair: Pair) -> list[TreeNode]:
    """The heads of the clauses through which the path runs."""
    if isinstance(pair.second, Topic):
        return []
    arcs = ((a, b) if a.parent is b else (b, a) for a, b in pairwise(pair.path))
    clauses = (
        upper if upper.pos == "VERB" or lower.relation == "nsubj" else lower
        for lower, upper in arcs
        if upper.pos == "VERB" or lower.relation in ("nsubj", "acl", "xcomp")
    )
    return list(dict.fromkeys(clauses))


def is_anothers(tree: Tree, pair: Pair, subject: TreeNode) -> bool:
    """Jo has no part in the deed of "Jo accused Ann of robbing Acme" or "…, and Ann at Acme"."""
    if isinstance(pair.second, Topic) or subject.relation != "nsubj":
        return False
    inner = (node for node in pair.path[1:-1] if node.parent is subject.parent)
    return any(
        node.relation == "orphan"
        or (node.pos == "VERB" and controller_of(tree, node) not in (None, *pair.path))
        for node in inner
    )


def stance_along(tree: Tree, pair: Pair) -> Stance:
    """A noun phrase is taken for granted, unless a word such as "alleged" or "former" is in it."""
    stance = _of_clauses(tree, pair)
    if pair.matches and not any(is_contrast(tree, node) for node in pair.path):
        stance = _of_wording(pair.matches[0])
    titles = [node for node in pair.path if node.classes & ROLES]
    # In "a former teacher and now head of Acme", only the title beside Acme counts.
    for title in (t for t in titles if not any(other.parent is t for other in titles)):
        stance = modified(tree, title, stance)
    for end in (pair.path[0], pair.path[-1]):
        adverb = tree.before(end.prepositions[0]) if end.prepositions else None
        if adverb and adverb.pos in ("ADV", "ADJ") and not clauses_along(pair):  # "formerly of"
            stance = stance.under(tree.lexicon.role_modifiers.get(adverb.lower))
    return stance


def _of_wording(match: Match) -> Stance:
    clause, triple = match.clause, match.triple
    if match.phase != "holds" or clause.head.is_implied or triple.stance.future:
        return triple.stance
    has_ended = is_over(clause, triple.stance, bool(triple.path[-1].times))
    return triple.stance.under("ceased" if has_ended else "current")


def _of_clauses(tree: Tree, pair: Pair) -> Stance:
    clauses = clauses_along(pair)
    # In "Jo did not retire but joined Acme", the first verb only lends its subject.
    lenders = {clause.parent for clause in clauses if clause.relation in ("conj", "advcl")}
    stances = [stance_of(tree, clause) for clause in clauses if clause not in lenders]
    stance = next((stance for stance in stances if not stance.asserted), [PLAIN, *stances][-1])
    if any(is_contrast(tree, node) for node in pair.path):
        return replace(stance, negated=False, ceased=False)
    arguments = (node for node in pair.path if node.first_conjunct.parent in clauses)
    is_negated = any(node not in clauses and is_denied(tree, node) for node in arguments)
    return stance.under("negated" if is_negated else None)
