"""Cypher on a database in memory that holds only the jobs around some entities.

That is all that `colleagues` and `staff` read. It is made in less time than the cache takes to
catch up with one change, and needs no folder to write to beside the graph.
"""

from __future__ import annotations

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import ladybug

from kgbuild.backends import property_graph as graph
from kgbuild.backends.ladybug.embedded import rows_of
from kgbuild.backends.ladybug.loading import Database
from kgbuild.store import Store, listings

if TYPE_CHECKING:
    from kgbuild.backends.engines import Run

_RELATIONS = ["WORKS_AT", "COLLEAGUE_OF", "DIED_ON", "DIED_IN"]
# An upper limit. Ladybug's own is most of the machine's memory, which takes 25 ms to set up.
_BYTES, _BYTES_A_FACT = 2**29, 100_000


@contextmanager
def session(store: Store, entities: Collection[str], min_confidence: float) -> Iterator[Run]:
    """Its edges have no quotes. Answers take those from the store."""
    ids = listings.jobs_around(store.db, entities)
    facts = [*store.facts(ids, True, min_confidence, evidence=False)]
    ends = {end.id: end for fact in facts for end in (fact.subject, fact.object)}
    nodes = (graph.Vertex(end.type, {"id": end.id, "name": end.name}) for end in ends.values())
    elements: list[graph.Element] = [*nodes, *(graph.edge(fact, _RELATIONS) for fact in facts)]
    memory = _BYTES + _BYTES_A_FACT * len(facts)
    with (
        ladybug.Database(":memory:", buffer_pool_size=memory, max_num_threads=1) as database,
        ladybug.Connection(database) as connection,
    ):
        with tempfile.TemporaryDirectory() as scratch:
            Database(connection, Path(scratch)).create(elements, _RELATIONS)
        yield lambda cypher, parameters: rows_of(connection, cypher, dict(parameters))
