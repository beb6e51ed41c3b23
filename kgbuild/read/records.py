"""Turns records of named fields into documents, whichever kind of file they came from."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from kgbuild.errors import KgbuildError, listed
from kgbuild.languages import language_code
from kgbuild.read.decoding import Note, body_text, one_line, stored_text
from kgbuild.read.faults import Faults
from kgbuild.read.metadata import date_in, date_reader, iso_date
from kgbuild.read.source import InputFile
from kgbuild.types.document import Document

TEXT_FIELDS = ("text", "body", "content")
TITLE_FIELDS = ("title", "headline")
DATE_FIELDS, _LANGUAGE_FIELDS = ("date", "published"), ("language", "lang")
_SOURCE_FIELDS = ("source", "link")
PROVENANCE = {"id", "url", *TITLE_FIELDS, *DATE_FIELDS, *_LANGUAGE_FIELDS, *_SOURCE_FIELDS}
SAMPLE_LINES, _SAMPLE_CHARACTERS = 5_000, 2_000_000
_CHOOSE = "--text-column chooses"
_FEW_WORDS = 8  # as in a date, a byline or an address

_MARKUP = re.compile(r"</(?:a|b|i|em|strong|span)>|(</(?:p|div|li|h[1-6])>)|<br ?/?>", re.I)

Raw = TypeVar("Raw")


def field_name(written: str) -> str:
    return " ".join(stored_text(written).split()).casefold()


def text_fields(chosen: str | None) -> tuple[str, ...]:
    return (field_name(chosen),) if chosen else TEXT_FIELDS


def sample_of(lines: Iterator[str]) -> list[str]:
    """Takes the first lines of a file, from which its layout is judged."""
    sample, size = [], 0
    for line in islice(lines, SAMPLE_LINES):
        sample.append(line)
        if (size := size + len(line)) > _SAMPLE_CHARACTERS and sample[1:]:
            break
    return sample


def documents_of(
    source: InputFile,
    records: Iterable[tuple[int, Raw]],
    parse: Callable[[Raw], Mapping[str, object]],
    wanted: tuple[str, ...] = TEXT_FIELDS,
    place: str = "line",
    dates: Iterable[str] = (),
    ids_in: Callable[[Raw], list[str]] = lambda raw: [],
) -> Iterator[Document]:
    """Yield every good record, and only then raise for the bad ones.

    Each comes with the number of its `place`. One without an id is named by its position, from 1.
    `dates` are some of the file's, which may show whether the day or the month comes first.
    `ids_in` gives the ids that a bad record may have.
    """
    numbers: dict[str, int] = {}
    in_order = date_reader(dates)
    faults, undated, blank, bad = Faults(), Faults(), 0, 0
    unread: set[str] = set()

    def note(reason: str) -> None:
        undated.add(f"{where} {reason}")

    for position, (number, raw) in enumerate(records, 1):
        where = f"{place} {number}"
        try:
            fields = Fields(parse(raw))
            name = _name(source, fields.first("id") or str(position))
            if not (text := fields.first(*wanted)):
                if not fields.is_blank(*wanted):
                    keys = " or ".join(f'"{key}"' for key in wanted)
                    raise KgbuildError(f"has no text under {keys}; {_CHOOSE}")
                blank += 1
                continue
            if name in numbers:
                raise KgbuildError(f"repeats the id of {place} {numbers[name]}")
            document = fields.document(name, _as_shown(text, source), note, in_order)
        except KgbuildError as error:
            names = (_name(source, key) for key in ids_in(raw) if key.strip())
            faults.add(f"{where} {error}", [each for each in names if each not in numbers])
            bad = position
        else:
            numbers[name] = number
            unread.update(fields.longer_than(text))
            yield document
    if unread:
        keys = listed([f'"{name[:30]}"' for name in sorted(unread)])
        source.note(f"has longer text under {keys}, which was left out; {_CHOOSE}")
    if undated.count:
        source.note(f"has records that were read without their date: {undated}")
    if blank:
        source.note(f"has no text in {blank:,} of its records")
    if faults.count and not numbers:
        raise KgbuildError(f"has bad records: {faults}")
    if place == "line" and bad and bad == position and source.ends_mid_line:
        faults.add("the file seems to be cut short")  # so any record may have followed
    faults.check("has bad records: {} (the rest was read)")
    if not numbers:
        raise KgbuildError("has no text" if blank else "is empty")


def _name(source: InputFile, key: str) -> str:
    # A column of whole numbers with a gap in it is saved as 1.0, 2.0.
    return f"{source.name}#" + re.sub(r"^(\d+)\.0$", r"\1", key.strip())


def _as_shown(text: str, source: InputFile) -> str:
    """Feeds and publishing systems export an article's body as HTML."""
    if not (tags := _MARKUP.findall(text)):
        return text
    from kgbuild.read.markup import html_text

    markup = text if any(tags) else text.replace("\n", "<br>")  # without blocks, line ends count
    return body_text(html_text(markup, source.note))


class Fields:
    """The fields of a record, found whatever the letter case of their names."""

    def __init__(self, record: Mapping[str, object]) -> None:
        self._fields = {field_name(key): value for key, value in record.items()}

    def first(self, *names: str) -> str:
        for value in map(self._fields.get, names):
            is_missing = isinstance(value, float) and math.isnan(value)  # as pandas writes it
            if isinstance(value, str | int | float) and str(value).strip() and not is_missing:
                return stored_text(str(value))
        return ""

    def is_blank(self, *names: str) -> bool:
        """Whether the record has nothing in these fields, or has only provenance."""
        if not (values := [self._fields[name] for name in names if name in self._fields]):
            return not any(value for name, value in self._fields.items() if name not in PROVENANCE)
        return not any(isinstance(v, dict | list) and v for v in values)

    def longer_than(self, text: str) -> list[str]:
        """The fields, provenance aside, that hold more prose than this text."""
        return [
            name
            for name, value in self._fields.items()
            if isinstance(value, str) and name not in PROVENANCE
            if value.count(" ") > max(text.count(" "), _FEW_WORDS)
        ]

    def document(
        self, name: str, text: str, note: Note, in_order: Callable[[str], str] = str
    ) -> Document:
        """An unclear date is left out, and `note` is told, so that it does not cost the text."""
        try:
            date = iso_date(in_order(self.first(*DATE_FIELDS).strip()))
        except KgbuildError as error:
            date = None
            note(str(error))
        source = self.first(*_SOURCE_FIELDS).strip()
        return Document(
            name=name,
            text=text,
            language=language_code(self.first(*_LANGUAGE_FIELDS)),
            title=one_line(self.first(*TITLE_FIELDS)),
            date=date,
            file_date=date_in(self.first("file_date")),
            url=one_line(self.first("url") or (source if re.match("https?://", source) else "")),
        )
