"""Reads Excel and OpenDocument workbooks. Each visible sheet is a table."""

import io
from collections.abc import Iterator

import python_calamine as calamine

from kgbuild.errors import KgbuildError, listed
from kgbuild.read.faults import PartlyReadError
from kgbuild.read.formats import ZIP
from kgbuild.read.source import MB, InputFile, parsing
from kgbuild.read.tables import NoTextColumnError, Row, read_rows, rows_of
from kgbuild.types.document import Document

_MAX_XML, _MAX_CELLS = 200 * MB, 20_000_000


def read(source: InputFile) -> Iterator[Document]:
    """With several sheets, a record is named `file#sheet#id`, and those without text get a note."""
    sheets = _sheets(source)
    if len(sheets) < 2:
        yield from read_rows(source, next(iter(sheets.values()), iter(())))
        return
    faults, without_text = PartlyReadError(), []
    for name, rows in sheets.items():
        with faults.part(source, name, about := f'has the sheet "{name}", which ') as sheet:
            try:
                yield from read_rows(sheet, rows)
            except NoTextColumnError as error:
                without_text.append(f"{about}{error}")
    if len(without_text) == len(sheets):
        raise KgbuildError(without_text[0])
    for reason in without_text:
        source.note(reason)
    if faults.count:
        raise faults


def _sheets(source: InputFile) -> dict[str, Iterator[Row]]:
    data, sheets, hidden, cells = source.whole(), {}, [], 0
    too_large = KgbuildError(f"spans over {_MAX_CELLS:,} cells; save its table as CSV")
    with parsing("a workbook"):
        if data.startswith(ZIP):
            source.package(data, _MAX_XML)
        try:
            book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
            for about in book.sheets_metadata:
                if about.visible != calamine.SheetVisibleEnum.Visible:
                    hidden.append(f'"{about.name}"')
                elif about.typ == calamine.SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                    if (cells := cells + sheet.total_height * sheet.total_width) > _MAX_CELLS:
                        raise too_large
                    if sheet.height:
                        sheets[about.name] = rows_of(sheet.iter_rows())
        except calamine.PasswordError:
            raise KgbuildError("is encrypted; save a copy with no password") from None
        except calamine.CalamineError as error:
            raise too_large if "limit" in str(error) else error from None
    if hidden:
        source.note(f"has hidden sheets, which were left out: {listed(hidden)}")
    return sheets
