"""The SQL behind `colleagues`, `staff` and `path`. The files in cypher/ give the same answers."""

import sqlite3
from typing import Any

from kgbuild.store.sql import to_json

# Lasting facts that have begun and may have held in the year :at, which is '' for any year.
# Every day of a year sorts between the year and the year with '~' after it.
_HELD = """held AS NOT MATERIALIZED (
    SELECT fact, subject, relation, p.object, confidence, team,
        json_extract(qualifiers, '$.role') AS role, json_extract(qualifiers, '$.office') AS office,
        possible_from, possible_until, coalesce(known_from, '') AS known_from, likely_until,
        coalesce(:today <= current_until, FALSE) AS ongoing,
        :today <= current_until
            AND (:at = '' OR :today LIKE :at || '%' AND :today <= likely_until) AS now,
        :at <= :today AND p.known_from < :at || '~' AND :at < known_until AS known
    FROM periods p JOIN facts f ON f.id = fact AND f.object = p.object
    WHERE confidence >= :min_confidence AND possible_from <= :today
        AND possible_from < :at || '~' AND :at < possible_until)"""

_COLLEAGUES = f"""WITH {_HELD}, pairs AS (
    SELECT theirs.subject AS peer, mine.object AS employer, mine.fact AS own, theirs.fact AS theirs,
        mine.confidence * theirs.confidence AS confidence,
        CASE WHEN mine.known_from > theirs.likely_until OR theirs.known_from > mine.likely_until
                  THEN 'unknown'
             WHEN mine.now AND theirs.now THEN 'current'
             WHEN mine.known AND theirs.known THEN 'overlap'
             ELSE 'unknown' END AS basis
    FROM held mine CROSS JOIN held theirs USING (object, team)
    WHERE mine.subject = :name AND theirs.subject != :name
        AND coalesce(mine.office != theirs.office, TRUE)
        AND mine.possible_from <= theirs.possible_until
        AND theirs.possible_from <= mine.possible_until
    UNION ALL
    SELECT iif(subject = :name, object, subject), NULL, fact, fact, confidence,
        iif(:at = '' OR now OR known, 'stated', 'unknown')
    FROM held WHERE relation = 'COLLEAGUE_OF' AND possible_from <= possible_until
        AND fact IN (SELECT id FROM facts WHERE subject = :name OR object = :name))
SELECT p.name AS colleague, o.name AS organization, round(max(confidence), 6) AS confidence,
    min(basis) AS basis, group_concat(DISTINCT theirs) AS theirs, group_concat(DISTINCT own) AS own,
    peer AS colleague_id, employer AS organization_id
FROM pairs CROSS JOIN entities p ON p.id = peer LEFT JOIN entities o ON o.id = employer
WHERE p.type = 'Person' AND (basis != 'unknown' OR :include_former)
GROUP BY peer, employer ORDER BY colleague, peer, organization NULLS LAST, employer"""

_STAFF = f"""WITH {_HELD}
SELECT p.name, p.id AS person_id, ongoing AS current, fact
FROM held CROSS JOIN entities p ON p.id = subject
WHERE object = :name AND p.type = 'Person' AND (team = 'staff' OR relation = 'HOLDS_OFFICE')
    AND (now OR :at != '' AND known OR :include_former)
ORDER BY p.name, fact"""

_NEAR = " UNION ALL ".join(
    f"""SELECT {here} AS entity, {there} AS neighbour, relation, confidence, f.id AS fact
    FROM json_each(:ids) CROSS JOIN facts f ON {here} = value
        CROSS JOIN entities e ON e.id = {there}
    WHERE NOT negated AND modality IS NULL AND confidence >= :min_confidence
        AND e.type NOT IN ('Concept', 'Time')"""
    for here, there in (("subject", "object"), ("object", "subject"))
)
_ABOUT = """SELECT id AS fact FROM facts
    WHERE (subject = :name OR object = :name) AND confidence >= :min_confidence"""
_QUESTIONS = {"colleagues": _COLLEAGUES, "staff": _STAFF, "neighbours": _NEAR, "about": _ABOUT}


def _colleagues(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Give a row for each colleague and employer, with the jobs of both as lists of {fact: id}."""
    for row in rows:
        for side in ("theirs", "own"):
            row[side] = [{"fact": fact} for fact in row[side].split(",")]
    # That a text calls two people colleagues adds a row only where their jobs show less.
    by_job = [row for row in rows if row["organization_id"]]
    listed = {row["colleague_id"] for row in by_job}
    proven = {row["colleague_id"] for row in by_job if row["basis"] != "unknown"}
    shown = {"stated": proven, "unknown": listed}
    return [r for r in rows if r["organization_id"] or r["colleague_id"] not in shown[r["basis"]]]


def ask(db: sqlite3.Connection, question: str, **values: Any) -> list[dict[str, Any]]:
    """Give the rows of the question with this name."""
    cursor = db.execute(_QUESTIONS[question], values | {"ids": to_json(values.get("ids", ()))})
    names = [column[0] for column in cursor.description]
    rows = [dict(zip(names, row, strict=True)) for row in cursor]
    return _colleagues(rows) if question == "colleagues" else rows
