"""Override entities and facts, and keep their originals so that it can be undone.

`originals` has the found entities that were merged or renamed. `rulings` says which corrections
apply to which facts, and `judged_facts` has those facts as they were.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import orjson

from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import folded
from kgbuild.store.sql import LISTED, column, listing
from kgbuild.types.graph import EntityType, Node, Qualifiers, Status

# The id of a profile that no document has, which holds the names that the user gave an entity.
_GIVEN = "given {}"


class UnnamedEnd(NamedTuple):
    """The end of a fact that may be any unnamed entity of this type and name."""

    type: EntityType | None
    name: str


def nodes(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, Node]:
    query = f"SELECT id, name, type FROM entities WHERE id IN {LISTED}"
    return {row[0]: Node(*row) for row in db.execute(query, (listing(ids),))}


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
    given = listing(map(_GIVEN.format, entities))
    db.execute(f"DELETE FROM originals WHERE id IN {LISTED}", (listing(found),))
    db.execute(f"DELETE FROM identifiers WHERE entity IN {LISTED}", (listing(entities),))
    db.execute(f"DELETE FROM profiles WHERE id IN {LISTED}", (given,))
    db.execute(f"DELETE FROM names WHERE profile IN {LISTED}", (given,))


def write_entity(
    db: sqlite3.Connection,
    node: Node,
    made_of: Mapping[Node, str | None],
    identifiers: Iterable[tuple[str, str]],
    names: set[str],
) -> None:
    """Put one entity in place of found ones. `made_of` gives the reason for each, if any."""
    db.execute("INSERT OR REPLACE INTO entities VALUES (?, ?, ?)", (node.id, node.name, node.type))
    db.executemany(
        "INSERT INTO originals VALUES (?, ?, ?, ?, ?)",
        [(each.id, each.name, each.type, node.id, why) for each, why in made_of.items()],
    )
    db.executemany(
        "INSERT OR IGNORE INTO identifiers VALUES (?, ?, ?, 0)",
        [(node.id, *pair) for pair in identifiers],
    )
    if names:
        given, profile = _GIVEN.format(node.id), Profile(node.name, node.type, "")
        db.execute(
            "INSERT INTO profiles VALUES (?, '', ?, 0, ?, 'given by the user', '', 0)",
            (given, profile.stored(), node.id),
        )
        db.executemany(
            "INSERT INTO names VALUES (?, ?, ?, 0)", [(given, n, folded(n)) for n in sorted(names)]
        )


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
    conditions = ["relation = ? AND negated = ? AND modality IS ?"]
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


def rulings_on(db: sqlite3.Connection, prefix: str) -> list[tuple[str, str]]:
    """Pairs of a fact whose id begins so, and a correction that applies to it."""
    query = "SELECT fact, correction FROM rulings WHERE fact >= ?1 AND fact < ?1 || 'g'"
    return db.execute(query, (prefix,)).fetchall()


def drop_rulings(db: sqlite3.Connection, facts: Iterable[str]) -> set[str]:
    """Forget the rulings on facts that were made anew. Returns the corrections that had them."""
    listed = listing(facts)
    ids = column(db, f"SELECT correction FROM rulings WHERE fact IN {LISTED}", listed)
    db.execute(f"DELETE FROM rulings WHERE fact IN {LISTED}", (listed,))
    db.execute(f"DELETE FROM judged_facts WHERE id IN {LISTED}", (listed,))
    return set(ids)


def set_rulings(
    db: sqlite3.Connection, corrections: Iterable[str], new: set[tuple[str, str]], hiding: str
) -> set[str]:
    """Replace the rulings of these corrections by pairs of a fact and a correction.

    A fact is hidden if a correction of the kind `hiding` rules on it, and any other ruling gives it
    confidence 1. Returns the facts that change.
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
    ):
        db.execute(statement, (listed,))
    hidden = f"{ruled} AND (SELECT kind FROM corrections WHERE id = correction) = ?"
    db.execute(f"DELETE FROM facts WHERE id IN ({hidden})", (listed, hiding))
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
