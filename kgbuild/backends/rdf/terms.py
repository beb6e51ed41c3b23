"""Namespaces, and how names and values are spelled in Turtle."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from json.encoder import encode_basestring
from pathlib import Path

from pyoxigraph import NamedNode

from kgbuild.errors import KgbuildError
from kgbuild.identity.periods import DATED
from kgbuild.languages import read_yaml
from kgbuild.types.graph import Bounds

_TERMS = read_yaml(Path(__file__).with_suffix(".yaml").read_bytes())
VOCABULARIES: dict[str, str] = _TERMS["namespaces"]
SCHEMA_ORG_CLASSES: dict[str, str] = _TERMS["schema.org"]
PAST: dict[str, str] = _TERMS["past"]
_DATE_TYPES = {4: "gYear", 7: "gYearMonth", 10: "date"}

# Every JSON string is a Turtle string with the same meaning.
text = encode_basestring


def prefixes(base: str) -> dict[str, str]:
    base += "" if base.endswith(("/", "#", ":")) else "/"
    try:
        NamedNode(base + "entity/")
    except ValueError as error:
        raise KgbuildError(f"{base!r} cannot be the base IRI: {error}") from None
    kinds = ("class", "document", "entity", "evidence", "fact", "relation")
    return VOCABULARIES | {kind: f"{base}{kind}/" for kind in kinds}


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
    with suppress(ValueError, KeyError):
        if date.fromisoformat((value + "-01-01")[:10]).isoformat().startswith(value):
            return f'"{value}"^^xsd:{_DATE_TYPES[len(value)]}'
    return text(value)


def same_as(identifiers: Mapping[str, str]) -> list[str]:
    """Give the IRIs that an entity's identifiers stand for. A value may be its page's address."""
    found = set()
    for scheme, value in identifiers.items():
        form, iri = _TERMS["registers"].get(scheme.removesuffix("_url"), ("(?!)", ""))
        if match := re.fullmatch(rf"(?:https?://\S+/)?({form})/?", value.replace(" ", "")):
            found.add(f"<{iri.format(match[1])}>")
        elif scheme == "uri" and re.fullmatch(r"(https?|urn):[^\x00-\x20<>\"{}|^`\\]+", value):
            found.add(f"<{value}>")
    return sorted(found)
