"""A whole training run: label the text, ask the entailment model, pretrain, reinforce."""

import hashlib
import logging
import random
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.language import detect_language
from kgbuild.annotate.model_files import SHIPPED, encoder_id
from kgbuild.errors import KgbuildError
from kgbuild.extract.ssd_rl.candidates import LONGEST, candidates_of
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.languages import LANGUAGES
from kgbuild.syntax.shaping import trees_of
from kgbuild.train.fitting import Schedule, best_device, fit
from kgbuild.train.ssd_rl import TaggerRecipe
from kgbuild.train.ssd_rl.examples import Epochs, TaggerExample
from kgbuild.train.ssd_rl.export import export_tagger, load_tagger
from kgbuild.train.ssd_rl.judging import judge, to_judge
from kgbuild.train.ssd_rl.labelling import example_of
from kgbuild.train.ssd_rl.losses import Reinforce, likelihood
from kgbuild.train.ssd_rl.network import TaggerNetwork
from kgbuild.types.document import Document

log = logging.getLogger(__name__)

_NEW_RATE, _RATE, _ENOUGH_STEPS = 1e-2, 4e-3, 2_000
_REINFORCE_EPOCHS = 3


def train_tagger(
    documents: Iterable[Document], out: Path, recipe: TaggerRecipe, model: Path | None = None
) -> None:
    """Writes a model folder that has the encoder of `model` and a new tagger."""
    model = model or SHIPPED
    is_new = recipe.from_scratch or not _has_tagger(model)
    examples = label(documents, model, recipe.words)
    examples.sort(key=lambda example: random.Random(f"{recipe.seed} {example.words}").random())
    reinforced = examples[: recipe.reinforced]
    torch.manual_seed(recipe.seed)
    network = TaggerNetwork(examples[0].states.shape[1]) if is_new else load_tagger(model)
    work = out / "checkpoints" / _run_id(recipe, network, model, examples)
    work.mkdir(parents=True, exist_ok=True)
    judge(to_judge(reinforced, recipe.judged), recipe.entailment, work.parent / "entailment.jsonl")

    def train(stage: str, batches: Epochs, loss: Callable[..., Any], is_new: bool = False) -> None:
        # At the full rate, a few sentences would undo what a trained tagger knows.
        rate = _NEW_RATE if is_new else _RATE * min(len(batches) / _ENOUGH_STEPS, 1)
        fit(network, batches, Schedule(len(batches), rate, rate), work / f"{stage}.pt", loss)

    network.to(best_device())
    train("pretraining", Epochs(examples, recipe.epochs, recipe.seed), likelihood, is_new)
    export_tagger(network, work, model)  # the base model, for comparison
    train("reinforcement", Epochs(reinforced, _REINFORCE_EPOCHS, recipe.seed), Reinforce(network))
    if not out.samefile(model):
        for path in filter(Path.is_file, model.iterdir()):
            shutil.copyfile(path, out / path.name)
    export_tagger(network, out, model)


def label(documents: Iterable[Document], model: Path, most_words: int) -> list[TaggerExample]:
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
                examples.setdefault(text, example_of(tree, candidates))
        if words >= most_words:
            log.info("Stopped reading at %d words; --words raises that limit", words)
            break
    if not any(example.tags.any() for example in examples.values()):
        raise KgbuildError("the texts hold no sentence to learn from")
    return list(examples.values())


def in_turns(sources: Iterable[Iterable[Document]]) -> Iterable[Document]:
    """One document from each source in turn, so that a limit on words leaves none out."""
    return (document for turn in zip_longest(*sources) for document in turn if document)


def _has_tagger(model: Path) -> bool:
    try:
        Tagger(model)
    except KgbuildError:
        log.info("%s has no tagger for its encoder, so a new one is trained", model)
        return False
    return True


def _run_id(
    recipe: TaggerRecipe, network: TaggerNetwork, model: Path, examples: Sequence[TaggerExample]
) -> str:
    """A hash of the run's inputs, so that only the same run goes on from a checkpoint."""
    digest = hashlib.sha256(f"{recipe} {encoder_id(model)}".encode())
    digest.update(network.flags.weight.detach().numpy().tobytes())
    for example in examples:
        digest.update(" ".join(example.words).encode() + example.tuples.tobytes())
    return digest.hexdigest()[:12]
