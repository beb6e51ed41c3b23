"""The commitment head's network, and a whole run."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.annotate import model_files, vectors
from kgbuild.annotate.heads import Codes
from kgbuild.collecting import seldom_collecting
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.syntax.commitment import EFFECTS, INPUTS, cue_rows
from kgbuild.syntax.shaping import trees_of
from kgbuild.syntax.stance import stance_of
from kgbuild.train.commitment import CommitmentRecipe
from kgbuild.train.commitment.examples import Passage, labelled_facts, minimal_pairs, uds_events
from kgbuild.train.fitting import Schedule, fit
from kgbuild.train.relations.batches import ExampleBatches, FeatureTable, Tensors
from kgbuild.train.relations.examples import HeadExample, compact
from kgbuild.train.relations.export import copy_model, export_head
from kgbuild.train.relations.networks import Alone, Features
from kgbuild.types.document import Document

_RATE = 6e-3
_CODE, _WIDTH = 16, 96
_PRIOR = -5.0  # the logit of a cue's doubt, before training
_RARE = 12  # a feature must be seen this often


class CommitmentNetwork(nn.Module):
    """Each cue is scored by itself, and can only add doubt. So a plain statement has none."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.features = Features(features, _CODE)
        self.doubts = nn.Sequential(
            nn.Linear(vectors.WIDTH + 3 * _CODE, _WIDTH),
            nn.ReLU(),
            nn.Linear(_WIDTH, _WIDTH // 2),
            nn.ReLU(),
            nn.Linear(_WIDTH // 2, len(EFFECTS) - 1),
        )

    def forward(self, vectors: Tensor, codes: Tensor, cues: Tensor) -> Tensor:
        parts = codes[:, :1], codes[:, 1:2], codes[:, 2:]  # its lemma, its parent's, and its place
        given = torch.cat([vectors / 2, *(4 * self.features(part) for part in parts)], 1)
        doubts = functional.embedding(cues, self.doubts(given) + _PRIOR)
        return functional.pad((doubts - 50 * (cues == 0)[..., None]).logsumexp(1), (1, 0))


@seldom_collecting()
def train_commitment(
    data: Path | None, model: Path | None, out: Path, recipe: CommitmentRecipe
) -> None:
    """`out` becomes a copy of the model folder, with a new head."""
    copy_model(model, out)
    codes, passages = Codes(grows=True), [*minimal_pairs(recipe.seed)]
    passages += [*labelled_facts(data), *uds_events(data)] if data else []
    examples = list(_examples(passages, Pipeline(Settings(model=model)), codes))
    table = FeatureTable.of(codes, examples, _RARE)
    batches = ExampleBatches(examples, table, recipe.seed)
    torch.manual_seed(recipe.seed)
    network = CommitmentNetwork(table.sizes[0])
    schedule = Schedule(recipe.epochs * batches.per_epoch, _RATE, _RATE)
    fit(network, batches, schedule, out / "work" / "commitment.pt", _losses)
    inputs = {name: batches[0][name] for name in INPUTS}
    export_head(Alone(network), inputs, table.features, out / model_files.COMMITMENT)


def _examples(
    passages: Iterable[Passage], pipeline: Pipeline, codes: Codes
) -> Iterator[HeadExample]:
    for passage in passages:
        for tree in trees_of(pipeline.annotate(Document("", passage.text, passage.language))):
            statuses = passage.statuses(tree)
            if (rows := cue_rows(codes, tree, list(statuses))).codes:
                example = HeadExample(compact(rows), np.array([*statuses.values()], np.int8))
                # The head is there for the doubts that the rules miss.
                missed = any(stance_of(tree, word).asserted for word, s in statuses.items() if s)
                yield from [example] * (1 + passage.is_written * (1 + missed))


def _losses(network: CommitmentNetwork, batch: Tensors) -> dict[str, Tensor]:
    logits = network(*(batch[name] for name in INPUTS))
    return {"statuses": functional.cross_entropy(logits, batch["targets"].long())}
