"""A whole run: the name head first, since the relation head learns from the names that it finds."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from loky import ProcessPoolExecutor, cpu_count  # type: ignore[import-untyped]

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.heads import Codes, stacked
from kgbuild.annotate.model_files import DETAILS, NAMES, PAIRS, TAGGER
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.train import HeadRecipe
from kgbuild.train.export import copy_model
from kgbuild.train.heads import HeadExample, HeadTrainer
from kgbuild.train.relations.examples import name_examples, relation_examples
from kgbuild.train.relations.labels import LABELS, read_knowledgenet, read_labels
from kgbuild.train.relations.networks import Committee, NameNetwork, RelationNetwork

_RATE, _NAME_EPOCHS = 2e-3, 3


def train_heads(
    data: Path | None, labels: Sequence[Path], model: Path | None, out: Path, recipe: HeadRecipe
) -> None:
    """`out` becomes a copy of the model folder, with new heads. `labels` are the user's own."""
    texts = [*read_labels(LABELS, data), *read_knowledgenet(data)] if data else []
    texts += [text for path in labels for text in read_labels(path, data)]
    copy_model(model, out)
    codes, annotator = Codes(grows=True), BuiltinAnnotator(out)
    # The confidence is fitted on the development texts.
    read = [(text, annotator.encoded(text.document)) for text in texts if not text.is_development]
    named = (e for text, own in read if not text.partial for e in name_examples(text, *own, codes))
    _train_names(HeadTrainer(named, codes, out), recipe.seed)

    pipeline = Pipeline(Settings("ensemble" if (out / TAGGER).exists() else "generateie", out))
    codes, examples = Codes(grows=True), list[HeadExample]()
    while read:
        text, encoded = read.pop()
        proposals = pipeline.normalizer(annotator.renamed(*encoded)).stage().proposals()
        # Written texts are short and hold the rare cases, so they count twice.
        examples += [*relation_examples(text, proposals, codes)] * (1 + text.is_written)
    if not any(example.details for example in examples):
        raise KgbuildError("the labels hold no fact to learn from")
    _train_relations(HeadTrainer(examples, codes, out), recipe)


def _train_names(trainer: HeadTrainer, seed: int) -> None:
    network, batch = trainer.fit(NameNetwork, _NAME_EPOCHS, _RATE / 2, seed), trainer.sample()
    del batch["targets"]
    trainer.save(network, network, batch, NAMES)


def _train_relations(trainer: HeadTrainer, recipe: HeadRecipe) -> None:
    train = partial(trainer.fit, RelationNetwork, recipe.epochs, _RATE)
    workers = min(recipe.members, cpu_count())
    # Such small networks gain little from threads, so each gets a process.
    with ProcessPoolExecutor(workers, env={"OMP_NUM_THREADS": "1"}) as pool:
        committee = Committee(pool.map(train, range(recipe.seed, recipe.seed + recipe.members)))
    batch = trainer.sample()
    inputs = {name: batch[name] for name in stacked([trainer.examples[0].rows])}
    trainer.save(committee, committee.pairs, inputs, PAIRS)
    with torch.no_grad():
        _, batch["words"], batch["pairs"] = committee.pairs(inputs)
    inputs = {name: batch[name] for name in ("words", "pairs", "facts", "members", "places")}
    trainer.save(committee, committee.details, inputs, DETAILS)
