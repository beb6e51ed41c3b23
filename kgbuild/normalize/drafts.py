"""A statement in the making, and its two ends, which are not yet numbered."""

from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple

from kgbuild.extract.tuples import Proposition
from kgbuild.normalize.coreference.chains import Chain, NamedThings, Reference
from kgbuild.normalize.coreference.linker import Linker
from kgbuild.normalize.dates import calendar_of, is_number
from kgbuild.schema import Phase
from kgbuild.syntax import phrases
from kgbuild.syntax.stance import Stance
from kgbuild.syntax.tree import Tree, TreeNode, text_of
from kgbuild.types.graph import DEFAULT_CONFIDENCE, EntityType, Link, Mark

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
        return self.thing.name if isinstance(self.thing, Chain) else self.thing[1]

    @property
    def is_named(self) -> bool:
        return isinstance(self.thing, Chain)

    @property
    def type_confidence(self) -> float:
        group = isinstance(self.thing, Chain) and self.thing.group
        return group.confidence if group else 1.0

    def retype(self, kind: EntityType) -> None:
        if isinstance(self.thing, Chain):
            self.thing.type = kind


class Ends:
    """Turns the head of an argument into an end: a name, a date or a concept."""

    def __init__(self, linker: Linker, language: str) -> None:
        self._linker, self.things = linker, NamedThings(linker.chains(), language)

    def named(self, node: TreeNode) -> End | None:
        found = self._linker.references.get(node)
        is_sure = found and found.chain.group and found.confidence >= LEAST_LINK
        return _linked(node, found) if found and is_sure else None

    def each(self, end: End) -> list[End]:
        """The end itself, and the others that it stands for if it is "they" or "both"."""
        others = self._linker.others.get(end.node, ()) if end.links and end.is_named else ()
        return [end, *(_linked(end.node, other) for other in others)]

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
        is_possessive = nodes[0].pos in ("PRON", "DET") and nodes[0].is_owner
        if is_possessive and (owner := self.named(nodes[0])):
            name = f"{lexicon.genitive(owner.name)} {text_of(nodes[1:])}"
            return End(("Concept", name), node, owner.certainty, owner.links)
        return End(("Concept", _uncapitalised(nodes)), node)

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
        reference = self._linker.references.get(node) if node.pos == "PRON" else None
        if not reference or reference.confidence < LEAST_LINK:
            return self.concept(tree, node)
        noun = self.concept(tree, reference.chain.first)
        return noun and _linked(node, reference, noun)


def _linked(node: TreeNode, reference: Reference, noun: End | None = None) -> End:
    """The word as a mention of its chain, or of the noun that introduced an unnamed chain."""
    end, confidence = noun or End(reference.chain, node), reference.confidence
    end.node, end.certainty, end.links = node, end.certainty * confidence, ()
    if reference.inferred:
        nodes = phrases.entity(node).nodes or (node,)
        span = nodes[0].start, nodes[-1].end
        end.links = (Link(text_of(nodes), *span, end.name, round(confidence, 3)),)
    return end


def base_form(nodes: list[TreeNode], noun: TreeNode) -> str:
    """The words, with the noun in the singular and without its ending."""
    if noun.is_plural or (noun.lower.startswith(noun.lemma) and noun.lower != noun.lemma):
        written = noun.text.lstrip("-")
        shared = len(commonprefix([written.lower(), noun.lemma]))  # noqa: RUF071 (words, not paths)
        base = noun.lemma if _is_capital_by_place(noun) else written[:shared] + noun.lemma[shared:]
        return text_of(nodes).replace(written, base, 1)
    return _uncapitalised(nodes)


def _uncapitalised(nodes: list[TreeNode]) -> str:
    text = text_of(nodes)
    return text[0].lower() + text[1:] if _is_capital_by_place(nodes[0]) else text


def _is_capital_by_place(node: TreeNode) -> bool:
    in_title = node.relation == "compound" and node.parent and node.parent.text.istitle()
    is_common = node.pos != "ADJ" and node.word.lemma.islower() and not in_title
    return node.index == 0 and node.text.istitle() and is_common


class Attestation(NamedTuple):
    """The words that state it, and what found them."""

    predicate: str
    arguments: tuple[str, ...]
    extractors: tuple[str, ...]

    @classmethod
    def of(cls, found: Proposition) -> "Attestation":
        return cls(str(found.predicate), tuple(map(str, found.arguments)), found.extractors)


@dataclass(slots=True)
class Draft:
    tree: Tree
    head: TreeNode  # the word that it hangs on
    subject: End
    relation: str
    object: End
    stance: Stance
    qualifiers: dict[str, str | bool]
    certainty: float  # if its ends are right
    source: Attestation
    phase: Phase | None = None  # only of relations that hold for a period
    marks: tuple[Mark, ...] = ()
    words: frozenset[TreeNode] = frozenset()  # those that it accounts for
    predicted: float = 0.0  # the relation head's probability, if it is from there

    @property
    def confidence(self) -> float:
        return self.certainty * self.subject.certainty * self.object.certainty

    @property
    def is_listed(self) -> bool:
        return self.stance.asserted and self.confidence >= DEFAULT_CONFIDENCE
