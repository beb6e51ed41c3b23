"""Trains the SSD-RL tagger on unlabelled text."""

from dataclasses import dataclass

from kgbuild.extract.model_files import ENTAILMENT_MODEL


@dataclass(frozen=True)
class TaggerRecipe:
    """How to train the tagger. The defaults suit a CPU."""

    seed: int = 0
    from_scratch: bool = False
    words: int = 2_000_000  # each takes about 1 kB of memory
    epochs: int = 3
    reinforced: int = 20_000  # sentences
    judged: int = 1_200  # of those, how many the entailment model reads
    entailment: str = ENTAILMENT_MODEL
