"""Findings written by hand, so that identity and the store are tested without a model."""

from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.store import Store
from kgbuild.types.document import Document
from kgbuild.types.findings import Findings, Referent, Statement
from kgbuild.types.graph import Evidence, Status

TYPES = {
    "P": "Person",
    "O": "Organization",
    "L": "Location",
    "W": "Object",
    "T": "Time",
    "C": "Concept",
}


def referent(spec):
    """ "P Jo Berg|Berg" is a person with a second form. "O? Acme" has a doubtful type."""
    code, names = spec.split(" ", 1)
    forms = () if code in "TC" else tuple(names.split("|"))
    return Referent(names.split("|")[0], TYPES[code[0]], 0.6 if "?" in code else 1.0, forms, forms)


def say(subject, relation, target, confidence=0.9, quote=None, status=None, **qualifiers):
    quote = quote or f"{subject[2:]} {relation} {target[2:]}."
    return subject, relation, target, status or Status(), qualifiers, confidence, quote


def doc(name, *items, date=None, language="en"):
    """Each item is made by `say`, or is a name that is merely mentioned."""
    indexes, statements, text = {}, [], ""
    for item in items:
        if isinstance(item, str):
            indexes.setdefault(item, len(indexes))
            continue
        subject, relation, target, status, qualifiers, confidence, quote = item
        one, other = (indexes.setdefault(end, len(indexes)) for end in (subject, target))
        span = len(text), len(text) + len(quote)
        evidence = Evidence(name, *span, quote, relation, (subject, target), ("rules",), confidence)
        statements.append(Statement(one, relation, other, status, qualifiers, evidence))
        text += f"{quote} "
    document = Document(name, text, date=date)
    return Findings(document, language, tuple(map(referent, indexes)), tuple(statements))


def write(path, *findings):
    with CorrectingWriter(path) as store:
        for one in findings:
            store.add(one)
    return path


def contents(path):
    with Store(path) as store:
        return list(store.entities()), list(store.facts())
