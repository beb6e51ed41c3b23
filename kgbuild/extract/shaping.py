"""Builds the rules' trees from an annotation, in one shape whatever the treebank's habits."""

from kgbuild.extract.descriptions import hang_descriptions
from kgbuild.extract.names import gather, missed_names, recognised_names
from kgbuild.extract.tree import Node, Tree
from kgbuild.lexicon import PEOPLE, Lexicon, lexicon_of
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
    nodes = [Node(word) for word in sentence.words]
    for node in nodes:
        if node.word.head >= 0:
            node.parent = nodes[node.word.head]
            node.parent.children.append(node)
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
    return tree


def _relabel(node: Node, parent: Node, lexicon: Lexicon) -> None:
    """Mend labels that the parts of speech rule out."""
    if node.relation == "dep" and node.pos == "DET":
        node.relation = "det"
    elif node.relation == "nmod" and parent.pos in ("VERB", "ADJ") and node.subtype != "poss":
        node.relation = "obl"
    elif node.subtype == "pass" and parent.lemma in lexicon.never_passive:
        node.subtype = ""  # "ist gekommen"
        parent.features -= {"Voice=Pass"}


def _leave_aside(tree: Tree, verb: Node) -> None:
    """In "was born in Hull, where they lived, and studied law", the comma closes the aside."""
    aside, link = verb.parent, verb.child("cc")
    comma = link and tree.before(link)
    if not (aside and comma and comma.text == "," and aside.subtype == "relcl"):
        return
    opening = aside.subtree()[0]
    is_set_off = "," in (opening.text, (tree.before(opening) or opening).text)
    outer = next((node for node in aside.ancestors() if node.is_predicate), None)
    is_list = len(aside.each("conj")) > 1 or verb.child("nsubj")
    if is_set_off and outer and outer.index < aside.index and not is_list:
        verb.attach(outer)


def _classify(tree: Tree, noun: Node) -> None:
    lexicon, before = tree.lexicon, tree.before(noun)
    pair = f"{before.lower} {noun.lemma}" if before else ""
    classes = lexicon.listed(pair) or lexicon.classes(noun.lemma) or lexicon.classes(noun.lower)
    if before and before.lower in lexicon.chiefs and classes & {"staff", "independent"}:
        classes |= {"leader"}  # "chief engineer"
    if noun.pos != "ADJ":
        noun.classes = classes
        if classes & PEOPLE:
            noun.pos = "NOUN"  # "Chief Executive" names nobody
    elif classes & PEOPLE and noun.lemma not in lexicon.ascribing_adjectives:
        noun.classes, noun.pos = classes, "NOUN"  # Swedish and German have no article in "is nurse"
