"""Builds the rules' trees from an annotation, in one shape whatever the treebank's habits."""

from kgbuild.languages.lexicon import PEOPLE, Lexicon, lexicon_of
from kgbuild.syntax.descriptions import hang_descriptions
from kgbuild.syntax.names import gather, missed_names, recognised_names
from kgbuild.syntax.tree import Tree, TreeNode, text_of
from kgbuild.types.annotation import Annotation, Sentence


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
            hang_descriptions(tree, head)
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
    elif node.subtype == "pass" and parent.lemma in lexicon.never_passive:
        node.subtype = ""  # "ist gekommen"
        parent.features -= {"Voice=Pass"}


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
