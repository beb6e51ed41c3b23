"""Reads a zip archive as it would read a folder. Nothing is unpacked to disk."""

import io
import re
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile, ZipInfo

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import one_line
from kgbuild.read.files import InnerFile, read_members
from kgbuild.read.source import MAX_FILE, MB, InputFile, parsing
from kgbuild.types.document import Document

_MAX_MEMBERS = 100_000
_ENCRYPTED = 1  # a bit of the flags
_FOLDER_OR_HIDDEN = re.compile(r"(?:^|/)(?:\.(?!\.?/)|~\$|__MACOSX|$)")


def read(source: InputFile) -> Iterator[Document]:
    with parsing("a whole zip file"):
        archive = ZipFile(io.BytesIO(source.whole()))
    files = [file for file in archive.infolist() if not _FOLDER_OR_HIDDEN.search(file.filename)]
    files.sort(key=lambda file: file.filename)
    if len(files) > _MAX_MEMBERS:
        raise KgbuildError(f"holds over {_MAX_MEMBERS:,} files; unpack it first")
    source.unpacking.count(sum(file.file_size for file in files))
    members = (InnerFile(one_line(f.filename) or "", partial(_unpack, archive, f)) for f in files)
    documents = read_members(source, members, "file")
    if not (first := next(documents, None)):
        raise KgbuildError("holds no file that kgbuild reads")
    yield first
    yield from documents


def _unpack(archive: ZipFile, file: ZipInfo) -> bytes:
    if file.flag_bits & _ENCRYPTED:
        raise KgbuildError("is encrypted; unpack it first")
    if file.file_size > MAX_FILE:
        raise KgbuildError(f"is larger than the limit of {MAX_FILE // MB} MB; unpack it first")
    with parsing("packed in a way that kgbuild can unpack"), archive.open(file) as packed:
        return packed.read(file.file_size)
