"""Reads a pandas DataFrame as a table."""

from __future__ import annotations

import hashlib
import io
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from kgbuild.read.decoding import Note
from kgbuild.read.records import field_name
from kgbuild.read.source import InputFile, ReadOptions
from kgbuild.read.tables import read_rows, rows_of
from kgbuild.types.document import Document

if TYPE_CHECKING:
    from pandas import DataFrame
    from typing_extensions import TypeIs


def is_frame(value: object) -> TypeIs[DataFrame]:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def read_frame(frame: DataFrame, options: ReadOptions, note: Note) -> Iterator[Document]:
    """Each row is named by its content and any id, so that no frame replaces another's rows."""
    if frame.index.name and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    header = [str(column) for column in frame.columns]
    has_ids = "id" in map(field_name, header)
    values = frame.astype(object).where(frame.notna(), "").itertuples(index=False, name=None)
    source, seen = InputFile(io.BytesIO(), "", options, note), set()
    for row in read_rows(source, rows_of(chain([header], values), 0), header_first=True):
        digest = hashlib.sha256(repr((row.text, row.date, row.url)).encode()).hexdigest()[:12]
        if (name := f"row:{digest}{row.name if has_ids else ''}") not in seen:
            seen.add(name)
            yield replace(row, name=name)
