"""A program that turns a PDF on standard input into its lines, as JSON.

PDFium has no limit of its own on what a file may unpack to, so it gets a process that has.
"""

import ctypes
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

MEMORY = 1_400_000_000
# PDFium puts U+FFFE, or U+0002, in place of a hyphen and the line break after it.
_LINE = re.compile(r"\S[^\r\n\ufffe\x02]*[\ufffe\x02]?")
_HYPHENS = str.maketrans({"\ufffe": "-", "\x02": "-", "\0": "\ufffd"})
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
    page.close()
    return {"lines": lines, "pictured": pictured}


def _lines(page: Any, bottom: float, top: float) -> Iterator[tuple[str, float, float]]:
    """Each with its baseline and its type size, as shares of the page's height."""
    text, height = page.get_text_range(errors="replace"), (top - bottom) or 1
    x, y = ctypes.c_double(), ctypes.c_double()
    units = done = 0  # PDFium counts in UTF-16
    for line in _LINE.finditer(text):
        units += len(text[done : line.start()].encode("utf-16-le")) // 2
        done = line.start()
        index = max(raw.FPDFText_GetCharIndexFromTextIndex(page, units), 0)
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        _, low, _, high = page.get_charbox(index, loose=True)
        written = line[0].translate(_HYPHENS).strip()
        yield written, (top - y.value) / height, (high - low) / height


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # only Linux is sure to have this limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    json.dump(contents(sys.stdin.buffer.read()), sys.stdout)
