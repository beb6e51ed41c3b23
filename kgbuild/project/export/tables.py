"""One fact a row: CSV for spreadsheets, JSON Lines for programs."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.ask.quotes import marked
from kgbuild.project import flat
from kgbuild.project.export.options import ExportOptions
from kgbuild.project.records import fact_record
from kgbuild.types.graph import Fact

if TYPE_CHECKING:
    from kgbuild.store import Store


def write_csv(store: Store, path: Path, options: ExportOptions) -> None:
    facts = store.facts(min_confidence=options.threshold(shows_doubt=True))
    # Without the byte order mark, Excel takes the file for Windows-1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        flat.write_csv(file, flat.table(facts, Fact), options.delimiter)


def write_jsonl(store: Store, path: Path, options: ExportOptions) -> None:
    facts = store.facts(min_confidence=options.threshold(shows_doubt=True))
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for fact in marked(store, facts):
            file.write(json.dumps(fact_record(fact), ensure_ascii=False) + "\n")
