"""The list that a question returns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from kgbuild.query.flat import data_frame
from kgbuild.types.answers import NoAnswer
from kgbuild.types.graph import Node

if TYPE_CHECKING:
    import pandas


Item = TypeVar("Item")


class Answer(list[Item]):
    """A list of results that also has the entity asked about and, if it is empty, the reason."""

    def __init__(
        self, kind: type[Item], items: Iterable[Item], about: Node, why_empty: NoAnswer | None
    ) -> None:
        super().__init__(items)
        self.kind: type[Item] = kind
        self.about, self.why_empty = about, why_empty

    def to_pandas(self) -> pandas.DataFrame:
        """Make a data frame with a row for each item and the columns of `--csv`."""
        return data_frame(self.kind, self)
