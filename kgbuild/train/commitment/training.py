"""The commitment head's network, and a whole run."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.annotate import model_files, vectors
from kgbuild.annotate.heads import Codes
from kgbuild.normalize.commitment import EFFECTS, INPUTS, cue_rows
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.syntax.shaping import trees_of
from kgbuild.syntax.stance import stance_of
from kgbuild.train import CommitmentRecipe
from kgbuild.train.commitment.examples import MarkedText, labelled_facts, minimal_pairs, uds_events
from kgbuild.train.export import copy_model
from kgbuild.train.fitting import Tensors
from kgbuild.train.heads import Features, HeadExample, HeadTrainer
from kgbuild.types.document import Document

_RATE = 6e-3
_CODE, _WIDTH = 16, 96
_PRIOR = -5.0  # the logit of a cue's doubt, before training
_RARE = 12  # a feature must be seen this often


class CommitmentNetwork(nn.Module):
    """Each cue is scored by itself, and can only add doubt. So a plain statement has none."""

    def __init__(self, sizes: HeadTrainer) -> None:
        super().__init__()
        self.features = Features(sizes.features, _CODE)
        self.doubts = nn.Sequential(
            nn.Linear(vectors.WIDTH + 3 * _CODE, _WIDTH),
            nn.ReLU(),
            nn.Linear(_WIDTH, _WIDTH // 2),
            nn.ReLU(),
            nn.Linear(_WIDTH // 2, len(EFFECTS) - 1),
        )

    def forward(self, batch: Tensors) -> Tensor:
        vectors, codes, cues = (batch[name] for name in INPUTS)
        parts = codes[:, :1], codes[:, 1:2], codes[:, 2:]  # its lemma, its parent's, and its place
        given = torch.cat([vectors / 2, *(4 * self.features(part) for part in parts)], 1)
        doubts = functional.embedding(cues, self.doubts(given) + _PRIOR)
        return functional.pad((doubts - 50 * (cues == 0)[..., None]).logsumexp(1), (1, 0))

    def losses(self, batch: Tensors) -> Tensors:
        return {"statuses": functional.cross_entropy(self(batch), batch["targets"])}


def train_commitment(
    data: Path | None, model: Path | None, out: Path, recipe: CommitmentRecipe
) -> None:
    """`out` becomes a copy of the model folder, with a new head."""
    copy_model(model, out)
    codes, texts = Codes(grows=True), [*minimal_pairs(recipe.seed)]
    texts += [*labelled_facts(data), *uds_events(data)] if data else []
    examples = _examples(texts, Pipeline(Settings(model=model)), codes)
    trainer = HeadTrainer(examples, codes, out, _RARE)
    network = trainer.fit(CommitmentNetwork, recipe.epochs, _RATE, recipe.seed)
    inputs = {name: values for name, values in trainer.sample().items() if name in INPUTS}
    trainer.save(network, network, inputs, model_files.COMMITMENT)


def _examples(texts: list[MarkedText], pipeline: Pipeline, codes: Codes) -> Iterator[HeadExample]:
    for marked in texts:
        for tree in trees_of(pipeline.annotate(Document("", marked.text, marked.language))):
            statuses = marked.statuses(tree)
            if (rows := cue_rows(codes, tree, list(statuses))).codes:
                example = HeadExample(rows, np.array([*statuses.values()], np.int8))
                # The head is there for the doubts that the rules miss.
                missed = any(stance_of(tree, word).asserted for word, s in statuses.items() if s)
                yield from [example] * (1 + marked.is_written * (1 + missed))
