"""Facts, entities and answers as rows of plain cells, for CSV and data frames."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TextIO, TypeAlias

from kgbuild.backends.property_graph import QUALIFIERS, identifiers
from kgbuild.errors import KgbuildError
from kgbuild.query.records import record
from kgbuild.types.answers import Colleague, Employee, Hit, Job, Moment, Passage, Quotation, Step
from kgbuild.types.graph import Entity, Fact

if TYPE_CHECKING:
    import pandas

Cells: TypeAlias = Mapping[str, Callable[[Any], Any]]  # how to get each column from an item

# Where a formula could begin: in a cell, or in one that a spreadsheet makes by splitting at its
# own separator.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]{0,255}[=+\-@])')


def _fields(names: str, of: str = "") -> Cells:
    return {name: attrgetter(f"{of}.{name}".lstrip(".")) for name in names.split()}


def _within(get: Callable[[Any], Any], cells: Cells, prefix: str = "") -> Cells:
    def through(cell: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return lambda item: cell(get(item))

    return {prefix + name: through(cell) for name, cell in cells.items()}


def _qualifier(key: str) -> Callable[[Fact], Any]:
    return lambda fact: fact.qualifiers.get(key)


def _surest(jobs: Sequence[Job]) -> Job:
    return max(jobs, key=attrgetter("confidence"))


_FACT: Cells = {
    "subject": attrgetter("subject.name"),
    "relation": attrgetter("relation"),
    "object": attrgetter("object.name"),
    **_fields("asserted negated modality attributed_to", of="status"),
    **{key: _qualifier(key) for key in QUALIFIERS},
    "confidence": attrgetter("confidence"),
    **_fields("quote document page", of="surest"),
    "sources": lambda fact: len({evidence.document for evidence in fact.evidence}),
    **{f"{end}_type": attrgetter(f"{end}.type") for end in ("subject", "object")},
    **{f"{end}_id": attrgetter(f"{end}.id") for end in ("subject", "object")},
    "id": attrgetter("id"),
}
_JOB = _fields(
    "role office start end time ended first_seen last_seen"
    " quote document page fact denied_elsewhere"
)
_COLUMNS: dict[type, Cells] = {
    Fact: _FACT,
    Entity: {**_fields("name type aliases documents"), "identifiers": identifiers, **_fields("id")},
    Employee: {**_fields("name current confidence"), **_JOB, **_fields("person_id")},
    Colleague: {
        **_fields("colleague organization confidence basis"),
        **_within(lambda row: _surest(row.theirs), _JOB),
        **_within(lambda row: _surest(row.own), _JOB, "own_"),
        **_fields("colleague_id organization_id"),
    },
    Step: {
        "step": attrgetter("step"),
        "source": attrgetter("source.name"),
        "target": attrgetter("target.name"),
        **_within(attrgetter("fact"), _FACT),
    },
    Moment: {**_fields("date dated_by"), **_within(attrgetter("fact"), _FACT)},
    Hit: _fields("quote document page date start end facts"),
    Quotation: _fields("speaker quote direct confidence document page date start end"),
    Passage: {
        **_fields("before"),
        **_fields("quote", of="evidence"),
        **_fields("after"),
        **_fields("document page date start end extractors confidence", of="evidence"),
        "resolved": lambda row: [f"{each.written} → {each.read_as}" for each in row.resolved],
        **_fields("title url"),
    },
}


def table(items: Iterable[Any], kind: type | None = None) -> Iterator[list[Any]]:
    """Give the header and then the rows. With no `kind`, the columns are the items' JSON keys."""
    if kind in _COLUMNS:
        cells = _COLUMNS[kind]
        yield [*cells]
        yield from ([_plain(cell(item)) for cell in cells.values()] for item in items)
        return
    names: list[str] = []
    for row in map(record, items):
        if not names:
            yield (names := [*row])
        yield [_plain(row.get(name)) for name in names]


def write_csv(file: TextIO, rows: Iterable[list[Any]], delimiter: str = ",") -> None:
    """Write CSV in which no cell can run as a formula. With ";", numbers get decimal commas."""

    def inert(value: object) -> object:
        if isinstance(value, float) and delimiter == ";":
            return str(value).replace(".", ",")
        return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value

    csv.writer(file, delimiter=delimiter).writerows(map(inert, row) for row in rows)


def data_frame(kind: type, items: Iterable[Any]) -> pandas.DataFrame:
    try:
        import pandas
    except ImportError:
        raise KgbuildError("a data frame needs pandas: pip install pandas") from None

    header, *rows = table(items, kind)
    frame = pandas.DataFrame(rows, columns=header)
    # pandas would take a column with gaps for floats or objects.
    pages = {name: "Int64" for name in header if name.endswith("page")}
    flags = {name: "bool" for name in header if QUALIFIERS.get(name) is bool}
    return frame.astype(pages | flags)


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value
