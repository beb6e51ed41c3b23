"""The faults of a file's records, sheets or members, which do not keep the rest from being read."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import Note
from kgbuild.read.source import InputFile

_SHOWN = 3


class PartlyReadError(KgbuildError):
    """A file was read to its end but for some parts: those with these names, and some nameless."""

    def __init__(self, message: str, names: Collection[str] = (), nameless: int = 0) -> None:
        super().__init__(message)
        self.names, self.nameless = names, nameless

    def covers(self, document: str) -> bool:
        """Whether a document is one of the named parts, or lies within one."""
        return any(name in self.names for name in accumulate(document.split("#"), "{}#{}".format))


class Faults:
    """Counts the parts that have a fault, and keeps the first few messages to show."""

    def __init__(self, tell: Note | None = None) -> None:
        """With `tell`, each fault is merely passed to that."""
        self._tell, self._shown = tell, list[str]()
        self.count, self._names, self._nameless = 0, set[str](), 0

    def add(self, fault: str, names: Collection[str] = (), nameless: int = 0) -> None:
        """`names` are those that the part may have."""
        if self._tell:
            self._tell(fault)
            return
        self.count += 1
        self._names.update(names)
        self._nameless += nameless or not names
        if self.count <= _SHOWN:
            self._shown.append(fault)

    @contextmanager
    def part(self, whole: InputFile, name: str, about: str) -> Iterator[InputFile]:
        """Read a named part of a file. Its notes and its fault are worded to follow `about`."""
        name = f"{whole.name}#{name}"
        try:
            yield replace(whole, name=name, note=lambda reason: whole.note(about + reason))
        except PartlyReadError as error:
            self.add(f"{about}{error}", error.names, error.nameless)
        except KgbuildError as error:
            self.add(f"{about}{error}", [name])

    def check(self, wording: str = "{}") -> None:
        if self.count:
            raise PartlyReadError(wording.format(self), self._names, self._nameless)

    def __str__(self) -> str:
        more = self.count - len(self._shown)
        return "; ".join(self._shown) + (f"; and {more:,} more" if more else "")
