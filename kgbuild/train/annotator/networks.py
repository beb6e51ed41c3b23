"""The heads that teacher and student share, with the losses that train them and their labels."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.annotate import labels
from kgbuild.annotate.boundaries import MAYBE, NO, SURE
from kgbuild.annotate.labels import DOT_SCALE, FEATURES, HEADS, PARTS_OF_SPEECH, WINDOW
from kgbuild.annotate.spelling import PIECES
from kgbuild.train.annotator.table import UNKNOWN
from kgbuild.train.fitting import Tensors

DROPOUT = 0.1

_IMPOSSIBLE = -1e4
_WIDTHS = {name: part.stop - part.start for name, part in HEADS.items()}
_UNUSED = [[at >= len(own) for at in range(labels.FEATURE_VALUES)] for own in FEATURES.values()]
_NOMINAL = [PARTS_OF_SPEECH.index(pos) for pos in ("NOUN", "PROPN", "PRON", "DET")]
_PRONOUNS = PARTS_OF_SPEECH.index("PRON"), PARTS_OF_SPEECH.index("DET")
_PERSON = list(FEATURES).index("Person")


class AnnotatorNetwork(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, labels.OUTPUT_WIDTH)
        self.relation = nn.Linear(_WIDTHS["relation_head"], len(labels.RELATIONS))
        self.arc_distance = nn.Parameter(torch.zeros(2 * WINDOW - 1))

    def states(self, batch: Tensors) -> Tensor:
        raise NotImplementedError

    def forward(self, batch: Tensors) -> Tensors:
        """Each head's part of one projection of the states, and arcs [window, dependent, head]."""
        with torch.autocast("cuda", torch.bfloat16, enabled=batch["cues"].is_cuda):
            states = self.states(batch)
            output = self.project(functional.dropout(states, DROPOUT, self.training))
        heads = dict(zip(HEADS, output.float().split([*_WIDTHS.values()], -1), strict=True))
        heads["features"] = heads["features"].unflatten(-1, (len(FEATURES), -1))
        at, words = torch.arange(WINDOW, device=states.device), states.shape[1]
        distances = self.arc_distance[at - at[:, None] + WINDOW - 1][:words, :words]
        arcs = DOT_SCALE * heads["arc_dependent"] @ heads["arc_head"].mT + distances
        return heads | {"states": states, "heads": output, "arcs": arcs}

    def losses(self, batch: Tensors) -> Tensors:
        """One for each head, summed over the words whose label is known."""
        heads, present = self(batch), batch["present"]
        head = batch["head"] + torch.arange(WINDOW, device=present.device)
        attached = present & (batch["relation"] != UNKNOWN) & (head >= 0)
        attached &= head < present.sum(1, True)
        head, arcs = head.clamp(0, WINDOW - 1), _arcs(heads, present, batch["start"])
        attached &= arcs.take_along_dim(head[..., None], 2)[..., 0] > _IMPOSSIBLE
        starts = functional.binary_cross_entropy_with_logits(
            heads["start"][..., 0], batch["start"].float(), reduction="none"
        )
        features = _cross_entropy(heads["features"], batch["features"], present[..., None])
        sums = {
            "pos": 0.5 * _cross_entropy(heads["pos"], batch["pos"], present),
            "features": 0.3 * features,
            "arcs": _cross_entropy(arcs, head, attached),
            "relations": _cross_entropy(self._relations(heads, head), batch["relation"], attached),
            "names": 3 * (_marginal_loss(heads["names"], _possible_names(batch)) * present).sum(),
            "starts": 2 * (starts * (present & (batch["cues"] == MAYBE))).sum(),
            "coreference": 2 * _coreference(antecedents(heads, batch, batch["start"]), batch),
        }
        return {name: total / present.sum() for name, total in sums.items()}

    @torch.no_grad()
    def predict(self, batch: Tensors) -> Tensors:
        """The labels, with the unknown ones filled in, and the row that each word refers to."""
        batch = {name: values.to(self.arc_distance.device) for name, values in batch.items()}
        heads, rows = self.eval()(batch), batch["rows"]
        start = batch["start"] | ((batch["cues"] == MAYBE) & (heads["start"][..., 0] > 0))
        head = _arcs(heads, batch["present"], start).argmax(-1)
        attached = batch["relation"] != UNKNOWN
        features = heads["features"].masked_fill(start.new_tensor(_UNUSED), _IMPOSSIBLE).argmax(-1)
        names = heads["names"].masked_fill(~_possible_names(batch), _IMPOSSIBLE)
        pos = heads["pos"].argmax(-1).where(batch["pos"] == UNKNOWN, batch["pos"])
        nominal = torch.isin(pos, pos.new_tensor(_NOMINAL))
        scores = antecedents(heads, batch, start)
        scores = scores.masked_fill(~_with_previous(nominal)[:, None], _IMPOSSIBLE)
        refers = nominal & (scores.logsumexp(-1) > 0)
        return {
            "cue": torch.where(start, SURE, NO),
            "pos": pos,
            "features": features.where(batch["features"] == UNKNOWN, batch["features"]),
            "head": batch["head"].where(attached, head - torch.arange(WINDOW, device=head.device)),
            "relation": batch["relation"].where(attached, self._relations(heads, head).argmax(-1)),
            "names": 1 << names.argmax(-1),
            "link": _with_previous(rows).gather(1, scores.argmax(-1)).where(refers, rows),
        }

    def _relations(self, heads: Tensors, head: Tensor) -> Tensor:
        of_head = heads["relation_head"].take_along_dim(head[..., None], 1)
        scores: Tensor = self.relation((heads["relation_dependent"] + of_head).relu())
        return scores


def _arcs(heads: Tensors, present: Tensor, start: Tensor) -> Tensor:
    """The scores of the arcs within each sentence. The root is its own head."""
    sentence = start.cumsum(1)
    allowed = (sentence[:, None] == sentence[..., None]) & present[:, None]
    return heads["arcs"].masked_fill(~allowed, _IMPOSSIBLE)


def _with_previous(values: Tensor) -> Tensor:
    """Each window's values after those of the window before it."""
    return torch.cat([values.roll(1, 0), values], 1)


def antecedents(heads: Tensors, batch: Tensors, start: Tensor) -> Tensor:
    """Antecedent scores as [window, anaphor, candidate], over two windows. None scores 0."""

    def distances(counter: Tensor) -> Tensor:
        before = (counter - counter[:, -1:]).roll(1, 0)
        return counter[..., None] - torch.cat([before, counter], 1)[:, None]

    def same(values: Tensor) -> Tensor:
        return values[..., None] == _with_previous(values)[:, None]

    words = distances(batch["present"].cumsum(1).float())
    sentences = distances((start & batch["present"]).cumsum(1).float())
    same_start = same(batch["spelling"][..., 0])
    features = (
        words.clamp(min=1).log(),
        sentences.clamp(min=0).log1p(),
        sentences == 0,
        same_start,
        same_start & same(batch["spelling"][..., PIECES]),
    )
    scores = DOT_SCALE * heads["anaphor"] @ _with_previous(heads["antecedent"]).mT
    for feature, weight in zip(features, torch.split(heads["pair_weights"], 1, -1), strict=True):
        scores = scores + weight * feature
    before = batch["present"].roll(1, 0) & batch["continues"][:, None]
    allowed = torch.cat([before, batch["present"]], 1)[:, None] & (words > 0)
    return (scores - heads["no_antecedent"]).masked_fill(~allowed, _IMPOSSIBLE)


def _possible_names(batch: Tensors) -> Tensor:
    tags = torch.arange(_WIDTHS["names"], device=batch["names"].device)
    return (batch["names"][..., None] >> tags & 1).bool()


def _cross_entropy(scores: Tensor, right: Tensor, counted: Tensor) -> Tensor:
    picked = scores.log_softmax(-1).take_along_dim(right.clamp(min=0)[..., None], -1)[..., 0]
    return -(picked * (counted & (right != UNKNOWN))).sum()


def _marginal_loss(scores: Tensor, right: Tensor) -> Tensor:
    """Minus the log of the probability that all the right answers have together."""
    return scores.logsumexp(-1) - scores.masked_fill(~right, _IMPOSSIBLE).logsumexp(-1)


def _coreference(scores: Tensor, batch: Tensors) -> Tensor:
    """The coreference loss, for which any earlier mention is right.

    A second term ranks only nouns and names, or a pronoun would just point at the one before it.
    """
    clusters = _with_previous(batch["cluster"])[:, None]
    scores = scores.masked_fill(clusters == UNKNOWN, _IMPOSSIBLE)
    own = batch["cluster"][..., None]
    mates = (clusters == own) & (own > 0) & (scores > _IMPOSSIBLE)
    none = ~mates.any(-1, keepdim=True)
    anywhere = _marginal_loss(functional.pad(scores, (0, 1)), torch.cat([mates, none], -1))
    is_pronoun = (batch["pos"] == _PRONOUNS[0]) | (batch["pos"] == _PRONOUNS[1])
    pronoun = _with_previous(is_pronoun)[:, None]
    nouns = mates & ~pronoun
    among_nouns = _marginal_loss(scores.masked_fill(pronoun, _IMPOSSIBLE), nouns) * nouns.any(-1)
    third_person = is_pronoun & (batch["features"][..., _PERSON] == FEATURES["Person"].index("3"))
    weight = (batch["anaphor"] & batch["present"]) * (0.75 + 2.25 * third_person)
    return ((anywhere + 0.5 * among_nouns) * weight).sum()
