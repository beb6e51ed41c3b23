"""How the graph is marked in Neo4j, and the Cypher that a sync sends.

Each write takes `$rows`: lists, which pack faster than tuples.
Labels and types are parameters too, so the server has few statements to plan.
A handle is the server's own id for a node, which is much quicker to follow than an index. It is
reused if the node is deleted, so a write that follows one checks that it found the right node.
"""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

import orjson

from kgbuild.backends import property_graph as graph
from kgbuild.store import Store

# Every node has this label. neo4j-graphrag takes any other for a type, within which it merges.
SHARED = "__KGBuilder__"
KEY = "kgbuild_id"  # a copy of `id`, which only our nodes have
DIGEST = "kgbuild"  # a property of every node and edge
WITHDRAWN = "__Withdrawn__"  # a node that is kept only because the user's edges lead to it
STATE, STATE_ID = "__KGBuildSync__", "state"  # the one node that says which graph is there

_EACH = "UNWIND $rows AS row"
_UNIQUE = "CREATE CONSTRAINT {} IF NOT EXISTS FOR (n:{}) REQUIRE n.{} IS UNIQUE".format
UNIQUE_IDS = _UNIQUE("kgbuild_key", SHARED, KEY)
UNIQUE_STATE = _UNIQUE("kgbuild_state", STATE, "id")
RELABEL = f"""
MATCH (n:__KGBuild__)
CALL {{ WITH n SET n:{SHARED}, n.{KEY} = n.id REMOVE n:__KGBuild__ }} IN TRANSACTIONS"""  # 0.2.0's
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
ALL_NODES = f"MATCH (n:{SHARED}) WHERE n.{KEY} IS NOT NULL {_NODE}"
ALL_EDGES = f"MATCH (a:{SHARED})-[r]->(b:{SHARED}) {_EDGE}"
_OURS = f"{_EACH} MATCH (n:{SHARED} {{{KEY}: row}})"
NODES = f"{_OURS} {_NODE}"
LINKS_OF_CHUNKS = f"""
{_OURS}-[r:{"|".join(graph.LINKS)}]-() WITH r, startNode(r) AS a, endNode(r) AS b {_EDGE}"""

# A row is the labels and the properties.
CREATE_NODES = f"""
{_EACH} CREATE (n:$(row[0])) SET n = row[1], n.{KEY} = row[1].id
RETURN collect(row[1].id) AS ids, collect(elementId(n)) AS handles"""
UPDATE_NODES = f"""
{_EACH} MATCH (n:{SHARED} {{{KEY}: row[1].id}}) SET n += row[1], n:$(row[0]) REMOVE n:{WITHDRAWN}"""

# A row is the ids of the two ends, the type, the properties (null for a link) and the two handles.
_ENDS = f"""
{_EACH} MATCH (a) WHERE elementId(a) = row[4] MATCH (b) WHERE elementId(b) = row[5]
WITH row, a, b WHERE [a.{KEY}, b.{KEY}] = row[0..2]"""
CREATE_EDGES = f"{_ENDS} CREATE (a)-[r:$(row[2])]->(b) SET r = coalesce(row[3], {{{DIGEST}: 0}})"
UPDATE_EDGES = f"""
{_ENDS} WITH row, a, b MATCH (a)-[r]->(b)
WHERE type(r) = row[2] AND r.id = row[3].id AND r.{DIGEST} IS NOT NULL SET r += row[3]"""
BY_HANDLE = CREATE_EDGES, UPDATE_EDGES

DELETE_EDGES = f"""
{_EACH} MATCH (a:{SHARED} {{{KEY}: row[1]}}) MATCH (b:{SHARED} {{{KEY}: row[2]}})
WITH row, a, b MATCH (a)-[r]->(b)
WHERE type(r) = row[0] AND coalesce(r.id, '') = coalesce(row[3], '') AND r.{DIGEST} IS NOT NULL
DELETE r"""

_COLUMNS = {*graph.columns(graph.CHUNK), *graph.columns(graph.DOCUMENT), *graph.ENTITY_COLUMNS}
_CONTENT = {*_COLUMNS, DIGEST, "embedding"} - {"id", "name"}
# A row is the id, and the labels that a node of ours can have.
DELETE_NODES = f"""
{_EACH} MATCH (n:{SHARED} {{{KEY}: row[0]}})
CALL {{ WITH n MATCH (n)-[r]-(:{SHARED}) WHERE r.{DIGEST} IS NOT NULL DELETE r }}
WITH n, row, EXISTS {{ (n)--() }} AS in_use
FOREACH (_ IN CASE WHEN in_use THEN [1] ELSE [] END |
  SET n:{WITHDRAWN} REMOVE n:$(row[1]), {", ".join(f"n.`{p}`" for p in sorted(_CONTENT))})
FOREACH (_ IN CASE WHEN in_use THEN [] ELSE [1] END | DELETE n)"""

UNEMBEDDED = f"""
MATCH (n:{graph.CHUNK}) WHERE n.{KEY} IS NOT NULL AND ($again OR n.embedding IS NULL)
RETURN n.id, n.text"""
EMBED = f"""{_EACH} MATCH (n:{SHARED} {{{KEY}: row[0]}})
CALL db.create.setNodeVectorProperty(n, 'embedding', row[1])"""
DROP_VECTORS = "DROP INDEX kgbuild_embeddings IF EXISTS"
INDEX_VECTORS = f"""
CREATE VECTOR INDEX kgbuild_embeddings IF NOT EXISTS FOR (n:{graph.CHUNK}) ON n.embedding
OPTIONS {{indexConfig: {{`vector.dimensions`: $size, `vector.similarity_function`: 'cosine'}}}}"""


def labels(label: str) -> list[str]:
    return [label, "__Entity__", SHARED] if graph.is_entity(label) else [label, SHARED]


def digest(label: str, properties: dict[str, Any]) -> int:
    content = blake2b(orjson.dumps((label, properties)), digest_size=8) if properties else None
    return int.from_bytes(content.digest(), "big", signed=True) if content else 0


def as_writer(write: str) -> str:
    """Wrap a write so that it runs only while `$writer` has the database, as `ours` then says."""
    rows = write.replace("$rows", "CASE WHEN ours THEN $rows ELSE [] END")
    return f"""MATCH (lock:{STATE}) SET lock.id = lock.id WITH lock.writer = $writer AS ours
CALL {{ WITH ours {rows} }} RETURN *"""


def indexes(store: Store) -> Iterator[str]:
    """Create the indexes. None is unique, since the user's nodes may have the same labels."""
    create = "INDEX `kgbuild_{}` IF NOT EXISTS FOR".format
    for label in (*graph.node_labels(store), "__Entity__"):
        yield f"CREATE {create(f'{label}_id')} (n:`{label}`) ON (n.id)"
    for label in store.types():
        # A range index refuses a value of over 8 kB.
        yield f"CREATE TEXT {create(f'{label}_name')} (n:`{label}`) ON (n.name)"
    yield f"CREATE FULLTEXT {create('chunks')} (n:{graph.CHUNK}) ON EACH [n.text]"
    yield f"CREATE FULLTEXT {create('entities')} (n:__Entity__) ON EACH [n.name, n.aliases]"
    for label in graph.fact_types(store):
        yield f"CREATE {create(label)} ()-[r:`{label}`]-() ON (r.id)"


def facts(fact_types: list[str]) -> str:
    """Find facts by id. Without its types, an edge could not be found by index."""
    types = "|".join(f"`{label}`" for label in fact_types)
    ends = "WITH r, startNode(r) AS a, endNode(r) AS b"
    return f"MATCH ()-[r:{types}]->() WHERE r.id IN $rows {ends} {_EDGE}, r.chunks"
