"""Reads plain text. The file is one document."""

from collections.abc import Iterator

from kgbuild.read.decoding import stored_text
from kgbuild.read.source import Source
from kgbuild.types.document import Document


def read(source: Source) -> Iterator[Document]:
    yield Document(source.name, stored_text(source.text()))
