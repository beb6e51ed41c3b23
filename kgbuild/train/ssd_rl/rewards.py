"""What a tuple is worth: its syntactic score, and the probability that its sentence entails it."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from kgbuild.extract.ssd_rl.candidates import Kind
from kgbuild.extract.ssd_rl.entailment import EntailmentModel, Pair
from kgbuild.extract.ssd_rl.tags import PREDICATE, SUBJECT, spans_of
from kgbuild.languages.lexicon import lexicon_of
from kgbuild.train.ssd_rl.examples import NO_HEAD, OPTIONAL, TaggerExample

Judge = Callable[[Sequence[Pair]], list[float]]

_ADJUNCT = SUBJECT + 2  # from this role on, order does not matter


def syntactic_score(heads: Sequence[int], tags: Sequence[int]) -> int:
    """1 when each head that the patterns found is alone in a span of its role, and else -1.

    A further argument is no fault if it holds an optional head, one that depends on the predicate.
    """
    missing = sum(head >= PREDICATE for head in heads)
    for role, span in spans_of(tags):
        held = [head for head in heads[span.start : span.stop] if head != NO_HEAD]
        required = [min(head, _ADJUNCT) for head in held if head != OPTIONAL]
        is_shared = role != PREDICATE and len(required) > 1
        if not held or is_shared or any(head != min(role, _ADJUNCT) for head in required):
            return -1
        missing -= len(required)
    return -1 if missing else 1


def pair_of(example: TaggerExample, row: int, tags: Sequence[int]) -> Pair | None:
    """The sentence, and the tuple read subject first. None when no word is tagged."""
    spans = sorted(spans_of(tags), key=lambda span: (span[0] != SUBJECT, span[0]))
    parts = [" ".join(example.words[span.start : span.stop]) for _, span in spans]
    if parts and example.kinds[row] == Kind.NOUN:
        parts.insert(1, lexicon_of(example.language).implied["identity"][0])
    return (" ".join(example.words), " ".join(parts)) if parts else None


class CachedJudge:
    """The entailment model, with its answers kept in a file."""

    def __init__(self, model: str, path: Path) -> None:
        self._name, self._path = model, path
        self._known: dict[Pair, float] = {}
        # The last line is empty, unless a run was stopped while writing it.
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        path.write_text("".join(f"{line}\n" for line in lines))
        for name, sentence, claim, probability in map(json.loads, lines):
            if name == model:
                self._known[sentence, claim] = probability

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        if new := sorted(set(pairs) - self._known.keys()):
            self._known.update(zip(new, self._model(new), strict=True))
            with self._path.open("a") as file:
                file.writelines(f"{json.dumps([self._name, *p, self._known[p]])}\n" for p in new)
        return [self._known[pair] for pair in pairs]

    @cached_property
    def _model(self) -> EntailmentModel:
        return EntailmentModel(self._name)
