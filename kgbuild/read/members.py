"""Reads the files within another: attachments, and the members of an archive."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from kgbuild.errors import KgbuildError, listed
from kgbuild.read.decoding import Note
from kgbuild.read.faults import Faults
from kgbuild.read.files import read_source
from kgbuild.read.formats import READERS, kind_of
from kgbuild.read.source import InputFile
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
    unread, faults, names = [], Faults(fail), set()
    for number, member in enumerate(members, 1):
        if (kind := member.kind or kind_of(PurePosixPath(member.name))) not in READERS:
            unread.append(member.name)
            continue
        name = member.name if member.name not in names else f"{number}-{member.name}"
        names.add(name)
        with faults.part(source, name, f"has the {noun} {member.name}, which ") as part:
            if source.depth >= _DEEPEST:
                raise KgbuildError(f"lies over {_DEEPEST} messages or archives deep")
            part.stream, part.depth = member.open(), source.depth + 1
            part.options = replace(part.options, encoding=part.options.encoding or member.encoding)
            yield from read_source(part, kind)
    if unread:
        source.note(f"has {noun}s of kinds that kgbuild does not read: {listed(unread)}")
    faults.check()
