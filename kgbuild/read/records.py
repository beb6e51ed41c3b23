"""Records of named fields as documents, whichever kind of file they came from."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from kgbuild.errors import KgbuildError
from kgbuild.languages import language_code
from kgbuild.read.decoding import body_text, one_line, stored_text
from kgbuild.read.metadata import iso_date
from kgbuild.read.source import Source, listed
from kgbuild.types.document import Document

TEXT_FIELDS = ("text", "body", "content")
TITLE_FIELDS = ("title", "headline")
DATE_FIELDS, _LANGUAGE_FIELDS = ("date", "published"), ("language", "lang")
_SOURCE_FIELDS = ("source", "link")
PROVENANCE = {"id", "url", *TITLE_FIELDS, *DATE_FIELDS, *_LANGUAGE_FIELDS, *_SOURCE_FIELDS}
_FAULTS_SHOWN = 3
_FEW_WORDS = 8  # as in a date, a byline or an address

_MARKUP = re.compile(r"</(?:a|b|i|em|strong|span)>|(</(?:p|div|li|h[1-6])>)|<br ?/?>", re.I)

Raw = TypeVar("Raw")


def field_name(written: str) -> str:
    return " ".join(stored_text(written).split()).casefold()


def documents_of(
    source: Source,
    lines: Iterable[tuple[int, Raw]],
    parse: Callable[[Raw], Mapping[str, object]],
    text_field: str | None,
) -> Iterator[Document]:
    """Yield every good record, and only then raise for the bad ones.

    A record without an id is named by its position among the file's records, from 1.
    """
    text_fields = (field_name(text_field),) if text_field else TEXT_FIELDS
    lines_by_name: dict[str, int] = {}
    faults: list[str] = []
    unread: set[str] = set()
    position = 0
    for position, (number, raw) in enumerate(lines, 1):
        try:
            fields = Fields(parse(raw))
            if not (text := fields.first(*text_fields)):
                wanted = " or ".join(f'"{name}"' for name in text_fields)
                raise KgbuildError(f"has no text under {wanted}")
            name = f"{source.name}#{fields.first('id').strip() or position}"
            document = fields.document(name, _as_shown(text, source))
            if (first := lines_by_name.setdefault(name, number)) != number:
                raise KgbuildError(f"repeats the id of line {first}")
        except KgbuildError as error:
            if len(faults) < _FAULTS_SHOWN:
                faults.append(f"line {number} {error}")
        else:
            unread.update(fields.longer_than(text))
            yield document
    if unread:
        keys = listed([f'"{name[:30]}"' for name in sorted(unread)])
        source.note(f"has longer text under {keys}, which was left out; --text-column chooses")
    if faults:
        unshown = position - len(lines_by_name) - len(faults)
        more = f"; and {unshown} more" if unshown else ""
        read_anyway = " (the other lines were read)" if lines_by_name else ""
        raise KgbuildError(f"has bad records: {'; '.join(faults)}{more}{read_anyway}")
    if not position:
        raise KgbuildError("is empty")


def _as_shown(text: str, source: Source) -> str:
    """Feeds and publishing systems export an article's body as HTML."""
    if not (tags := _MARKUP.findall(text)):
        return text
    from kgbuild.read.markup import parse_html, text_of

    markup = text if any(tags) else text.replace("\n", "<br>")  # without blocks, line ends count
    return body_text(text_of(parse_html(markup, source.note)))


class Fields:
    """Found whatever the letter case of their names."""

    def __init__(self, record: Mapping[str, object]) -> None:
        self._fields = {field_name(key): value for key, value in record.items()}

    def first(self, *names: str) -> str:
        for value in map(self._fields.get, names):
            is_missing = isinstance(value, float) and math.isnan(value)  # as pandas writes it
            if isinstance(value, str | int | float) and str(value).strip() and not is_missing:
                return stored_text(str(value))
        return ""

    def longer_than(self, text: str) -> list[str]:
        """The fields, provenance aside, that hold more prose than this text."""
        return [
            name
            for name, value in self._fields.items()
            if isinstance(value, str) and name not in PROVENANCE
            if value.count(" ") > max(text.count(" "), _FEW_WORDS)
        ]

    def document(self, name: str, text: str) -> Document:
        source = self.first(*_SOURCE_FIELDS).strip()
        return Document(
            name=name,
            text=text,
            language=language_code(self.first(*_LANGUAGE_FIELDS)),
            title=one_line(self.first(*TITLE_FIELDS)),
            date=iso_date(self.first(*DATE_FIELDS).strip()),
            url=one_line(self.first("url") or (source if re.match("https?://", source) else "")),
        )
