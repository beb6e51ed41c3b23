"""Training. These are its recipes; the other modules need the `train` extra."""

from dataclasses import dataclass
from typing import Annotated

from kgbuild.annotate.model_files import ENTAILMENT_MODEL

_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Recipe:
    """A field with a description is an option of its command."""

    seed: Annotated[int, "For all chance."] = 0


@dataclass(frozen=True)
class AnnotatorRecipe(Recipe):
    teacher: Annotated[str, "A Hugging Face model or a folder."] = "FacebookAI/xlm-roberta-large"
    student: Annotated[str, "The same, for the student's layers."] = _MINILM
    syntax_steps: Annotated[int, "The teacher's."] = 1_000
    coreference_steps: Annotated[int, "Likewise."] = 1_350
    student_steps: Annotated[int, "The student's."] = 9_250
    teacher_batch: Annotated[int, "In windows."] = 48
    student_batch: Annotated[int, "In windows."] = 512
    layers: Annotated[int, "Of the student."] = 4
    width: Annotated[int, "Of the student's word states."] = 256
    teacher_rate: float = 3.5e-5
    student_rate: float = 1.4e-3
    stories: int = 8_000  # in each language


@dataclass(frozen=True)
class HeadRecipe(Recipe):
    epochs: Annotated[int, "Of the relation head."] = 7
    members: Annotated[int, "Networks that it averages."] = 4


@dataclass(frozen=True)
class CommitmentRecipe(Recipe):
    epochs: Annotated[int, "Passes over the examples."] = 5


@dataclass(frozen=True)
class TaggerRecipe(Recipe):
    from_scratch: Annotated[bool, "Do not start from the model's own tagger."] = False
    words: Annotated[int, "Read at most about this many. Each takes 1 kB of memory."] = 2_000_000
    epochs: Annotated[int, "Of pretraining."] = 3
    reinforced: Annotated[int, "Sentences for REINFORCE."] = 20_000
    judged: Annotated[int, "How many of those the entailment model reads. 0 skips it."] = 1_200
    entailment: Annotated[str, "That model, on Hugging Face or in a folder."] = ENTAILMENT_MODEL
