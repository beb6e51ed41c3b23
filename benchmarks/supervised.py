"""The tagger trained on OIE2016's gold tuples, for the supervised rows of benchmarks/ssd_rl.py."""

import tempfile
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from torch.nn.functional import dropout

from kgbuild.evaluate.rows import Row, by_sentence
from kgbuild.extract.ssd_rl.candidates import LONGEST, PredicateCandidate
from kgbuild.extract.ssd_rl.tags import PREDICATE
from kgbuild.extract.tuples import Proposition
from kgbuild.pipeline import Pipeline
from kgbuild.syntax.phrases import Phrase, relation
from kgbuild.syntax.shaping import trees_of
from kgbuild.train.fitting import Schedule, fit
from kgbuild.train.ssd_rl.examples import NO_HEAD, OPTIONAL, Epochs, TaggerBatch, TaggerExample
from kgbuild.train.ssd_rl.labelling import example_of, pattern_tuples
from kgbuild.train.ssd_rl.network import TaggerNetwork
from kgbuild.types.document import Document


@dataclass(frozen=True)
class Stage:
    epochs: int
    rate: float
    dropout: float = 0.2  # of the encoder's states, since the gold is small


LIKELIHOOD, REINFORCE, BEAM = Stage(8, 4e-3), Stage(10, 3e-3), 12


def trained(
    network: TaggerNetwork, examples: list[TaggerExample], loss: Callable, stage: Stage
) -> TaggerNetwork:
    def noisy(network: TaggerNetwork, batch: TaggerBatch) -> dict:
        return loss(network, replace(batch, states=dropout(batch.states, stage.dropout)))

    network, batches = deepcopy(network), Epochs(examples, stage.epochs, 0)
    schedule = Schedule(len(batches), stage.rate, stage.rate)
    with tempfile.TemporaryDirectory() as folder:
        fit(network, batches, schedule, Path(folder, "supervised.pt"), noisy)
    return network


def gold_examples(gold: list[Row], pipeline: Pipeline, in_order: bool) -> Iterator[TaggerExample]:
    """A predicate with several gold tuples has a row for each.

    The training file lists arguments by their place in the sentence, so it is not `in_order`.
    """
    sentences = by_sentence(gold)
    trees = trees_of(pipeline.annotate(Document("gold", "\n".join(sentences), "en"), "lines"))
    for tree, rows in zip(trees, sentences.values(), strict=True):
        if len(tree.nodes) > LONGEST:
            continue
        examples = []
        for candidate, pattern in pattern_tuples(tree).items():
            own = [row for row in rows if row.predicate.lower().split()[-1] == candidate.node.lower]
            for found in filter(None, (_tuple(candidate, row) for row in own)):
                examples.append(
                    _example(candidate, found if in_order else _ordered(found, pattern))
                )
            if not own and not (pattern and candidate.node.pos == "VERB"):
                examples.append(example_of(tree, "en", {candidate: None}))
        if examples:
            names = ("kinds", "positions", "tags", "heads")
            columns = {n: np.concatenate([getattr(e, n) for e in examples]) for n in names}
            yield replace(examples[0], **columns)


def _example(candidate: PredicateCandidate, found: Proposition) -> TaggerExample:
    """The gold is complete, so no further argument is optional."""
    example = example_of(candidate.tree, "en", {candidate: found})
    example.heads[example.heads == OPTIONAL] = NO_HEAD
    example.heads[0, [node.index for node in found.predicate.nodes]] = PREDICATE
    return example


def _ordered(found: Proposition, pattern: Proposition | None) -> Proposition:
    """The subject, then what follows the verb, then the rest."""
    verb = found.predicate.head
    before = [phrase for phrase in found.arguments if phrase.head.index < verb.index]
    subjects = [p for p in found.arguments if pattern and pattern.arguments[0].head in p.nodes]
    first = (subjects or before[-1:])[:1]
    ordered = sorted(found.arguments, key=lambda phrase: (phrase not in first, phrase in before))
    return replace(found, arguments=tuple(ordered))


def _tuple(candidate: PredicateCandidate, row: Row) -> Proposition | None:
    slots = zip(row.arguments, row.heads[1:], strict=True)
    found = [_phrase(candidate, row.sentence, *slot) for slot in slots]
    arguments = tuple(phrase for phrase in found if phrase)
    if len(arguments) < len(found) or not arguments:
        return None
    verb = candidate.node
    group = relation(candidate.tree, verb).nodes  # the gold's head may be "would" or "not"
    words = tuple(node for node in group if node is verb or node.text in row.predicate.split())
    return Proposition(Phrase(verb, words), arguments, 1.0, ())


def _phrase(candidate: PredicateCandidate, sentence: str, text: str, head: str) -> Phrase | None:
    """The occurrence of the text that is nearest to the predicate."""
    tree = candidate.tree
    padded, origin = f" {sentence} ", tree.nodes[0].start
    starts = [origin + at for at in range(len(sentence)) if padded.startswith(f" {text} ", at)]
    if not starts:
        return None
    start = min(starts, key=lambda at: abs(at - candidate.node.start))
    nodes = tuple(node for node in tree.nodes if start <= node.start < start + len(text))
    return Phrase(next((node for node in nodes if node.text == head), nodes[0]), nodes)
