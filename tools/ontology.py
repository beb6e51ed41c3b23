"""The parts of the ontology and the shapes that follow from the schema's relations."""

from collections.abc import Iterable

from kgbuild.backends.rdf.terms import built_in_property, text
from kgbuild.schema import Relation

_AND = " ;\n    "


def property_definition(relation: Relation) -> str:
    """Matches, not equivalences: kg:worksAt covers past jobs, and schema:worksFor does not."""
    name = built_in_property(relation.name)
    lines = [
        f"{name} a owl:ObjectProperty" + ", owl:SymmetricProperty" * relation.symmetric,
        f"rdfs:label {text(relation.name)}",
        f"rdfs:comment {text(relation.description)}@en",
        f"schema:domainIncludes {_classes(relation.subject)}",
        f"schema:rangeIncludes {_classes(relation.object)}",
    ]
    if relation.schema_org:
        lines.append(f"skos:closeMatch schema:{relation.schema_org}")
    for match in relation.wikidata:
        target = f"[ owl:inverseOf wdt:{match[1:]} ]" if match[0] == "^" else f"wdt:{match}"
        lines.append(f"skos:closeMatch {target}")
    return f"\n{_AND.join(lines)} .\n"


def property_shape(relation: Relation) -> str:
    name = built_in_property(relation.name)

    def one_of(types: Iterable[str]) -> str:
        return f"sh:or ( {' '.join(f'[ sh:class kg:{kind} ]' for kind in types)} )"

    return (
        f"\n{name}Shape a sh:NodeShape{_AND}sh:targetSubjectsOf {name}{_AND}"
        f"{one_of(relation.subject)}{_AND}"
        f"sh:property [ sh:path {name} ; {one_of(relation.object)} ] .\n"
    )


def _classes(types: Iterable[str]) -> str:
    return ", ".join(f"kg:{kind}" for kind in types)
