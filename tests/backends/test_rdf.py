import tempfile
from decimal import Decimal
from pathlib import Path

import pyoxigraph as ox
import pyshacl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import PROV, RDF, RDFS, Literal, Namespace

from kgbuild import Graph, KgbuildError
from kgbuild.backends.rdf import terms
from kgbuild.resources import SCHEMAS
from kgbuild.store import StoreWriter
from kgbuild.types.export import DEFAULT_BASE
from tests import findings
from tests.backends.graphs import ODD_NAMES, ODD_RELATIONS, job, said, write, write_odd

KG, OA = Namespace(terms.VOCABULARIES["kg"]), Namespace(terms.VOCABULARIES["oa"])
SYNTAXES = {".ttl": "turtle", ".nt": "nt", ".nq": "nquads", ".jsonld": "json-ld"}

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return write_odd(tmp_path_factory.mktemp("odd") / "g.db")


@pytest.fixture(scope="module")
def rdf(graph):
    return graph.to_rdflib()


def in_rdflib(path):
    dataset = rdflib.Dataset()
    dataset.parse(data=path.read_bytes(), format=SYNTAXES[path.suffix])
    return {quad[:3] for quad in dataset.quads()}


def in_oxigraph(path):
    def converted(term):
        if isinstance(term, ox.NamedNode):
            return rdflib.URIRef(term.value)
        plain = term.language or term.datatype.value.endswith("#string")
        return Literal(term.value, term.language, None if plain else term.datatype.value)

    return {tuple(map(converted, quad.triple)) for quad in ox.parse(path=path)}


def conforms(triples):
    data = rdflib.Graph()
    data += triples
    return pyshacl.validate(data, shacl_graph=str(SCHEMAS / "shapes.ttl"))[0]


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("suffix", SYNTAXES)
def test_every_syntax_parses_alike_and_conforms(graph, tmp_path, suffix, plain):
    graph.export(path := tmp_path / f"graph{suffix}", plain=plain)
    triples = in_rdflib(path)
    assert triples == in_oxigraph(path) == set(graph.to_rdflib(plain=plain))
    assert conforms(triples)


@pytest.mark.parametrize("lost", [KG.confidence, PROV.wasDerivedFrom, OA.exact, RDFS.label])
def test_the_shapes_notice_what_is_missing(rdf, lost):
    assert not conforms(triple for triple in rdf if triple[1] != lost)


@pytest.mark.parametrize("suffix", SYNTAXES)
def test_the_same_graph_gives_the_same_bytes(tmp_path, suffix):
    a, b = [job("Jo Berg")], [job("Ann Ek"), job("Jo Berg")]
    write(tmp_path / "1.db", a=a, b=b).export(first := tmp_path / f"1{suffix}")
    write(tmp_path / "2.db", b=b, a=a).export(second := tmp_path / f"2{suffix}")
    assert first.read_bytes() == second.read_bytes()


def test_odd_names_and_relations_stay_distinct_and_unchanged(rdf):
    names = [*ODD_NAMES, *ODD_RELATIONS]
    labelled = {str(label): node for node, label in rdf.subject_objects(RDFS.label)}
    assert len({labelled[name] for name in names}) == len(names)


def test_each_fact_is_a_statement_and_only_listed_ones_are_triples(graph, rdf):
    for fact in graph.facts(all=True):
        node = rdflib.URIRef(f"{DEFAULT_BASE}fact/{fact.id}")
        triple = tuple(rdf.value(node, part) for part in (RDF.subject, RDF.predicate, RDF.object))
        if fact.qualifiers.get("ended"):
            assert triple not in rdf
            triple = triple[0], KG.workedAt, triple[2]
        assert (triple in rdf) == (fact.status.asserted and fact.confidence >= 0.5)
        assert rdf.value(node, KG.confidence).value == Decimal(str(fact.confidence))
        source = rdf.value(node, PROV.wasDerivedFrom)
        cited = [
            next(rdf.objects(source, OA.hasSelector / OA[p])) for p in ("exact", "start", "end")
        ]
        cited.append(next(rdf.objects(source, OA.hasSource / KG.path)))
        (at,) = fact.evidence
        assert [term.value for term in cited] == [at.quote, at.start, at.end, at.document]


def test_the_ontology_defines_every_term_in_use(rdf):
    ontology = rdflib.Graph().parse(SCHEMAS / "ontology.ttl")
    used = {term for triple in rdf for term in triple if term.startswith(KG)}
    assert KG.worksAt in used
    assert used <= set(ontology.subjects(RDF.type))


def test_options(graph):
    plain = graph.to_rdflib(plain=True, base_iri="https://example.org/kg")
    assert (None, RDF.type, RDF.Statement) not in plain
    assert all(node.startswith("https://example.org/kg/") for node in plain.subjects())
    assert len([*plain.objects(None, KG.worksAt | KG.workedAt)]) == len(
        [*graph.facts(relation="WORKS_AT")]
    )
    assert (None, KG.worksAt, None) not in graph.to_rdflib(min_confidence=0.95)
    with pytest.raises(KgbuildError, match="base IRI"):
        graph.to_rdflib(base_iri="not an iri")


def test_sparql(graph):
    query = "SELECT ?c { ?f rdf:object/rdfs:label $name ; kg:confidence ?c } ORDER BY ?c # $other"
    assert graph.sparql(query, {"name": ODD_NAMES[0]}) == [{"c": 0.123}, {"c": 0.9}]
    assert graph.sparql(query, {"name": '" . ?x ?y ?z . "'}) == []
    assert graph.sparql("ASK { $anyone a kg:Person }") == [{"answer": True}]
    among = "SELECT ?n { [] schema:name ?n FILTER (?n IN ($names)) }"
    assert graph.sparql(among, {"names": ["Tamsk", "nobody"]}) == [{"n": "Tamsk"}]
    with pytest.raises(KgbuildError, match="only reads"):
        graph.sparql("DELETE WHERE { ?s ?p ?o }")
    with pytest.raises(KgbuildError, match="no parameter is called nme"):
        graph.sparql(query, {"nme": "Tamsk"})


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.text(min_size=1), st.text(min_size=1), st.text())
def test_any_text_stays_text(name, relation, date):
    with tempfile.TemporaryDirectory() as folder:
        fact = (("Jo Berg", "Person"), f"{relation} it", (f"the {name}", "Concept"), {"time": date})
        graph = write(Path(folder, "g.db"), a=[(*fact, *job("")[4:])])
        graph.export(path := Path(folder, "g.ttl"))
        triples = in_oxigraph(path)
        assert triples == in_rdflib(path)
        labels = {str(value) for _, predicate, value in triples if predicate == RDFS.label}
        assert labels == {f"{relation} it", *(entity.name for entity in graph.entities())}


def test_a_users_relation_replaces_a_built_in_one(tmp_path):
    graph = write(
        tmp_path / "g.db", a=[said("Jo Berg", "MET", "Acme"), job("Jo Berg"), job("Al Ek")]
    )
    assert graph.sparql("ASK { ?a kg:met ?b }") == [{"answer": True}]
    own = {"subject": "Person", "object": "Organization", "wordings": {"en": ["X see Y"]}}
    with StoreWriter(graph.path) as store:
        store.remember_schema({"MET": own, "WORKS_AT": own})
    assert graph.sparql("ASK { [a kg:Person] relation:MET [] }") == [{"answer": True}]
    assert conforms(graph.to_rdflib())
    assert len(graph.sparql("colleagues", {"name": "Jo Berg"})) == len(graph.staff("Acme")) - 1 == 1


def test_a_plain_triple_never_passes_off_the_past_or_the_future_as_present(tmp_path):
    jobs = job("Al Ek"), job("Bo Ek", ended=True), job("Cy Ek", future=True)
    born = said("Al Ek", "BORN_ON", ("1850-03", "Time"))
    graph = write(tmp_path / "g.db", a=[*jobs, job("Di Ek", confidence=0.3), born])
    rows = graph.sparql('SELECT ?who ?p { [schema:name ?who] ?p [schema:name "Acme"] }')
    assert {row["who"]: row["p"] for row in rows} == {
        "Al Ek": f"{KG}worksAt",
        "Bo Ek": f"{KG}workedAt",
        "Cy Ek": f"{DEFAULT_BASE}relation/future-WORKS%5FAT",
    }
    rdf = graph.to_rdflib()
    assert [*rdf.objects(None, KG.bornOn)] == [Literal("1850-03", datatype=rdflib.XSD.gYearMonth)]
    assert conforms(rdf)
    assert len([*graph.to_rdflib(plain=True, min_confidence=0.2).objects(None, KG.worksAt)]) == 2


def test_labels_have_their_language(tmp_path):
    swedish = findings.doc("a", findings.say("O Acme AB|Acme", "meet", "L Norway"), language="sv")
    rdf = Graph(findings.write(tmp_path / "g.db", swedish)).to_rdflib()
    labels = {*rdf.objects(None, RDFS.label | rdflib.SKOS.altLabel)}
    assert {Literal("Acme AB", "sv"), Literal("Acme", "sv"), Literal("Norway", "en")} <= labels


def test_shipped_and_known_identifiers_become_same_as(tmp_path):
    named = findings.doc("a", "P Jo Berg", "L Sverige", "L Göteborg", "O Acme", language="sv")
    graph = Graph(findings.write(tmp_path / "g.db", named))
    (known := tmp_path / "known.csv").write_text(
        "name,wikidata,uri,staff id\nJo Berg,https://www.wikidata.org/wiki/Q7,urn:x:1,Q8\n"
        "Acme,no id,http://a> . <b,\n"
    )
    graph.set_known_entities(known)
    assert set(map(str, graph.to_rdflib().objects(None, rdflib.OWL.sameAs))) == {
        "http://www.wikidata.org/entity/Q7",
        "http://www.wikidata.org/entity/Q34",
        "https://sws.geonames.org/2711537/",
        "urn:x:1",
    }
