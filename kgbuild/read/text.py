"""Plain text: the file is one document."""

from collections.abc import Iterator

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import decoded, stored_text
from kgbuild.read.source import MAX_CHARACTERS, Source
from kgbuild.types.document import Document


def read(source: Source) -> Iterator[Document]:
    text = stored_text(decoded(source.stream).read(MAX_CHARACTERS + 1))
    if not text.strip():
        raise KgbuildError("is empty")
    yield Document(source.name, text)
