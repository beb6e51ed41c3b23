"""Find entities by name, whatever its case, accents and punctuation."""

import difflib
import sqlite3
from collections.abc import Sequence

from kgbuild.errors import KgbuildError
from kgbuild.identity.spelling import plain_words
from kgbuild.types.graph import EntityType, Node

_SHOWN = 8
_MATCHING = """
    SELECT e.id, e.name, e.type
    FROM names n CROSS JOIN profiles p ON p.id = n.profile CROSS JOIN entities e ON e.id = p.entity
    WHERE {condition} AND e.type = coalesce(:type, e.type)
    GROUP BY e.id ORDER BY max(n.folded = :text) DESC, sum(n.documents) DESC, e.name, e.id
    LIMIT :limit
"""
_EQUAL = "n.folded = :text"
_WHOLE_WORDS = "instr(n.folded, :text) AND instr(' ' || n.folded || ' ', ' ' || :text || ' ')"
_WORD_START = "instr(n.folded, :text) AND instr(' ' || n.folded, ' ' || :text)"


class NameLookupError(KgbuildError):
    """A name that no entity has, or that several have."""

    def __init__(self, message: str, candidates: Sequence[Node] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)


def folded(name: str) -> str:
    return " ".join(plain_words(name))


def search(db: sqlite3.Connection, text: str, kind: EntityType | None, limit: int) -> list[Node]:
    return _matching(db, _WORD_START, folded(text), kind, limit)


def find(db: sqlite3.Connection, name: str, kind: EntityType | None) -> Node:
    name = name.encode(errors="replace").decode()
    row = db.execute("SELECT id, name, type FROM entities WHERE id = ?", (name,)).fetchone()
    if row and kind in (None, row[2]):
        return Node(*row)
    text = folded(name)
    found = _matching(db, _EQUAL, text, kind) or _matching(db, _WHOLE_WORDS, text, kind)
    found = found or _unnamed(db, name, kind)
    # An entity's own name beats another's alias, but a bare surname may mean any of its bearers.
    surname = " " not in text and any(node.type == "Person" for node in found)
    own = [node for node in found if folded(node.name) == text and not surname]
    found = [node for node in own if node.name.casefold() == name.casefold()] or own or found
    if len(found) == 1:
        return found[0]
    if found:
        listed = "; ".join(_describe(db, node) for node in found[:_SHOWN])
        more = f"; and {len(found) - _SHOWN} more" if len(found) > _SHOWN else ""
        raise NameLookupError(
            f'"{name}" is ambiguous; give one of these ids: {listed}{more}', found
        )
    similar = _similar(db, text, kind)
    hint = f"; did you mean {' or '.join(node.name for node in similar)}?" if similar else ""
    raise NameLookupError(f'the graph has no {(kind or "entity").lower()} "{name}"{hint}', similar)


def _matching(
    db: sqlite3.Connection, condition: str, text: str, kind: EntityType | None, limit: int = -1
) -> list[Node]:
    parameters = {"text": text, "type": kind, "limit": limit}
    return [Node(*row) for row in db.execute(_MATCHING.format(condition=condition), parameters)]


def _unnamed(db: sqlite3.Connection, name: str, kind: EntityType | None) -> list[Node]:
    """Concepts and dates have no other spellings."""
    query = "SELECT id, name, type FROM entities WHERE name = ? AND type = coalesce(?, type)"
    return [Node(*row) for row in db.execute(query, (name, kind))]


def _similar(db: sqlite3.Connection, text: str, kind: EntityType | None) -> list[Node]:
    """A typo spares one end of a name, so only names that share an end are compared."""
    rows = db.execute(
        "SELECT DISTINCT folded FROM names WHERE (instr(folded, ?) OR instr(folded, ?))"
        " AND abs(length(folded) - ?) < 6",
        (text[: max(3, len(text) // 3)], text[-max(3, len(text) // 3) :], len(text)),
    )
    close = difflib.get_close_matches(text, [name for (name,) in rows], n=_SHOWN, cutoff=0.75)
    nodes = [node for name in close for node in _matching(db, _EQUAL, name, kind)]
    return list(dict.fromkeys(nodes or search(db, text, kind, _SHOWN)))[:_SHOWN]


def _describe(db: sqlite3.Connection, node: Node) -> str:
    """Namesakes look alike, so say where each is mentioned."""
    (document,) = db.execute(
        "SELECT min(d.name) FROM referents r JOIN documents d ON d.key = r.document"
        " WHERE r.profile IN (SELECT id FROM profiles WHERE entity = :id UNION ALL SELECT :id)",
        {"id": node.id},
    ).fetchone()
    return f"{node.id} for {node.name} ({node.type}, in {document})"
