"""Reads a zip archive as it would read a folder. Nothing is unpacked to disk."""

import io
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile, ZipInfo

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import one_line
from kgbuild.read.members import InnerFile, read_members
from kgbuild.read.source import MAX_FILE, MB, InputFile, parsing
from kgbuild.types.document import Document

_MAX_MEMBERS = 100_000
_ENCRYPTED = 1  # a bit of the flags


def read(source: InputFile) -> Iterator[Document]:
    with parsing("a whole zip file"):
        archive = ZipFile(io.BytesIO(source.whole()))
    files = sorted(filter(_is_shown, archive.infolist()), key=lambda file: file.filename)
    if len(files) > _MAX_MEMBERS:
        raise KgbuildError(f"holds over {_MAX_MEMBERS:,} files; unpack it first")
    # zipfile reads no more than the size that a member declares.
    source.unpacking.count(sum(file.file_size for file in files))
    members = (InnerFile(one_line(f.filename) or "", partial(_open, archive, f)) for f in files)
    documents = read_members(source, members, "file")
    if not (first := next(documents, None)):
        raise KgbuildError("holds no file that kgbuild reads")
    yield first
    yield from documents


def _is_shown(file: ZipInfo) -> bool:
    parts = [part for part in file.filename.split("/") if part not in (".", "..")]
    return all(parts[-1:]) and not any(p.startswith((".", "~$", "__MACOSX")) for p in parts)


def _open(archive: ZipFile, file: ZipInfo) -> io.BytesIO:
    if file.flag_bits & _ENCRYPTED:
        raise KgbuildError("is encrypted; unpack it first")
    if file.file_size > MAX_FILE:
        raise KgbuildError(f"is larger than the limit of {MAX_FILE // MB} MB; unpack it first")
    with parsing("packed in a way that kgbuild can unpack"), archive.open(file) as packed:
        return io.BytesIO(packed.read(file.file_size))
