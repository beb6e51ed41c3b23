"""A program that turns a PDF on standard input into its lines, as JSON.

PDFium has no limit of its own on what a file may unpack to, so it gets a process that has.
"""

import ctypes
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

MEMORY = 1_400_000_000
# PDFium puts U+FFFE, or U+0002, in place of a hyphen and the line break after it.
_LINE = re.compile(r"\S[^\r\n\ufffe\x02]*[\ufffe\x02]?")
_HYPHENS = str.maketrans({"\ufffe": "-", "\x02": "-", "\0": "\ufffd"})
_ENDING_IN_DIGIT = re.compile(r"(?<!\S)\S+(?<=\d)(?!\w)")
_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_RAISED = 0.2  # of the type size
_WRITTEN_ON = (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET)
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)


def contents(data: bytes) -> dict[str, Any]:
    try:
        pdf = pypdfium2.PdfDocument(data)
        pages = [_page(pdf[number]) for number in range(len(pdf))]
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            return {"error": "is encrypted; save a copy with no password"}
        return {"error": "is damaged, or is not a PDF"}
    return {"pages": pages} | {key: _about(pdf, key) for key in ("Title", "CreationDate")}


def _about(pdf: Any, key: str) -> str:
    with suppress(UnicodeError):
        return str(pdf.get_metadata_value(key))
    return ""


def _page(page: Any) -> dict[str, Any]:
    lines = list(_lines(page.get_textpage(), *page.get_bbox()[1::2]))
    pictured = any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    annotated = any(kind in _WRITTEN_ON for kind in _annotations(page))
    page.close()
    return {"lines": lines, "pictured": pictured, "annotated": annotated}


def _annotations(page: Any) -> Iterator[int]:
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        yield kind


def _lines(page: Any, bottom: float, top: float) -> Iterator[tuple[str, float, float]]:
    """Each with its baseline and its type size, as shares of the page's height."""
    text, height = page.get_text_range(errors="replace"), (top - bottom) or 1
    units = done = 0  # PDFium counts in UTF-16

    def place(offset: int) -> tuple[float, float]:
        nonlocal units, done
        between = text[min(done, offset) : max(done, offset)]
        units += len(between.encode("utf-16-le")) // (2 if offset > done else -2)
        done = offset
        index = max(raw.FPDFText_GetCharIndexFromTextIndex(page, units), 0)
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

    for line in _LINE.finditer(text):
        baseline, size = place(line.start())
        written = _ENDING_IN_DIGIT.sub(partial(without_mark, start=line.start()), line[0])
        yield written.translate(_HYPHENS).strip(), (top - baseline) / height, size / height


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # only Linux is sure to have this limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    json.dump(contents(sys.stdin.buffer.read()), sys.stdout)
