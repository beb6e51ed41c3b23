"""The tuples that every extractor gives, and the spans from which a user's own extractor does."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from kgbuild.errors import DocumentError
from kgbuild.syntax import phrases
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import Tree, TreeNode, head_of, implied, text_of
from kgbuild.types.annotation import Annotation

Span: TypeAlias = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Proposition:
    """A predicate with its arguments, subject first. Arguments keep their prepositions."""

    predicate: Phrase
    arguments: tuple[Phrase, ...]
    confidence: float
    extractors: tuple[str, ...]
    circumstances: tuple[Phrase, ...] = ()  # adverbial clauses, which make no triple
    joined: tuple[TreeNode, ...] = ()  # written with the predicate, not with the second argument

    @property
    def is_plugin(self) -> bool:
        return {"generateie", "ssd-rl"}.isdisjoint(self.extractors)

    @property
    def clause_head(self) -> TreeNode:
        return head_of_clause(self.predicate.head)

    def words(self) -> tuple[str, ...]:
        """The predicate and then the arguments, as they are shown."""
        slots = [phrase.nodes for phrase in (self.predicate, *self.arguments, *self.circumstances)]
        if self.joined:
            slots[0] += self.joined
            slots[2] = tuple(node for node in slots[2] if node not in self.joined)
        return tuple(map(text_of, slots))


# Gives the tuples of each of one document's sentences.
TreeExtractor: TypeAlias = Callable[[Sequence[Tree]], Iterable[list[Proposition]]]


def head_of_clause(verb: TreeNode) -> TreeNode:
    """The verb itself, or the word whose copula or auxiliary it is."""
    return verb.parent if verb.relation in ("cop", "aux") and verb.parent else verb


def is_circumstance(node: TreeNode, found: Proposition) -> bool:
    """Whether the node heads an adverbial clause: "Jo left when Acme was sold"."""
    return node.relation == "advcl" and node.parent is found.clause_head and node.is_predicate


def preposition(found: Proposition) -> tuple[TreeNode, ...]:
    """The preposition that joins the predicate: "Jo | was born in | Hull"."""
    if not found.arguments[1:]:
        return ()
    argument = found.arguments[1]
    if not argument.nodes[1:] or (first := argument.nodes[0]).pos != "ADP":
        return ()
    follows = first.parent is argument.head and first.index > found.predicate.nodes[-1].index
    return (first,) if (follows and not first.children) or first.is_implied else ()


def relational_noun(tree: Tree, found: Proposition) -> tuple[TreeNode, ...]:
    """The noun that joins a copula: "Jo | is the head of | Acme", also from "Acme head Jo"."""
    verb = found.predicate.head
    if not (found.arguments[1:] and (verb.relation == "cop" or verb.lemma == tree.lexicon.copula)):
        return ()
    noun, nodes = found.arguments[1].head, found.arguments[1].nodes
    names = [child for child in noun.each("nmod", "compound") if child.is_named and child in nodes]
    if noun.pos != "NOUN" or not names:
        return ()
    name = names[0]
    if name.index > noun.index:
        first = next((n for n in name.subtree() if n not in name.prepositions), name)
        return tuple(node for node in nodes if node.index < first.index)
    title = [node for node in nodes if node not in name.subtree()]
    is_plain = name.relation == "compound" and title[-1] is noun and noun.start != name.end
    return (*title, implied(tree.lexicon.of, name)) if is_plain and noun.classes else ()


@dataclass(frozen=True, slots=True)
class SpanTuple:
    """A tuple as offsets into the document's text, within one sentence. The subject is first."""

    predicate: Span
    arguments: Sequence[Span]
    confidence: float = 1.0


class Extractor(Protocol):
    @property
    def name(self) -> str:
        """Shown with each fact. Documents are read again when it changes."""

    def extract(self, annotation: Annotation) -> Iterable[SpanTuple]:
        """The tuples of one document."""


def extractions(
    extractor: Extractor, annotation: Annotation, trees: Sequence[Tree]
) -> list[list[Proposition]]:
    """Run a plug-in, and give each tree's tuples. Its faults fail the document, under its name."""
    starts = [tree.sentence.start for tree in trees]
    found: list[list[Proposition]] = [[] for _ in trees]
    try:
        for given in extractor.extract(annotation):
            at = bisect_right(starts, given.predicate[0]) - 1
            found[at].append(_extraction(trees[at], given, extractor.name))
    except Exception as error:
        raise DocumentError(f"failed in the extractor {extractor.name}: {error!r}") from error
    return found


def _extraction(tree: Tree, given: SpanTuple, name: str) -> Proposition:
    if not (given.arguments and 0 <= given.confidence <= 1):
        raise ValueError(f"{given} needs a subject, and a confidence from 0 to 1")
    spans = (given.predicate, *given.arguments)
    predicate, subject, *others = (_phrase(tree, span) for span in spans)
    head = next((node for node in predicate.nodes if node.relation == "cop"), predicate.head)
    arguments = _nouns_in(predicate, head)
    for other in others:
        if not any(other.head in noun.nodes for noun in arguments):
            markers = [node for node in other.head.prepositions if node in predicate.nodes]
            arguments.append(Phrase(other.head, tuple(dict.fromkeys((*markers, *other.nodes)))))
    taken = {node for argument in arguments for node in argument.nodes}
    words = tuple(node for node in predicate.nodes if node is head or node not in taken)
    return Proposition(Phrase(head, words), (subject, *arguments), given.confidence, (name,))


def _nouns_in(predicate: Phrase, head: TreeNode) -> list[Phrase]:
    """The nouns of a predicate, as arguments: "is an engineer at" gives "an engineer at Acme"."""
    if head.relation == "cop" and head.parent and head.parent in predicate.nodes:
        return [phrases.complement(head.parent)]
    nouns = head.each("obj", "iobj", "obl")
    return [phrases.argument(noun) for noun in nouns if noun in predicate.nodes]


def _phrase(tree: Tree, span: Span) -> Phrase:
    start, end = span
    nodes = tuple(node for node in tree.nodes if node.start < end and start < node.end)
    if not nodes:
        raise ValueError(f"the span {span} holds no word of its predicate's sentence")
    return Phrase(head_of(nodes) or nodes[0], nodes)
