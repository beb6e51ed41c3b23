"""Corrections and known entities that do not do what they were meant to."""

from collections.abc import Iterator

import orjson

from kgbuild.corrections.known import OUTRANKED
from kgbuild.corrections.making import MAX_CITED
from kgbuild.corrections.review.items import ReviewItem, command, in_documents
from kgbuild.corrections.rules import Known, describe, has_sealed_words, names_of
from kgbuild.store import Store, rulebook
from kgbuild.store.bearers import known_bearers
from kgbuild.store.sql import listing
from kgbuild.types.graph import Node

# The user has cared about these before.
_OWN = 10
_WITHDRAWN = 1


def idle_corrections(store: Store, _: int) -> Iterator[ReviewItem]:
    rules = rulebook.idle(store.db)
    for idle in rulebook.described(store.db, rules):
        why = "matches nothing" if idle.state == "dormant" else "is overruled by another"
        yield ReviewItem(
            idle.state,
            f'The correction "{idle.description}" {why}.',
            command("undo", [idle.id]),
            _WITHDRAWN if has_sealed_words(rules[idle.id]) else _OWN,
            (idle.id,),
            documents=idle.documents,
            correction=idle.id,
        )


def restated(store: Store, _: int) -> Iterator[ReviewItem]:
    """A fact that was wrong in one text may be right in a later one."""
    rows = store.db.execute(
        """SELECT c.id, c.rule, json_group_array(DISTINCT d.name) FROM corrections c
            CROSS JOIN rulings r ON r.correction = c.id CROSS JOIN statements s ON s.fact = r.fact
            CROSS JOIN documents d ON d.key = s.document
        WHERE c.kind = 'reject' AND json_array_length(c.rule, '$.in') < ?
            AND d.name NOT IN (SELECT value FROM json_each(c.rule, '$.in'))
        GROUP BY c.id""",
        (MAX_CITED,),
    )
    for identifier, text, listed in rows:
        rule, names = rulebook.parsed(text), sorted(orjson.loads(listed))
        yield ReviewItem(
            "restated",
            f'The correction "{describe(rule)}" also hides what {in_documents(len(names))} came'
            f" to say, such as {names[0]}.",
            command("undo", [identifier]),
            _OWN + len(names),
            (identifier, *names),
            documents=tuple(names),
            correction=identifier,
        )


def unclear_rows(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Rows of the list that the documents do name, but that were matched with nobody."""
    db = store.db
    unmatched = f"""id IN (SELECT id FROM corrections c WHERE kind = 'known'
        AND NOT EXISTS (SELECT 1 FROM bindings b WHERE b.correction = c.id AND NOT {OUTRANKED})
        AND EXISTS (SELECT 1 FROM anchors a CROSS JOIN profiles p ON p.block = a.key
            WHERE a.correction = c.id) LIMIT ?)"""
    for row in rulebook.load(db, unmatched, depth).values():
        assert isinstance(row, Known)
        found = {each.found.id for name in names_of(row) for each in known_bearers(db, row, name)}
        query = """SELECT DISTINCT e.id, e.name, e.type FROM entities e WHERE id IN (
            SELECT coalesce(o.entity, value) FROM json_each(?)
                LEFT JOIN originals o ON o.id = value)"""
        if nodes := tuple(Node(*each) for each in db.execute(query, (listing(found),))):
            several = f"{len(nodes)} entities have that name"
            why = several if nodes[1:] else f"another row fits {nodes[0].name} as well"
            yield ReviewItem(
                "known entity",
                f"The row for {row.name} is not used: {why}. A column 'document' can tell which.",
                command("merge" if nodes[1:] else "about", (node.id for node in nodes[:2])),
                _OWN,
                (row.name,),
                nodes,
            )
