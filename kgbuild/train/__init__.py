"""Training. Its modules need the `train` extra; annotation imports none of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AnnotatorRecipe:
    """How to train the annotator. The defaults are those of the shipped model."""

    seed: int = 0
    pieces: int = 40_000
    stories: int = 8_000  # in each language
    teacher: str = "FacebookAI/xlm-roberta-large"
    syntax_steps: int = 1_000
    coreference_steps: int = 1_350
    teacher_batch: int = 48  # windows
    teacher_rate: float = 3.5e-5
    student: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    student_steps: int = 9_250
    student_batch: int = 512
    student_rate: float = 1.4e-3
    layers: int = 4
    width: int = 256
    inner: int = 768
