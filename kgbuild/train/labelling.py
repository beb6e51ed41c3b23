"""Lets a network fill in every label that a corpus leaves unknown."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kgbuild.annotate.boundaries import MAYBE, NO, SURE
from kgbuild.annotate.labels import FEATURE_VALUES, FEATURES, PARTS_OF_SPEECH, WINDOW
from kgbuild.train.batches import WindowBatch, in_order
from kgbuild.train.losses import possible_names
from kgbuild.train.networks import IMPOSSIBLE, AnnotatorNetwork, antecedents, with_previous
from kgbuild.train.table import UNKNOWN, Corpus
from kgbuild.train.vocabulary import FormVocabulary

_NOMINAL = [PARTS_OF_SPEECH.index(pos) for pos in ("NOUN", "PROPN", "PRON", "DET")]
_UNUSED = [[at >= len(values) for at in range(FEATURE_VALUES)] for values in FEATURES.values()]


@torch.no_grad()
def label(
    network: AnnotatorNetwork, corpus: Corpus, vocabulary: FormVocabulary, size: int
) -> Corpus:
    """Fill in the unknown labels, but coreference only where the corpus has none at all."""
    network.eval()
    device = network.arc_distance.device
    words = corpus.words.copy()
    links = np.arange(len(words))
    for batch, rows in in_order(corpus.words, vocabulary, size):
        kept = batch.present.numpy().copy()
        kept[0] = False
        labels = _predict(network, batch.to(device), torch.from_numpy(rows).to(device))
        links[rows[kept]] = labels.pop("link").cpu().numpy()[kept]
        for column, values in labels.items():
            words[column][rows[kept]] = values.short().cpu().numpy()[kept]
    if np.all(words["cluster"] == UNKNOWN) and not len(corpus.mentions):
        words["cluster"], words["anaphor"] = _clusters(links), True
    return Corpus(words, corpus.mentions)


def _predict(network: AnnotatorNetwork, batch: WindowBatch, rows: Tensor) -> dict[str, Tensor]:
    heads = network(batch)
    at = torch.arange(WINDOW, device=rows.device)
    start = batch.start | ((batch.cue == MAYBE) & (heads["start"][..., 0] > 0))
    head = network.arcs(heads, batch.present, start).argmax(-1)
    unattached = batch.relation == UNKNOWN
    unused = torch.tensor(_UNUSED, device=rows.device)
    features = heads["features"].masked_fill(unused, IMPOSSIBLE).argmax(-1)
    pos = heads["pos"].argmax(-1).where(batch.pos == UNKNOWN, batch.pos)
    nominal = torch.isin(pos, pos.new_tensor(_NOMINAL))
    scores = antecedents(heads, batch, start)
    scores = scores.masked_fill(~with_previous(nominal)[:, None], IMPOSSIBLE)
    refers = nominal & (scores.logsumexp(-1) > 0)
    return {
        "cue": torch.where(start, SURE, NO),
        "pos": pos,
        "features": features.where(batch.features == UNKNOWN, batch.features),
        "head": (head - at).where(unattached, batch.head),
        "relation": network.relations(heads, head).argmax(-1).where(unattached, batch.relation),
        "names": 1 << heads["names"].masked_fill(~possible_names(batch), IMPOSSIBLE).argmax(-1),
        "link": with_previous(rows).gather(1, scores.argmax(-1)).where(refers, rows),
    }


def _clusters(links: NDArray[np.int64]) -> NDArray[np.int64]:
    """Number each chain of links after its first word. A word in no chain gets 0."""
    while not np.array_equal(links[links], links):
        links = links[links]
    return np.where(np.bincount(links)[links] > 1, links + 1, 0)
