"""Reads CSV, TSV, DataFrames and the rows of sheets. Each row under the header is one document."""

from __future__ import annotations

import csv
import hashlib
import io
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from kgbuild.errors import KgbuildError, listed
from kgbuild.read import records
from kgbuild.read.decoding import MAX_CHARACTERS, Note
from kgbuild.read.records import Fields, Record, field_name, sampled, text_fields
from kgbuild.read.source import InputFile, ReadOptions
from kgbuild.types.document import Document

if TYPE_CHECKING:
    from pandas import DataFrame
    from typing_extensions import TypeIs

Row = tuple[int, list[str]]  # with the number of its first line

_TITLE_ROWS = 20  # that may stand above the header
_PROSE_WORDS = 4  # in a column's average cell
_OBVIOUS = 3  # times as many words as any other column
_TOO_WIDE = "has more cells than the header; quote any that holds a separator"


class NoTextColumnError(KgbuildError):
    """A table has no column that can be taken for its text."""


class Dialect(NamedTuple):
    delimiter: str
    quoted: bool = True

    def rows(self, lines: Iterable[str], strict: bool = True) -> Iterator[Row]:
        quotes = {"skipinitialspace": True} if self.quoted else {"quoting": csv.QUOTE_NONE}
        reader, line = csv.reader(lines, delimiter=self.delimiter, strict=strict, **quotes), 1
        try:
            for cells in reader:
                if _filled(cells):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            message = f"has a quotation mark out of place in line {line}; the rest was not read"
            raise KgbuildError(message) from None


def read(source: InputFile) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    sample, lines = sampled(source.lines())
    dialect, header = layout(sample, text_fields(source.options.text_column))
    return read_rows(source, dialect.rows(lines), header, "line")


def is_frame(value: object) -> TypeIs[DataFrame]:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def read_frame(frame: DataFrame, options: ReadOptions, note: Note) -> Iterator[Document]:
    """Each row is named by its content and any id, so that no frame replaces another's rows."""
    if frame.index.name and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    header = [str(column) for column in frame.columns]
    values = frame.astype(object).where(frame.notna(), "").itertuples(index=False, name=None)
    has_ids, seen = "id" in map(field_name, header), set()
    for row in read_rows(InputFile(io.BytesIO(), "", options, note), rows_of(values), (0, header)):
        digest = hashlib.sha256(repr((row.text, row.date, row.url)).encode()).hexdigest()[:12]
        if (name := f"row:{digest}{row.name if has_ids else ''}") not in seen:
            seen.add(name)
            yield replace(row, name=name)


def rows_of(values: Iterable[Iterable[object]]) -> Iterator[Row]:
    """Numbers the rows of a sheet or a frame, and writes their cells as a CSV file would."""
    for number, row in enumerate(values, 1):
        cells = [str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in row]
        if _filled(cells):
            yield number, cells


def read_rows(
    source: InputFile, rows: Iterator[Row], header: Row | None = None, place: str = "row"
) -> Iterator[Document]:
    (sample, rows), wanted = sampled(rows, 2), text_fields(source.options.text_column)
    if not sample:
        raise KgbuildError("is empty")
    top, labels = header or _header(sample, Counter(_filled(c) for _, c in sample), wanted)
    names = [*map(field_name, labels)]
    column = _text_column(names, [cells for number, cells in sample if number > top], source)
    if sample[0][0] < top:
        source.note(f"has its header in {place} {top}; what stands above was left out")

    def filled() -> Iterator[Record]:
        blank = 0
        for number, cells in (row for row in rows if row[0] > top and row[1] != labels):
            if _filled(cells[len(names) :]) or column >= len(cells):
                fault = _TOO_WIDE if column < len(cells) else "has fewer cells than the header"
                # A stray separator may have moved the id to any cell.
                yield Record(number, Fields({}), fault, cells if "id" in names else ())
            elif cells[column].strip():
                about = {
                    n: c for n, c in zip(names, cells, strict=False) if n in records.PROVENANCE
                }
                yield Record(number, Fields(about | {"text": cells[column]}))
            else:
                blank += 1
        if blank:
            source.note(f'has no "{names[column]}" in {blank:,} of its rows')

    return records.documents_of(source, filled(), place)


def layout(sample: list[str], wanted: tuple[str, ...]) -> tuple[Dialect, Row]:
    """The dialect and the header. csv.Sniffer takes the commas of prose for delimiters."""
    layouts = []
    for dialect in (Dialect("\t", _is_quoted_tsv(sample)), *map(Dialect, ";,|")):
        if rows := list(dialect.rows(sample, strict=False)):
            widths = Counter(len(cells) for _, cells in rows)
            header = _header(rows, widths, wanted)
            fitting = widths[columns := len(header[1])]
            rank = *_likeness(header[1], wanted), fitting * (columns > 1), fitting, columns
            layouts.append((rank, (dialect, header)))
    if not layouts:
        raise KgbuildError("is empty")
    return max(layouts, key=lambda ranked: ranked[0])[1]


def _header(rows: list[Row], widths: Counter[int], wanted: tuple[str, ...]) -> Row:
    """A title above the header fills few of the usual number of cells."""
    half = max(widths, key=lambda width: (widths[width], width)) / 2
    return max(rows[:_TITLE_ROWS], key=lambda r: (*_likeness(r[1], wanted), _filled(r[1]) > half))


def _likeness(cells: list[str], wanted: tuple[str, ...]) -> tuple[bool, bool]:
    """Whether a row names the column of text, and whether it has no prose."""
    is_short = all(len(cell.split()) <= _PROSE_WORDS for cell in cells)
    has_no_prose = is_short or not any(cell.endswith(".") for cell in cells)
    return any(field_name(cell) in wanted for cell in cells), has_no_prose


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _is_quoted_tsv(sample: list[str]) -> bool:
    """Spreadsheets quote the cells of TSV. Databases do not, so a quotation mark is just text."""
    may_end_in_a_cell = len(sample) >= records.SAMPLE_LINES
    for lines in (sample, [*sample, '"'])[: 1 + may_end_in_a_cell]:
        with suppress(KgbuildError):
            return bool(list(Dialect("\t").rows(lines)))
    return False


def _text_column(names: list[str], body: list[list[str]], source: InputFile) -> int:
    wanted = text_fields(source.options.text_column)
    counts = ([len(row[at].split()) for row in body if at < len(row)] for at in range(len(names)))
    words = [sum(column) / max(len(column), 1) for column in counts]
    prose = [at for at, n in enumerate(words) if n >= _PROSE_WORDS]
    prose = [at for at in prose if names[at] not in records.TITLE_FIELDS] or prose
    prose.sort(key=words.__getitem__, reverse=True)
    column = next((names.index(name) for name in wanted if name in names), None)
    if column is None:
        columns = listed([f'"{name[:30]}"' for name in names], 12)
        if source.options.text_column:
            raise NoTextColumnError(f'has no column "{wanted[0]}"; its columns are {columns}')
        if not prose or any(words[at] * _OBVIOUS > words[prose[0]] for at in prose[1:]):
            raise NoTextColumnError(f"has no obvious text; give --text-column, one of {columns}")
        column = prose[0]
        if not any(_likeness(names, wanted)) or len(names[column].split()) > 3 * _PROSE_WORDS:
            raise NoTextColumnError('seems to have no header; add one that names the column "text"')
    if others := [f'"{names[at]}"' for at in prose if at != column]:
        source.note(f'was read from the column "{names[column]}", and not from {listed(others)}')
    return column
