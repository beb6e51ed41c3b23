"""Reads JSON Lines and JSON arrays. Each record is one document."""

import json
from collections.abc import Iterator
from itertools import chain, islice

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import MAX_CHARACTERS
from kgbuild.read.records import Fields, documents_of, text_fields
from kgbuild.read.source import Source
from kgbuild.types.document import Document


def read(source: Source) -> Iterator[Document]:
    lines = ((n, line) for n, line in enumerate(source.lines(), 1) if line.strip())
    head = list(islice(lines, 2))
    first = head[0][1].strip() if head else ""
    wanted = text_fields(source.options.text_column)
    if not first.startswith("[") and head[1:] and (first.endswith("}") or head[1][1][0] == "{"):
        return documents_of(source, chain(head, lines), lambda line: _record(_parse(line)), wanted)
    if not head:
        raise KgbuildError("is empty")
    records = _records(_whole(chain(head, lines)), wanted)
    place = "record" if first.startswith("[") or head[1:] or records[1:] else "line"
    return documents_of(source, enumerate(records, 1), _record, wanted, place)


def _whole(lines: Iterator[tuple[int, str]]) -> object:
    parts, size, last = [], 0, 0
    for number, line in lines:
        parts.append("\n" * (number - last - 1) + line)  # so that an error has the right line
        size, last = size + len(line), number
        if size > MAX_CHARACTERS:
            raise KgbuildError(f"has over {MAX_CHARACTERS:,} characters; save it as JSON Lines")
    return _parse("".join(parts), is_file=True)


def _parse(text: str, is_file: bool = False) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        is_placed = is_file and isinstance(error, json.JSONDecodeError)
        raise KgbuildError(f"is not valid JSON{f': {error}' if is_placed else ''}") from None


def _records(value: object, wanted: tuple[str, ...]) -> list[object]:
    """The array itself, or the one that a service has wrapped: {"articles": [...]}."""
    if isinstance(value, list):
        return [{wanted[0]: item} if isinstance(item, str) else item for item in value]
    level = [value]
    while level := [item for item in level if isinstance(item, dict | list)]:
        if records := [r for r in level if isinstance(r, dict) and Fields(r).first(*wanted)]:
            return level if level[0] is value or len(records) * 2 > len(level) else [*records]
        level = [
            inner for item in level for inner in (item.values() if isinstance(item, dict) else item)
        ]
    return [value]


def _record(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise KgbuildError("is not a JSON object")
    return value
