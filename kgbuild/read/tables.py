"""Reads CSV, TSV and the rows of other tables. Each row under the header is one document."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from statistics import mean, multimode

from kgbuild.errors import KgbuildError, listed
from kgbuild.read.decoding import MAX_CHARACTERS
from kgbuild.read.records import (
    DATE_FIELDS,
    PROVENANCE,
    SAMPLE_LINES,
    TITLE_FIELDS,
    documents_of,
    field_name,
    sample_of,
    text_fields,
)
from kgbuild.read.source import InputFile
from kgbuild.types.document import Document

Row = tuple[int, list[str]]  # with the number of its first line

_DELIMITERS = "\t;,|"
_TITLE_ROWS = 20  # that may stand above the header
_PROSE_WORDS = 4  # in a column's average cell
_OBVIOUS = 3  # times as many words as any other column


class NoTextColumnError(KgbuildError):
    """A table has no column that can be taken for its text."""


@dataclass(frozen=True, slots=True)
class Dialect:
    """How a text file sets its cells apart."""

    delimiter: str
    quoted: bool = True

    def rows(self, lines: Iterable[str], strict: bool = True) -> Iterator[Row]:
        reader = csv.reader(
            lines,
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=self.quoted,
            strict=strict,
        )
        line = 1
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            message = f"has a quotation mark out of place in line {line}; the rest was not read"
            raise KgbuildError(message) from None


def read(source: InputFile) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = source.lines()
    sample = sample_of(lines)
    dialect, above, header, body = layout(sample, text_fields(source.options.text_column))
    rows = dropwhile(lambda row: row[0] <= header[0], dialect.rows(chain(sample, lines)))
    return _documents(source, bool(above), header, body, rows, "line")


def rows_of(values: Iterable[Iterable[object]], first: int = 1) -> Iterator[Row]:
    """Numbers the rows of a sheet or a frame, and writes their cells as a CSV file would."""
    for number, row in enumerate(values, first):
        cells = [str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in row]
        if any(map(str.strip, cells)):
            yield number, cells


def read_rows(
    source: InputFile, rows: Iterator[Row], header_first: bool = False
) -> Iterator[Document]:
    if not (sample := list(islice(rows, SAMPLE_LINES))):
        raise KgbuildError("is empty")
    width = max(multimode(_filled(cells) for _, cells in sample))
    wanted = text_fields(source.options.text_column)
    at = 0 if header_first else _header(sample, width, wanted)[0]
    body = sample[at + 1 :]
    return _documents(source, at > 0, sample[at], body, chain(body, rows), "row")


def _documents(
    source: InputFile, has_title: bool, top: Row, sample: list[Row], rows: Iterator[Row], place: str
) -> Iterator[Document]:
    header_number, header = top
    names = [*map(field_name, header)]
    column = _text_column(names, sample, source)
    if has_title:
        source.note(f"has its header in {place} {header_number}; what stands above was left out")
    dated = [at for at, name in enumerate(names) if name in DATE_FIELDS]
    dates = (cells[at] for _, cells in sample for at in dated if at < len(cells))
    blank = 0

    def filled() -> Iterator[Row]:
        nonlocal blank
        for number, cells in rows:
            if column < len(cells) and not cells[column].strip() and not any(cells[len(names) :]):
                blank += 1
            elif cells != header:
                yield number, cells

    def record(cells: list[str]) -> dict[str, str]:
        if any(map(str.strip, cells[len(names) :])):
            raise KgbuildError("has more cells than the header; quote any that holds a separator")
        about = {name: cell for name, cell in zip(names, cells, strict=False) if name in PROVENANCE}
        if column >= len(cells):
            raise KgbuildError("has fewer cells than the header")
        return about | {"text": cells[column]}

    def ids_in(cells: list[str]) -> list[str]:
        return cells if "id" in names else []  # a stray separator may have moved it

    try:
        yield from documents_of(source, filled(), record, ("text",), place, dates, ids_in)
    finally:
        if blank:
            source.note(f'has no "{names[column]}" in {blank:,} of its rows')


def layout(sample: list[str], wanted: tuple[str, ...]) -> tuple[Dialect, int, Row, list[Row]]:
    """The dialect, the number of rows above the header, the header, and some rows below it.

    csv.Sniffer takes the commas of prose for delimiters, and knows nothing of titles.
    """
    layouts = []
    for delimiter in _DELIMITERS:
        dialect = Dialect(delimiter)
        if delimiter == "\t" and not _is_quoted(sample, dialect):
            dialect = Dialect(delimiter, quoted=False)
        if not (rows := list(dialect.rows(sample, strict=False))):
            continue
        widths = Counter(len(cells) for _, cells in rows)
        at, is_named, are_labels = _header(rows, max(multimode(widths.elements())), wanted)
        fitting = widths[columns := len(rows[at][1])]
        rank = (is_named, are_labels, fitting * (columns > 1), fitting, columns)
        layouts.append((rank, (dialect, at, rows[at], rows[at + 1 :])))
    if not layouts:
        raise KgbuildError("is empty")
    return max(layouts, key=lambda ranked: ranked[0])[1]


def _header(rows: list[Row], width: int, wanted: tuple[str, ...]) -> tuple[int, bool, bool]:
    """The index of the likeliest header, whether it names the text, and whether it has no prose."""
    ranks = [
        (
            any(field_name(c) in wanted for c in cells),
            _are_labels(cells),
            _filled(cells) * 2 > width,
        )
        for _, cells in rows[:_TITLE_ROWS]
    ]
    best = max(ranks)
    return ranks.index(best), best[0], best[1]


def _are_labels(cells: list[str]) -> bool:
    longest = max(len(cell.split()) for cell in cells)
    return longest <= _PROSE_WORDS or not any(cell.endswith(".") for cell in cells)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _is_quoted(sample: list[str], dialect: Dialect) -> bool:
    """Spreadsheets quote the cells of TSV. Databases do not, so a quotation mark is just text."""
    with suppress(KgbuildError):  # the sample may end inside a cell
        return bool(list(dialect.rows(sample)))
    with suppress(KgbuildError):
        return bool(list(dialect.rows([*sample, '"']))) and len(sample) >= SAMPLE_LINES
    return False


def _text_column(names: list[str], body: list[Row], source: InputFile) -> int:
    wanted = text_fields(source.options.text_column)
    words = [
        mean([len(cells[at].split()) for _, cells in body if at < len(cells)] or [0])
        for at in range(len(names))
    ]
    prose = [at for at, n in enumerate(words) if n >= _PROSE_WORDS]
    prose = [at for at in prose if names[at] not in TITLE_FIELDS] or prose
    prose.sort(key=words.__getitem__, reverse=True)
    column = next((names.index(name) for name in wanted if name in names), None)
    if column is None:
        columns = listed([f'"{name[:30]}"' for name in names], 12)
        if source.options.text_column:
            raise NoTextColumnError(f'has no column "{wanted[0]}"; its columns are {columns}')
        if not prose or any(words[at] * _OBVIOUS > words[prose[0]] for at in prose[1:]):
            raise NoTextColumnError(f"has no obvious text; give --text-column, one of {columns}")
        column = prose[0]
        if not _are_labels(names) or len(names[column].split()) > 3 * _PROSE_WORDS:
            raise NoTextColumnError('seems to have no header; add one that names the column "text"')
    if others := [f'"{names[at]}"' for at in prose if at != column]:
        source.note(f'was read from the column "{names[column]}", and not from {listed(others)}')
    return column
