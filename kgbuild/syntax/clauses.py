"""Questions about a clause that several stages ask: its subject, voice, tense and verb."""

from typing import Literal

from kgbuild.languages.lexicon import PEOPLE
from kgbuild.syntax.phrases import is_reflexive, shares_auxiliaries
from kgbuild.syntax.tree import NOMINAL, Tree, TreeNode

_ACTORS = PEOPLE | {"organization"}


def subject_of(tree: Tree, predicate: TreeNode) -> TreeNode | None:
    """The subject, also where it is shared with or understood from another clause."""
    node: TreeNode | None = predicate
    while node:
        for child in node.children:
            if child.relation == "nsubj" and child.subtype != "outer":
                return tree.antecedent(child) or child
        parent = node.parent
        if parent is None or node.child("csubj") or not all(map(is_reflexive, node.each("expl"))):
            return None  # the subject is a clause, or a dummy
        if controller := controller_of(tree, node):
            return tree.antecedent(controller) or controller
        is_beside = parent.pos in NOMINAL and not parent.is_predicate and node.index > parent.index
        if node.relation == "acl" or (node.relation != "conj" and is_beside):
            return parent if _describes(node, parent) else None
        if node.relation not in ("conj", "xcomp", "advcl", "parataxis") and not _is_open(node):
            return None
        if node.relation == "conj" and not parent.is_predicate:
            return None
        # "It was closed to make repairs" and "Jo met Ann to sell it" leave open who does.
        is_aim = node.relation == "advcl" and is_purpose(node)
        if is_aim and (is_passive(parent) or any(n.is_a("Person") for n in parent.each("obj"))):
            return None
        node = parent
    return None


def controller_of(tree: Tree, clause: TreeNode) -> TreeNode | None:
    """The object that is its understood subject: "urged Jo to go", "accused Jo of lying"."""
    verb, lexicon = clause.parent, tree.lexicon
    if verb is None or clause.child("nsubj") or clause.relation not in ("xcomp", "ccomp", "advcl"):
        return None
    control = lexicon.control.get(verb_key(tree, verb)) or lexicon.control.get(verb.lemma)
    if control == "subject":  # "promised Jo to go"
        return None
    if clause.relation == "xcomp" or _is_open(clause):
        target = object_of(verb)
        if target or control is None:
            return target
    marks = " ".join(mark.lower for mark in clause.each("mark", "case"))
    is_deed = marks in lexicon.deed_markers and not is_purpose(clause)
    is_asked = control == "object" and (is_deed or is_infinitive(clause))
    if is_passive(verb) or not (is_deed or is_asked):
        return None
    for target in (*verb.each("obj", "iobj"), *(verb.each("obl") if is_asked else ())):
        is_actor = target.is_a("Person", "Organization") or target.classes & _ACTORS
        if (is_actor or target.pos == "PRON") and not is_reflexive(target):
            return target
    return object_of(verb) if is_asked else None


def _is_open(clause: TreeNode) -> bool:
    """German treebanks call an infinitive with "zu" a `ccomp`, though it has no subject."""
    return clause.relation == "ccomp" and is_infinitive(clause)


def object_of(verb: TreeNode) -> TreeNode | None:
    objects = *verb.each("obj"), *verb.each("iobj")
    return next((child for child in objects if not is_reflexive(child)), None)


def is_passive(verb: TreeNode) -> bool:
    if "Voice=Pass" in verb.features or any(child.subtype == "pass" for child in verb.children):
        return verb.pos == "VERB"
    if verb.pos != "VERB" or "VerbForm=Part" not in verb.features or "Tense=Pres" in verb.features:
        return False
    if verb.relation == "conj" and verb.parent and shares_auxiliaries(verb):
        return is_passive(verb.parent) and not verb.child("obj")
    is_reduced = verb.relation in ("acl", "advcl", "parataxis", "xcomp", "amod")
    return is_reduced and not verb.child("aux", "obj")


def is_infinitive(verb: TreeNode) -> bool:
    if verb.child("nsubj") and verb.child("aux"):
        return False
    forms = [verb, *verb.each("aux", "cop")]
    is_finite = any("VerbForm=Fin" in form.features for form in forms)
    return not is_finite and any("VerbForm=Inf" in form.features for form in forms)


def is_purpose(verb: TreeNode) -> bool:
    """Swedish "för att köpa" gives a purpose, and "för att ha köpt" a deed."""
    return is_infinitive(verb) and not verb.child("aux")


def tense_of(tree: Tree, predicate: TreeNode) -> Literal["past", "perfect", "present", "none"]:
    auxiliaries = predicate.each("aux", "cop")
    finite = next((v for v in (*auxiliaries, predicate) if "VerbForm=Fin" in v.features), None)
    if finite is None:
        leans = predicate.relation in ("conj", "xcomp", "advcl")
        return tense_of(tree, predicate.parent) if leans and predicate.parent else "none"
    if "Tense=Past" in finite.features:
        return "past"
    lexicon = tree.lexicon
    is_perfect = finite.relation == "aux" and finite.lemma in lexicon.perfect_auxiliaries
    if is_perfect and (finite.subtype != "pass" or auxiliaries[1:]):
        return "past" if lexicon.perfect_is_past else "perfect"
    return "present"


def verb_key(tree: Tree, verb: TreeNode, form: str | None = None) -> str:
    """The lemma, or another form, with its particle: "take over", "ankündigen"."""
    form = form or verb.lemma
    for child in verb.children:
        if child.subtype == "prt":
            return child.lower + form if tree.lexicon.joins_particles else f"{form} {child.lower}"
    return form


def is_report(tree: Tree, verb: TreeNode) -> bool:
    """Is this the "said" of "Acme will grow, she said", which has no content of its own?"""
    kind = tree.lexicon.governors.get(verb_key(tree, verb))
    has_content = verb.child("ccomp", "xcomp")
    return kind in ("speech", "factive", "evident", "reported", "possible") and not has_content


def conjuncts(head: TreeNode) -> list[TreeNode]:
    """The head and the phrases coordinated with it, but not whole clauses."""
    found = [head]
    for node in found:
        found += [c for c in node.children if c.relation == "conj" and not c.is_predicate]
    return found


def _describes(clause: TreeNode, noun: TreeNode) -> bool:
    """ "a firm based in Hull" says what the noun does; "a plan to buy Acme" does not."""
    is_headline = noun.parent is None and noun.is_named
    is_aim = is_infinitive(clause) or clause.child("mark")
    return clause.subtype == "relcl" or is_headline or not is_aim
