"""A record of named fields as a document, whichever kind of file it came from."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import stored_text
from kgbuild.types.document import Document

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[T ].*)?)?)?", re.ASCII)
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d{4}")
# JSON can spell half of a pair, as when an emoji is cut in two; no file or database can hold one.
_SURROGATE = re.compile("[\ud800-\udfff]")


def to_document(record: Mapping[str, object], file: str, position: int) -> Document:
    """A record without an id is named by its position among the file's records, from 1."""
    fields = {key.strip().casefold(): value for key, value in record.items()}

    def field(*keys: str) -> str:
        for value in map(fields.get, keys):
            if isinstance(value, str | int | float) and str(value).strip():
                return stored_text(_SURROGATE.sub("\ufffd", str(value)))
        return ""

    text = field("text", "body", "content")
    if not text:
        raise KgbuildError('has no text under "text", "body" or "content"')
    source = field("source").strip()
    return Document(
        name=f"{file}#{field('id').strip() or position}",
        text=text,
        language=re.split("[-_]", field("language", "lang").strip().lower())[0] or None,
        title=field("title", "headline").strip() or None,
        date=_iso_date(field("date", "published").strip()),
        url=field("url").strip() or (source if re.match("https?://", source) else None),
    )


def _iso_date(written: str) -> str | None:
    if not written:
        return None
    with suppress(ValueError, OverflowError):
        if match := _YEAR_FIRST.fullmatch(written):
            year, month, day = (int(part or 1) for part in match.groups())
            return "-".join(date(year, month, day).isoformat().split("-")[: match.lastindex])
        if len(readings := _readings(written)) == 1:
            return readings.pop().isoformat()
    raise KgbuildError(f"has the unclear date {written[:40]!r}; write it as YYYY-MM-DD")


def _readings(written: str) -> set[date]:
    """Several if a part is missing, or if day and month could be swapped, as in 01/02/2024."""
    from dateutil.parser import parse

    orders = (True,) if _DOTTED.match(written) else (True, False)
    return {
        parse(written[:100], default=default, dayfirst=day_first, ignoretz=True).date()
        for day_first in orders
        for default in (datetime(2000, 1, 1), datetime(2001, 2, 2))
    }
