"""Turns records of named fields into documents, whichever kind of file they came from."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from kgbuild.errors import KgbuildError, listed
from kgbuild.languages import language_code
from kgbuild.read.decoding import Note, body_text, one_line, stored_text
from kgbuild.read.faults import PartlyReadError
from kgbuild.read.metadata import date_in, date_reader, iso_date
from kgbuild.read.source import InputFile
from kgbuild.types.document import Document

TEXT_FIELDS, TITLE_FIELDS = ("text", "body", "content"), ("title", "headline")
_DATE_FIELDS, _LANGUAGE_FIELDS = ("date", "published"), ("language", "lang")
PROVENANCE = {"id", "url", "source", "link", *TITLE_FIELDS, *_DATE_FIELDS, *_LANGUAGE_FIELDS}
SAMPLE_LINES, _SAMPLE_CHARACTERS = 5_000, 2_000_000
_CHOOSE = "--text-column chooses"
_FEW_WORDS = 8  # as in a date, a byline or an address
_MARKUP = re.compile(r"</(?:a|b|i|em|strong|span)>|(</(?:p|div|li|h[1-6])>)|<br ?/?>", re.I)

Item = TypeVar("Item")


def field_name(written: str) -> str:
    return one_line(written.casefold()) or ""


def text_fields(chosen: str | None) -> tuple[str, ...]:
    return (field_name(chosen),) if chosen else TEXT_FIELDS


class Fields(dict[str, object]):
    """The fields of a record, found whatever the letter case of their names."""

    def __init__(self, record: Mapping[str, object]) -> None:
        super().__init__((field_name(key), value) for key, value in record.items())

    def first(self, *names: str) -> str:
        for value in map(self.get, names):
            is_missing = isinstance(value, float) and math.isnan(value)  # as pandas writes it
            if isinstance(value, str | int | float) and str(value).strip() and not is_missing:
                return stored_text(str(value))
        return ""

    def is_blank(self, *names: str) -> bool:
        """Whether the record has nothing in these fields, or has only provenance."""
        if not (values := [self[name] for name in names if name in self]):
            return not any(value for name, value in self.items() if name not in PROVENANCE)
        return not any(isinstance(v, dict | list) and v for v in values)

    def longer_than(self, text: str) -> set[str]:
        """The fields, provenance aside, that hold more prose than this text."""
        most = max(text.count(" "), _FEW_WORDS)
        return {
            k for k, v in self.items() if isinstance(v, str) and v.count(" ") > most
        } - PROVENANCE

    def document(
        self, name: str, text: str, note: Note, in_order: Callable[[str], str] = str
    ) -> Document:
        """An unclear date is left out, and `note` is told, so that it does not cost the text."""
        try:
            date = iso_date(in_order(self.first(*_DATE_FIELDS).strip()))
        except KgbuildError as error:
            date = None
            note(str(error))
        source = self.first("source", "link").strip()
        url = one_line(self.first("url") or (source if re.match("https?://", source) else ""))
        language, title = language_code(self.first(*_LANGUAGE_FIELDS)), self.first(*TITLE_FIELDS)
        changed = date_in(self.first("file_date"))
        return Document(name, text, language, one_line(title), date, url, file_date=changed)


class Record(NamedTuple):
    number: int  # of its line, row or item
    fields: Fields
    fault: str = ""
    ids: Sequence[str] = ()  # that a faulty one may have


def sampled(items: Iterator[Item], needed: int = 1) -> tuple[list[Item], Iterator[Item]]:
    """The first items of a file, from which its layout is judged, and then all of them."""

    def failing(error: KgbuildError) -> Iterator[Item]:
        yield from sample
        raise error

    sample, size = list[Item](), 0
    try:
        for item in islice(items, SAMPLE_LINES):
            sample.append(item)
            if (size := size + len(str(item))) > _SAMPLE_CHARACTERS and sample[1:]:
                break
    except KgbuildError as error:
        if len(sample) < needed:
            raise
        return sample, failing(error)  # in its turn, since what comes before it is sound
    return sample, chain(sample, items)


def documents_of(
    source: InputFile, records: Iterator[Record], place: str, wanted: tuple[str, ...] = TEXT_FIELDS
) -> Iterator[Document]:
    """Yield every good record, then raise for the bad. One without an id has its position."""
    sample, records = sampled(records)
    in_order = date_reader(str(r.fields.get(name)) for r in sample for name in _DATE_FIELDS)
    faults = PartlyReadError("has bad records: {} (the rest was read)")
    undated = PartlyReadError("has records that were read without their date: {}")
    numbers, unread, blank, ends_badly = dict[str, int](), set[str](), 0, False

    def note(reason: str) -> None:
        undated.add(f"{place} {number} {reason}")

    for position, (number, fields, fault, ids) in enumerate(records, 1):
        ends_badly = False
        try:
            if fault:
                raise KgbuildError(fault)
            ids = [fields.first("id")]
            name = _name(source, ids[0] or str(position))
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
            names = (_name(source, key) for key in ids if key.strip())
            faults.add(f"{place} {number} {error}", [each for each in names if each not in numbers])
            ends_badly = True
        else:
            numbers[name] = number
            unread |= fields.longer_than(text)
            yield document
    if unread:
        keys = listed([f'"{name[:30]}"' for name in sorted(unread)])
        source.note(f"has longer text under {keys}, which was left out; {_CHOOSE}")
    if undated.count:
        source.note(str(undated))
    if blank:
        source.note(f"has no text in {blank:,} of its records")
    if not numbers:
        faults.wording = "has bad records: {}"
        raise KgbuildError(str(faults) if faults.count else "has no text" if blank else "is empty")
    if place == "line" and ends_badly and source.ends_mid_line:
        faults.add("the file seems to be cut short")  # so any record may have followed
    if faults.count:
        raise faults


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
