"""Reads JSON Lines and JSON arrays. Each record is one document."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import MAX_CHARACTERS, stored_text
from kgbuild.read.records import (
    DATE_FIELDS,
    SAMPLE_LINES,
    Fields,
    Raw,
    documents_of,
    sample_of,
    text_fields,
)
from kgbuild.read.source import InputFile
from kgbuild.types.document import Document

_ID = re.compile(r'(?i:"id")\s*:\s*("(?:[^"\\]|\\["\\/]|\\u[0-9a-fA-F]{4})*"|0|[1-9][0-9]{0,99})')


def read(source: InputFile) -> Iterator[Document]:
    rest = source.lines()
    sample, wanted = sample_of(rest), text_fields(source.options.text_column)
    lines = chain(sample, rest)
    first, second, *_ = *filter(None, map(str.strip, sample)), "", ""
    if not first or (second and first[0] != "[" and (first[-1] == "}" or second[0] == "{")):
        numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
        return documents_of(source, numbered, _line, wanted, "line", _dates(sample, _line), _ids)
    records = _records(_parse(_whole(lines), is_file=True), wanted)
    dates = _dates(records, _record)
    return documents_of(source, enumerate(records, 1), _record, wanted, "record", dates, _own_id)


def _dates(records: list[Raw], parse: Callable[[Raw], dict[str, object]]) -> Iterator[str]:
    for record in records[:SAMPLE_LINES]:
        with suppress(KgbuildError):
            yield Fields(parse(record)).first(*DATE_FIELDS)


def _ids(line: str) -> list[str]:
    """The ids that can still be made out in a bad line."""
    return [stored_text(str(json.loads(found, strict=False))) for found in _ID.findall(line)]


def _own_id(record: object) -> list[str]:
    return [Fields(record).first("id")] if isinstance(record, dict) else []


def _whole(lines: Iterator[str]) -> str:
    text = io.StringIO()
    for line in lines:
        text.write(line)
        if text.tell() > MAX_CHARACTERS:
            raise KgbuildError(f"has over {MAX_CHARACTERS:,} characters; save it as JSON Lines")
    return text.getvalue()


def _line(line: str) -> dict[str, object]:
    return _record(_parse(line))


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
    level: list[object] = [value]
    while nested := [item for item in level if isinstance(item, dict | list)]:
        if records := [r for r in nested if isinstance(r, dict) and Fields(r).first(*wanted)]:
            return [*(nested if len(records) * 2 > len(nested) else records)]
        level = [
            inner
            for each in nested
            for inner in (each.values() if isinstance(each, dict) else each)
        ]
    return [value]


def _record(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise KgbuildError("is not a JSON object")
    return value
