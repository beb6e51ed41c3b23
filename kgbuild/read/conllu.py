"""Reads CoNLL-U. Each `# newdoc` starts a document, which keeps its trees."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from kgbuild.annotate.parsed import read_parse
from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import MAX_CHARACTERS, stored_text
from kgbuild.read.faults import PartlyReadError
from kgbuild.read.records import Fields
from kgbuild.read.source import InputFile
from kgbuild.types.document import Document

_ID = re.compile(r"^# *newdoc id *= *(.*\S)", re.MULTILINE)


def read(source: InputFile) -> Iterator[Document]:
    """A file of one document gives it the file's name. Bad documents are raised last."""
    parts = _parts(source.lines())
    if not (first := list(islice(parts, 2))):
        raise KgbuildError("is empty")
    faults = PartlyReadError()
    for position, (line, parse) in enumerate(chain(first, parts), 1):
        given = _ID.search(parse)
        name = f"{source.name}#{given[1] if given else position}" if first[1:] else source.name
        try:
            text, _, about = read_parse(parse, line)
            fields = Fields({key.removeprefix("meta::"): value for key, value in about.items()})
            yield replace(fields.document(name, text, source.note), parse=parse)
        except KgbuildError as error:
            faults.add(str(error), [name] if given or not first[1:] else [])
    if faults.count:
        raise faults


def _parts(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each document's lines, with the number of the first."""
    part: list[str] = []
    first, size, has_words = 1, 0, False
    for number, line in enumerate(lines, 1):
        if has_words and line.startswith("# newdoc"):
            yield first, stored_text("".join(part))
            part, first, size, has_words = [], number, 0, False
        part.append(line)
        has_words |= bool(line.strip()) and not line.startswith("#")
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise KgbuildError(f"has over {MAX_CHARACTERS:,} characters with no `# newdoc` line")
    if has_words:
        yield first, stored_text("".join(part))
