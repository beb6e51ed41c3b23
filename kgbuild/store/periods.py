"""Keep the table `periods`, with each lasting fact's bounds and team, in step with the facts."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Mapping

import orjson

from kgbuild.identity.bounds import bounds_of
from kgbuild.identity.teams import team_of
from kgbuild.schema import Relation
from kgbuild.store.relations import known_relations
from kgbuild.store.sql import LISTED, listing
from kgbuild.types.graph import DEFAULT_CONFIDENCE

# The questions read these, so they have bounds even if a user's schema does not call them temporal.
_CAREER = ("WORKS_AT", "HOLDS_OFFICE", "COLLEAGUE_OF", "STUDIED_AT")
_ASSERTED = "NOT negated AND modality IS NULL"


def update(
    db: sqlite3.Connection,
    facts: Collection[str],
    entities: Collection[str],
    relations: Mapping[str, Relation],
) -> set[str]:
    """Follow a commit's changes to facts and entities. Returns the facts whose rows were rewritten.

    Those can be more than were given, since a death or a new type alters facts that stay the same.
    """
    people = listing(_update_deaths(db, listing(facts)))
    indirect = db.execute(
        f"""SELECT id FROM facts WHERE subject IN {LISTED}
        UNION SELECT fact FROM periods WHERE object IN {LISTED}
        UNION SELECT fact FROM entities e CROSS JOIN periods ON object = e.id AND object_type < type
            WHERE e.id IN {LISTED}
        UNION SELECT fact FROM entities e CROSS JOIN periods ON object = e.id AND object_type > type
            WHERE e.id IN {LISTED}""",  # two ranges, as != would read all of a large employer's
        (people, people, *[listing(entities)] * 2),
    )
    stale = listing({*facts, *(fact for (fact,) in indirect)})
    lasting = [*_CAREER, *(name for name, relation in relations.items() if relation.temporal)]
    rows = db.execute(
        f"""SELECT f.id, subject, relation, object, type, qualifiers
        FROM facts f CROSS JOIN entities o ON o.id = object
        WHERE f.id IN {LISTED} AND relation IN {LISTED} AND {_ASSERTED}""",
        (stale, listing(lasting)),
    ).fetchall()
    deaths = defaultdict(list)
    ends = listing({end for row in rows for end in (row[1], row[3])})
    for person, day in db.execute(
        f"SELECT person, day FROM deaths WHERE person IN {LISTED}", [ends]
    ):
        deaths[person].append(day)
    periods = []
    for fact, subject, relation, target, kind, details in rows:
        qualifiers = orjson.loads(details)
        if bounds := bounds_of(qualifiers, deaths[subject] + deaths[target]):
            team = team_of(relation, kind, qualifiers.get("office", ""))
            periods.append((fact, target, kind, team, *bounds))
    db.execute(f"DELETE FROM periods WHERE fact IN {LISTED}", (stale,))
    db.executemany(f"INSERT INTO periods VALUES (?{', ?' * 8})", periods)
    return {period[0] for period in periods}


def fill(db: sqlite3.Connection) -> None:
    """Work out every period of a graph that is being upgraded."""
    update(db, [fact for (fact,) in db.execute("SELECT id FROM facts")], (), known_relations(db))


def _update_deaths(db: sqlite3.Connection, facts: str) -> set[str]:
    """Returns the people who gain or lose a death."""
    affected = f"SELECT person FROM deaths WHERE fact IN {LISTED}"
    before = db.execute(affected, (facts,)).fetchall()
    db.execute(f"DELETE FROM deaths WHERE fact IN {LISTED}", (facts,))
    db.execute(
        f"""INSERT INTO deaths SELECT f.id, subject, iif(relation = 'DIED_ON', o.name, '')
        FROM facts f CROSS JOIN entities o ON o.id = object
        WHERE f.id IN {LISTED} AND relation IN ('DIED_ON', 'DIED_IN') AND {_ASSERTED}
            AND o.type IN ('Time', 'Location') AND confidence >= ?
            AND json_extract(qualifiers, '$.future') IS NULL""",
        (facts, DEFAULT_CONFIDENCE),
    )
    return {person for (person,) in (*before, *db.execute(affected, (facts,)))}
