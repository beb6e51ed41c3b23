"""The user's tables, and the file of corrections: a JSON object a line, sorted to merge well."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import orjson

from kgbuild.atomic import replacing
from kgbuild.corrections import stored
from kgbuild.corrections.model import Known, Rule
from kgbuild.corrections.records import from_record, id_of, to_line
from kgbuild.corrections.references import own_ends
from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import lines_of, stored_text
from kgbuild.read.records import field_name
from kgbuild.read.tables import layout
from kgbuild.store import Store

_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")
_SAMPLE_LINES = 1000
_Row = TypeVar("_Row")


@dataclass(frozen=True, slots=True)
class CorrectionsReport:
    """How the corrections of a file compared with those of the graph."""

    added: int
    unchanged: int
    missing: int  # from the file


@contextmanager
def opened(path: Path) -> Iterator[Iterator[str]]:
    """The lines of a file. An error about them, worded to follow its name, is given that name."""
    try:
        with path.open("rb") as stream:
            yield lines_of(stream)
    except OSError as error:
        raise KgbuildError(f"{path}: {error.strerror}") from error
    except UnicodeError as error:
        raise KgbuildError(f"{path} is not text in one encoding; save it as UTF-8") from error
    except KgbuildError as error:
        raise KgbuildError(f"{path} {error}") from error


def read_table(
    path: Path,
    use: Callable[[str], str],
    needed: tuple[str, ...],
    take: Callable[[list[tuple[str, str]]], _Row],
    labels: tuple[str, ...] = (),
) -> tuple[list[_Row], list[str]]:
    """What `take` makes of each row, and the columns that are of no `use`.

    `take` is given the filled cells, each after the use of its column.
    The header is the row that has `labels`, or else the `needed` columns.
    """
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise KgbuildError(f"{path} is a workbook; save the sheet as CSV")
    with opened(path) as text:
        lines, rows = [*map(stored_text, text)], []
        dialect, (header_line, header) = layout(lines[:_SAMPLE_LINES], labels or needed)
        uses = [use(field_name(each).replace("_", " ")) for each in header]
        if lacking := [each for each in needed if uses.count(each) != 1]:
            raise KgbuildError(
                f'line {header_line}: the header must have one column "{lacking[0]}"'
            )
        for line, cells in dialect.rows(lines):
            filled = [(u, cell) for u, cell in zip(uses, cells, strict=False) if u and cell.strip()]
            try:
                if line > header_line and any(map(str.strip, cells[len(uses) :])):
                    raise KgbuildError("there are more cells than in the header; quote any commas")
                if line > header_line and filled and cells != header:
                    rows.append(take(filled))
            except KgbuildError as error:
                raise KgbuildError(f"line {line}: {error}") from error
    return rows, [n.strip() for n, u in zip(header, uses, strict=True) if n.strip() and not u]


def left_out(columns: list[str]) -> str:
    """A note on the columns that were left out, worded to follow the file's name."""
    names = ", ".join(f'"{column}"' for column in columns)
    return f'has columns that were left out: {names}. Those ending in "id" are kept.'


def read_rules(path: Path, types: Collection[str] = ()) -> dict[str, Rule]:
    """A file's rules by id. With `types`, none may give an entity another type than those."""
    with opened(path) as lines:
        stripped = enumerate(map(str.strip, lines), 1)
        rules = (_rule(n, line, types) for n, line in stripped if line and line[0] != "#")
        return {id_of(rule): rule for rule in rules}


def _rule(number: int, line: str, types: Collection[str]) -> Rule:
    try:
        if line.startswith(_CONFLICT_MARKS):
            raise ValueError("git has left a conflict; keep the lines you want, without its marks")
        rule = from_record(orjson.loads(line))
        if isinstance(rule, Known):
            raise ValueError("known entities are given in a table of their own")
        given = getattr(rule, "as_type", None), *(end.type for end in own_ends(rule).values())
        if types and (kind := next((each for each in given if each and each not in types), None)):
            raise ValueError(f"the graph has no type {kind}; only an ingest with --schema adds one")
    except orjson.JSONDecodeError as error:
        problem = f"is not one JSON object ({error.msg}, at character {error.colno})"
        raise KgbuildError(f"line {number} {problem}") from error
    except ValueError as error:
        raise KgbuildError(f"line {number}: {error}") from error
    return rule


def write_from(store: Store, path: Path) -> int:
    """Write the corrections to a file. Lines there that the graph has never had stay."""
    try:
        rules = read_rules(path) if path.is_file() else {}
    except KgbuildError as error:
        raise KgbuildError(f"will not overwrite a file that cannot be read: {error}") from None
    if any(store.documents([store.name_for(path)], text=False)):  # as headings pass for comments
        raise KgbuildError(f"{path} is a document of the graph; choose another name")
    withdrawn = stored.withdrawn(store.db)
    rules = {each: rule for each, rule in rules.items() if each not in withdrawn}
    rules |= stored.manual(store.db)
    lines = sorted(map(to_line, rules.values()))
    with replacing(path) as written:
        written.write_bytes("".join(f"{line}\n" for line in lines).encode())
    return len(rules)
