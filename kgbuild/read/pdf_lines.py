"""A program that turns a PDF on standard input into its lines in reading order, as JSON.

PDFium has no limit of its own on what a file may unpack to, so it gets a process that has.
"""

import ctypes
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

MEMORY = 1_400_000_000
# PDFium puts U+FFFE, or U+0002, in place of a hyphen and the line break after it.
_LINE = re.compile(r"\S[^\r\n\ufffe\x02]*[\ufffe\x02]?")
_HYPHENS = str.maketrans({"\ufffe": "-", "\x02": "-", "\0": "\ufffd"})
_ENDING_IN_DIGIT = re.compile(r"(?<!\S)\S+(?<=\d)(?!\w)")
_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_RAISED = 0.2  # of the type size
_SPACE = re.compile(r"\s+(?=\S)")
# The room between columns, in type sizes and in spaces. Typists put two spaces after a full stop.
_NARROW_GUTTER, _WIDE_GUTTER, _GUTTER_SPACES = 0.7, 2.0, 2.2
_COLUMN_WORDS = 3  # in an average line. With fewer, it is a table, and is read by rows.
_COLUMNS = 8
_WRITTEN_ON = (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET)
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)


class _Piece(NamedTuple):
    """A line, or the part of one between wide gaps. Measures are in points."""

    line: int
    text: str
    left: float
    right: float
    baseline: float
    size: float


def contents(data: bytes) -> dict[str, Any]:
    try:
        pdf = pypdfium2.PdfDocument(data)
        pages = [_page(pdf[number]) for number in range(len(pdf))]
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            return {"error": "is encrypted; save a copy with no password"}
        return {"error": "is damaged, or is not a PDF"}
    about = {"Title": "", "CreationDate": ""}
    for key in about:
        with suppress(UnicodeError):
            about[key] = pdf.get_metadata_value(key)
    return {"pages": pages, **about}


def _page(page: Any) -> dict[str, Any]:
    bottom, top = page.get_bbox()[1::2]
    height, lines = (top - bottom) or 1, []
    for _, group in groupby(_by_column([*_pieces(page.get_textpage())]), lambda piece: piece.line):
        first, *rest = group
        text = " ".join(piece.text for piece in (first, *rest))
        lines.append((text, (top - first.baseline) / height, first.size / height))
    pictured = any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    marks = (raw.FPDFPage_GetAnnot(page, n) for n in range(raw.FPDFPage_GetAnnotCount(page)))
    annotated = any(raw.FPDFAnnot_GetSubtype(mark) in _WRITTEN_ON for mark in marks)
    page.close()
    return {"lines": lines, "pictured": pictured, "annotated": annotated}


def _by_column(pieces: list[_Piece], columns: int = _COLUMNS) -> list[_Piece]:
    """Puts columns one after the other, where the file draws them row by row."""
    starts = Counter(round(b.left) for a, b in pairwise(pieces) if _is_beside(a, b))
    for start, times in starts.most_common(_COLUMNS):
        if times < 2 or columns < 2:
            break
        edge, ordered = start - 2, []
        # A heading across the page ends one set of columns.
        for _, group in groupby(pieces, lambda piece: piece.left < edge < piece.right):  # noqa: B023
            band = [*group]
            sides = [p for p in band if p.left < edge], [p for p in band if p.left >= edge]
            rows = sum(_is_beside(a, b) and a.left < edge <= b.left for a, b in pairwise(band))
            if rows > 1 and all(map(_is_prose, sides)):
                band = [piece for side in sides for piece in _by_column(side, columns // 2)]
            ordered += band
        if ordered != pieces:
            return _by_column(ordered, columns // 2)
    return pieces


def _is_beside(one: _Piece, other: _Piece) -> bool:
    return other.left > one.right and abs(other.baseline - one.baseline) < one.size


def _is_prose(pieces: list[_Piece]) -> bool:
    return sum(len(piece.text.split()) for piece in pieces) >= _COLUMN_WORDS * len(pieces)


def _pieces(page: Any) -> Iterator[_Piece]:
    text = page.get_text_range(errors="replace")
    units = [0, *accumulate(1 + (letter > "\uffff") for letter in text)]  # PDFium counts in UTF-16

    def index_of(offset: int) -> int:
        return int(max(raw.FPDFText_GetCharIndexFromTextIndex(page, units[offset]), 0))

    def sides(offset: int) -> tuple[float, float]:
        left, _, right, _ = page.get_charbox(index_of(offset), loose=True)
        return left, right

    def place(offset: int) -> tuple[float, float]:
        index = index_of(offset)
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        _, low, _, high = page.get_charbox(index, loose=True)
        return y.value, high - low

    def without_mark(word: re.Match[str], start: int) -> str:
        """A footnote's number would make 2011¹ the year 20111. A power, as in m², stays."""
        baseline, size = place(start + word.start())
        stem = word[0]
        while len(stem) > 1 and stem[-1].isdecimal():
            y, own_size = place(start + word.start() + len(stem) - 1)
            if y - baseline < _RAISED * size or own_size >= size:
                break
            stem = stem[:-1]
        is_power = len(stem) < 3 and stem[-1].isalnum()
        return stem + word[0][len(stem) :].translate(_POWERS) if is_power else stem

    for number, line in enumerate(_LINE.finditer(text)):
        _, size = place(line.start())
        gaps = {
            space.end(): sides(space.end())[0] - sides(space.start() - 1)[1]
            for space in _SPACE.finditer(text, *line.span())
        }
        usual = sorted(gaps.values())[len(gaps) // 4] if gaps else 0
        gutter = min(max(_NARROW_GUTTER * size, _GUTTER_SPACES * usual), _WIDE_GUTTER * size)
        cuts = [line.start(), *(offset for offset, gap in gaps.items() if gap > gutter)]
        for start, end in pairwise([*cuts, line.end()]):
            written = text[start:end].rstrip()
            left, right = sides(start)[0], sides(start + len(written) - 1)[1]
            written = _ENDING_IN_DIGIT.sub(partial(without_mark, start=start), written)
            yield _Piece(number, written.translate(_HYPHENS), left, right, *place(start))


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # only Linux is sure to have this limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    json.dump(contents(sys.stdin.buffer.read()), sys.stdout)
