"""A user's own extractor. It marks spans of the text, and the usual steps make facts of them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from kgbuild.errors import DocumentError
from kgbuild.extract.tuples import Proposition
from kgbuild.syntax import phrases
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.tree import Tree, TreeNode, head_of
from kgbuild.types.annotation import Annotation

Span: TypeAlias = tuple[int, int]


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
