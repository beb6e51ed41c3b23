"""A whole training run: label the text, ask the entailment model, pretrain, reinforce."""

import logging
import random
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.language import detect_language
from kgbuild.annotate.model_files import SHIPPED, encoder_id
from kgbuild.errors import KgbuildError
from kgbuild.extract.ssd_rl.entailment import LANGUAGE, EntailmentModel, Pair
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.extract.ssd_rl.tags import LONGEST, candidates_of
from kgbuild.languages import LANGUAGES
from kgbuild.syntax.shaping import trees_of
from kgbuild.train import TaggerRecipe
from kgbuild.train.export import copy_model
from kgbuild.train.fitting import Tensors, fit, kept, shuffled, work_folder
from kgbuild.train.ssd_rl.examples import TaggerExample, batch_of
from kgbuild.train.ssd_rl.network import TaggerNetwork
from kgbuild.types.document import Document

log = logging.getLogger(__name__)

_NEW_RATE, _RATE, _ENOUGH_STEPS = 1e-2, 4e-3, 2_000
_REINFORCE_EPOCHS = 3
_BATCH = 64  # candidates
_LONGEST_JUDGED = 30  # words; the entailment model's time goes further on short sentences
_SAVED_AT_ONCE = 480  # of its answers

Examples = list[TaggerExample]


def train_tagger(
    sources: Iterable[Iterable[Document]], model: Path | None, out: Path, recipe: TaggerRecipe
) -> None:
    """`out` becomes a copy of the model folder, with a new tagger."""
    model, seed = model or SHIPPED, recipe.seed
    is_new = recipe.from_scratch or not _has_tagger(model)
    # The sources take turns, so that a limit on words leaves none out.
    documents = (document for turn in zip_longest(*sources) for document in turn if document)
    examples = label(documents, model, recipe.words)
    examples.sort(key=lambda example: random.Random(f"{seed} {example.words}").random())
    torch.manual_seed(seed)
    network = TaggerNetwork(examples[0].states.shape[1]) if is_new else TaggerNetwork.load(model)
    given = (part for example in examples for part in (example.words, example.tuples))
    work = work_folder(out, recipe, encoder_id(model), network.flags.weight.tolist(), *given)
    reinforced = examples[: recipe.reinforced]
    judge(reinforced, recipe, work)

    def train(stage: str, own: Examples, epochs: int, loss: Callable[[Tensors], Tensors]) -> None:
        steps = shuffled(own, epochs, seed, _BATCH, lambda e: len(e.tags), lambda e: len(e.words))
        # At the full rate, a few sentences would undo what a trained tagger knows.
        rate = _RATE * min(len(steps) / _ENOUGH_STEPS, 1)
        rate = _NEW_RATE if is_new and stage == "pretraining" else rate
        fit(network, loss, steps, batch_of, work / f"{stage}.pt", seed, rate)

    train("pretraining", examples, recipe.epochs, network.likelihood)
    reward = partial(network.reinforcement, critic=deepcopy(network).requires_grad_(False))
    train("reinforcement", reinforced, _REINFORCE_EPOCHS, reward)
    copy_model(model, out)
    network.save(out)


def label(documents: Iterable[Document], model: Path, most_words: int) -> Examples:
    annotator, examples, words = BuiltinAnnotator(model), dict[str, TaggerExample](), 0
    for document in tqdm(documents, "Labelling", unit=" documents"):
        language = document.language or detect_language(document.text)
        if language not in LANGUAGES:
            log.warning("Passed over %s: the tagger cannot read %r", document.name, language)
            continue
        for tree in trees_of(annotator.annotate(replace(document, language=language))):
            words += len(tree.nodes)
            if len(tree.nodes) <= LONGEST and (candidates := list(candidates_of(tree))):
                text = document.text[tree.sentence.start : tree.sentence.end]
                examples.setdefault(text, TaggerExample(candidates))
        if words >= most_words:
            log.info("Stopped reading at %d words; --words raises that limit", words)
            break
    if not any(example.tags.any() for example in examples.values()):
        raise KgbuildError("the texts hold no sentence to learn from")
    return list(examples.values())


def judge(examples: Examples, recipe: TaggerRecipe, work: Path) -> None:
    """Write the entailment model's verdicts into some examples, first where it has a choice."""
    english = [e for e in examples if e.language == LANGUAGE and len(e.words) <= _LONGEST_JUDGED]
    english.sort(key=lambda example: bool(np.isnan(example.worths[:, 1]).all()))
    claims = {
        (example, row, column): example.claim(row, column)
        for example in english[: recipe.judged]
        for row, column in np.argwhere(example.tuples.any(2) & np.isnan(example.verdicts))
    }
    pairs = sorted(set(claims.values()), key=lambda pair: (len("".join(pair)), pair))
    load, answers = cache(partial(EntailmentModel, recipe.entailment)), dict[Pair, float]()
    for at in tqdm(range(0, len(pairs), _SAVED_AT_ONCE), "Judging", disable=not pairs):
        some = pairs[at : at + _SAVED_AT_ONCE]
        found = kept(work / f"verdicts-{at}.pickle.gz", lambda asked: load()(asked), some)
        answers.update(zip(some, found, strict=True))
    for (example, row, column), pair in claims.items():
        example.verdicts[row, column] = answers[pair]


def _has_tagger(model: Path) -> bool:
    try:
        Tagger(model)
    except KgbuildError:
        log.info("%s has no tagger for its encoder, so a new one is trained", model)
        return False
    return True
