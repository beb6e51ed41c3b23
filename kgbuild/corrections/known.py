"""The user's list of known entities: a table of names, aliases, types and identifiers."""

import re
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from kgbuild.corrections import stored
from kgbuild.corrections.files import read_table
from kgbuild.corrections.model import Known
from kgbuild.errors import KgbuildError
from kgbuild.identity.spelling import folded
from kgbuild.identity.vocabulary import classes, fold, listed
from kgbuild.store import overrides
from kgbuild.types.graph import EntityType, Node

_NAMES = ("name", "full name", "entity", "label", "namn")
_TYPE_COLUMNS = ("type", "entity type", "kind", "typ")
_ALIASES = re.compile(r"(alias(es|e)?|aka|also known as|other names?)\W*\d*")
# Only such columns are taken, since exports carry them: a column of notes may be private.
_IDENTIFIER = re.compile(
    r"(.*_)?(id|identifier|number|no|nr|ur[il]|qid|wikidata|lei|isin|orcid|ror|viaf|isni|cik|duns"
    r"|vat|ticker)|.*nummer|orgnr"
)
_TYPES: dict[EntityType, str] = {
    "Person": "person people per",
    "Organization": "organization organisation org company företag unternehmen firma",
    "Location": "location place loc city country plats ort",
    "Event": "event händelse ereignis",
    "Object": "object product work objekt produkt",
}
_TYPE_OF = {word: kind for kind, words in _TYPES.items() for word in fold(words)}
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")


class KnownList(NamedTuple):
    rows: list[Known]
    ignored: list[str]  # columns


@dataclass(frozen=True, slots=True)
class KnownEntity:
    name: str
    type: EntityType | None
    aliases: tuple[str, ...]
    identifiers: Mapping[str, str]
    entity: Node | None  # None if no document names it, or if it is not clear which namesake it is


def matched(db: sqlite3.Connection) -> list[KnownEntity]:
    """The rows of the list by name, each with the entity that it has been matched with."""
    rows = stored.load(db, kinds=["known"])
    ids = {row: entity for row, _, entity in stored.winners(db, rows)}
    nodes = overrides.nodes(db, ids.values())
    entities = {row: nodes[entity] for row, entity in ids.items()}
    return [
        KnownEntity(row.name, row.type, row.aliases, dict(row.identifiers), entities.get(key))
        for key, row in sorted(rows.items(), key=lambda p: repr(p[1]))
        if isinstance(row, Known)
    ]


def read_known(path: Path, own_types: Collection[EntityType] = ()) -> KnownList:
    types = _TYPE_OF | {" ".join(fold(kind)): kind for kind in own_types}
    written, ignored = read_table(path, _column, ("name",), lambda row: _row(row, types), _NAMES)
    rows: dict[str, list[Known]] = {}
    for row in written:
        _add(rows.setdefault(row.name, []), row)
    return KnownList([row for same in rows.values() for row in same], ignored)


def _column(label: str) -> str:
    """What a column is for: "name", "type", "aliases", "document", "id:SCHEME", or ""."""
    if label in _NAMES or label in _TYPE_COLUMNS:
        return "name" if label in _NAMES else "type"
    if label in ("document", "dokument"):
        return "document"
    if _ALIASES.fullmatch(label):
        return "aliases"
    scheme = "_".join(re.findall(r"[a-z0-9]+", folded(label))) if label else ""
    return f"id:{scheme.removesuffix('_id')}" if _IDENTIFIER.fullmatch(scheme) else ""


def _row(filled: list[tuple[str, str]], types: Mapping[str, EntityType]) -> Known:
    said = {use: " ".join(cell.split()) for use, cell in filled}
    if not any(map(str.isalnum, name := said.get("name", ""))):
        raise KgbuildError("the name is missing")
    kind = types.get(" ".join(fold(said.get("type", ""))))
    if "type" in said and not kind:
        raise KgbuildError(f'"{said["type"]}" is no type; choose from {", ".join(_TYPES)}')
    identifiers = sorted((use[3:], value) for use, value in said.items() if use.startswith("id:"))
    for _, value in identifiers:
        if _ROUNDED.fullmatch(value):
            raise KgbuildError(f"a spreadsheet has rounded {value}; format its column as text")
    aliases = {alias for use, cell in filled if use == "aliases" for alias in _aliases(cell, name)}
    return Known(
        name, kind, tuple(sorted(aliases - {name})), tuple(identifiers), said.get("document")
    )


def _aliases(cell: str, name: str) -> Iterator[str]:
    for part in re.split(r"[;|\n]", cell):
        # A comma divides too, but for those of "Berg, Jo" and "Halvex, Inc."
        is_inverted = sorted(folded(part).split()) == sorted(folded(name).split())
        pieces: list[str] = []
        for piece in [part] if is_inverted else part.split(","):
            is_ending = folded(piece) in classes("legal_forms").keys() | listed("generations")
            pieces.append(f"{pieces.pop()},{piece}" if pieces and is_ending else piece)
        yield from (" ".join(piece.split()) for piece in pieces if piece.strip())


def _add(same: list[Known], row: Known) -> None:
    """Add a row, merged with one of the same name unless a type, identifier or document differs."""
    for at, other in enumerate(same):
        identifiers = dict(row.identifiers + other.identifiers)
        is_alike = len({row.type, other.type} - {None}) < 2 and row.document == other.document
        if is_alike and identifiers.items() >= {*row.identifiers}:
            same[at] = replace(
                other,
                type=other.type or row.type,
                aliases=tuple(sorted({*row.aliases, *other.aliases})),
                identifiers=tuple(sorted(identifiers.items())),
            )
            return
    same.append(row)
