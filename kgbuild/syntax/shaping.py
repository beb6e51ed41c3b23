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
        if node.relation == "ccomp" and node.parent and not node.child("nsubj"):
            for spare in node.parent.each("nsubj")[1:2]:  # no verb has two subjects
                spare.attach(node)
        if node.relation == "conj" and node.pos == "VERB":
            _leave_aside(tree, node)
    heads = [gather(span, lexicon) for span in (*spans, *missed_names(tree, named)) if span.nodes]
    for head in heads:
        if head.is_named:
            hang_descriptions(tree, head)
    for head in heads:
        owner = head.parent
        if owner and owner.pos == "SYM" and (owner.relation, head.relation) == ("obj", "compound"):
            head.attach(owner.parent, "obj")  # a sum has no name in it: "fined Acme €2 million"
            owner.relation = "obl"
        if head.relation == "conj" and head.parent:
            _mend_conjunct(tree, head, head.parent)
    for verb in nodes:
        if verb.pos == "VERB":
            _mend_subjects(verb)
    return tree


def _relabel(node: TreeNode, parent: TreeNode, lexicon: Lexicon) -> None:
    """Mend labels that the parts of speech rule out."""
    if node.lower in lexicon.reflexives:
        node.features |= {"Reflex=Yes"}
    elif (
        node.relation == "advmod"
        and node.lower in lexicon.particles
        and node.index == parent.index + 1
        and not node.children
    ):
        node.relation, node.subtype = "compound", "prt"
    elif node.lower in lexicon.modifiers and _is_particle(parent, lexicon) and parent.parent:
        node.attach(parent.parent)  # "slog nästan ner" is said of the verb
        parent.relation, parent.subtype = "compound", "prt"
    elif node.relation == "cop" and parent.pos == "VERB":
        node.relation = "aux"  # "is to join"
    elif node.relation == "nummod" and parent.pos == "VERB":
        node.relation = "obl"
    elif node.relation == "dep" and node.pos == "DET":
        node.relation = "det"
    elif node.relation == "nmod" and parent.pos in ("VERB", "ADJ") and node.subtype != "poss":
        node.relation = "obl"
    elif node.relation == "nmod" and node.subtype != "poss" and _is_before_copula(node, parent):
        node.relation = "obl"  # "In 2011 she was a professor"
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


def _is_before_copula(node: TreeNode, noun: TreeNode) -> bool:
    return any(child.relation == "cop" and node.index < child.index for child in noun.children)


def _mend_conjunct(tree: Tree, name: TreeNode, first: TreeNode) -> None:
    """Some names after "and" begin a clause whose verb is left out."""
    assert name.name
    if name.is_a("Time") and first.pos == "VERB":  # "and again from 2010"
        name.relation = "obl"
    verb = name.predicate_above()
    marker = next((n for n in tree.nodes[name.name.nodes[-1].index + 1 :] if n.text != ","), None)
    if not (
        name.is_a("Person") and verb and marker and marker.relation == "case" and marker.parent
    ):
        return
    is_listed = first.is_a("Person") and not first.index < verb.index < name.index
    earlier = [node.lower for node in tree.nodes[verb.index : name.index]]
    is_other = marker.parent not in (name, *name.ancestors())
    if not is_listed and marker.lower in earlier and is_other:
        name.attach(verb, "orphan")  # "Jo works at Acme and Ann at Beta"
        marker.parent.attach(name, "orphan")


def _mend_subjects(verb: TreeNode) -> None:
    """A second subject begins a clause with no verb: "Jo wohnt in Ulm, Ann in Bonn"."""
    for subject in verb.each("nsubj")[1:]:
        phrases = verb.each("obl")
        earlier = {node.preposition for node in phrases if node.index < subject.index}
        for phrase in phrases:
            if phrase.index > subject.index > verb.index and phrase.preposition in earlier:
                subject.attach(verb, "orphan")
                phrase.attach(subject, "orphan")


def _leave_aside(tree: Tree, verb: TreeNode) -> None:
    """In "was born in Hull, where they lived, and studied law", the comma closes the aside."""
    aside, link = verb.parent, verb.child("cc")
    comma = link and tree.before(link)
    if not (aside and comma and comma.text == "," and aside.subtype == "relcl"):
        return
    opening = aside.subtree()[0]
    is_set_off = "," in (opening.text, (tree.before(opening) or opening).text)
    outer = aside.predicate_above()
    is_list = len(aside.each("conj")) > 1 or verb.child("nsubj")
    if is_set_off and outer and outer.index < aside.index and not is_list:
        verb.attach(outer)


def _classify(tree: Tree, noun: TreeNode) -> None:
    lexicon, before = tree.lexicon, tree.before(noun)
    pair = f"{before.lower} {noun.lemma}" if before else ""
    after, whole = tree.after(noun), noun.lower
    if after and after.text == "-":
        whole = text_of(tree.nodes[noun.index : noun.index + 5]).lower().partition(" ")[0]
    if whole != noun.lower and lexicon.listed(longer := noun.lemma + whole[len(noun.lower) :]):
        noun.lemma = noun.lower = longer  # "son-in-law" is no son
    classes = lexicon.listed(pair) or lexicon.classes(noun.lemma) or lexicon.classes(noun.lower)
    if before and before.lower in lexicon.chiefs and classes & {"staff", "independent"}:
        classes |= {"leader"}  # "chief engineer"
    if noun.pos != "ADJ":
        noun.classes = classes
        if classes & PEOPLE:
            noun.pos = "NOUN"  # "Chief Executive" names nobody
    elif classes & PEOPLE and noun.lemma not in lexicon.ascribing_adjectives:
        noun.classes, noun.pos = classes, "NOUN"  # Swedish and German have no article in "is nurse"
