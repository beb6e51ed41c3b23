"""Triples that no schema relation words. They keep their predicate's lemma.

GenerateIE holds a candidate certain when it is a known wording; the factors below are the worth of
the others, and of triples that say little without the rest of their sentence.
"""

from dataclasses import dataclass

from kgbuild.extract.triples import Clause, Complement, Triple
from kgbuild.normalize.ends import End, Ends
from kgbuild.normalize.relations.readings import active_key, is_agent, verb_keys
from kgbuild.syntax import phrases
from kgbuild.syntax.tree import TreeNode, text_of

_UNKNOWN_WORDING = 0.9
_UNNAMED_SUBJECT = 0.7
_UNNAMED_OBJECT = 0.88
_PREPOSITIONAL = 0.9  # "objected | to the merger"
_CIRCUMSTANCE = 0.65  # "resigned | without warning"
_SECOND_OBJECT = 0.8  # "sold the vineyard | to Acme"
_WITH_MORE = 0.75  # "directed attention" of "directed attention to the risk"
_INCOMPLETE = 0.55  # "asked Jo" of "asked Jo to resign"
_LONGEST_OBJECT = 3  # words that a relation takes in: "sell vineyard to"


@dataclass(slots=True)
class OpenRelation:
    subject: End
    name: str
    object: End
    certainty: float


def open_relation(clause: Clause, triple: Triple, ends: Ends) -> OpenRelation | None:
    lexicon, last = clause.tree.lexicon, triple.path[-1]
    name = verb_keys(clause)[0]
    if clause.head.is_implied and name != lexicon.implied["possession"][1]:
        return None  # it was implied only for the schema's sake
    if last.head in clause.times and clause.complements:
        return None  # a qualifier of another triple
    subject, target = ends.any(clause.tree, triple.subject), _object(clause, last.head, ends)
    if not subject or not target or subject.thing == target.thing:
        return None
    if last.head in clause.times and target.type != "Time":
        return None
    is_speech = lexicon.governors.get(name) == "speech"
    if (clause.clauses or is_speech) and last.markers and not (is_speech and target.is_named):
        return None
    certainty = _INCOMPLETE if _is_incomplete(clause) else 1.0
    if triple.path[1:]:
        between = _between(triple.path[0].head)
        # "gave Jo a book" is "gave a book to Jo".
        is_recipient = last.head.relation == "iobj"
        marker = last.preposition or (lexicon.recipient_marker if is_recipient else "")
        if not (between and target.is_named and marker) or is_place(clause, last):
            return None
        name = f"{name} {between} {marker}"
        is_transfer = marker in lexicon.transfer_markers and " " not in between
        certainty *= _SECOND_OBJECT if is_transfer or is_recipient else _INCOMPLETE
    elif is_agent(clause, last):
        subject, name, target = target, active_key(clause), subject
    elif last.markers:
        name = f"{name} {last.preposition}"
        certainty *= _preposition_worth(clause, last, target)
    elif _needs_more(clause, last):
        certainty *= _WITH_MORE
    certainty *= 1.0 if name in lexicon.known_wordings else _UNKNOWN_WORDING
    if reflexive := next(filter(phrases.is_reflexive, clause.head.children), None):
        verb = verb_keys(clause)[0]
        name = name.replace(verb, f"{verb} {reflexive.lower}", 1)
    certainty *= 1.0 if subject.is_named else _UNNAMED_SUBJECT
    certainty *= _UNNAMED_OBJECT if target.type == "Concept" else 1.0
    return OpenRelation(subject, name, target, certainty)


def is_place(clause: Clause, complement: Complement) -> bool:
    is_locative = complement.preposition in clause.tree.lexicon.locatives
    return is_locative and complement.head.is_a("Location")


def _object(clause: Clause, node: TreeNode, ends: Ends) -> End | None:
    """What is said of the subject is read as written, though it denotes the subject."""
    if node is clause.head and not node.name:
        return ends.concept(clause.tree, node)
    return ends.any(clause.tree, node)


def _is_incomplete(clause: Clause) -> bool:
    """ "asked Jo | to resign", "turned the sky | dark"."""
    head = clause.head
    prevents = clause.tree.lexicon.governors.get(head.lemma) == "negated" and head.child("advcl")
    return bool(clause.clauses or (head.child("obj") and (head.child("xcomp") or prevents)))


def _needs_more(clause: Clause, direct: Complement) -> bool:
    lexicon = clause.tree.lexicon
    others = (
        step for step in clause.complements if step.head.relation != "conj" and step is not direct
    )
    circumstances = {*lexicon.loose_prepositions, *lexicon.locatives}
    is_light = clause.head.lemma in lexicon.light_verbs and not direct.head.child("nummod")
    return is_light or any(step.preposition not in circumstances for step in others)


def _between(noun: TreeNode) -> str:
    words = [node for node in phrases.entity(noun).nodes if node.pos not in ("DET", "PRON")]
    is_plain = noun.pos == "NOUN" and not any(node.name for node in words)
    return text_of(words) if is_plain and len(words) <= _LONGEST_OBJECT else ""


def _preposition_worth(clause: Clause, complement: Complement, target: End) -> float:
    """A verb's own complement is the one next to it, and has no loose preposition."""
    lexicon = clause.tree.lexicon
    if complement.preposition in lexicon.loose_prepositions:
        return _CIRCUMSTANCE * (1.0 if target.type == "Concept" else _SECOND_OBJECT)
    first = complement.head
    while first.relation == "conj" and first.parent:
        first = first.parent
    others = [step.head for step in clause.complements if step.head.relation != "conj"]
    if lexicon.verb_final:
        is_own = others in ([], [first]) or max(node.index for node in others) == first.index
    else:
        after = [node.index for node in others if node.index >= clause.head.index]
        is_own = min(after, default=first.index) == first.index > clause.head.index - 1
    if is_own:
        return _PREPOSITIONAL if target.type == "Concept" else 1.0
    return _CIRCUMSTANCE
