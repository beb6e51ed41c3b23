"""GenerateIE (Lindén et al.): one set of rules over Universal Dependencies, for every language.

Verbs and copulas give tuples, and so do noun phrases, whose predicate is implied.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from kgbuild.extract.tuples import Proposition
from kgbuild.languages.lexicon import PEOPLE
from kgbuild.syntax import phrases
from kgbuild.syntax.clauses import conjuncts, is_passive, is_report, object_of, subject_of, verb_key
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.stance import stance_of
from kgbuild.syntax.tree import DASHES, NOMINAL, Tree, TreeNode, by_position, implied

NAME = ("generateie",)

# How often a clause's subject is right, by the way the clause is attached.
_OWN_SUBJECT = 0.95
_BORROWED_SUBJECT = {"conj": 0.9, "xcomp": 0.88, "acl": 0.85, "advcl": 0.75, "parataxis": 0.7}
_DECAY_PER_WORD = 0.997  # attachments grow less certain with distance


def generateie(tree: Tree) -> Iterator[Proposition]:
    for node in tree.nodes:
        if node.children and node.is_predicate and (found := clause_tuple(tree, node)):
            yield found
        if node.name or (node.pos == "NOUN" and node.children):
            for rule in NAME_RULES if node.name else NOUN_RULES:
                yield from rule(tree, node)


def clause_tuple(tree: Tree, head: TreeNode) -> Proposition | None:
    """Jo Berg joined Acme as an engineer in 2019."""
    if head.relation in ("amod", "case", "mark", "fixed", "flat", "compound", "aux", "cop"):
        return None
    if _passes_subject_on(head) or not (subject := subject_of(tree, head)):
        return None
    chain = _control_chain(head)
    arguments = list(_arguments(tree, chain, subject))
    if not arguments and not head.child("nsubj"):
        return None
    top = chain[0]
    base = _OWN_SUBJECT if top.child("nsubj") else _BORROWED_SUBJECT.get(top.relation, 0.7)
    confidence = base * _DECAY_PER_WORD ** abs(top.index - subject.index)
    arguments.insert(0, _noun_phrase(subject, head))
    return Proposition(_predicate(tree, chain), tuple(arguments), confidence, NAME)


def _passes_subject_on(verb: TreeNode) -> bool:
    """Whether the tuple is left to an inner verb: "wants" in "Acme wants to buy Beta"."""
    return not object_of(verb) and any(child.is_predicate for child in verb.each("xcomp"))


def _control_chain(verb: TreeNode) -> list[TreeNode]:
    """The verbs that share one subject, outermost first: "has begun trying to buy"."""
    chain = [verb]
    while (top := chain[0]).relation == "xcomp" and top.parent and _passes_subject_on(top.parent):
        chain.insert(0, top.parent)
    return chain


def _predicate(tree: Tree, chain: list[TreeNode]) -> Phrase:
    groups = [phrases.relation(tree, verb) for verb in chain]
    nodes = [node for group in groups for node in group.nodes]
    nodes += [mark for verb in chain[1:] for mark in verb.each("mark")]
    nodes += [verb for verb in chain[:-1] if verb.child("cop")]
    return Phrase(groups[-1].head, tuple(sorted(nodes, key=by_position)))


def _arguments(tree: Tree, chain: list[TreeNode], subject: TreeNode) -> Iterator[Phrase]:
    head = chain[-1]
    if head.child("cop"):
        yield phrases.complement(head)
    elif not (head.child("obj", "ccomp", "xcomp") or is_passive(head)):
        yield from filter(None, [_shared_object(head) or _gap(tree, chain, subject)])
    dependents = [child for verb in chain for child in verb.children if child not in chain]
    dependents.sort(key=lambda n: (n.relation not in ("iobj", "obj"), n.index < head.index))
    yield from filter(None, (_argument(tree, node) for node in dependents))
    if head.relation == "parataxis" and head.parent and is_report(tree, head):
        yield phrases.whole_clause(head.parent, without=head)


def _argument(tree: Tree, node: TreeNode) -> Phrase | None:
    lexicon = tree.lexicon
    if node.relation in ("obj", "iobj", "obl"):
        if phrases.is_reflexive(node):
            return None
        if noun := tree.antecedent(node):
            return _replacing(node.prepositions, noun, node)
        return phrases.argument(node)
    # Some treebanks call "as an engineer" an `advcl`.
    is_role = node.relation == "advcl" and not node.is_predicate and node.pos in NOMINAL
    if node.relation == "xcomp" or is_role:
        return phrases.argument(node)
    if node.relation == "ccomp":
        return phrases.whole_clause(node)
    if node.relation == "advmod":
        place = [implied(lexicon.locatives[0], node)]
        if node.lower in lexicon.place_relatives and (noun := tree.antecedent(node)):
            return _replacing(place, noun, node)
        if node.lower in lexicon.place_adverbs or node.is_a("Time"):
            return phrases.argument(node)
    return None


def _shared_object(verb: TreeNode) -> Phrase | None:
    """The object of a coordinated verb: "Jo designed and built the bridge"."""
    parent = verb.parent if verb.relation == "conj" else None
    for other in (*verb.each("conj"), *([parent] if parent else [])):
        first, last = sorted((verb.index, other.index))
        target = other.child("obj")
        if target and last - first <= 3 and not (first < target.index < last or verb.child("obl")):
            return phrases.argument(target)
    return None


def _gap(tree: Tree, chain: list[TreeNode], subject: TreeNode) -> Phrase | None:
    """The object that a relative clause leaves out: "the firm she founded"."""
    clause, verb, noun = chain[0], chain[-1], chain[0].parent
    if clause.subtype != "relcl" or noun is None or noun is subject or noun.is_a("Time"):
        return None
    fillers = (node for node in clause.subtree() if node.index < subject.index)
    if any(tree.antecedent(node) and node.relation != "mark" for node in fillers):
        return None
    stranded = [child for child in verb.each("obl", "case") if child.pos == "ADP"]
    return _replacing(stranded[:1], noun, verb)


def _replacing(prepositions: list[TreeNode], noun: TreeNode, inside: TreeNode) -> Phrase:
    """The noun in the place that its relative clause leaves for it."""
    phrase = _noun_phrase(noun, inside)
    return Phrase(phrase.head, (*prepositions, *phrase.nodes))


def _noun_phrase(noun: TreeNode, inside: TreeNode) -> Phrase:
    """An argument, without the preposition or clause that it has for another predicate."""
    if noun.relation == "nsubj" and noun not in inside.ancestors():
        return phrases.argument(noun)
    return _listed(noun, inside.index)


def description(tree: Tree, name: TreeNode) -> Iterator[Proposition]:
    """Acme engineer Jo Berg met Ann Ek, the head of Beta."""
    for noun in name.each("appos"):
        if noun.pos != "NOUN" or noun.name or noun.is_predicate:
            continue
        phrase, kinds = phrases.argument(noun), noun.classes - {"vague"}
        if name.is_a("Person"):
            fits = not kinds or bool(kinds & PEOPLE)  # unlike "the Berg government"
        elif noun.index < name.index and not phrases.is_aside(noun):
            fits = not kinds <= PEOPLE  # "the type S70" and "27 million Marks" describe nothing
        else:
            fits = not (kinds & PEOPLE and name.is_a("Location", "Time"))
        before = tree.before(phrase.nodes[0])
        if fits and (kinds & PEOPLE or not before or before.text != "("):
            described = _listed(name.first_conjunct) if noun.is_plural else name
            yield _implied(tree, "identity", described, [phrase], 0.92 if name.is_named else 0.7)


def detached_description(tree: Tree, noun: TreeNode) -> Iterator[Proposition]:
    """A native of Hull, she was born in 1950, the daughter of Jo Berg."""
    is_loose = noun.relation in ("obl", "advcl", "parataxis", "dislocated") or (
        noun.relation == "appos" and noun.parent and noun.parent.is_a("Location", "Time")
    )
    if is_loose and noun.classes & PEOPLE and noun.child("nmod") and not noun.prepositions:
        verb = noun.predicate_above()
        subject = verb and not noun.is_predicate and subject_of(tree, verb)
        if verb and subject and tree.lexicon.governors.get(verb_key(tree, verb)) != "speech":
            yield _implied(tree, "identity", subject, [phrases.argument(noun)], 0.8)


def instances(tree: Tree, noun: TreeNode) -> Iterator[Proposition]:
    """Her novels include Dry Dock; she met Acme directors such as Jo Berg."""
    markers = tree.lexicon.example_markers
    if not noun.classes or not noun.is_plural:
        return
    examples = [child for child in noun.each("nmod") if child.preposition in markers]
    verb = noun.parent if noun.relation == "nsubj" else None
    if verb and verb.lemma in markers and stance_of(tree, verb).asserted:
        examples += verb.each("obj")
    for example in examples:
        if example.is_named:
            kind = phrases.entity(noun, without=[example])
            yield _implied(tree, "identity", _listed(example), [kind], 0.85)


def possession(tree: Tree, owner: TreeNode) -> Iterator[Proposition]:
    """Acme's plant has closed."""
    noun = owner.parent if owner.is_named and owner.subtype == "poss" else None
    is_thing = noun and noun.pos == "NOUN" and not (noun.classes & PEOPLE or noun.name)
    if noun and is_thing and noun.relation != "appos":
        yield _implied(tree, "possession", owner, [phrases.entity(noun, without=[owner])], 0.55)


def attachment(tree: Tree, name: TreeNode) -> Iterator[Proposition]:
    """Jo Berg of Acme read Ann Ek's Dry Dock in Salem, Oregon."""
    lexicon = tree.lexicon
    for other in name.each("nmod", "appos"):
        marker, is_owner = other.preposition, other.subtype == "poss"
        if name.is_a("Person") and other.is_a("Organization"):
            kinds = lexicon.classes(other.lemma) | lexicon.classes(other.lower)
            is_party = other.relation == "appos" and "association" in kinds  # "Jo Berg (SPD)"
            if is_owner or is_party or marker in lexicon.affiliation_markers:
                yield _implied(tree, "affiliation", name, [phrases.entity(other)], 0.75)
        elif name.is_a("Object") and other.is_a("Person"):
            if is_owner or marker in lexicon.agent_markers:
                yield _implied(tree, "authorship", name, [_listed(other)], 0.7)
        elif name.is_a("Location") and other.is_a("Location"):
            follows = any(node.text == "," for node in tree.nodes[name.index : other.index])
            if follows and not (marker or name.child("conj")):
                yield _implied(tree, "containment", name, [phrases.entity(other)], 0.75)


def life_dates(tree: Tree, person: TreeNode) -> Iterator[Proposition]:
    """Jo Berg (born 1902 in Umeå; died 1960) met Ann Ek (1 May 1910 – 2 June 1987)."""
    lexicon, opening = tree.lexicon, tree.after(person.parts[-1])
    if not (person.is_a("Person") and opening and opening.text == "("):
        return
    # Bare years after a name are as often those of a reign or a term of office.
    event = "birth" if person.parts[0].index <= 1 else None
    events: dict[str, list[Phrase]] = defaultdict(list)
    for node in takewhile(lambda node: node.text != ")", tree.nodes[opening.index :]):
        is_dash = node.text in DASHES and node.relation != "flat" and "birth" in events
        event = "death" if is_dash else lexicon.life_marks.get(node.lower, event)
        if event and node.is_a("Time", "Location"):
            marker = [implied(lexicon.locatives[0], node)] if node.is_named else []
            events[event].append(Phrase(node, (*marker, *node.parts)))
    for kind, arguments in events.items():
        yield _implied(tree, kind, person, arguments, 0.9)


NAME_RULES = (description, possession, attachment, life_dates)
NOUN_RULES = (description, detached_description, instances)


def _listed(first: TreeNode, stop: float = math.inf) -> Phrase:
    """ "Jo and Ann", without what describes either."""
    others = (other for other in conjuncts(first)[1:] if other.index < stop)
    rest = (node for other in others for node in (*other.each("cc"), *phrases.entity(other).nodes))
    return Phrase(first, (*phrases.entity(first).nodes, *rest))


def _implied(
    tree: Tree, kind: str, subject: TreeNode | Phrase, arguments: list[Phrase], confidence: float
) -> Proposition:
    text, wording = tree.lexicon.implied[kind]
    if isinstance(subject, TreeNode):
        subject = phrases.entity(subject)
    verb = implied(text, subject.head, "VERB", wording)
    return Proposition(Phrase(verb, (verb,)), (subject, *arguments), confidence, NAME)
