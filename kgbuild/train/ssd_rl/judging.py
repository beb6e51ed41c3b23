"""Asks the entailment model about the tuples of some examples."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from kgbuild.batching import by_weight
from kgbuild.extract.ssd_rl.candidates import Kind
from kgbuild.extract.ssd_rl.entailment import LANGUAGE, EntailmentModel, Pair
from kgbuild.extract.ssd_rl.tags import SUBJECT, spans_of
from kgbuild.train.ssd_rl.examples import TaggerExample

_LONGEST = 30  # words; the model's time goes further on short sentences
_SAVED_AT_ONCE = 480


def to_judge(examples: Sequence[TaggerExample], count: int) -> list[TaggerExample]:
    """English sentences, and first those in which entailment has a choice to make."""
    english = [e for e in examples if e.language == LANGUAGE and len(e.words) <= _LONGEST]
    return sorted(english, key=lambda e: bool(np.isnan(e.worths[:, 1]).all()))[:count]


def judge(examples: Sequence[TaggerExample], model: str, cache: Path) -> None:
    """Write the model's verdict into the examples, wherever a tuple has none."""
    pairs = {
        (example, row, column): pair_of(example, row, example.tuples[row, column].tolist())
        for example in examples
        for row, column in np.argwhere(example.tuples.any(2) & np.isnan(example.verdicts))
    }
    answers = answers_to(list(pairs.values()), model, cache)
    for (example, row, column), pair in pairs.items():
        example.verdicts[row, column] = answers[pair]


def pair_of(example: TaggerExample, row: int, tags: Sequence[int]) -> Pair:
    """The sentence, and the tuple read subject first."""
    spans = sorted(spans_of(tags), key=lambda span: (span[0] != SUBJECT, span[0]))
    parts = [" ".join(example.words[span.start : span.stop]) for _, span in spans]
    if example.kinds[row] == Kind.NOUN:
        parts.insert(1, "is")
    return " ".join(example.words), " ".join(parts) + " ."


def answers_to(pairs: Sequence[Pair], model: str, cache: Path) -> dict[Pair, float]:
    """The model's answers, which are kept in a file so that none is asked for twice."""
    # The last line is empty, unless a run was stopped while writing it.
    lines = cache.read_text().split("\n")[:-1] if cache.exists() else []
    cache.write_text("".join(f"{line}\n" for line in lines))
    known = {(text, claim): p for name, text, claim, p in map(json.loads, lines) if name == model}
    if new := sorted(set(pairs) - known.keys(), key=lambda pair: (len("".join(pair)), pair)):
        ask = EntailmentModel(model)
        for some in by_weight(tqdm(new, "Judging", unit=" tuples"), lambda _: 1, _SAVED_AT_ONCE):
            known.update(zip(some, ask(some), strict=True))
            with cache.open("a") as file:
                file.writelines(f"{json.dumps([model, *pair, known[pair]])}\n" for pair in some)
    return known
