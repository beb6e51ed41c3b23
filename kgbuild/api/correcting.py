"""Calls that correct the graph."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from kgbuild.api.file import GraphFile
from kgbuild.corrections import editing
from kgbuild.corrections.rules import Correction
from kgbuild.store import StoreWriter, rulebook

if TYPE_CHECKING:
    from kgbuild.corrections.files import Reading
    from kgbuild.corrections.known import KnownEntity
    from kgbuild.corrections.review import ReviewItem

_Text: TypeAlias = str | os.PathLike[str]


class Correcting(GraphFile):
    """Wherever a name is taken, an entity's id will do. No name is ever guessed at."""

    def merge(self, name: str, other: str) -> Correction:
        """Make two entities one, with the name and type of the first unless it is a short form."""
        with self._editing() as store:
            return editing.merge(store, name, other)

    def split(
        self,
        name: str,
        documents: _Text | Iterable[_Text] = (),
        aliases: str | Iterable[str] = (),
    ) -> Correction:
        """Make an entity of their own of the mentions in some documents, or under some names.

        With both, it takes the mentions under those names in those documents. A name that is
        given among the documents counts as an alias.
        """
        with self._editing() as store:
            return editing.split(store, name, _texts(documents), _texts(aliases))

    def rename(self, name: str, new_name: str) -> Correction:
        """Give an entity another name. It keeps its id, and its old name as an alias."""
        with self._editing() as store:
            return editing.rename(store, name, new_name)

    def reject(self, fact_id: str) -> Correction:
        """Leave a fact out of every answer and export, whichever document states it."""
        with self._editing() as store:
            return editing.judge(store, "reject", fact_id)

    def confirm(self, fact_id: str) -> Correction:
        """Give a fact confidence 1, for as long as a document states it."""
        with self._editing() as store:
            return editing.judge(store, "confirm", fact_id)

    def dismiss(self, item_id: str) -> Correction:
        """Take an item off `review`, because the graph is right as it is."""
        with self._editing() as store:
            return editing.dismiss(store, item_id)

    def undo(self, id: str | None = None) -> Correction:
        """Withdraw a correction, by default the latest, and bring back any that it replaced."""
        with self._editing() as store:
            return editing.undo(store, id)

    def corrections(self) -> list[Correction]:
        """In the order in which they were made."""
        with self.open() as store:
            return rulebook.described(store.db, rulebook.of_kinds(store.db))

    def write_corrections(self, path: str | os.PathLike[str]) -> int:
        """Write them to a file that others can read in, and return the number of its lines.

        Corrections in the file that this graph has never had stay there.
        """
        from kgbuild.corrections.files import write_from

        with self.open() as store:
            return write_from(store, Path(path))

    def read_corrections(self, path: str | os.PathLike[str], replace: bool = False) -> Reading:
        """Add those of a file. With `replace`, also withdraw those that the file lacks."""
        from kgbuild.corrections.files import read_into, read_rules

        rules = read_rules(Path(path))
        with StoreWriter(self.path) as store:  # they may come before their documents
            return read_into(store, rules, replace)

    def set_known_entities(self, path: str | os.PathLike[str] | None) -> list[str]:
        """Use this table of names, aliases, types and identifiers from now on, or with None, none.

        Returns the columns that were left out.
        """
        from kgbuild.corrections.known import KnownList, read_known

        known = KnownList([], []) if path is None else read_known(Path(path))
        with StoreWriter(self.path, create=path is not None) as store:
            store.know(known.rows)
        return known.ignored

    def known_entities(self) -> list[KnownEntity]:
        """The rows of that table by name, each with the entity that it has been matched with."""
        from kgbuild.corrections.known import matched

        with self.open() as store:
            return matched(store.db)

    def review(self, limit: int = 20) -> list[ReviewItem]:
        """What is most worth checking, the most consequential first."""
        from kgbuild.corrections.review import review

        with self.open() as store:
            return review(store, limit)

    def _editing(self) -> StoreWriter:
        return StoreWriter(self.path, create=False)


def _texts(given: _Text | Iterable[_Text]) -> list[str]:
    several = [given] if isinstance(given, str | os.PathLike) else given
    return [os.fspath(each).encode(errors="replace").decode() for each in several]
