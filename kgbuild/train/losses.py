"""One loss for each head, each summed over the words whose label is known."""

import torch
from torch import Tensor
from torch.nn import functional

from kgbuild.annotate.boundaries import MAYBE
from kgbuild.annotate.labels import FEATURES, HEADS, PARTS_OF_SPEECH, WINDOW
from kgbuild.train.batches import WindowBatch
from kgbuild.train.networks import IMPOSSIBLE, AnnotatorNetwork, antecedents, with_previous
from kgbuild.train.table import UNKNOWN

_PRONOUNS = PARTS_OF_SPEECH.index("PRON"), PARTS_OF_SPEECH.index("DET")
_PERSON = list(FEATURES).index("Person")


def losses(network: AnnotatorNetwork, batch: WindowBatch) -> dict[str, Tensor]:
    heads = network(batch)
    present = batch.present
    head = batch.head + torch.arange(WINDOW, device=present.device)
    attached = present & (batch.relation != UNKNOWN) & (head >= 0) & (head < present.sum(1, True))
    head = head.clamp(0, WINDOW - 1)
    arcs = network.arcs(heads, present, batch.start)
    attached &= arcs.take_along_dim(head[..., None], 2)[..., 0] > IMPOSSIBLE
    starts = functional.binary_cross_entropy_with_logits(
        heads["start"][..., 0], batch.start.float(), reduction="none"
    )
    sums = {
        "pos": 0.5 * _cross_entropy(heads["pos"], batch.pos, present),
        "features": 0.3 * _cross_entropy(heads["features"], batch.features, present[..., None]),
        "arcs": _cross_entropy(arcs, head, attached),
        "relations": _cross_entropy(network.relations(heads, head), batch.relation, attached),
        "names": 3 * (_marginal_loss(heads["names"], possible_names(batch)) * present).sum(),
        "starts": 2 * (starts * (present & (batch.cue == MAYBE))).sum(),
        "coreference": 2 * _coreference(antecedents(heads, batch, batch.start), batch),
    }
    words = present.sum()
    return {name: total / words for name, total in sums.items()}


def possible_names(batch: WindowBatch) -> Tensor:
    tags = torch.arange(HEADS["names"].stop - HEADS["names"].start, device=batch.names.device)
    return (batch.names[..., None] >> tags & 1).bool()


def _cross_entropy(scores: Tensor, labels: Tensor, counted: Tensor) -> Tensor:
    picked = scores.log_softmax(-1).take_along_dim(labels.clamp(min=0)[..., None], -1)[..., 0]
    return -(picked * (counted & (labels != UNKNOWN))).sum()


def _marginal_loss(scores: Tensor, right: Tensor) -> Tensor:
    """Minus the log of the probability that all the right answers have together."""
    return scores.logsumexp(-1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(-1)


def _coreference(scores: Tensor, batch: WindowBatch) -> Tensor:
    """The coreference loss, for which any earlier mention is right.

    A second term ranks only nouns and names, or a pronoun would just point at the one before it.
    """
    clusters = with_previous(batch.cluster)[:, None]
    scores = scores.masked_fill(clusters == UNKNOWN, IMPOSSIBLE)
    own = batch.cluster[..., None]
    mates = (clusters == own) & (own > 0) & (scores > IMPOSSIBLE)
    none = ~mates.any(-1, keepdim=True)
    anywhere = _marginal_loss(functional.pad(scores, (0, 1)), torch.cat([mates, none], -1))
    is_pronoun = (batch.pos == _PRONOUNS[0]) | (batch.pos == _PRONOUNS[1])
    pronoun = with_previous(is_pronoun)[:, None]
    nouns = mates & ~pronoun
    among_nouns = _marginal_loss(scores.masked_fill(pronoun, IMPOSSIBLE), nouns) * nouns.any(-1)
    third_person = is_pronoun & (batch.features[..., _PERSON] == FEATURES["Person"].index("3"))
    weight = (batch.anaphor & batch.present) * (0.75 + 2.25 * third_person)
    return ((anywhere + 0.5 * among_nouns) * weight).sum()
