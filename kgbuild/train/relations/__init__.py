"""Trains the name head and the relation head on labelled text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HeadRecipe:
    seed: int = 0
    name_epochs: int = 3
    epochs: int = 7
    members: int = 2  # of the committee
