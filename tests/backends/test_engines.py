"""What both Cypher engines must do alike, and the embedded one's cache."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kgbuild import KgbuildError, Status
from kgbuild.backends.library import library
from kgbuild.corrections.apply import CorrectingWriter
from tests.backends.graphs import ODD_NAMES, ODD_RELATIONS, job, on, said, write, write_odd

PEOPLE = "MATCH (p:Person) RETURN p.name AS name ORDER BY name"


@pytest.fixture(scope="module")
def odd(tmp_path_factory, engine):
    return on(engine, write_odd(tmp_path_factory.mktemp("odd [1] 'x'") / "g.db"))


@pytest.mark.parametrize("name", ODD_NAMES, ids=range(len(ODD_NAMES)))
def test_odd_names_are_found_and_read_back(odd, engine, name):
    query = "MATCH (o:Organization {name: $name}) RETURN o"
    (row,) = odd.query(query, {"name": name}, engine)
    assert (row["o"]["name"], row["o"]["_label"]) == (name, "Organization")
    (fact,) = odd.query("about", {"name": name}, engine)
    assert fact["object"] == name
    assert name in fact["quote"]


def test_odd_relations_stay_apart(odd, engine):
    rows = odd.query("MATCH ()-[r:RELATED]->() RETURN r.relation AS relation", neo4j=engine)
    assert sorted(row["relation"] for row in rows) == sorted(ODD_RELATIONS)


def test_confidence_is_the_stored_one(odd, engine):
    rows = odd.query("MATCH ()-[r:UNSURE]->() RETURN min(r.confidence) AS least", neo4j=engine)
    assert rows == [{"least": min(fact.confidence for fact in odd.facts(all=True))}]


def test_a_sum_is_a_plain_number(odd, engine):
    (row,) = odd.query("UNWIND [1, 2] AS n RETURN sum(n) AS total", neo4j=engine)
    assert repr(row["total"]) == "3"


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("MATCH ()-[r]->() RETURN type(r)", "r.relation"),
        ("MATCH ()-[r]->() RETURN r.end", "backticks"),
        ("MATCH (n:__Entity__) RETURN n", "List the labels"),
    ],
)
def test_what_only_neo4j_accepts_gets_a_hint(tmp_path, query, hint):
    with pytest.raises(KgbuildError, match=hint):
        write(tmp_path / "g.db").query(query)


def test_an_entity_leads_to_its_documents(odd, engine):
    query = """MATCH (p:Person {name: 'Åsa Öberg'})-[:FROM_CHUNK]->(c:Chunk)-[:FROM_DOCUMENT]->(d)
        RETURN d.path AS path, count(c) AS chunks, p.aliases AS aliases"""
    assert odd.query(query, neo4j=engine) == [{"path": "plain.txt", "chunks": 4, "aliases": []}]


def test_a_users_relation_is_an_edge_type(tmp_path, engine):
    schema = "ORDER: {subject: Person, object: Organization, wordings: {en: [X order from Y]}}"
    (tmp_path / "own.yaml").write_text(schema)
    with CorrectingWriter(tmp_path / "g.db") as store:
        store.remember_schema(tmp_path / "own.yaml")
    graph = on(engine, write(tmp_path / "g.db", a=[said("Jo Berg", "ORDER", "Acme")]))
    assert graph.query("MATCH ()-[:`ORDER`]->(o) RETURN o.name", neo4j=engine) == [
        {"o.name": "Acme"}
    ]


def test_every_question_runs_where_most_relations_are_unused(tmp_path):
    graph = write(tmp_path / "g.db", a=[said("Jo Berg", "meet", "Acme")])
    values = {
        "list": ["none"],
        "person": "Jo Berg",
        "employer": "Acme",
        "entity": "Acme",
        "text": "x",
    }
    for name, question in library().items():
        given = {k: values[p.kind] for k, p in question.parameters.items() if p.default is None}
        assert len(graph.query(name, given)) == (name == "about"), name


def test_the_cache_follows_the_graph(tmp_path):
    graph = write(tmp_path / "g.db")
    assert graph.query(PEOPLE) == []
    write(graph.path, a=[job("Jo Berg")], b=[job("Ann Ek")])
    with ThreadPoolExecutor() as pool:
        answers = [*pool.map(graph.query, [PEOPLE] * 3)]
    assert answers == [[{"name": "Ann Ek"}, {"name": "Jo Berg"}]] * 3
    assert len([*tmp_path.glob("g.db.cache/ladybug-*")]) == 1
    graph.remove(tmp_path / "a.txt")
    assert not (tmp_path / "g.db.cache").exists()
    assert graph.query(PEOPLE) == [{"name": "Ann Ek"}]


def test_a_damaged_cache_is_rebuilt(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg")])
    before = graph.query(PEOPLE)
    next(tmp_path.glob("g.db.cache/ladybug-*/*.lbug")).write_bytes(b"damaged" * 1000)
    assert graph.query(PEOPLE) == before


def test_offices_and_sums_are_properties(odd, engine):
    query = """MATCH ()-[o:HOLDS_OFFICE]->(), ()-[f:FUNDED]->(), ()-[s:SUED]->()
        RETURN o.office, o.team, o.known_from, f.amount, f.currency, f.share, s.about"""
    (row,) = on(engine, odd).query(query, neo4j=engine)
    expected = ["mayor", "mayor's office", "2020-12-31", "40000000", "SEK", "12.5", 'a "patent"']
    assert [*row.values()] == expected


def test_the_go_between_is_the_first_who_was_there_at_the_time(tmp_path, engine):
    jobs = [job(name) for name in ("Jo Berg", "Ann Ek", "Bo Lind", "Cia Moe")]
    jobs += [job("Ann Ek", "Norrow", written="2005-01-01"), job("Bo Lind", "Norrow")]
    jobs += [job("Cia Moe", "Norrow"), job("Dag Ros", "Norrow", written="2024-01-01")]
    graph = on(engine, write(tmp_path / "g.db", news=jobs))
    rows = graph.query("colleagues-of-colleagues", {"name": "Jo Berg"}, engine)
    assert [(row["name"], row["through"]) for row in rows] == [("Dag Ros", "Bo Lind")]


def test_only_kinship_is_contradicted_in_either_direction(tmp_path, engine):
    jo, ann, no = ("Jo Berg", "Person"), ("Ann Ek", "Person"), Status(negated=True)
    news = [said(jo, "RELATIVE_OF", ann, role="aunt"), said(ann, "RELATIVE_OF", jo, no)]
    news += [said(jo, "SUED", ann), said(ann, "SUED", jo, no)]
    rows = on(engine, write(tmp_path / "g.db", news=news)).query("contradictions", neo4j=engine)
    assert [row["relation"] for row in rows] == ["RELATIVE_OF"]
