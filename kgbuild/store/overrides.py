"""Override entities and facts, and keep their originals so that it can be undone.

`originals` has the found entities that were merged or renamed. `rulings` says which corrections
apply to which facts, and `judged_facts` has those facts as they were. A fact of the user's own has
the qualifier `added_by`, and its quotes are statements with negative numbers.
"""

import sqlite3
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import orjson

from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import folded
from kgbuild.store.sql import LISTED, column, exists, listing, to_json
from kgbuild.types.graph import EntityType, Node, Qualifiers, Status

# The id of a profile that no document has, which holds the names that the user gave an entity.
_GIVEN = "given {}"
_STAND_IN = "added {}"  # that of an entity which only the user's own facts name


class Claim(NamedTuple):
    """A fact's columns, between its id and its confidence."""

    subject: str
    relation: str
    object: str
    negated: bool
    modality: str | None
    speaker: str | None
    qualifiers: Qualifiers


class UnnamedEnd(NamedTuple):
    """The end of a fact that may be any unnamed entity of this type and name."""

    type: EntityType | None
    name: str


def nodes(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, Node]:
    query = f"SELECT id, name, type FROM entities WHERE id IN {LISTED}"
    return {row[0]: Node(*row) for row in db.execute(query, (listing(ids),))}


def has_name(db: sqlite3.Connection, name: str) -> bool:
    """Whether a document or the user calls anything so."""
    return exists(db, "SELECT 1 FROM names WHERE folded = ?", folded(name))


def originals(db: sqlite3.Connection, found: Iterable[str]) -> dict[Node, str]:
    """Those of the found entities that are overridden, each with the entity that it has become."""
    query = f"SELECT id, name, type, entity FROM originals WHERE id IN {LISTED}"
    return {Node(*row): entity for *row, entity in db.execute(query, (listing(found),))}


def entities_made_of(db: sqlite3.Connection, found: Iterable[str]) -> list[str]:
    query = """SELECT DISTINCT coalesce(o.entity, value)
        FROM json_each(?) LEFT JOIN originals o ON o.id = value"""
    return column(db, query, listing(found))


def found_in(db: sqlite3.Connection, entities: Iterable[str]) -> list[str]:
    """The overridden found entities that these entities consist of."""
    return column(db, f"SELECT id FROM originals WHERE entity IN {LISTED}", listing(entities))


def placements(db: sqlite3.Connection, entities: Iterable[str]) -> list[tuple[str, str, str]]:
    """Each profile of these entities, with its found entity and its entity."""
    query = f"SELECT id, found, entity FROM profiles WHERE entity IN {LISTED}"
    return db.execute(query, (listing(entities),)).fetchall()


def clear_entities(db: sqlite3.Connection, found: Iterable[str], entities: set[str]) -> None:
    db.execute(f"DELETE FROM originals WHERE id IN {LISTED}", (listing(found),))
    db.execute(f"DELETE FROM identifiers WHERE entity IN {LISTED}", (listing(entities),))
    release(db, entities, _GIVEN)


def release(db: sqlite3.Connection, entities: Iterable[str], prefix: str = _STAND_IN) -> None:
    """Delete the profiles that hold the names which the user gave these entities."""
    given = listing(map(prefix.format, entities))
    db.execute(f"DELETE FROM profiles WHERE id IN {LISTED}", (given,))
    db.execute(f"DELETE FROM names WHERE profile IN {LISTED}", (given,))


def keep_originals(db: sqlite3.Connection, made_of: Mapping[Node, str | None], entity: str) -> None:
    """Note the found entities that one replaces, each with the reason, if there is any."""
    rows = [(each.id, each.name, each.type, entity, why) for each, why in made_of.items()]
    db.executemany("INSERT INTO originals VALUES (?, ?, ?, ?, ?)", rows)


def write_entity(
    db: sqlite3.Connection,
    node: Node,
    identifiers: Iterable[tuple[str, str]],
    names: set[str],
    prefix: str = _GIVEN,
) -> None:
    db.execute("INSERT OR REPLACE INTO entities VALUES (?, ?, ?)", (node.id, node.name, node.type))
    rows = [(node.id, *pair) for pair in identifiers]
    db.executemany("INSERT OR IGNORE INTO identifiers VALUES (?, ?, ?, 0)", rows)
    if names:
        given, profile = prefix.format(node.id), Profile(node.name, node.type, "").stored()
        query = "INSERT OR IGNORE INTO profiles VALUES (?, '', ?, 0, ?, 'given by the user', '', 0)"
        db.execute(query, (given, profile, node.id))
        rows = [(given, name, folded(name)) for name in sorted(names)]
        db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, 0)", rows)


def write_stand_in(db: sqlite3.Connection, node: Node, is_named: bool) -> None:
    write_entity(db, node, (), {node.name} if is_named else set(), _STAND_IN)


def judged_by(
    db: sqlite3.Connection, correction: str
) -> tuple[Claim, list[tuple[str, int, int]]] | None:
    """The first fact that a correction rules on, and where all of them are stated."""
    rows = db.execute(
        """SELECT f.*, d.name, start, stop
        FROM rulings r CROSS JOIN judged_facts f ON f.id = r.fact
            CROSS JOIN statements s ON s.fact = f.id CROSS JOIN documents d ON d.key = s.document
        WHERE correction = ? ORDER BY f.id""",
        (correction,),
    ).fetchall()
    cited = sorted({row[-3:] for row in rows})
    return (Claim._make((*rows[0][1:7], orjson.loads(rows[0][7]))), cited) if rows else None


def drop_own_fact(db: sqlite3.Connection, fact: str) -> None:
    db.execute("DELETE FROM facts WHERE id = ?", (fact,))
    db.execute("DELETE FROM statements WHERE fact = ?", (fact,))


def write_own_fact(
    db: sqlite3.Connection, fact: str, claim: Claim, cited: list[tuple[str, int, int]]
) -> None:
    columns = *claim[:-1], to_json(claim.qualifiers), 1
    db.execute(f"INSERT INTO facts VALUES (?{', ?' * 8})", (fact, *columns))
    source = """SELECT key, text, pages, (SELECT min(number) FROM statements WHERE document = key)
        FROM documents CROSS JOIN texts ON document = key WHERE name = ?"""
    for name, start, end in cited:
        key, text, pages, least = db.execute(source, (name,)).fetchone()
        page = bisect_right(orjson.loads(pages), start) or None
        evidence = to_json((start, end, "", (), ("user",), (), page, ()))
        row = key, min(least or 0, 0) - 1, *columns, text[start:end], evidence, fact
        db.execute(f"INSERT INTO statements VALUES (?{', ?' * 12})", row)


def matching_facts(
    db: sqlite3.Connection,
    ends: tuple[list[str] | UnnamedEnd, list[str] | UnnamedEnd],
    relation: str,
    status: Status,
    documents: Iterable[str] | None,
) -> dict[str, Qualifiers]:
    """The qualifiers of such facts by id, hidden or not. A list holds the ids that an end may have.

    The speaker counts only for a status with a modality. With `documents`, one must state it.
    """
    conditions = [
        "relation = ? AND negated = ? AND modality IS ?",
        "NOT instr(qualifiers, 'added_by')",
    ]
    values: list[object] = [relation, status.negated, status.modality]
    if status.modality:
        conditions.append("speaker IS ?")
        values.append(status.attributed_to)
    for side, end in zip(("subject", "object"), ends, strict=True):
        if isinstance(end, UnnamedEnd):
            conditions.append(f"(SELECT name FROM entities WHERE id = f.{side} AND type = ?) = ?")
            values += end
        else:
            # A hub is mostly an object, so the subject's index is the one to use.
            unindexed = "+" * (side == "object" and not isinstance(ends[0], UnnamedEnd))
            conditions.append(f"{unindexed}{side} IN {LISTED}")
            values.append(listing(end))
    if documents is not None:
        conditions.append(
            f"""id IN (SELECT fact FROM documents d CROSS JOIN statements s ON s.document = d.key
                WHERE d.name IN {LISTED})"""
        )
        values.append(listing(documents))
    where = " AND ".join(conditions)
    return {
        fact: orjson.loads(said)
        for table in ("facts", "judged_facts")
        for fact, said in db.execute(f"SELECT id, qualifiers FROM {table} f WHERE {where}", values)
    }


def statements_of(db: sqlite3.Connection, fact: str) -> list[tuple[str, Qualifiers]]:
    """The document and the qualifiers of each statement of a fact."""
    query = """SELECT d.name, qualifiers FROM statements CROSS JOIN documents d ON d.key = document
        WHERE fact = ? ORDER BY d.name, number"""
    return [(name, orjson.loads(said)) for name, said in db.execute(query, (fact,))]


def count_periods(db: sqlite3.Connection, fact: str) -> int:
    """The number of facts, hidden or not, with this one's ends, relation and status."""
    query = "SELECT count(DISTINCT fact) FROM statements WHERE fact >= ?1 AND fact < ?1 || '.'"
    return int(column(db, query, fact.partition("-")[0])[0])


def rulings_on(db: sqlite3.Connection, fact: str) -> list[str]:
    return column(db, "SELECT correction FROM rulings WHERE fact = ?", fact)


def drop_rulings(db: sqlite3.Connection, facts: Iterable[str]) -> set[str]:
    """Forget the rulings on facts that were made anew. Returns the corrections that had them."""
    listed = listing(facts)
    ids = column(db, f"SELECT correction FROM rulings WHERE fact IN {LISTED}", listed)
    db.execute(f"DELETE FROM rulings WHERE fact IN {LISTED}", (listed,))
    db.execute(f"DELETE FROM judged_facts WHERE id IN {LISTED}", (listed,))
    return set(ids)


def set_rulings(
    db: sqlite3.Connection, corrections: Iterable[str], new: set[tuple[str, str]]
) -> set[str]:
    """Replace the rulings of these corrections by pairs of a fact and a correction.

    A confirmation gives a fact confidence 1, and any other hides it. Returns the facts that change.
    """
    query = f"SELECT fact, correction FROM rulings WHERE correction IN {LISTED}"
    old = set(db.execute(query, (listing(corrections),)))
    db.executemany("DELETE FROM rulings WHERE (fact, correction) = (?, ?)", old - new)
    db.executemany("INSERT INTO rulings VALUES (?, ?)", new - old)
    changed = {fact for fact, _ in old ^ new}
    listed, ruled = listing(changed), f"SELECT fact FROM rulings WHERE fact IN {LISTED}"
    for statement in (
        f"INSERT OR REPLACE INTO facts SELECT * FROM judged_facts WHERE id IN {LISTED}",
        f"DELETE FROM judged_facts WHERE id IN {LISTED}",
        f"INSERT INTO judged_facts SELECT * FROM facts WHERE id IN ({ruled})",
        f"UPDATE facts SET confidence = 1 WHERE id IN ({ruled})",
        f"""DELETE FROM facts WHERE id IN ({ruled}
            AND (SELECT kind FROM corrections WHERE id = correction) != 'confirm')""",
    ):
        db.execute(statement, (listed,))
    return changed


def ends_of_rejected(db: sqlite3.Connection) -> set[str]:
    query = "SELECT subject, object FROM judged_facts WHERE id NOT IN (SELECT id FROM facts)"
    return {end for ends in db.execute(query) for end in ends}


def withheld(db: sqlite3.Connection, asserted_only: bool, min_confidence: float) -> set[str]:
    """The entities that exports leave out: they have a rejected fact, and none that passes."""
    query = f"""SELECT value FROM {LISTED} WHERE NOT EXISTS (
        SELECT 1 FROM facts WHERE (subject = value OR object = value) AND confidence >= ?
            AND NOT (? AND (negated OR modality IS NOT NULL)))"""
    return set(column(db, query, listing(ends_of_rejected(db)), min_confidence, asserted_only))
