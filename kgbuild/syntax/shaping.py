"""Builds the rules' trees from an annotation, in one shape whatever the treebank's habits."""

from kgbuild.annotate.spelling import QUOTES
from kgbuild.languages.lexicon import PEOPLE, Lexicon, lexicon_of
from kgbuild.syntax.names import gather, is_honorific, missed_names, recognised_names
from kgbuild.syntax.tree import Tree, TreeNode, text_of
from kgbuild.types.annotation import Annotation, Sentence

_NOUN_PHRASE = {"det", "amod", "compound", "nmod", "nummod", "conj", "acl", "flat", "dep"}


def trees_of(annotation: Annotation) -> list[Tree]:
    lexicon = lexicon_of(annotation.language)
    organizations = {
        sentence.words[name.first].text
        for sentence in annotation.sentences
        for name in sentence.names
        if name.type == "Organization"
    }
    return [_tree(sentence, lexicon, organizations) for sentence in annotation.sentences]


def _tree(sentence: Sentence, lexicon: Lexicon, organizations: set[str]) -> Tree:
    nodes = [TreeNode(word) for word in sentence.words]
    for node in nodes:
        if node.word.head >= 0:
            node.parent = nodes[node.word.head]
            node.parent.children.append(node)
    for node in nodes:
        if node.parent:
            _relabel(node, node.parent, lexicon)
    tree = Tree(sentence, nodes, lexicon)
    spans = recognised_names(tree, organizations)
    named = {node for span in spans for node in span.nodes}
    for node in nodes:
        is_noun = node.pos in ("NOUN", "PROPN") or (node.pos == "ADJ" and node.relation != "amod")
        if is_noun and node not in named:
            _classify(tree, node)
    heads = [gather(span, lexicon) for span in (*spans, *missed_names(tree, named)) if span.nodes]
    for head in heads:
        if head.is_named:
            _hang_descriptions(tree, head)
    for head in heads:
        owner = head.parent
        if owner and owner.pos == "SYM" and (owner.relation, head.relation) == ("obj", "compound"):
            head.attach(owner.parent, "obj")  # a sum has no name in it: "fined Acme €2 million"
            owner.relation = "obl"
        if head.relation == "conj" and head.is_a("Time") and owner and owner.pos == "VERB":
            head.relation = "obl"  # "and again from 2010"
    for node in nodes:
        if node.relation == "nsubj" or (node.relation == "conj" and node.is_a("Person")):
            _mend_gap(node)
    return tree


def _relabel(node: TreeNode, parent: TreeNode, lexicon: Lexicon) -> None:
    """Mend labels that the parts of speech rule out."""
    if node.lower in lexicon.reflexives:
        node.features |= {"Reflex=Yes"}
    elif _is_particle(node, lexicon) and node.index == parent.index + 1 and not node.children:
        node.relation, node.subtype = "compound", "prt"
    elif node.lower in lexicon.modifiers and _is_particle(parent, lexicon) and parent.parent:
        node.attach(parent.parent)  # "slog nästan ner" is said of the verb
        parent.relation, parent.subtype = "compound", "prt"
    elif node.relation == "cop" and parent.pos == "VERB":
        node.relation = "aux"  # "is to join"
    elif (node.relation == "nummod" and parent.pos == "VERB") or (
        node.relation == "nmod" and node.subtype != "poss" and _is_adjunct(node, parent)
    ):
        node.relation = "obl"
    elif node.relation == "obl" and _is_dative(node) and parent.child("obj"):
        node.relation = "iobj"


def _is_particle(node: TreeNode, lexicon: Lexicon) -> bool:
    return node.subtype == "prt" or (node.relation == "advmod" and node.lower in lexicon.particles)


def _is_dative(node: TreeNode) -> bool:
    is_marked = any("Case=Dat" in word.features for word in (node, *node.each("det")))
    return (is_marked or node.subtype == "arg") and not node.child("case")


def _is_adjunct(node: TreeNode, head: TreeNode) -> bool:
    """Only a noun has modifiers, and "In 2011 she was a professor" gives it none."""
    return head.pos in ("VERB", "ADJ") or any(node.index < verb.index for verb in head.each("cop"))


def _mend_gap(noun: TreeNode) -> None:
    """A noun may begin a clause whose verb is left out: "Jo works at Acme and Ann at Beta"."""
    verb, first = noun.predicate_above(), noun.first_conjunct
    if not verb or noun.index < verb.index or noun is verb.child("nsubj"):
        return
    if first is not noun and first.is_a("Person") and first.index > verb.index:
        return  # "Jo met Ann and Eva at Acme"
    earlier = {phrase.preposition for phrase in verb.each("obl") if phrase.index < noun.index}
    for phrase in (*verb.each("obl"), *noun.each("nmod", "obl"), *first.each("nmod")):
        if phrase.index > noun.index and phrase.preposition in earlier - {""}:
            noun.attach(verb, "orphan")
            phrase.attach(noun, "orphan")


def _classify(tree: Tree, noun: TreeNode) -> None:
    lexicon, before = tree.lexicon, tree.before(noun)
    pair = f"{before.lower} {noun.lemma}" if before else ""
    after, whole = tree.after(noun), noun.lower
    if after and after.text == "-":
        whole = text_of(tree.nodes[noun.index : noun.index + 5]).lower().partition(" ")[0]
    if whole != noun.lower and lexicon.listed(longer := noun.lemma + whole[len(noun.lower) :]):
        noun.lemma = noun.lower = longer  # "son-in-law" is no son
    classes = lexicon.listed(pair) or lexicon.classes(noun.lemma) or lexicon.classes(noun.lower)
    # "Chief Executive" names nobody, and Swedish and German have no article in "is nurse".
    if classes & PEOPLE and (noun.pos != "ADJ" or noun.lemma not in lexicon.ascribing_adjectives):
        noun.pos = "NOUN"
    if noun.pos != "ADJ":
        noun.classes = classes


def _hang_descriptions(tree: Tree, name: TreeNode) -> None:
    """Hang each noun that describes a name beneath it, as `appos`, with its own modifiers.

    Treebanks disagree about "engineer Jo Berg" and "its director, Jo Berg", and parsers more so.
    """
    before = tree.before(name.parts[0])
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
    first = name.parts[0].index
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
