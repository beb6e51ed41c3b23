"""Reads plain text. The file is one document."""

from collections.abc import Iterator

from kgbuild.read.decoding import stored_text
from kgbuild.read.source import InputFile
from kgbuild.types.document import Document


def read(source: InputFile) -> Iterator[Document]:
    yield Document(source.name, stored_text(source.text()))
