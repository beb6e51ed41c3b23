"""JSON Lines: each line is one document."""

import io
import json
from collections.abc import Iterator

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import MAX_CHARACTERS, check_length, decoded
from kgbuild.read.records import to_document
from kgbuild.types.document import Document

_FAULTS_SHOWN = 3


def read(stream: io.BufferedIOBase, name: str) -> Iterator[Document]:
    """Yield every good record, and only then raise for the bad ones."""
    text = decoded(stream)
    lines_by_name: dict[str, int] = {}
    faults: list[str] = []
    for number, line in enumerate(iter(lambda: text.readline(MAX_CHARACTERS + 1), ""), 1):
        check_length(line)
        if line.isspace():
            continue
        try:
            position = len(lines_by_name) + len(faults) + 1
            document = to_document(_parse(line), name, position)
            if (first := lines_by_name.setdefault(document.name, number)) != number:
                raise KgbuildError(f"repeats the id of line {first}")
        except KgbuildError as error:
            faults.append(f"line {number} {error}")
        else:
            yield document
    if faults:
        more = f"; and {len(faults) - _FAULTS_SHOWN} more" if len(faults) > _FAULTS_SHOWN else ""
        read_anyway = " (the other lines were read)" if lines_by_name else ""
        raise KgbuildError(
            "has bad records: " + "; ".join(faults[:_FAULTS_SHOWN]) + more + read_anyway
        )
    if not lines_by_name:
        raise KgbuildError("is empty")


def _parse(line: str) -> dict[str, object]:
    try:
        # Files that were joined end to end keep each part's byte order mark.
        record = json.loads(line.lstrip("\ufeff"), strict=False)
    except (ValueError, RecursionError):
        raise KgbuildError("is not valid JSON") from None
    if not isinstance(record, dict):
        raise KgbuildError("is not a JSON object")
    return record
