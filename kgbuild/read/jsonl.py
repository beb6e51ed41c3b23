"""JSON Lines: each line is one document."""

import json
from collections.abc import Iterator

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import lines_of
from kgbuild.read.records import documents_of
from kgbuild.read.source import Source
from kgbuild.types.document import Document


def read(source: Source) -> Iterator[Document]:
    lines = ((n, line) for n, line in enumerate(lines_of(source.stream), 1) if line.strip())
    return documents_of(source, lines, _parse, source.options.text_column)


def _parse(line: str) -> dict[str, object]:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        raise KgbuildError("is not valid JSON") from None
    if not isinstance(record, dict):
        raise KgbuildError("is not a JSON object")
    return record
