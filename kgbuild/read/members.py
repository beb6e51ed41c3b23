"""Reads the files within another: attachments, and the members of an archive."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import Note
from kgbuild.read.files import read_source
from kgbuild.read.formats import READERS, kind_of
from kgbuild.read.source import InputFile, listed
from kgbuild.types.document import Document

_DEEPEST = 10


class InnerFile(NamedTuple):
    """A file within another, not yet opened."""

    name: str
    open: Callable[[], io.BufferedIOBase]
    encoding: str | None = None  # as the message declares it
    kind: str | None = None  # if the name does not tell


def read_members(
    source: InputFile, members: Iterable[InnerFile], noun: str, fail: Note | None = None
) -> Iterator[Document]:
    """The documents of each member, named `source#member`.

    Those that cannot be read are told to `fail`. Without it they raise, after all the others.
    """
    unread, faults, names = [], list[str](), set()
    for number, member in enumerate(members, 1):
        if (kind := member.kind or kind_of(PurePosixPath(member.name))) not in READERS:
            unread.append(member.name)
            continue
        name = member.name if member.name not in names else f"{number}-{member.name}"
        names.add(name)
        about = f"has the {noun} {member.name}, which "
        try:
            if source.depth >= _DEEPEST:
                raise KgbuildError(f"lies over {_DEEPEST} messages or archives deep")
            inner = replace(
                source,
                stream=member.open(),
                name=f"{source.name}#{name}",
                options=replace(
                    source.options, encoding=source.options.encoding or member.encoding
                ),
                note=partial(_tell, source.note, about),
                depth=source.depth + 1,
            )
            yield from read_source(inner, kind)
        except KgbuildError as error:
            (fail or faults.append)(f"{about}{error}")
    if unread:
        source.note(f"has {noun}s of kinds that kgbuild does not read: {listed(unread)}")
    if faults:
        more = f"; and {len(faults) - 3:,} more" if faults[3:] else ""
        raise KgbuildError("; ".join(faults[:3]) + more)


def _tell(note: Note, about: str, reason: str) -> None:
    note(about + reason)
