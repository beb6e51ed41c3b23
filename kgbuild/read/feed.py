"""Reads RSS and Atom feeds. Each item is one document, and no link is followed."""

import html
import io
from collections.abc import Iterator
from itertools import starmap
from typing import Any

import feedparser  # type: ignore[import-untyped]

from kgbuild.errors import KgbuildError
from kgbuild.read.markup import MAX_MARKUP, html_text
from kgbuild.read.records import Fields, Record, documents_of
from kgbuild.read.source import InputFile, parsing
from kgbuild.types.document import Document

_UTF_8 = {"content-type": "application/xml; charset=utf-8"}


def read(source: InputFile) -> Iterator[Document]:
    # As a stream, since feedparser would take a string for an address or a path.
    stream = io.BytesIO(source.text(MAX_MARKUP, is_markup=True).lstrip().encode())
    with parsing("an RSS or Atom feed"):
        feed = feedparser.parse(
            stream, response_headers=_UTF_8, sanitize_html=False, resolve_relative_uris=False
        )
    if not feed.entries:
        raise KgbuildError("has no items" if feed.get("version") else "is not an RSS or Atom feed")
    if feed.bozo:
        source.note("is not well-formed XML, so items may be missing")

    def shown(part: Any) -> str:
        if not part or part.type == "text/plain":
            return str(part.value) if part else ""
        value = part.value
        return html_text(value, source.note) if "<" in value else html.unescape(value)

    def record(number: int, entry: Any) -> Record:
        title, link = shown(entry.get("title_detail")), entry.get("link")
        bodies = map(shown, [*entry.get("content", []), entry.get("summary_detail")])
        # Atom's `updated` is the last change. RSS has only dc:date there, the day of publication.
        changed = "file_date" if feed.version.startswith("atom") else "published"
        dates = {"date": entry.get("published"), changed: dict(entry).get("updated")}
        about = {"id": entry.get("id") or link, "title": title, "link": link, **dates}
        try:
            return Record(number, Fields(about | {"text": max(bodies, key=len) or title}))
        except KgbuildError as error:
            return Record(number, Fields({}), str(error))

    return documents_of(source, starmap(record, enumerate(feed.entries, 1)), "item")
