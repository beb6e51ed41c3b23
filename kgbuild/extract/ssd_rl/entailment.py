"""Judges whether an English sentence entails a tuple, by natural language inference."""

from collections.abc import Sequence

from kgbuild.errors import KgbuildError
from kgbuild.extract.model_files import ENTAILMENT_MODEL
from kgbuild.extract.tuples import Proposition
from kgbuild.syntax.tree import Tree, text_of

LANGUAGE = "en"

_BATCH = {"cpu": 24, "cuda": 256}
_LONGEST = 384  # pieces

Pair = tuple[str, str]  # the sentence, and the tuple read as a sentence


class EntailmentModel:
    """An inference model, named as on the Hugging Face hub or by its folder."""

    def __init__(self, name: str = ENTAILMENT_MODEL) -> None:
        try:
            import torch
            from transformers import AutoModelForSequenceClassification, AutoTokenizer
        except ImportError as error:
            remedy = "install kgbuild's `train` extra"
            raise KgbuildError(f"the entailment model needs {error.name}; {remedy}") from error
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            model = AutoModelForSequenceClassification.from_pretrained(name)
        except OSError as error:
            cause = str(error).splitlines()[0]
            raise KgbuildError(f"cannot load the entailment model {name}: {cause}") from error
        labels = {label.lower(): column for label, column in model.config.label2id.items()}
        if "entailment" not in labels:
            raise KgbuildError(f"{name} has no label 'entailment'; choose a model trained for NLI")
        self._column = labels["entailment"]
        self._model = model.to("cuda" if torch.cuda.is_available() else "cpu").eval()

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        import torch

        found: dict[Pair, float] = {}
        ordered = sorted(set(pairs), key=lambda pair: (len(pair[0]) + len(pair[1]), pair))
        size = _BATCH[self._model.device.type]
        for first in range(0, len(ordered), size):
            batch = ordered[first : first + size]
            pieces = self._tokenizer(
                *map(list, zip(*batch, strict=True)),
                padding=True,
                truncation=True,
                max_length=_LONGEST,
                return_tensors="pt",
            )
            with torch.inference_mode():
                logits = self._model(**pieces.to(self._model.device)).logits
            found.update(zip(batch, logits.softmax(-1)[:, self._column].tolist(), strict=True))
        return [found[pair] for pair in pairs]

    def verify(self, tree: Tree, tuples: Sequence[Proposition]) -> dict[Proposition, float]:
        """The probability that the sentence entails each tuple. Empty unless it is English."""
        if tree.lexicon.language != LANGUAGE:
            return {}
        claims = [(subject, verb, *rest) for verb, subject, *rest in map(Proposition.words, tuples)]
        answers = self([(text_of(tree.nodes), " ".join(claim)) for claim in claims])
        return dict(zip(tuples, answers, strict=True))
