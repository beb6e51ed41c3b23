"""A whole run: the name head first, since the relation head learns from the names that it finds."""

import inspect
import logging
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import torch
from loky import ProcessPoolExecutor, cpu_count  # type: ignore[import-untyped]
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.annotate import model_files
from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.heads import Codes
from kgbuild.collecting import seldom_collecting
from kgbuild.extract.model_files import TAGGER
from kgbuild.normalize.relations.head import PHASES
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.train.fitting import Schedule, best_device, fit
from kgbuild.train.relations import HeadRecipe
from kgbuild.train.relations.batches import (
    SENTENCES,
    ExampleBatches,
    FeatureTable,
    Tensors,
)
from kgbuild.train.relations.examples import (
    UNKNOWN,
    HeadExample,
    document_of,
    name_examples,
    relation_examples,
)
from kgbuild.train.relations.export import copy_model, export_head
from kgbuild.train.relations.knowledgenet import read_knowledgenet
from kgbuild.train.relations.labels import LABELS, LabelledText, read_labels
from kgbuild.train.relations.networks import (
    Alone,
    DetailCommittee,
    DetailNetwork,
    NameNetwork,
    PairCommittee,
    PairNetwork,
)

log = logging.getLogger(__name__)

_RATE = 2e-3


def labelled_texts(data: Path | None, own: Sequence[Path] = ()) -> list[LabelledText]:
    """The shipped labels and KnowledgeNet, and then the user's own."""
    shipped = [*read_labels(LABELS, data), *read_knowledgenet(data)] if data else []
    return shipped + [text for path in own for text in read_labels(path, data)]


@seldom_collecting()
def train_heads(
    texts: Sequence[LabelledText], model: Path | None, out: Path, recipe: HeadRecipe
) -> None:
    """`out` becomes a copy of the model folder, with new heads."""
    copy_model(model, out)
    codes, annotator = Codes(grows=True), BuiltinAnnotator(out)
    # The confidence is fitted on the development texts.
    read = [(t, annotator.encoded(document_of(t))) for t in texts if not t.is_development]
    named = (name_examples(text, *encoded, codes) for text, encoded in read if not text.partial)
    train_names(list(chain.from_iterable(named)), codes, out, recipe)

    has_tagger = (out / TAGGER).exists()
    pipeline = Pipeline(Settings("ensemble" if has_tagger else "generateie", out))
    codes, reached = Codes(grows=True), Counter[bool]()
    examples: list[HeadExample] = []
    while read:
        text, encoded = read.pop()
        proposals = pipeline.normalizer(annotator.renamed(*encoded)).stage().proposals()
        # Written texts are short and hold the rare cases, so they count twice.
        examples += [*relation_examples(text, proposals, codes, reached)] * (1 + text.is_written)
    log.info("%d of %d labelled facts have a candidate", reached[True], reached.total())
    train_relations(examples, codes, out, recipe)


def train_names(
    examples: Sequence[HeadExample], codes: Codes, out: Path, recipe: HeadRecipe
) -> None:
    vocabulary = FeatureTable.of(codes, examples)
    batches = ExampleBatches(examples, vocabulary, recipe.seed)
    torch.manual_seed(recipe.seed)
    network = NameNetwork(examples[0].rows.states.shape[1], vocabulary.sizes[0])
    schedule = Schedule(recipe.name_epochs * batches.per_epoch, _RATE, _RATE / 2)
    fit(network.to(best_device()), batches, schedule, out / "work" / "names.pt", _name_losses)
    inputs = _inputs(network.cpu(), batches[0])
    export_head(Alone(network), inputs, vocabulary.features, out / model_files.NAMES)


def train_relations(
    examples: Sequence[HeadExample], codes: Codes, out: Path, recipe: HeadRecipe
) -> None:
    vocabulary = FeatureTable.of(codes, examples)
    seeds = range(recipe.seed, recipe.seed + recipe.members)
    train = partial(_train_member, examples, vocabulary, out, recipe.epochs)
    # Such small networks gain little from threads, so each gets a process.
    with ProcessPoolExecutor(min(recipe.members, cpu_count())) as pool:
        members = list(pool.map(train, seeds))
    pairs = PairCommittee([member[0] for member in members]).eval()
    details = DetailCommittee([member[1] for member in members])
    batches = ExampleBatches(examples, vocabulary, recipe.seed)
    batch = next(batch for step in range(batches.per_epoch) if "facts" in (batch := batches[step]))
    inputs = _inputs(members[0][0], batch)
    export_head(pairs, inputs, vocabulary.features, out / model_files.PAIRS)
    with torch.no_grad():
        _, batch["words"], batch["pairs"] = pairs(inputs)
    export_head(details, _inputs(members[0][1], batch), [], out / model_files.DETAILS)


def _train_member(
    examples: Sequence[HeadExample], vocabulary: FeatureTable, out: Path, epochs: int, seed: int
) -> nn.ModuleList:
    logging.basicConfig(format="%(message)s")  # this is a new process
    logging.getLogger("kgbuild").setLevel(logging.INFO)
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    features, general = vocabulary.sizes
    pairs = PairNetwork(examples[0].rows.states.shape[1], features, general)
    both = nn.ModuleList([pairs, DetailNetwork(general)]).to(best_device())
    batches = ExampleBatches(examples, vocabulary, seed)
    schedule = Schedule(epochs * batches.per_epoch, _RATE, _RATE)
    fit(both, batches, schedule, out / "work" / f"relations-{seed}.pt", _relation_losses)
    return both.cpu()


def _inputs(network: nn.Module, batch: Tensors) -> dict[str, Tensor]:
    return {name: batch[name] for name in inspect.signature(network.forward).parameters}


def _name_losses(network: NameNetwork, batch: Tensors) -> dict[str, Tensor]:
    logits = network(**_inputs(network, batch))[1:]
    return {
        "names": functional.cross_entropy(logits, batch["targets"].long(), ignore_index=UNKNOWN)
    }


def _relation_losses(both: nn.ModuleList, batch: Tensors) -> dict[str, Tensor]:
    pairs, details = both
    logits, batch["words"], batch["pairs"] = pairs(**_inputs(pairs, batch))
    targets, binary = batch["targets"], functional.binary_cross_entropy_with_logits
    known = (targets != UNKNOWN).float()
    losses = {"relations": binary(logits, targets * known, known, reduction="sum")}
    if "facts" in batch:
        kinds, tags = details(**_inputs(details, batch))
        phases, statuses = kinds[:, : len(PHASES)], kinds[:, len(PHASES) :]
        losses["phases"] = binary(phases, batch["phases"], reduction="sum")
        losses["statuses"] = functional.cross_entropy(statuses, batch["statuses"], reduction="sum")
        losses["tags"] = 0.3 * functional.cross_entropy(tags, batch["tags"], reduction="sum")
    return {name: loss / SENTENCES for name, loss in losses.items()}
