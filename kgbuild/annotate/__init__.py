"""Annotators: text in; sentences, trees, names and likely antecedents out."""

from typing import Literal, TypeAlias

# "lines": each line is one sentence, taken alone. "pretokenized": the same, words split at spaces.
Layout: TypeAlias = Literal["text", "lines", "pretokenized"]

MAX_SENTENCE = 1_000  # words. Every fact quotes its whole sentence.
