"""A whole training run: label the text, pretrain, distil the entailment head, reinforce."""

import hashlib
import logging
import random
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

import torch
from tqdm import tqdm

from kgbuild.annotate.language import detect_language
from kgbuild.annotate.model_files import SHIPPED, encoder_id
from kgbuild.errors import KgbuildError
from kgbuild.extract.model_files import TAGGER
from kgbuild.extract.ssd_rl import entailment
from kgbuild.extract.ssd_rl.candidates import LONGEST
from kgbuild.extract.ssd_rl.tagger import Tagger
from kgbuild.languages import LANGUAGES
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.syntax.shaping import trees_of
from kgbuild.train.fitting import Schedule, best_device, fit
from kgbuild.train.ssd_rl import TaggerRecipe
from kgbuild.train.ssd_rl.distilling import distil, verdicts_on
from kgbuild.train.ssd_rl.examples import Epochs, TaggerExample
from kgbuild.train.ssd_rl.export import export_tagger, load_tagger
from kgbuild.train.ssd_rl.labelling import example_of, pattern_tuples
from kgbuild.train.ssd_rl.network import TaggerNetwork
from kgbuild.train.ssd_rl.reinforce import Reinforce, likelihood
from kgbuild.train.ssd_rl.rewards import CachedJudge
from kgbuild.types.document import Document

log = logging.getLogger(__name__)

NEW_RATE, ADAPTING_RATE, REINFORCE_RATE = 1e-2, 1e-3, 1e-3
_LONGEST_JUDGED = 40  # words; the entailment model's time goes further on short sentences
_FEWEST_TO_DISTIL = 200  # sentences; on fewer, a trained head is better left as it is


def train_tagger(
    documents: Iterable[Document], out: Path, recipe: TaggerRecipe, model: Path | None = None
) -> None:
    """Writes a model folder that has the encoder of `model` and a new tagger."""
    model = model or SHIPPED
    is_new = recipe.from_scratch or not _has_tagger(model)
    examples = label(documents, model, recipe)
    reinforced, judged = samples(examples, recipe)
    if is_new and not judged:
        raise KgbuildError("a new tagger needs some English text, for the entailment model")
    torch.manual_seed(recipe.seed)
    network = TaggerNetwork(examples[0].states.shape[1]) if is_new else load_tagger(model)
    network.to(best_device())
    work = out / "checkpoints" / _run_id(recipe, network, model, examples)
    work.mkdir(parents=True, exist_ok=True)
    judge = CachedJudge(recipe.entailment, work.parent / "entailment.jsonl")

    batches = Epochs(examples, recipe.epochs, recipe.seed)
    rate = NEW_RATE if is_new else ADAPTING_RATE
    fit(network, batches, Schedule(len(batches), rate, rate), work / "pretraining.pt", likelihood)
    distils = is_new or len(judged) >= _FEWEST_TO_DISTIL
    verdicts = verdicts_on(network, judged, judge, recipe.seed) if distils else []
    distil(network, verdicts, recipe.seed)
    export_tagger(network, work, model)  # the base model, for comparison
    reinforce(network, reinforced, Reinforce(network, judge, judged), recipe.seed, work)
    distil(network, verdicts, recipe.seed)  # the states that it reads have moved
    save(network, model, out)


def label(documents: Iterable[Document], model: Path, recipe: TaggerRecipe) -> list[TaggerExample]:
    pipeline = Pipeline(Settings(extractor="generateie", model=model))
    examples, seen = [], set()
    with tqdm(desc="Labelling", unit=" words") as progress:
        words = 0
        for document in documents:
            language = document.language or detect_language(document.text)
            if language not in LANGUAGES:
                log.warning("Passed over %s: the tagger cannot read %r", document.name, language)
                continue
            # The tagger needs the encoder's states, which a document's own parse lacks.
            annotation = pipeline.annotate(replace(document, language=language, parse=None))
            for tree in trees_of(annotation):
                text = document.text[tree.sentence.start : tree.sentence.end]
                if (
                    len(tree.nodes) <= LONGEST
                    and text not in seen
                    and (tuples := pattern_tuples(tree))
                ):
                    examples.append(example_of(tree, language, tuples))
                    seen.add(text)
                    words += len(tree.nodes)
                    progress.update(len(tree.nodes))
            if words >= recipe.words:
                log.info("Stopped reading at %d words; --words raises that limit", words)
                break
    if not any(example.tags.any() for example in examples):
        raise KgbuildError("the texts hold no sentence to learn from")
    return examples


def in_turns(sources: Iterable[Iterable[Document]]) -> Iterable[Document]:
    """One document from each source in turn, so that a limit on words leaves none out."""
    return (document for turn in zip_longest(*sources) for document in turn if document)


def samples(
    examples: Sequence[TaggerExample], recipe: TaggerRecipe
) -> tuple[list[TaggerExample], list[TaggerExample]]:
    """The sentences to reinforce on, and those of them that the entailment model reads."""
    chosen = sorted(examples, key=lambda e: random.Random(f"{recipe.seed} {e.words}").random())
    chosen = chosen[: recipe.reinforced]
    english = [example for example in chosen if example.language == entailment.LANGUAGE]
    return chosen, [e for e in english if len(e.words) <= _LONGEST_JUDGED][: recipe.judged]


def reinforce(
    network: TaggerNetwork,
    examples: Sequence[TaggerExample],
    loss: Reinforce,
    seed: int,
    work: Path,
) -> None:
    batches = Epochs(examples, 1, seed)
    schedule = Schedule(len(batches), REINFORCE_RATE, REINFORCE_RATE)
    fit(network, batches, schedule, work / "reinforcement.pt", loss)


def save(network: TaggerNetwork, model: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    if not out.samefile(model):
        for path in model.iterdir():
            if path.is_file() and path.name != TAGGER:
                shutil.copyfile(path, out / path.name)
    export_tagger(network, out, model)


def _has_tagger(model: Path) -> bool:
    try:
        Tagger(model)
    except KgbuildError:
        log.info("%s has no tagger for its encoder, so a new one is trained", model)
        return False
    return True


def _run_id(
    recipe: TaggerRecipe, network: TaggerNetwork, model: Path, examples: list[TaggerExample]
) -> str:
    """A hash of the run's inputs, so that only the same run goes on from a checkpoint."""
    digest = hashlib.sha256(f"{recipe} {encoder_id(model)}".encode())
    digest.update(network.flags.weight.detach().cpu().numpy().tobytes())
    for example in examples:
        digest.update(" ".join(example.words).encode() + example.tags.tobytes())
    return digest.hexdigest()[:12]
