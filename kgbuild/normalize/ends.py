"""Turns the head of an argument into one end of a statement: a name, a date or a concept."""

from collections.abc import Iterator
from dataclasses import dataclass
from os.path import commonprefix

from kgbuild.normalize.coreference.chains import Chain, Reference
from kgbuild.normalize.coreference.linker import Linker
from kgbuild.normalize.dates import calendar_of, is_number
from kgbuild.syntax import phrases
from kgbuild.syntax.tree import Tree, TreeNode, text_of
from kgbuild.types.graph import EntityType, Link

LEAST_LINK = 0.55  # a less likely link is dropped


@dataclass(slots=True)
class End:
    """A named chain, or else a phrase or a date that is its own name."""

    thing: Chain | tuple[EntityType, str]
    node: TreeNode
    certainty: float = 1.0  # that a pronoun or a description refers to it
    links: tuple[Link, ...] = ()

    @property
    def type(self) -> EntityType:
        return self.thing.type if isinstance(self.thing, Chain) else self.thing[0]

    @property
    def name(self) -> str:
        if isinstance(self.thing, Chain):
            assert self.thing.group
            return self.thing.group.name
        return self.thing[1]

    @property
    def is_named(self) -> bool:
        return isinstance(self.thing, Chain)


class Ends:
    def __init__(self, linker: Linker) -> None:
        self._linker = linker

    def named(self, node: TreeNode) -> End | None:
        reference = self._linker.reference(node)
        group = reference and reference.chain.group
        if not reference or not group or reference.confidence < LEAST_LINK:
            return None
        links = self._links(node, reference, group.name)
        return End(reference.chain, node, reference.confidence, links)

    def each(self, end: End) -> Iterator[End]:
        """The end itself, and the others that it stands for if it is "they" or "both"."""
        yield end
        for other in self._linker.others.get(end.node, ()) if end.links and end.is_named else ():
            assert other.chain.group
            links = self._links(end.node, other, other.chain.group.name)
            yield End(other.chain, end.node, other.confidence, links)

    def date(self, tree: Tree, node: TreeNode) -> End | None:
        if not node.name or node.is_named or is_number(tree, node):
            return None
        words = [word.text for word in (*node.prepositions, *node.name.nodes)]
        period = calendar_of(tree.lexicon.language).period(words, tree.today)
        return End(("Time", period.time), node) if period.time else None

    def concept(self, tree: Tree, node: TreeNode) -> End | None:
        """A noun phrase without its article, and with its owner named: "Jo Berg's vineyard"."""
        if node.pos not in ("NOUN", "ADJ", "NUM", "SYM", "X", "PROPN") or node.is_named:
            return None
        nodes = phrases.unquoted(phrases.entity(node).nodes)
        lexicon = tree.lexicon
        opening = nodes[0].lower if nodes[1:] and nodes[0].pos == "DET" else ""
        if opening in lexicon.articles or opening in lexicon.negators:
            del nodes[0]
        if not nodes:
            return None
        name = text_of(nodes)
        if (
            nodes[0].pos in ("PRON", "DET")
            and nodes[0].is_owner
            and (owner := self.named(nodes[0]))
        ):
            name = f"{lexicon.genitive(owner.name)} {text_of(nodes[1:])}"
            return End(("Concept", name), node, owner.certainty, owner.links)
        if _is_capital_by_place(nodes[0]):
            name = name[0].lower() + name[1:]
        return End(("Concept", name), node)

    def kind(self, tree: Tree, noun: TreeNode) -> End | None:
        """The class that a noun gives what it describes: "actor" from "the actors"."""
        is_amount = any(child.pos == "NUM" and not child.name for child in noun.children)
        concept = self.concept(tree, noun) if noun.pos == "NOUN" and not is_amount else None
        if concept is None:
            return None
        name = concept.name.replace(noun.text, base_form([noun], noun), 1)
        return End(("Concept", name), noun, concept.certainty, concept.links)

    def any(self, tree: Tree, node: TreeNode) -> End | None:
        """None for a pronoun whose referent is unknown."""
        if found := self.named(node) or self.date(tree, node):
            return found
        reference = self._linker.reference(node) if node.pos == "PRON" else None
        if not reference or reference.confidence < LEAST_LINK:
            return self.concept(tree, node)
        noun = self.concept(tree, reference.chain.first)
        if noun is None:
            return None
        links = self._links(node, reference, noun.name)
        return End(noun.thing, node, noun.certainty * reference.confidence, links)

    def _links(self, node: TreeNode, reference: Reference, name: str) -> tuple[Link, ...]:
        if not reference.inferred:
            return ()
        nodes = phrases.entity(node).nodes or (node,)
        confidence = round(reference.confidence, 3)
        return (Link(text_of(nodes), nodes[0].start, nodes[-1].end, name, confidence),)


def base_form(nodes: list[TreeNode], noun: TreeNode) -> str:
    """The words, with the noun in the singular and without its ending."""
    text = text_of(nodes)
    if noun.is_plural or (noun.lower.startswith(noun.lemma) and noun.lower != noun.lemma):
        written = noun.text.lstrip("-")
        shared = len(commonprefix([written.lower(), noun.lemma]))  # noqa: RUF071 (words, not paths)
        base = noun.lemma if _is_capital_by_place(noun) else written[:shared] + noun.lemma[shared:]
        text = text.replace(written, base, 1)
    elif _is_capital_by_place(nodes[0]):
        text = text[0].lower() + text[1:]
    return text


def _is_capital_by_place(node: TreeNode) -> bool:
    in_title = (
        node.parent is not None and node.relation == "compound" and node.parent.text.istitle()
    )
    is_common = node.pos != "ADJ" and node.word.lemma.islower() and not in_title
    return node.index == 0 and node.text.istitle() and is_common
