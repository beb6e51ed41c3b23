"""List the sentences that facts cite."""

import sqlite3
from typing import Any


def citations(db: sqlite3.Connection, document: str, least: float) -> list[Any]:
    """In order, each statement's start, quote, end and page, and the id and type of each end."""
    query = """SELECT json_extract(evidence, '$[0]'), quote, json_extract(evidence, '$[1]'),
            json_extract(evidence, '$[6]'), s.id, s.type, o.id, o.type
        FROM documents d CROSS JOIN statements ON document = key CROSS JOIN facts f ON f.id = fact
            CROSS JOIN entities s ON s.id = f.subject CROSS JOIN entities o ON o.id = f.object
        WHERE d.name = ? AND f.confidence >= ? ORDER BY 1, 2, number"""
    return db.execute(query, (document, least)).fetchall()
