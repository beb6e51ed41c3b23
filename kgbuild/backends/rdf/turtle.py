"""Write the graph as Turtle 1.1. It has no blank nodes, so one graph always gives one text."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pyoxigraph import RdfFormat, parse, serialize

from kgbuild.backends import property_graph as graph
from kgbuild.backends.rdf import terms
from kgbuild.backends.rdf.terms import text
from kgbuild.languages.world import world_of
from kgbuild.schema import load_schema
from kgbuild.store import Store, listings
from kgbuild.types.document import Document
from kgbuild.types.export import ExportOptions
from kgbuild.types.graph import BUILT_IN_TYPES, DEFAULT_CONFIDENCE, Entity, Evidence, Fact

_AND = " ;\n    "


def write_rdf(store: Store, path: Path, options: ExportOptions) -> None:
    """Write Turtle or, converted from that, the other syntax that the suffix names."""
    syntax = RdfFormat.from_extension(path.suffix[1:])
    source = path if syntax == RdfFormat.TURTLE else path.with_suffix(".trig")
    with source.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(turtle(store, options, named=syntax == RdfFormat.N_QUADS))
    if source != path:
        serialize(parse(path=source), path, syntax)


def built_in_relations(store: Store) -> list[str]:
    """List the relations that have their `kg:` property in this graph.

    One that the user's schema replaces has the user's meaning, so the ontology and shapes do not
    apply to it. But the questions read two relations whoever defines them.
    """
    relations, always = store.relations(), ("WORKS_AT", "COLLEAGUE_OF")
    return [n for n, own in load_schema().relations.items() if n in always or relations[n] is own]


def turtle(store: Store, options: ExportOptions, named: bool = False) -> Iterator[str]:
    """Give the graph as Turtle or, with `named`, as TriG: the same inside one named graph."""
    prefixes = terms.prefixes(options.base_iri)
    yield from (f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in prefixes.items())
    yield f"<{prefixes['entity'].removesuffix('entity/')}graph> {{\n" if named else ""
    provenance, relations = not options.plain, store.relations()
    least = options.threshold(provenance)
    # Without statements, a lower confidence that the user asks for can only mean more triples.
    listed = DEFAULT_CONFIDENCE if provenance else least
    properties = {name: terms.built_in_property(name) for name in built_in_relations(store)}
    dated = {name for name in properties if relations[name].object == ("Time",)}
    past = {name: terms.PAST[name] for name in properties.keys() & terms.PAST}
    languages, written = listings.name_languages(store.db), set()
    for kind in store.types()[len(BUILT_IN_TYPES) :]:
        yield f"\nclass:{kind} a rdfs:Class{_AND}rdfs:label {text(kind)} .\n"
    if provenance:
        yield from map(_document, store.documents(text=False))
    for entity in graph.exported_entities(store, not provenance, least):
        yield _entity(entity, languages.get(entity.id, {}))
    for fact in store.facts(asserted_only=not provenance, min_confidence=least):
        name, said = fact.relation, fact.qualifiers
        predicate = plain = properties.get(name) or terms.other_property(name)
        tense = "future" if said.get("future") else "former" if said.get("ended") else ""
        if tense and name in relations and relations[name].temporal:
            plain = (tense == "former" and past.get(name)) or terms.other_property(name, tense)
        for own, label in ((predicate, name), (plain, f"{tense} {name}")):
            if own.startswith("relation:") and own not in written:
                written.add(own)
                yield f"\n{own} a rdf:Property{_AND}rdfs:label {text(label)} .\n"
        target = terms.iso_date(fact.object.name) if name in dated else f"entity:{fact.object.id}"
        yield _comment(fact)
        if fact.status.asserted and fact.confidence >= listed:
            yield f"entity:{fact.subject.id} {plain} {target} .\n"
        if provenance:
            chunks = {graph.chunk_id(e.document, e.start, e.quote): e for e in fact.evidence}
            yield _fact(fact, predicate, target, chunks)
            yield from (_evidence(key, chunks[key]) for key in chunks if key not in written)
            written.update(chunks)
    yield "}\n" if named else ""


def _resource(head: str, properties: Mapping[str, object]) -> str:
    """Describe one resource, leaving out the properties that have no value."""
    stated = [f"{key} {term}" for key, term in properties.items() if term]
    return _AND.join([head, *stated]) + " .\n"


def _document(document: Document) -> str:
    about = {"dcterms:title": document.title, "dcterms:language": document.language}
    about |= {"kg:path": document.name, "schema:url": document.url}
    spelled = {key: value and text(value) for key, value in about.items()}
    spelled["dcterms:date"] = document.date and terms.iso_date(document.date)
    return _resource(f"\ndocument:{graph.document_id(document.name)} a kg:Document", spelled)


def _entity(entity: Entity, languages: Mapping[str, str]) -> str:
    """`languages` has that of each name, and under "" that of most documents that mention it."""

    def tagged(name: str) -> str:
        is_english = entity.type == "Location" and world_of("en").country(name) == name
        language = "en" if is_english else languages.get(name) or languages.get("")
        return f"{text(name)}@{language}" if language and entity.type != "Time" else text(name)

    classes = f"{'kg' if entity.type in BUILT_IN_TYPES else 'class'}:{entity.type}"
    if entity.type in terms.SCHEMA_ORG_CLASSES:
        classes += f", schema:{terms.SCHEMA_ORG_CLASSES[entity.type]}"
    names = {
        "rdfs:label": tagged(entity.name),
        "schema:name": text(entity.name),
        "skos:altLabel": ", ".join(map(tagged, entity.aliases)),
        "dcterms:identifier": ", ".join(map(text, graph.identifiers(entity))),
        "owl:sameAs": ", ".join(terms.same_as(entity.identifiers)),
    }
    return _resource(f"\nentity:{entity.id} a {classes}", names)


def _comment(fact: Fact) -> str:
    words = f"{fact.subject.name} - {fact.relation} - {fact.object.name}"
    doubt = "" if fact.status.asserted else "Not asserted: "
    # A line break in a name must not end the comment.
    return f"\n# {doubt}{words if words.isprintable() else ascii(words)}\n"


def _fact(fact: Fact, predicate: str, target: str, chunks: Iterable[str]) -> str:
    details = graph.details(fact).items()
    properties = {
        "rdf:subject": f"entity:{fact.subject.id}",
        "rdf:predicate": predicate,
        "rdf:object": target,
        "kg:asserted": "true" if fact.status.asserted else "false",
        "kg:confidence": terms.decimal(fact.confidence),
        **{terms.built_in_property(key): terms.qualifier(key, value) for key, value in details},
        "prov:wasDerivedFrom": ", ".join(f"evidence:{chunk}" for chunk in chunks),
    }
    return _resource(f"fact:{fact.id} a rdf:Statement", properties)


def _evidence(chunk: str, evidence: Evidence) -> str:
    page = f"kg:page {evidence.page}{_AND}" if evidence.page else ""
    return f"""evidence:{chunk} a kg:Evidence ;
    {page}oa:hasSource document:{graph.document_id(evidence.document)} ;
    oa:hasSelector evidence:{chunk}-quote, evidence:{chunk}-position .
evidence:{chunk}-quote a oa:TextQuoteSelector ;
    oa:exact {text(evidence.quote)} .
evidence:{chunk}-position a oa:TextPositionSelector ;
    oa:start "{evidence.start}"^^xsd:nonNegativeInteger ;
    oa:end "{evidence.end}"^^xsd:nonNegativeInteger .
"""
