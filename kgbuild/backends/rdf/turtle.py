"""Write the graph as Turtle 1.1. It has no blank nodes, so one graph always gives one text."""

from collections.abc import Iterator, Mapping
from pathlib import Path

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


def write_turtle(store: Store, path: Path, options: ExportOptions, named: bool = False) -> None:
    """Write the graph as Turtle or, with `named`, as TriG: the same inside one named graph."""
    prefixes = terms.prefixes(options.base_iri)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(terms.prologue(prefixes))
        if named:
            file.write(f"<{prefixes['entity'].removesuffix('entity/')}graph> {{\n")
        file.writelines(_statements(store, options))
        if named:
            file.write("}\n")


def built_in_relations(store: Store) -> list[str]:
    """List the relations that have their `kg:` property in this graph.

    One that the user's schema replaces has the user's meaning, so the ontology and shapes do not
    apply to it. But the questions read two relations whoever defines them.
    """
    relations, always = store.relations(), ("WORKS_AT", "COLLEAGUE_OF")
    return [n for n, own in load_schema().relations.items() if n in always or relations[n] is own]


def _statements(store: Store, options: ExportOptions) -> Iterator[str]:
    """Give everything that follows the prefixes, a paragraph at a time."""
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
            chunks = graph.cited(fact)
            yield _fact(fact, predicate, target, [*chunks])
            yield from (_evidence(key, chunks[key]) for key in chunks if key not in written)
            written.update(chunks)


def _document(document: Document) -> str:
    lines = [
        f"document:{graph.document_id(document.name)} a kg:Document",
        f"kg:path {text(document.name)}",
    ]
    if document.title:
        lines.append(f"dcterms:title {text(document.title)}")
    if document.date:
        lines.append(f"dcterms:date {terms.iso_date(document.date)}")
    if document.language:
        lines.append(f"dcterms:language {text(document.language)}")
    if document.url:
        lines.append(f"schema:url {text(document.url)}")
    return f"\n{_AND.join(lines)} .\n"


def _entity(entity: Entity, languages: Mapping[str, str]) -> str:
    """`languages` has that of each name, and under "" that of most documents that mention it."""

    def tagged(name: str) -> str:
        is_english = entity.type == "Location" and world_of("en").country(name) == name
        language = "en" if is_english else languages.get(name) or languages.get("")
        return f"{text(name)}@{language}" if language and entity.type != "Time" else text(name)

    prefix = "kg" if entity.type in BUILT_IN_TYPES else "class"
    lines = [f"entity:{entity.id} a {prefix}:{entity.type}", f"rdfs:label {tagged(entity.name)}"]
    lines.append(f"schema:name {text(entity.name)}")
    if entity.type in terms.SCHEMA_ORG_CLASSES:
        lines[0] += f", schema:{terms.SCHEMA_ORG_CLASSES[entity.type]}"
    if aliases := [tagged(alias) for alias in entity.aliases if alias != entity.name]:
        lines.append(f"skos:altLabel {', '.join(aliases)}")
    if known := graph.identifiers(entity):
        lines.append(f"dcterms:identifier {', '.join(map(text, known))}")
    return f"\n{_AND.join(lines)} .\n"


def _comment(fact: Fact) -> str:
    words = f"{fact.subject.name} - {fact.relation} - {fact.object.name}"
    doubt = "" if fact.status.asserted else "Not asserted: "
    # A line break in a name must not end the comment.
    return f"\n# {doubt}{words if words.isprintable() else ascii(words)}\n"


def _fact(fact: Fact, predicate: str, target: str, chunks: list[str]) -> str:
    status = fact.status
    lines = [
        f"fact:{fact.id} a rdf:Statement",
        f"rdf:subject entity:{fact.subject.id}",
        f"rdf:predicate {predicate}",
        f"rdf:object {target}",
        f"kg:asserted {'true' if status.asserted else 'false'}",
        f"kg:confidence {terms.decimal(fact.confidence)}",
    ]
    if status.negated:
        lines.append("kg:negated true")
    if status.modality:
        lines.append(f"kg:modality {text(status.modality)}")
    if status.attributed_to:
        lines.append(f"kg:attributedTo {text(status.attributed_to)}")
    for key, value in fact.qualifiers.items():
        if value and key in graph.QUALIFIERS:
            lines.append(f"{terms.built_in_property(key)} {terms.qualifier(key, value)}")
    for key, day in fact.bounds._asdict().items() if fact.bounds else ():
        if day:
            lines.append(f'{terms.built_in_property(key)} "{day}"^^xsd:date')
    if fact.team:
        lines.append(f"kg:team {text(fact.team)}")
    lines.append(f"prov:wasDerivedFrom evidence:{', evidence:'.join(chunks)}")
    return f"{_AND.join(lines)} .\n"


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
