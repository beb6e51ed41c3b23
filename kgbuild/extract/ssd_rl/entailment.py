"""Judges whether an English sentence entails a tuple, by natural language inference."""

from collections.abc import Sequence
from typing import Any

from kgbuild.annotate.model_files import ENTAILMENT_MODEL
from kgbuild.errors import KgbuildError, needing_extra
from kgbuild.extract.tuples import Proposition
from kgbuild.syntax.tree import Tree, text_of

LANGUAGE = "en"

_BATCHES = {"batch_size": 24, "truncation": True, "max_length": 384}  # the length is in pieces

Pair = tuple[str, str]  # the sentence, and the tuple read as a sentence


class EntailmentModel:
    """An inference model, named as on the Hugging Face hub or by its folder."""

    def __init__(self, name: str = ENTAILMENT_MODEL) -> None:
        with needing_extra("train", "the entailment model"):
            import torch  # noqa: F401  Without it, transformers would fail less clearly.
            from transformers import pipeline
        try:  # many models are stored in half precision, which is slow on a CPU
            self._classify: Any = pipeline("text-classification", name, top_k=None, dtype="float32")
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise KgbuildError(f"cannot load the entailment model {name}: {cause}") from error
        if "entailment" not in map(str.lower, self._classify.model.config.label2id or ()):
            raise KgbuildError(f"{name} has no label 'entailment'; choose a model trained for NLI")

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        inputs = [{"text": sentence, "text_pair": claim} for sentence, claim in pairs]
        answers = self._classify(inputs, **_BATCHES) if pairs else []
        return [a["score"] for own in answers for a in own if a["label"].lower() == "entailment"]

    def verify(self, tree: Tree, tuples: Sequence[Proposition]) -> dict[Proposition, float]:
        """The probability that the sentence entails each tuple. Empty unless it is English."""
        if tree.lexicon.language != LANGUAGE:
            return {}
        claims = [(subject, verb, *rest) for verb, subject, *rest in map(Proposition.words, tuples)]
        answers = self([(text_of(tree.nodes), " ".join(claim)) for claim in claims])
        return dict(zip(tuples, answers, strict=True))
