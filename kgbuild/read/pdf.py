"""Reads PDF into paragraphs, without running headers and with broken words made whole."""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from kgbuild.errors import KgbuildError, listed
from kgbuild.languages import LANGUAGES, word_lists
from kgbuild.read.decoding import checked, one_line, stored_text
from kgbuild.read.metadata import date_in
from kgbuild.read.source import MB, InputFile
from kgbuild.types.document import Document

_SECONDS, _SECONDS_PER_MB = 60, 30
_MARGIN = 0.12  # of the page's height, where running headers and footers stand
_RUNNING = 3  # pages that a line must recur on, or every page if there are only two
_PARAGRAPH_GAP = 1.3  # times the usual distance between lines
_DOUBLE = 2.6  # times the type size: the widest line spacing
_OTHER_SIZE = 1.15
_CAPTION_WORDS = 8  # a page with a picture and no more than this may be a scan
_STAMP_LINES = 3
_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"(\w{1,60})[-‐\u00ad]$")
_CLOSING = re.compile(r"[,.;:)](?!\w)")
_PAGE, _NUMBER = re.compile(r"\d{1,3}"), re.compile(r"\d{1,5}")
_DAY = re.compile(r"^(?:D:)?(\d{4})(\d\d)(\d\d).*")


class _Line(NamedTuple):
    page: int
    text: str
    baseline: float  # from the top
    size: float


def read(source: InputFile) -> Iterator[Document]:
    found = _contents(source.whole())
    pages = found["pages"]
    lines = [
        _Line(number, stored_text(text), baseline, size)
        for number, page in enumerate(pages)
        for text, baseline, size in page["lines"]
        if text.strip()
    ]
    # A court's stamp in the margin is all the text that many scans have.
    words: Counter[int] = Counter()
    for line in (body := _without_running(lines, len(pages))):
        words[line.page] += len(line.text.split()) * (_MARGIN < line.baseline < 1 - _MARGIN)
    scans = [n for n, page in enumerate(pages) if page["pictured"] and words[n] < _CAPTION_WORDS]
    if scans and not words.total() and len(body) <= _STAMP_LINES * len(scans):
        raise KgbuildError("is a scan, with no text but in its margins; run OCR on it first")
    if not (lines := body or lines):
        raise KgbuildError("has no text; if it is a scan, run OCR on it first")
    if scans:
        numbers = listed([f"{n + 1}" for n in scans])
        source.note(f"may be a scan: it has pictures but hardly any text on page {numbers}")
    if any(page["annotated"] for page in pages):
        source.note("has form fields or comments, which were left out")
    text, starts = _joined(lines)
    title, made = one_line(found["Title"]), date_in(_DAY.sub(r"\1-\2-\3 ", found["CreationDate"]))
    yield Document(source.name, checked(text), title=title, file_date=made, pages=starts)


def _contents(data: bytes) -> Any:
    # -P keeps this folder, with its html.py, off the module path.
    command = [sys.executable, "-P", str(Path(__file__).with_name("pdf_lines.py"))]
    seconds = _SECONDS + _SECONDS_PER_MB * len(data) // MB
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=seconds, check=True)
    except subprocess.TimeoutExpired:
        raise KgbuildError(f"is damaged: it could not be read in {seconds} seconds") from None
    except subprocess.CalledProcessError:
        raise KgbuildError("is damaged, or unpacks to more than the memory limit") from None
    if "error" in (found := json.loads(done.stdout)):
        raise KgbuildError(found["error"])
    return found


def _without_running(lines: list[_Line], pages: int) -> list[_Line]:
    """Lines in the margin that recur at one height, the same but for the page's number."""

    def keys(line: _Line) -> set[tuple[object, ...]]:
        if _MARGIN < line.baseline < 1 - _MARGIN:
            return set()
        text, height = line.text[:300], round(line.baseline * 100)
        numbered = (
            (height, text[: n.start()], int(n[0]) - line.page, text[n.end() :])
            for n in _NUMBER.finditer(text)
        )
        # A header may change with the chapter, and still begin or end with the page's number.
        outer = (n for n in (text.split()[0], text.split()[-1]) if _PAGE.fullmatch(n))
        counted = ((height, int(n) - line.page) for n in outer if pages > _RUNNING)
        return {(height, text), *numbered, *counted}

    recurring = Counter(key for key, _ in {(k, line.page) for line in lines for k in keys(line)})
    needed = max(2, min(_RUNNING, (pages + 1) // 2))
    return [
        line
        for line in lines
        if not any(recurring[key] >= needed for key in keys(line))
        and not (keys(line) and line.text.strip("-– ") == str(line.page + 1))
    ]


def _joined(lines: list[_Line]) -> tuple[str, tuple[int, ...]]:
    """The text, and the offset of each page. A sentence may go on over a page or column break."""
    wraps = ((a, b) for a, b in pairwise(lines) if b.size > 0 and not a.text.endswith("."))
    steps = sorted(n for a, b in wraps if 0.5 < (n := (b.baseline - a.baseline) / b.size) < _DOUBLE)
    leading = steps[len(steps) // 4] if steps else 1
    words = Counter(word for line in lines for word in _WORD.findall(line.text.lower()))
    words.subtract(m[1].lower() for line in lines if (m := _BROKEN.search(line.text)))
    parts, starts, length = [], [0] * (lines[0].page + 1), 0
    for line, following in pairwise(lines):
        small, large = sorted((line.size, following.size))
        drop = following.baseline - line.baseline if following.page == line.page else 0
        is_apart = drop > _PARAGRAPH_GAP * leading * large or large > _OTHER_SIZE * small
        if abs(drop) < small / 2 and _CLOSING.match(following.text):
            parts.append(line.text)  # PDFium ends a line at a footnote's mark
        elif is_apart and not following.text[0].islower():
            parts.append(f"{line.text}\n\n")
        else:
            parts.append(_with_end(line.text, following.text, words))
        length += len(parts[-1])
        starts += [length] * (following.page - line.page)
    return "".join(parts) + lines[-1].text, tuple(starts)


def _with_end(line: str, following: str, words: Counter[str]) -> str:
    """Tells "Ros-|enberg" from "Rolls-|Royce", by how the document spells its words elsewhere."""
    broken, rest = _BROKEN.search(line[-62:]), re.match(r"\w+", following)
    if not broken or not rest:
        return f"{line}\n"
    left, right, lists = broken[1], rest[0], [word_lists(code, "hyphens") for code in LANGUAGES]
    if line.endswith("\u00ad") or words[(left + right).lower()] > 0:
        return line[:-1]
    if any(right in own["conjunctions"] for own in lists):
        return f"{line}\n"
    is_compound = (
        words[f"{left}-{right}".lower()] > 0
        or any(right in own["second_parts"] for own in lists)
        or left[-1].islower() != right[0].islower()  # "Rolls-Royce", "IT-chef"
        or not (left[-1] + right[0]).isalpha()
        or (left.istitle() and len(left) > 3 and words[left.lower()] > 0)  # "Acme-chefen"
    )
    return line if is_compound else line[:-1]
