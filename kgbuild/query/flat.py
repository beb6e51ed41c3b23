"""Facts, entities and answers as rows of plain cells, for CSV and data frames."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter, methodcaller
from typing import Any, TextIO, TypeAlias

from kgbuild.backends.property_graph import QUALIFIERS, identifiers
from kgbuild.query.records import record
from kgbuild.types.answers import Colleague, Employee, Hit, Moment, Passage, Quotation, Step
from kgbuild.types.graph import Entity, Fact

Cells: TypeAlias = dict[str, Callable[[Any], Any]]  # how to get each column from an item

# Where a formula could begin: in a cell, or in one that a spreadsheet makes by splitting at its
# own separator.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]{0,255}[=+\-@])')


def _fields(names: str, of: str = "{}") -> Cells:
    """Columns that are attributes, or whose names fill in a dotted path."""
    return {name: attrgetter(of.format(name)) for name in names.split()}


def _within(get: Callable[[Any], Any], cells: Cells, prefix: str = "") -> Cells:
    def through(cell: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return lambda item: cell(get(item))

    return {prefix + name: through(cell) for name, cell in cells.items()}


_ENDS, _SUREST = ("subject", "object"), partial(max, key=attrgetter("confidence"))
_FACT: Cells = {
    **_fields("subject", "{}.name") | _fields("relation") | _fields("object", "{}.name"),
    **_fields("asserted negated modality attributed_to", "status.{}"),
    **_within(attrgetter("qualifiers"), {key: methodcaller("get", key) for key in QUALIFIERS}),
    **_fields("confidence") | _fields("quote document page", "surest.{}"),
    "sources": lambda fact: len({evidence.document for evidence in fact.evidence}),
    **{f"{end}_{key}": attrgetter(f"{end}.{key}") for key in ("type", "id") for end in _ENDS},
    **_fields("id"),
}
_JOB = _fields("role office start end time ended first_seen last_seen")
_JOB |= _fields("quote document page fact denied_elsewhere added_by")
_STATED = _within(attrgetter("fact"), _FACT)
_COLUMNS: dict[type, Cells] = {
    Fact: _FACT,
    Entity: _fields("name type aliases documents") | {"identifiers": identifiers} | _fields("id"),
    Employee: _fields("name current confidence") | _JOB | _fields("person_id"),
    Colleague: _fields("colleague organization confidence basis")
    | _within(lambda row: _SUREST(row.theirs), _JOB)
    | _within(lambda row: _SUREST(row.own), _JOB, "own_")
    | _fields("colleague_id organization_id"),
    Step: _fields("step") | _fields("source target", "{}.name") | _STATED,
    Moment: _fields("date dated_by") | _STATED,
    Hit: _fields("quote document page date start end facts"),
    Quotation: _fields("speaker quote direct confidence document page date start end"),
    Passage: (_fields("before") | _fields("quote", "evidence.{}") | _fields("after"))
    | _fields("document page date start end extractors confidence", "evidence.{}")
    | {"resolved": lambda row: [f"{each.written} → {each.read_as}" for each in row.resolved]}
    | _fields("title url"),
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


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value
