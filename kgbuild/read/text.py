"""Plain text: the file is one document."""

import io
from collections.abc import Iterator

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import MAX_CHARACTERS, decoded, stored_text
from kgbuild.types.document import Document


def read(stream: io.BufferedIOBase, name: str) -> Iterator[Document]:
    text = stored_text(decoded(stream).read(MAX_CHARACTERS + 1))
    if not text.strip():
        raise KgbuildError("is empty")
    yield Document(name, text)
