"""Hangs each noun that describes a name beneath that name, as `appos`, with its own modifiers.

Treebanks disagree about "engineer Jo Berg" and "its director, Jo Berg", and parsers more so.
"""

from kgbuild.annotate.spelling import QUOTES
from kgbuild.languages.lexicon import PEOPLE
from kgbuild.syntax.names import is_honorific
from kgbuild.syntax.tree import Tree, TreeNode

_NOUN_PHRASE = {"det", "amod", "compound", "nmod", "nummod", "conj", "acl", "flat", "dep"}


def hang_descriptions(tree: Tree, name: TreeNode) -> None:
    assert name.name
    before = tree.before(name.name.nodes[0])
    while before and (before.text in QUOTES or is_honorific(tree, before)):
        if before.pos != "PUNCT":
            _hang_honorific(before, name)
        before = tree.before(before)
    if noun := _title(name, before):
        _hang(noun, name)
    if noun := _introducing_noun(name):
        _hang(noun, name)
    _make_subject(name)


def _hang_honorific(honorific: TreeNode, name: TreeNode) -> None:
    if name.parent is honorific:
        name.attach(honorific.parent, honorific.relation, honorific.subtype)
    if honorific not in name.ancestors():
        for child in list(honorific.children):
            child.attach(name)
        honorific.attach(name, "honorific")


def _title(name: TreeNode, before: TreeNode | None) -> TreeNode | None:
    """The "engineer" of "engineer Jo Berg"."""
    if not before or before.pos != "NOUN" or before.name or before.relation == "flat":
        return None
    noun, parent = before, name.parent
    partner = before.parent if before.relation == "conj" and parent is not before else None
    if partner and partner.classes & PEOPLE:  # "founder and CEO Jo Berg"
        noun = partner
    if noun.parent is name:
        is_title = noun.relation in ("compound", "nmod", "flat", "appos", "dep")
        return noun if is_title and noun.subtype != "poss" else None
    if name.relation == "nmod" and "Case=Gen" in name.features and parent is noun:
        return None  # "der Sohn Karls"
    if parent is noun:
        return None if name.prepositions or name.relation == "conj" else noun
    fits = noun.classes & PEOPLE if name.is_a("Person") else None
    # Swedish and German put the subject right before the object: "Igår träffade chefen Jo Berg".
    are_arguments = {noun.relation, name.relation} in ({"nsubj", "obj"}, {"obj", "iobj"})
    is_free = not name.is_predicate and not noun.is_predicate and not name.is_owner
    return noun if fits and is_free and not are_arguments and name not in noun.ancestors() else None


def _introducing_noun(name: TreeNode) -> TreeNode | None:
    """The "director" of "its director, Jo Berg"."""
    noun = name.parent if name.relation == "appos" else None
    if noun and noun.relation == "nmod" and name.is_a("Person") and not noun.classes & PEOPLE:
        noun = noun.parent if noun.parent and noun.parent.classes & PEOPLE else noun  # "of Acme"
    introduces = noun and noun.pos == "NOUN" and not noun.name and noun.index < name.index
    return noun if introduces else None


def _hang(noun: TreeNode, name: TreeNode) -> None:
    assert name.name
    first = name.name.nodes[0].index
    if name in noun.ancestors():
        for child in list(name.children):
            if child.relation in _NOUN_PHRASE and child.index < noun.index:
                child.attach(noun)
    else:
        name.attach(noun.parent, noun.relation, noun.subtype)
        for child in list(noun.children):
            is_prefix = child.relation == "advmod" and 0 < noun.start - child.end <= 1  # "then-"
            if (child.relation not in _NOUN_PHRASE and not is_prefix) or child.index > first:
                child.attach(name)
    noun.attach(name, "appos")


def _make_subject(name: TreeNode) -> None:
    """ "The director is Jo Berg" says what "Jo Berg is the director" does."""
    noun = name.child("nsubj") if name.child("cop") and not name.prepositions else None
    if noun is None or noun.pos != "NOUN" or noun.name:
        return
    noun.attach(name.parent, name.relation, name.subtype)
    for child in list(name.children):
        is_name_part = child.relation in _NOUN_PHRASE | {"appos", "honorific"}
        if not is_name_part or (child.relation == "conj" and child.is_predicate):
            child.attach(noun)
    name.attach(noun, "nsubj")
