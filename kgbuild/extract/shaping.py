"""Builds the rules' trees from an annotation, in one shape whatever the treebank's habits.

A name is one node with its other words beneath it. A noun that describes a name ("engineer Jo
Berg", "its director, Jo Berg") hangs beneath that name as `appos`, with its own modifiers.
"""

import re
from collections.abc import Iterator
from copy import copy
from itertools import groupby

from kgbuild.extract.tree import NameSpan, Node, Tree
from kgbuild.lexicon import PEOPLE, ROLES, Lexicon, lexicon_of
from kgbuild.types.annotation import Annotation, Sentence
from kgbuild.types.graph import EntityType

GUESSED = 0.3  # the confidence in the type of a name that the recogniser missed

_YEARS = re.compile(r"(1[0-9]|20)\d\d([-–—/](\d\d){1,2})?")
_NOUN_PHRASE = frozenset({"det", "amod", "compound", "nmod", "nummod", "conj", "acl", "flat"})
_QUOTES = frozenset("\"'“”„‘’«»")
_BRACKETS = {"(": ")", "[": "]"}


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
    spans = [NameSpan(tuple(nodes[n.first : n.stop]), n.type, n.confidence) for n in sentence.names]
    tree = Tree(sentence, nodes, lexicon)
    spans = _split_compounds(tree, spans, organizations)
    spans = [span for span in map(_trimmed, spans) if span.nodes]
    named = {node for span in spans for node in span.nodes}
    for node in nodes:
        if node.pos in ("NOUN", "PROPN") and node not in named:
            _classify(tree, node)
    heads = [_gather(span, lexicon) for span in (*spans, *_missed_names(tree, named))]
    for head in heads:
        if head.is_named:
            _hang_description(tree, head)
    return tree


def _classify(tree: Tree, noun: Node) -> None:
    classes, before = tree.lexicon.classes, tree.before(noun)
    pair = f"{before.lower} {noun.lemma}" if before else ""
    noun.classes = (
        classes(pair) if tree.lexicon.known_noun(pair) == pair != "" else classes(noun.lemma)
    ) or classes(noun.lower)
    if noun.classes & PEOPLE:
        noun.pos = "NOUN"  # "Chief Executive" names nobody


def _split_compounds(tree: Tree, spans: list[NameSpan], organizations: set[str]) -> list[NameSpan]:
    """ "Acme-chefen" becomes the name "Acme" beneath the noun "chefen"."""
    if not tree.lexicon.compounding:
        return spans
    for node in list(tree.nodes):
        if node.pos not in ("NOUN", "PROPN") or not node.text[0].isupper():
            continue
        if not (parts := _name_and_role(node, tree.lexicon, organizations)):
            continue
        span = next((span for span in spans if node in span.nodes), None)
        if span and (span.nodes[-1] is not node or (span.type == "Person" and span.nodes[1:])):
            continue
        name = _split(tree, node, *parts)
        spans = [other for other in spans if other is not span]
        if span and span.type != "Person":
            spans.append(NameSpan((*span.nodes[:-1], name), span.type, span.confidence))
        else:
            kind: EntityType = "Organization" if name.text in organizations else "Object"
            spans.append(NameSpan((name,), kind, GUESSED))
    return spans


def _name_and_role(node: Node, lexicon: Lexicon, organizations: set[str]) -> tuple[str, str] | None:
    name, _, role = node.text.rpartition("-")
    if not name:
        noun = lexicon.known_noun(node.lemma)
        name = node.text[: max(node.lemma.rfind(noun), 0)] if noun else ""
        role = node.text[len(name) :]
        if name not in organizations or node.text in organizations:
            return None
    common = name.lower() in lexicon.not_names or lexicon.classes(name.lower())
    is_role = lexicon.classes(node.lemma) & (PEOPLE | {"unit"})
    return (name, role) if is_role and role and not common else None


def _split(tree: Tree, noun: Node, first: str, last: str) -> Node:
    name = copy(noun)
    name.parent, name.children, name.features = None, [], frozenset()
    name.text, name.end = first, noun.start + len(first)
    name.lemma = name.lower = first.lower()
    hyphen = noun.text[len(first) : -len(last)]
    noun.lemma = noun.lemma[len(first + hyphen) :] or last.lower()
    noun.text, noun.lower, noun.start, noun.pos = hyphen + last, last.lower(), name.end, "NOUN"
    tree.nodes.insert(noun.index, name)
    for index, node in enumerate(tree.nodes):
        node.index = index
    name.attach(noun, "compound")
    return name


def _trimmed(span: NameSpan) -> NameSpan:
    """Without punctuation at its edges, or a bracket that it does not close."""
    nodes = span.nodes
    texts = [node.text for node in nodes]
    for opening, closing in _BRACKETS.items():
        if (opening in texts) != (closing in texts):
            nodes = nodes[: texts.index(opening if opening in texts else closing)]
    while nodes and nodes[0].pos == "PUNCT":
        nodes = nodes[1:]
    while nodes and _is_trailer(nodes[-1]):
        nodes = nodes[:-1]
    return span if len(nodes) == len(texts) else NameSpan(nodes, span.type, span.confidence)


def _is_trailer(node: Node) -> bool:
    return node.pos == "PUNCT" and node.text not in _BRACKETS.values()


def _missed_names(tree: Tree, named: set[Node]) -> Iterator[NameSpan]:
    """Years, and runs of proper nouns, that the recogniser left out."""

    def kind(node: Node) -> str:
        if node in named:
            return ""
        if node.pos == "NUM" and node.relation != "nummod" and _YEARS.fullmatch(node.text):
            return "year"
        is_proper = node.pos == "PROPN" and not node.text.islower()
        return "proper" if is_proper and not _is_honorific(tree, node) else ""

    for found, group in groupby(tree.nodes, kind):
        if found == "year":
            yield from (NameSpan((node,), "Time", 1.0) for node in group)
        elif found:
            nodes = tuple(group)
            after = tree.after(nodes[-1])
            # "Press" in "Press Secretary" is part of a title.
            if not (after and after.classes & ROLES and tree.lexicon.classes(nodes[-1].lower)):
                yield NameSpan(nodes, "Object", GUESSED)


def _is_honorific(tree: Tree, node: Node) -> bool:
    return node.lower.rstrip(".") in tree.lexicon.honorifics


def _gather(span: NameSpan, lexicon: Lexicon) -> Node:
    """Hang a name from its highest word, so that no rule can take it apart."""
    head = span.nodes[0]
    if len(span.nodes) > 1:
        head = min(span.nodes, key=lambda node: sum(1 for _ in node.ancestors()))
        for node in span.nodes:
            if node is not head:
                node.attach(head, "flat")
                for child in [child for child in node.children if child not in span.nodes]:
                    child.attach(head)
    head.name = span
    head.classes = lexicon.classes(head.lemma) if span.type == "Time" else frozenset()
    if span.type != "Time" and head.pos != "ADJ":
        head.pos = "PROPN"
    return head


def _hang_description(tree: Tree, name: Node) -> None:
    assert name.name
    first = name.name.nodes[0]
    before = tree.before(first)
    while before and (before.text in _QUOTES or _is_honorific(tree, before)):
        if before.pos != "PUNCT":
            _keep_honorific_aside(before, name)
        before = tree.before(before)
    noun = _describing_noun(name, before)
    if noun is None:
        return
    if noun in name.ancestors():
        for child in list(noun.children):
            stays = child.relation in _NOUN_PHRASE and child.index < first.index
            if not stays and child is not name:
                child.attach(name)
        name.attach(noun.parent, noun.relation, noun.subtype)
    else:
        for child in list(name.children):
            if child.relation in _NOUN_PHRASE and child.index < noun.index:
                child.attach(noun)
    noun.attach(name, "appos")


def _keep_honorific_aside(honorific: Node, name: Node) -> None:
    if name.parent is honorific:
        name.attach(honorific.parent, honorific.relation, honorific.subtype)
    if honorific not in name.ancestors():
        for child in list(honorific.children):
            child.attach(name)
        honorific.attach(name, "honorific")


def _describing_noun(name: Node, before: Node | None) -> Node | None:
    parent = name.parent
    if name.relation == "appos" and parent:
        if parent.is_named and name.is_a("Person") and not parent.is_a("Person"):
            parent = parent.parent  # "the head of Acme, Jo Berg"
        is_noun = parent and parent.pos == "NOUN" and not parent.name
        return parent if is_noun and parent and parent.index < name.index else None
    if not before or before.pos != "NOUN" or before.name or before.is_owner:
        return None
    noun = before
    if before.relation == "conj" and before.parent and before.parent.classes & PEOPLE:
        if name.parent is not before:  # "founder and CEO Jo Berg"
            noun = before.parent
    if noun.parent is name:
        return noun if noun.relation in ("compound", "nmod", "flat", "appos", "dep") else None
    if parent is noun and not name.prepositions and name.relation != "conj":
        return None if name.relation == "nmod" and "Case=Gen" in name.features else noun
    return None
