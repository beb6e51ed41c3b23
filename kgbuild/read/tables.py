"""CSV and TSV: each row under the header is one document."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from statistics import mean

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import lines_of
from kgbuild.read.metadata import date_reader
from kgbuild.read.records import (
    DATE_FIELDS,
    PROVENANCE,
    TEXT_FIELDS,
    TITLE_FIELDS,
    documents_of,
    field_name,
)
from kgbuild.read.source import MAX_CHARACTERS, Source, listed
from kgbuild.types.document import Document

Row = tuple[int, list[str]]  # with the number of its first line

_DELIMITERS = "\t;,|"
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 5_000, 2_000_000
_TITLE_ROWS = 20  # that may stand above the header
_PROSE_WORDS = 4  # in a column's average cell
_OBVIOUS = 3  # times as many words as any other column


@dataclass(frozen=True, slots=True)
class Dialect:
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


def read(source: Source) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = lines_of(source.stream)
    sample = list(_sample(lines))
    given = source.options.text_column
    wanted = (field_name(given),) if given else TEXT_FIELDS
    dialect, above, (header_line, header), body = layout(sample, wanted)
    names = [*map(field_name, header)]
    column = _text_column(names, body, wanted, not given, source)
    if above:
        source.note(f"has its header in line {header_line}; what stands above was left out")
    dates = {
        name: date_reader(cells[at] for _, cells in body if at < len(cells))
        for at, name in enumerate(names)
        if name in DATE_FIELDS
    }
    blank = 0

    def rows() -> Iterator[Row]:
        nonlocal blank
        every = dialect.rows(chain(sample, lines))
        for line, cells in dropwhile(lambda row: row[0] <= header_line, every):
            if column < len(cells) and not cells[column].strip() and not any(cells[len(names) :]):
                blank += 1
            elif cells != header:
                yield line, cells

    def record(cells: list[str]) -> dict[str, str]:
        if any(map(str.strip, cells[len(names) :])):
            raise KgbuildError(f"has more cells than the header; quote any {dialect.delimiter!r}")
        about = {name: cell for name, cell in zip(names, cells, strict=False) if name in PROVENANCE}
        about |= {name: dates[name](cell) for name, cell in about.items() if name in dates}
        return about | {"text": "".join(cells[column : column + 1])}

    try:
        yield from documents_of(source, rows(), record, "text")
    finally:
        if blank:
            source.note(f'has no "{names[column]}" in {blank:,} of its rows')


def _sample(lines: Iterator[str]) -> Iterator[str]:
    size = 0
    for line in islice(lines, _SAMPLE_LINES):
        yield line
        if (size := size + len(line)) > _SAMPLE_CHARACTERS:
            return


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
        width = max(widths, key=lambda width: (widths[width], width))
        ranks = [
            (
                any(field_name(c) in wanted for c in cells),
                _are_labels(cells),
                _filled(cells) * 2 > width,
            )
            for _, cells in rows[:_TITLE_ROWS]
        ]
        at = ranks.index(max(ranks))
        fitting = widths[columns := len(rows[at][1])]
        rank = (*ranks[at][:2], fitting * (columns > 1), fitting, columns)
        layouts.append((rank, (dialect, at, rows[at], rows[at + 1 :])))
    if not layouts:
        raise KgbuildError("is empty")
    return max(layouts, key=lambda ranked: ranked[0])[1]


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
        return bool(list(dialect.rows([*sample, '"']))) and len(sample) >= _SAMPLE_LINES
    return False


def _text_column(
    names: list[str], body: list[Row], wanted: tuple[str, ...], guess: bool, source: Source
) -> int:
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
        if not guess:
            raise KgbuildError(f'has no column "{wanted[0]}"; its columns are {columns}')
        if not prose or any(words[at] * _OBVIOUS > words[prose[0]] for at in prose[1:]):
            raise KgbuildError(f"has no obvious text; give --text-column, one of {columns}")
        column = prose[0]
        if not _are_labels(names) or len(names[column].split()) > 3 * _PROSE_WORDS:
            raise KgbuildError('seems to have no header; add one that names the column "text"')
    if others := [f'"{names[at]}"' for at in prose if at != column]:
        source.note(f'was read from the column "{names[column]}", and not from {listed(others)}')
    return column
