"""Write one fact a row: CSV for spreadsheets, JSON Lines for programs."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kgbuild.backends.property_graph import identifiers
from kgbuild.query import flat
from kgbuild.query.quotes import marked
from kgbuild.query.records import fact_record
from kgbuild.store import Store, listings
from kgbuild.types.export import ExportOptions
from kgbuild.types.graph import Fact


def write_csv(store: Store, path: Path, options: ExportOptions) -> None:
    facts = store.facts(min_confidence=options.threshold(shows_doubt=True))
    # Without the byte order mark, Excel takes the file for Windows-1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        flat.write_csv(file, _identified(flat.table(facts, Fact), store), options.delimiter)


def _identified(rows: Iterator[list[Any]], store: Store) -> Iterator[list[Any]]:
    """Add a column with each end's identifiers, by which the user's own tables can be joined."""
    listed = store.entities(listings.identified(store.db), documents=False)
    known = {entity.id: "; ".join(identifiers(entity)) for entity in listed}
    header = next(rows)
    ends = header.index("subject_id"), header.index("object_id")
    yield [*header, "subject_identifiers", "object_identifiers"]
    yield from ([*row, *(known.get(row[end]) for end in ends)] for row in rows)


def write_jsonl(store: Store, path: Path, options: ExportOptions) -> None:
    facts = store.facts(min_confidence=options.threshold(shows_doubt=True))
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for fact in marked(store, facts):
            file.write(json.dumps(fact_record(fact), ensure_ascii=False) + "\n")
