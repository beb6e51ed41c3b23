"""What questions return: results that also make a data frame, or a table in a notebook."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from kgbuild.backends.property_graph import QUALIFIERS
from kgbuild.errors import needing_extra
from kgbuild.query import flat
from kgbuild.query.rows import Quote, row_of
from kgbuild.types.answers import NoAnswer
from kgbuild.types.graph import Node

if TYPE_CHECKING:
    import pandas

Item = TypeVar("Item")
_Explain = Callable[[], NoAnswer]

_SHOWN = 50


class Answer(list[Item]):
    """A list of results that also has the entity asked about and, if it is empty, the reason."""

    def __init__(
        self, kind: type[Item], items: Iterable[Item], about: Node | None, explain: _Explain
    ) -> None:
        super().__init__(items)
        self.kind: type[Item] = kind
        self.about, self.why_empty = about, None if self else explain()

    def to_pandas(self) -> pandas.DataFrame:
        """Make a data frame with a row for each item and the columns of `--csv`."""
        return data_frame(self.kind, self)

    def _repr_html_(self) -> str:
        if not (why := self.why_empty):
            return _table(self)
        near = [Quote(each, each.source) for each in why.mentions]
        return f"<p>{_html(why.reason)}</p>{_table(why.facts) if why.facts else ''}{_html(near)}"


class Stream(Iterator[Item]):
    """Results that are read as they are needed. Showing them in a notebook uses none up."""

    def __init__(self, items: Iterator[Item]) -> None:
        self._items = items

    def __next__(self) -> Item:
        return next(self._items)

    def _repr_html_(self) -> str:
        first = [*islice(self._items, _SHOWN + 1)]
        self._items = chain(first, self._items)
        return _table(first)


def data_frame(kind: type, items: Iterable[Any]) -> pandas.DataFrame:
    with needing_extra("pandas", "a data frame"):
        import pandas

    header, *rows = flat.table(items, kind)
    frame = pandas.DataFrame(rows, columns=header)
    # pandas would take a column with gaps for floats or objects.
    pages = {name: "Int64" for name in header if name.endswith("page")}
    flags = {name: "bool" for name in header if QUALIFIERS.get(name) is bool}
    return frame.astype(pages | flags)


def _table(items: list[Item]) -> str:
    rows = [*map(row_of, items[:_SHOWN])]
    names = [name for name in (rows or [{}])[0] if any(row[name] for row in rows)]
    lines = ["".join(f"<th>{name}</th>" for name in names)]
    lines += ("".join(f"<td>{_html(row[name])}</td>" for name in names) for row in rows)
    more = f"<p>These are the first {_SHOWN} rows.</p>" if items[_SHOWN:] else ""
    # The classes keep a notebook from reading two dollar signs as a formula.
    table = '<table class="tex2jax_ignore mathjax_ignore"><tr>{}</tr></table>'
    return table.format("</tr><tr>".join(lines)) + more if rows else "<p>No rows.</p>"


def _html(value: object) -> str:
    if isinstance(value, Quote):
        pieces = value.evidence.pieces()
        text = "".join(f"<mark>{escape(t)}</mark>" if part else escape(t) for t, part in pieces)
        quote, note = text and f"“{text}” ", escape(value.note)
        return f'<div style="text-align: left">{quote}<small>{note}</small></div>'
    if isinstance(value, list | tuple):
        return "".join(f"<div>{_html(each)}</div>" for each in value)
    return "" if value is None else escape(str(value))
