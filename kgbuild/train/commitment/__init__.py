"""Trains the commitment head."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CommitmentRecipe:
    seed: int = 0
    epochs: int = 5
