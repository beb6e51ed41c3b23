"""OIE2016's gold tuples as training examples, for the supervised rows of benchmarks/ssd_rl.py."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kgbuild.evaluate.rows import Row, by_sentence
from kgbuild.extract.shaping import trees_of
from kgbuild.extract.ssd_rl.candidates import LONGEST, Candidate, Kind
from kgbuild.extract.tuples import Extraction, Phrase
from kgbuild.pipeline import Pipeline
from kgbuild.train.ssd_rl.examples import Example
from kgbuild.train.ssd_rl.labelling import example_of, pattern_tuples
from kgbuild.types.document import Document


def gold_examples(gold: list[Row], pipeline: Pipeline) -> Iterator[Example]:
    """A predicate with several gold tuples has a row for each."""
    sentences = by_sentence(gold)
    trees = trees_of(pipeline.annotate(Document("gold", "\n".join(sentences), "en"), "lines"))
    for tree, rows in zip(trees, sentences.values(), strict=True):
        examples = []
        for candidate, pattern in (
            pattern_tuples(tree).items() if len(tree.nodes) <= LONGEST else ()
        ):
            own = [row for row in rows if row.heads[0] == candidate.node.text]
            tuples = [found for row in own if (found := _tuple(candidate, row, pattern))]
            if tuples or candidate.kind is not Kind.VERB:  # the gold has only verbs
                examples += [example_of(tree, "en", {candidate: t}) for t in tuples or [None]]
        if examples:
            names = ("kinds", "positions", "tags", "heads")
            columns = {n: np.concatenate([getattr(e, n) for e in examples]) for n in names}
            yield replace(examples[0], **columns)


def _tuple(candidate: Candidate, row: Row, pattern: Extraction | None) -> Extraction | None:
    """The training file lists arguments in sentence order, but the others put the subject first."""
    slots = zip(row.arguments, row.heads[1:], strict=True)
    found = [_phrase(candidate, row.sentence, *slot) for slot in slots]
    arguments = [phrase for phrase in found if phrase]
    if len(arguments) < len(found) or not arguments:
        return None
    if pattern:
        arguments.sort(key=lambda phrase: pattern.arguments[0].head not in phrase.nodes)
    return Extraction(Phrase(candidate.node, (candidate.node,)), tuple(arguments), 1.0, ())


def _phrase(candidate: Candidate, sentence: str, text: str, head: str) -> Phrase | None:
    """The occurrence of the text that is nearest to the predicate."""
    tree = candidate.tree
    padded, origin = f" {sentence} ", tree.nodes[0].start
    starts = [origin + at for at in range(len(sentence)) if padded.startswith(f" {text} ", at)]
    if not starts:
        return None
    start = min(starts, key=lambda at: abs(at - candidate.node.start))
    nodes = tuple(node for node in tree.nodes if start <= node.start < start + len(text))
    return Phrase(next((node for node in nodes if node.text == head), nodes[0]), nodes)
