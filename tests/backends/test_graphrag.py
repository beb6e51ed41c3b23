"""neo4j-graphrag's own retrievers, on a real server after a sync."""

import zlib

import neo4j
import pytest
from neo4j_graphrag import retrievers
from neo4j_graphrag.embeddings import Embedder

from tests.backends.graphs import job, said, write

NEIGHBOURS = """MATCH (node)<-[:FROM_CHUNK]-(person:Person)
    OPTIONAL MATCH (node)-[:NEXT_CHUNK]->(next)
    RETURN person.name AS person, node.index AS index, next.text AS next"""


class BagOfWords(Embedder):
    """Stands in for the user's model, and keeps what it was asked."""

    def __init__(self, size=64):
        super().__init__()
        self.size, self.texts = size, []

    def embed_query(self, text):
        self.texts.append(text)
        slots = [zlib.crc32(word.encode()) % self.size for word in text.split()]
        return [float(slots.count(slot)) for slot in range(self.size)]


@pytest.fixture
def driver(server, cypher):
    login = server.username, server.password
    with neo4j.GraphDatabase.driver(server.uri, auth=login, telemetry_disabled=True) as driver:
        yield driver


@pytest.mark.filterwarnings("ignore")
def test_the_retrievers_follow_the_graph(tmp_path, server, cypher, driver):
    def best(retriever, text):
        return retriever.get_search_results(query_text=text, top_k=1).records[0]

    graph = write(tmp_path / "g.db", a=[job("Jo Berg"), job("Ann Ek", "Norrow")])
    graph.sync(server, embedder=(embedder := BagOfWords()))
    write(graph.path, b=[job("Kim Dahl", "Tamsk")]).sync(server, embedder=embedder)
    assert len(embedder.texts) == 3

    vectors, words = "kgbuild_embeddings", "kgbuild_chunks"
    found = best(retrievers.VectorRetriever(driver, vectors, embedder), "Kim Dahl Tamsk,")
    assert found["node"]["text"].startswith("Kim Dahl")
    found = best(retrievers.HybridRetriever(driver, vectors, words, embedder), "Ann Ek Norrow,")
    assert found["node"]["text"].startswith("Ann Ek")
    for retriever in (
        retrievers.VectorCypherRetriever(driver, vectors, NEIGHBOURS, embedder),
        retrievers.HybridCypherRetriever(driver, vectors, words, NEIGHBOURS, embedder),
    ):
        found = best(retriever, "Jo Berg Acme,")
        assert (found["person"], found["index"], found["next"][:6]) == ("Jo Berg", 0, "Ann Ek")
    names = (
        "CALL db.index.fulltext.queryNodes('kgbuild_entities', 'dahl') YIELD node RETURN node.name"
    )
    assert cypher(names) == [["Kim Dahl"]]

    # A vector gives its sentence away, so it goes even where the user's edge keeps the node.
    cypher("MATCH (c:Chunk) WHERE c.text STARTS WITH 'Kim' CREATE (:Note)-[:ON]->(c)")
    graph.remove(tmp_path / "b.txt")
    graph.sync(server, replace=True, embedder=BagOfWords(8))
    assert cypher("MATCH (n) WHERE n.embedding IS NOT NULL RETURN size(n.embedding)") == [[8], [8]]


def test_its_resolver_finds_no_type_that_a_person_and_a_place_share(tmp_path, server, cypher):
    write(tmp_path / "g.db", a=[said("Jo Berg", "LIVES_IN", ("Lund", "Location"))]).sync(server)
    # The resolver needs APOC to merge. This is how it groups.
    types = """MATCH (e:__Entity__) UNWIND labels(e) AS label
        WITH label WHERE NOT label IN ['__Entity__', '__KGBuilder__'] RETURN label ORDER BY label"""
    assert cypher(types) == [["Location"], ["Person"]]
