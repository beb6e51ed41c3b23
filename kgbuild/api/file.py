"""What all parts of the API share: the path of the graph."""

from __future__ import annotations

import os
from pathlib import Path

from kgbuild.store import Store


class GraphFile:
    def __init__(self, path: str | os.PathLike[str] = "kgbuild.db") -> None:
        self.path = Path(path)

    def __repr__(self) -> str:
        return f"Graph({str(self.path)!r})"

    def open(self) -> Store:
        """One snapshot to make several reads from, in a `with` block."""
        return Store(self.path)
