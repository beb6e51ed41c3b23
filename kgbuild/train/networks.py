"""The heads that teacher and student share."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.annotate.labels import (
    DOT_SCALE,
    FEATURE_VALUES,
    HEADS,
    OUTPUT_WIDTH,
    RELATIONS,
    WINDOW,
)
from kgbuild.annotate.spelling import PIECES
from kgbuild.train.batches import WindowBatch

IMPOSSIBLE = -1e4
DROPOUT = 0.1


class AnnotatorNetwork(nn.Module):
    """Gives each head's part of one projection of the word states."""

    def __init__(self, width: int) -> None:
        super().__init__()
        relation = HEADS["relation_head"]
        self.project = nn.Linear(width, OUTPUT_WIDTH)
        self.relation = nn.Linear(relation.stop - relation.start, len(RELATIONS))
        self.arc_distance = nn.Parameter(torch.zeros(2 * WINDOW - 1))

    def states(self, batch: WindowBatch) -> Tensor:
        raise NotImplementedError

    def forward(self, batch: WindowBatch) -> dict[str, Tensor]:
        with torch.autocast("cuda", torch.bfloat16, enabled=batch.cue.is_cuda):
            output = self.project(functional.dropout(self.states(batch), DROPOUT, self.training))
        parts = output.float().split([part.stop - part.start for part in HEADS.values()], -1)
        heads = dict(zip(HEADS, parts, strict=True))
        return heads | {"features": heads["features"].unflatten(-1, (-1, FEATURE_VALUES))}

    def arcs(self, heads: dict[str, Tensor], present: Tensor, start: Tensor) -> Tensor:
        """Arc scores as [window, dependent, head]. The root is its own head."""
        at = torch.arange(WINDOW, device=start.device)
        scores = DOT_SCALE * heads["arc_dependent"] @ heads["arc_head"].mT
        scores = scores + self.arc_distance[at - at[:, None] + WINDOW - 1]
        sentence = start.cumsum(1)
        allowed = (sentence[:, None] == sentence[..., None]) & present[:, None]
        return scores.masked_fill(~allowed, IMPOSSIBLE)

    def relations(self, heads: dict[str, Tensor], head: Tensor) -> Tensor:
        of_head = heads["relation_head"].take_along_dim(head[..., None], 1)
        scores: Tensor = self.relation((heads["relation_dependent"] + of_head).relu())
        return scores


def with_previous(values: Tensor) -> Tensor:
    """Each window's values after those of the window before it."""
    return torch.cat([values.roll(1, 0), values], 1)


def antecedents(heads: dict[str, Tensor], batch: WindowBatch, start: Tensor) -> Tensor:
    """Antecedent scores as [window, anaphor, candidate], over two windows. None scores 0."""

    def distances(counter: Tensor) -> Tensor:
        before = (counter - counter[:, -1:]).roll(1, 0)
        return counter[..., None] - torch.cat([before, counter], 1)[:, None]

    def same(values: Tensor) -> Tensor:
        return values[..., None] == with_previous(values)[:, None]

    words = distances(batch.present.cumsum(1).float())
    sentences = distances((start & batch.present).cumsum(1).float())
    same_start = same(batch.spelling[..., 0])
    features = (
        words.clamp(min=1).log(),
        sentences.clamp(min=0).log1p(),
        sentences == 0,
        same_start,
        same_start & same(batch.spelling[..., PIECES]),
    )
    scores = DOT_SCALE * heads["anaphor"] @ with_previous(heads["antecedent"]).mT
    for feature, weight in zip(features, torch.split(heads["pair_weights"], 1, -1), strict=True):
        scores = scores + weight * feature
    before = batch.present.roll(1, 0) & batch.continues[:, None]
    allowed = torch.cat([before, batch.present], 1)[:, None] & (words > 0)
    return (scores - heads["no_antecedent"]).masked_fill(~allowed, IMPOSSIBLE)
