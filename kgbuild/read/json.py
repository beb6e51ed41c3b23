"""Reads JSON Lines and JSON arrays. Each record is one document."""

import io
import json
import re
from collections.abc import Iterator

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import MAX_CHARACTERS, stored_text
from kgbuild.read.records import Fields, Record, documents_of, sampled, text_fields
from kgbuild.read.source import InputFile
from kgbuild.types.document import Document

_ID = re.compile(r'(?i:"id")\s*:\s*("(?:[^"\\]|\\["\\/]|\\u[0-9a-fA-F]{4})*"|0|[1-9][0-9]{0,99})')


def read(source: InputFile) -> Iterator[Document]:
    (sample, lines), wanted = sampled(source.lines()), text_fields(source.options.text_column)
    first, second, *_ = *filter(None, map(str.strip, sample)), "", ""
    if not first or (second and first[0] != "[" and (first[-1] == "}" or second[0] == "{")):
        records = (_line(number, line) for number, line in enumerate(lines, 1) if line.strip())
        return documents_of(source, records, "line", wanted)
    text = io.StringIO()
    for line in lines:
        if text.tell() + text.write(line) > MAX_CHARACTERS:
            raise KgbuildError(f"has over {MAX_CHARACTERS:,} characters; save it as JSON Lines")
    try:
        values = _unwrapped(json.loads(text.getvalue(), strict=False), wanted)
    except (ValueError, RecursionError) as error:
        raise KgbuildError(f"is not valid JSON: {error}") from None
    return documents_of(source, (_record(*each) for each in enumerate(values, 1)), "record", wanted)


def _line(number: int, line: str) -> Record:
    try:
        return _record(number, json.loads(line, strict=False))
    except (ValueError, RecursionError):
        ids = [stored_text(str(json.loads(found, strict=False))) for found in _ID.findall(line)]
        return Record(number, Fields({}), "is not valid JSON", ids)


def _record(number: int, value: object) -> Record:
    if isinstance(value, dict):
        return Record(number, Fields(value))
    return Record(number, Fields({}), "is not a JSON object")


def _unwrapped(value: object, wanted: tuple[str, ...]) -> list[object]:
    """The array itself, or the one that a service has wrapped: {"articles": [...]}."""
    if isinstance(value, list):
        return [{wanted[0]: item} if isinstance(item, str) else item for item in value]
    level: list[object] = [value]
    while nested := [item for item in level if isinstance(item, dict | list)]:
        if records := [r for r in nested if isinstance(r, dict) and Fields(r).first(*wanted)]:
            return [*(nested if len(records) * 2 > len(nested) else records)]
        level = [item for n in nested for item in (n.values() if isinstance(n, dict) else n)]
    return [value]
