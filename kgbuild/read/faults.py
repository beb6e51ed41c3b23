"""The faults of a file's records, sheets or members, which do not keep the rest from being read."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate

from kgbuild.errors import KgbuildError
from kgbuild.read.source import InputFile

_SHOWN = 3


class PartlyReadError(KgbuildError):
    """Gathers the faults of a file's parts, and is raised once the rest has been read."""

    def __init__(self, wording: str = "{}") -> None:
        super().__init__(wording)
        self.wording, self.shown, self.count = wording, list[str](), 0
        self.names, self.nameless = set[str](), 0

    def add(self, fault: str, names: Collection[str] = (), nameless: int = 0) -> None:
        """`names` are those that the part may have."""
        self.count += 1
        self.shown = [*self.shown, fault][:_SHOWN]
        self.names.update(names)
        self.nameless += nameless or not names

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

    def covers(self, document: str) -> bool:
        """Whether a document is one of the named parts, or lies within one."""
        return any(name in self.names for name in accumulate(document.split("#"), "{}#{}".format))

    def __str__(self) -> str:
        more = f"; and {self.count - _SHOWN:,} more" if self.count > _SHOWN else ""
        return self.wording.format("; ".join(self.shown) + more)
