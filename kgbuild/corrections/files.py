"""The file of corrections: a JSON object on each line, sorted, so that git merges it well."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import orjson

from kgbuild.atomic import replacing
from kgbuild.corrections import stored
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.corrections.model import Known, Rule
from kgbuild.corrections.records import from_record, id_of, to_line
from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import lines_of
from kgbuild.store import Store
from kgbuild.store import corrections as table

_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")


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


def read_rules(path: Path) -> list[Rule]:
    with opened(path) as lines:
        stripped = enumerate(map(str.strip, lines), 1)
        return [_rule(number, line) for number, line in stripped if line and line[0] != "#"]


def _rule(number: int, line: str) -> Rule:
    try:
        if line.startswith(_CONFLICT_MARKS):
            raise ValueError("git has left a conflict; keep the lines you want, without its marks")
        rule = from_record(orjson.loads(line))
        if isinstance(rule, Known):
            raise ValueError("known entities are given in a table of their own")
    except orjson.JSONDecodeError as error:
        problem = f"is not one JSON object ({error.msg}, at character {error.colno})"
        raise KgbuildError(f"line {number} {problem}") from error
    except ValueError as error:
        raise KgbuildError(f"line {number}: {error}") from error
    return rule


def read_into(store: CorrectingWriter, rules: list[Rule], replace: bool) -> CorrectionsReport:
    old, given = stored.manual(store.db).keys(), {id_of(rule) for rule in rules}
    store.correct(rules, old - given if replace else ())
    return CorrectionsReport(len(given - old), len(given & old), len(old - given))


def write_from(store: Store, path: Path) -> int:
    """Write the corrections to a file. Lines there that the graph has never had stay."""
    try:
        rules = {id_of(rule): rule for rule in (read_rules(path) if path.is_file() else ())}
    except KgbuildError as error:
        raise KgbuildError(f"will not overwrite a file that cannot be read: {error}") from None
    if any(store.documents([store.name_for(path)], text=False)):  # as headings pass for comments
        raise KgbuildError(f"{path} is a document of the graph; choose another name")
    withdrawn = table.withdrawn(store.db)
    rules = {each: rule for each, rule in rules.items() if each not in withdrawn}
    rules |= stored.manual(store.db)
    lines = sorted(map(to_line, rules.values()))
    with replacing(path) as written:
        written.write_bytes("".join(f"{line}\n" for line in lines).encode())
    return len(rules)
