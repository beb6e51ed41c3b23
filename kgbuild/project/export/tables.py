"""One fact a row: CSV for spreadsheets, JSON Lines for programs."""

from __future__ import annotations

import csv
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.project.export.options import ExportOptions
from kgbuild.project.property_graph import QUALIFIERS, edge
from kgbuild.project.records import fact_record

if TYPE_CHECKING:
    from kgbuild.store import Store

_HEADER = (
    *("subject", "relation", "object", "asserted", "negated", "modality", "attributed_to"),
    *QUALIFIERS,
    *("confidence", "quote", "document", "sources"),
    *("subject_type", "object_type", "subject_id", "object_id", "id"),
)
# Where a formula could begin: in a cell, or in one that a spreadsheet makes by splitting at its
# own separator.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]{0,255}[=+\-@])')


def write_csv(store: Store, path: Path, options: ExportOptions) -> None:
    # Without the byte order mark, Excel takes the file for Windows-1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=options.delimiter)
        writer.writerow(_HEADER)
        for fact in store.facts(min_confidence=options.threshold(shows_doubt=True)):
            cells = edge(fact).properties | {
                "asserted": fact.status.asserted,
                "negated": fact.status.negated,
                "sources": len({evidence.document for evidence in fact.evidence}),
            }
            for end, node in (("subject", fact.subject), ("object", fact.object)):
                cells |= {end: node.name, f"{end}_type": node.type, f"{end}_id": node.id}
            if options.delimiter == ";":
                cells["confidence"] = str(fact.confidence).replace(".", ",")
            writer.writerow(_inert(cells.get(name)) for name in _HEADER)


def _inert(value: object) -> object:
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value


def write_jsonl(store: Store, path: Path, options: ExportOptions) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for fact in store.facts(min_confidence=options.threshold(shows_doubt=True)):
            file.write(json.dumps(fact_record(fact), ensure_ascii=False) + "\n")
