"""Namespaces, and how names and values are spelled in Turtle."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from functools import lru_cache
from json.encoder import encode_basestring

from kgbuild.errors import KgbuildError
from kgbuild.identity.periods import DATED
from kgbuild.types.graph import Bounds

VOCABULARIES = {
    "kg": "urn:kgbuild:ontology#",
    "dcterms": "http://purl.org/dc/terms/",
    "oa": "http://www.w3.org/ns/oa#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
SCHEMA_ORG_CLASSES = {
    "Person": "Person",
    "Organization": "Organization",
    "Location": "Place",
    "Event": "Event",
}
# A plain triple has no date, so a state that is over has a property of its own.
PAST = {
    "WORKS_AT": "kg:workedAt",
    "COLLEAGUE_OF": "kg:formerColleagueOf",
    "STUDIED_AT": "kg:studiedAt",
    "MEMBER_OF": "kg:formerMemberOf",
    "OWNS": "kg:owned",
    "LIVES_IN": "kg:livedIn",
    "SPOUSE_OF": "kg:formerSpouseOf",
    "HOLDS_OFFICE": "kg:heldOffice",
    "ADVISES": "kg:advised",
}
# Registers whose identifiers name the thing itself: the form of an identifier, and its IRI.
_REGISTERS = {
    "wikidata": (r"Q\d+", "http://www.wikidata.org/entity/{}"),
    "qid": (r"Q\d+", "http://www.wikidata.org/entity/{}"),
    "geonames": (r"\d+", "https://sws.geonames.org/{}/"),
    "ror": (r"0[a-z0-9]{8}", "https://ror.org/{}"),
    "orcid": (r"(?:\d{4}-){3}\d{3}[\dX]", "https://orcid.org/{}"),
    "viaf": (r"\d+", "http://viaf.org/viaf/{}"),
    "isni": (r"\d{15}[\dX]", "https://isni.org/isni/{}"),
}
_DATE_TYPES = {4: "gYear", 7: "gYearMonth", 10: "date"}

# Every JSON string is a Turtle string with the same meaning.
text = encode_basestring


def prefixes(base: str) -> dict[str, str]:
    from pyoxigraph import NamedNode

    base += "" if base.endswith(("/", "#", ":")) else "/"
    try:
        NamedNode(base + "entity/")
    except ValueError as error:
        raise KgbuildError(f"{base!r} cannot be the base IRI: {error}") from None
    kinds = ("class", "document", "entity", "evidence", "fact", "relation")
    return VOCABULARIES | {kind: f"{base}{kind}/" for kind in kinds}


def prologue(namespaces: dict[str, str]) -> str:
    return "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in namespaces.items())


@lru_cache
def built_in_property(relation: str) -> str:
    """Name a term of the ontology: WORKS_AT is kg:worksAt."""
    return "kg:" + re.sub("_(.)", lambda match: match[1].upper(), relation.lower())


@lru_cache(maxsize=1 << 14)
def other_property(relation: str, tense: str = "") -> str:
    """Name any other relation: "object to" is relation:object_to. No two get the same name."""

    def escaped(match: re.Match[str]) -> str:
        return "_" if match[0] == " " else "".join(f"%{byte:02X}" for byte in match[0].encode())

    prefix = f"relation:{tense}-" if tense else "relation:"
    return prefix + re.sub("[^0-9A-Za-zÀ-ÖØ-öø-ž]", escaped, relation)


@lru_cache(maxsize=1 << 14)
def decimal(number: float) -> str:
    """Spell a number as an xsd:decimal, since some parsers round a double."""
    return format(Decimal(repr(float(number))), "f")


def qualifier(key: str, value: str | bool) -> str:
    """Spell a qualifier's value, as a date or a number where it is one."""
    if not isinstance(value, str):
        return "true"
    if key in ("amount", "share") and re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return f'"{value}"^^xsd:decimal'
    return iso_date(value) if key in DATED or key in Bounds._fields else text(value)


@lru_cache(maxsize=1 << 14)
def iso_date(value: str) -> str:
    try:
        if date.fromisoformat((value + "-01-01")[:10]).isoformat().startswith(value):
            return f'"{value}"^^xsd:{_DATE_TYPES[len(value)]}'
    except (ValueError, KeyError):
        pass
    return text(value)


def same_as(identifiers: Mapping[str, str]) -> list[str]:
    """Give the IRIs that an entity's identifiers stand for. A value may be its page's address."""
    found = set()
    for scheme, value in identifiers.items():
        form, iri = _REGISTERS.get(scheme.removesuffix("_url"), ("(?!)", ""))
        if match := re.fullmatch(rf"(?:https?://\S+/)?({form})/?", value.replace(" ", "")):
            found.add(f"<{iri.format(match[1])}>")
        elif scheme == "uri" and re.fullmatch(r"(https?|urn):[^\x00-\x20<>\"{}|^`\\]+", value):
            found.add(f"<{value}>")
    return sorted(found)
