"""The parts of the ontology and the shapes that follow from the schema's relations."""

from collections.abc import Iterable

from kgbuild.backends.rdf.terms import PAST, built_in_property, text
from kgbuild.schema import Relation

_AND = " ;\n    "


def property_definition(relation: Relation) -> str:
    """Matches, not equivalences: kg:worksAt covers leading a party, and schema:worksFor may not."""
    name = built_in_property(relation.name)
    is_dated = relation.object == ("Time",)
    kind = "owl:DatatypeProperty" if is_dated else "owl:ObjectProperty"
    kind += ", owl:SymmetricProperty" * relation.symmetric
    lines = [
        f"{name} a {kind}",
        f"rdfs:label {text(relation.name)}",
        f"rdfs:comment {text(relation.description)}@en",
        f"schema:domainIncludes {_classes(relation.subject)}",
        f"schema:rangeIncludes {'schema:Date' if is_dated else _classes(relation.object)}",
    ]
    if relation.schema_org:
        lines.append(f"skos:closeMatch schema:{relation.schema_org}")
    for match in relation.wikidata:
        target = f"[ owl:inverseOf wdt:{match[1:]} ]" if match[0] == "^" else f"wdt:{match}"
        lines.append(f"skos:closeMatch {target}")
    definition = f"\n{_AND.join(lines)} .\n"
    if (past := PAST.get(relation.name, name)) != name:
        comment = f'rdfs:comment "{relation.name}, where it has ended."@en'
        definition += f"{past} a {kind}{_AND}rdfs:seeAlso {name}{_AND}{comment} .\n"
    return definition


def property_shape(relation: Relation) -> str:
    def one_of(types: Iterable[str]) -> str:
        if types == ("Time",):
            return "sh:nodeKind sh:Literal"
        return f"sh:or ( {' '.join(f'[ sh:class kg:{kind} ]' for kind in types)} )"

    present = built_in_property(relation.name)
    return "".join(
        f"\n{name}Shape a sh:NodeShape{_AND}sh:targetSubjectsOf {name}{_AND}"
        f"{one_of(relation.subject)}{_AND}"
        f"sh:property [ sh:path {name} ; {one_of(relation.object)} ] .\n"
        for name in dict.fromkeys((present, PAST.get(relation.name, present)))
    )


def _classes(types: Iterable[str]) -> str:
    return ", ".join(f"kg:{kind}" for kind in types)
