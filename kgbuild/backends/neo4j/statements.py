"""The Cypher that a sync sends. Each write takes `$rows`: lists, which pack faster than tuples.

Labels and types are parameters too, so the server has few statements to plan.
A handle is the server's own id for a node, which is much quicker to follow than an index. It is
reused if the node is deleted, so a write that follows one checks that it found the right node.
"""

from collections.abc import Iterator

from kgbuild.backends import property_graph as graph
from kgbuild.backends.neo4j.markers import DIGEST, OURS, STATE, STATE_ID, WITHDRAWN

_EACH = "UNWIND $rows AS row"
_LINKS = f"{graph.FROM_CHUNK}|{graph.FROM_DOCUMENT}"

_UNIQUE = "CREATE CONSTRAINT {} IF NOT EXISTS FOR (n:{}) REQUIRE n.id IS UNIQUE".format
UNIQUE_IDS, UNIQUE_STATE = _UNIQUE("kgbuild_id", OURS), _UNIQUE("kgbuild_state", STATE)
TYPES_IN_USE = "CALL db.relationshipTypes()"

# Setting a property first takes the node's lock, so what is read after it is settled.
CLAIM = f"""
MERGE (state:{STATE} {{id: '{STATE_ID}'}}) SET state.id = state.id
WITH state, properties(state) AS before
WHERE $replace OR coalesce(state.graph, $graph) = $graph
SET state = {{id: state.id, graph: $graph, writer: $writer}}
RETURN before"""
RELEASE = f"{_EACH} MATCH (state:{STATE}) SET state += row REMOVE state.writer"

_NODE = f"RETURN n.id, n.{DIGEST}, elementId(n)"
_EDGE = f"WHERE r.{DIGEST} IS NOT NULL RETURN type(r), a.id, b.id, r.id, r.{DIGEST}"
ALL_NODES = f"MATCH (n:{OURS}) {_NODE}"
ALL_EDGES = f"MATCH (a:{OURS})-[r]->(b:{OURS}) {_EDGE}"
NODES = f"{_EACH} MATCH (n:{OURS} {{id: row}}) {_NODE}"
LINKS_OF_CHUNKS = f"""
{_EACH} MATCH (:{OURS} {{id: row}})-[r:{_LINKS}]-(:{OURS})
WITH r, startNode(r) AS a, endNode(r) AS b {_EDGE}"""

# A row is the labels and the properties.
CREATE_NODES = f"""
{_EACH} CREATE (n:$(row[0])) SET n = row[1]
RETURN collect(row[1].id) AS ids, collect(elementId(n)) AS handles"""
UPDATE_NODES = f"""
{_EACH} MATCH (n:{OURS} {{id: row[1].id}}) SET n += row[1], n:$(row[0]) REMOVE n:{WITHDRAWN}"""

# A row is the ids of the two ends, the type, the properties (null for a link) and the two handles.
_ENDS = f"""
{_EACH} MATCH (a) WHERE elementId(a) = row[4] MATCH (b) WHERE elementId(b) = row[5]
WITH row, a, b WHERE [a.id, b.id] = row[0..2] AND a:{OURS} AND b:{OURS}"""
CREATE_EDGES = f"{_ENDS} CREATE (a)-[r:$(row[2])]->(b) SET r = coalesce(row[3], {{{DIGEST}: 0}})"
UPDATE_EDGES = f"""
{_ENDS} WITH row, a, b MATCH (a)-[r]->(b)
WHERE type(r) = row[2] AND r.id = row[3].id AND r.{DIGEST} IS NOT NULL SET r += row[3]"""

DELETE_EDGES = f"""
{_EACH} MATCH (a:{OURS} {{id: row[1]}}) MATCH (b:{OURS} {{id: row[2]}})
WITH row, a, b MATCH (a)-[r]->(b)
WHERE type(r) = row[0] AND coalesce(r.id, '') = coalesce(row[3], '') AND r.{DIGEST} IS NOT NULL
DELETE r"""

_COLUMNS = {*graph.columns(graph.CHUNK), *graph.columns(graph.DOCUMENT), *graph.ENTITY_COLUMNS}
_CONTENT = {*_COLUMNS, DIGEST} - {"id", "name"}
# A row is the id, and the labels that a node of ours can have.
DELETE_NODES = f"""
{_EACH} MATCH (n:{OURS} {{id: row[0]}})
CALL {{ WITH n MATCH (n)-[r]-(:{OURS}) WHERE r.{DIGEST} IS NOT NULL DELETE r }}
WITH n, row, EXISTS {{ (n)--() }} AS in_use
FOREACH (_ IN CASE WHEN in_use THEN [1] ELSE [] END |
  SET n:{WITHDRAWN} REMOVE n:$(row[1]), {", ".join(f"n.`{p}`" for p in sorted(_CONTENT))})
FOREACH (_ IN CASE WHEN in_use THEN [] ELSE [1] END | DELETE n)"""

# Both ends of a fact lead to each chunk that it cites, so the citing facts lie among those ends.
# Gives the key of each link that no fact needs, and of the chunk if no fact cites it.
UNCITED = f"""
{_EACH} MATCH (chunk:{OURS} {{id: row}})
WITH chunk,
  [(entity:{OURS})-[r:{graph.FROM_CHUNK}]->(chunk) WHERE r.{DIGEST} IS NOT NULL | entity] AS ends
WITH chunk, ends, [entity IN ends WHERE none(other IN ends WHERE EXISTS {{
  MATCH (entity)-[r]-(other) WHERE r.{DIGEST} IS NOT NULL AND chunk.id IN r.chunks }})] AS idle
UNWIND [entity IN idle | ['{graph.FROM_CHUNK}', entity.id, chunk.id, null]]
  + CASE WHEN idle = ends THEN [chunk.id] ELSE [] END AS key
RETURN key"""


def as_writer(write: str) -> str:
    """Wrap a write so that it runs only while `$writer` has the database, as `ours` then says."""
    rows = write.replace("$rows", "CASE WHEN ours THEN $rows ELSE [] END")
    return f"""MATCH (lock:{STATE}) SET lock.id = lock.id WITH lock.writer = $writer AS ours
CALL {{ WITH ours {rows} }} RETURN *"""


def indexes(node_labels: list[str], fact_types: list[str]) -> Iterator[str]:
    """Create the indexes. None is unique, since the user's nodes may have the same labels."""
    create = "INDEX `kgbuild_{}` IF NOT EXISTS FOR".format
    for label in (*node_labels, "__Entity__"):
        yield f"CREATE {create(f'{label}_id')} (n:`{label}`) ON (n.id)"
    for label in filter(graph.is_entity, node_labels):
        # A range index refuses a value of over 8 kB.
        yield f"CREATE TEXT {create(f'{label}_name')} (n:`{label}`) ON (n.name)"
    for label in fact_types:
        yield f"CREATE {create(label)} ()-[r:`{label}`]-() ON (r.id)"


def facts(fact_types: list[str]) -> str:
    """Find facts by id. Without its types, an edge could not be found by index."""
    types = "|".join(f"`{label}`" for label in fact_types)
    ends = "WITH r, startNode(r) AS a, endNode(r) AS b"
    return f"MATCH ()-[r:{types}]->() WHERE r.id IN $rows {ends} {_EDGE}, r.chunks"
