"""Find the names that exports leave out because the user has rejected what was said of them."""

import sqlite3

from kgbuild.store.sql import LISTED, column, listing


def ends_of_rejected(db: sqlite3.Connection) -> set[str]:
    query = "SELECT subject, object FROM judged_facts WHERE id NOT IN (SELECT id FROM facts)"
    return {end for ends in db.execute(query) for end in ends}


def withheld(db: sqlite3.Connection, asserted_only: bool, min_confidence: float) -> set[str]:
    """Give the entities that have a rejected fact, and none that passes these filters."""
    query = f"""SELECT value FROM {LISTED} WHERE NOT EXISTS (
        SELECT 1 FROM facts WHERE (subject = value OR object = value) AND confidence >= ?
            AND NOT (? AND (negated OR modality IS NOT NULL)))"""
    return set(column(db, query, listing(ends_of_rejected(db)), min_confidence, asserted_only))
