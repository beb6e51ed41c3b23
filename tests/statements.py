"""Gives what a text states, in a plain form.

The shipped model parses the text. With `frozen=True` its parse comes from tests/parses.py instead.
"""

from dataclasses import dataclass
from functools import cache

from kgbuild.pipeline import Pipeline, Settings
from kgbuild.resources import SCHEMAS
from kgbuild.schema import schema_entries
from kgbuild.types.document import Document
from kgbuild.types.graph import Evidence, Status
from tests.parses import FrozenPipeline

LISTED = 0.5
# For tests of rules: a frozen parse, and the built-in wordings as a user's own, which need no head.
_ENTRIES = schema_entries(SCHEMAS / "relations.yaml")
BY_RULE = {
    "frozen": True,
    "settings": Settings(schema={name: e for name, e in _ENTRIES.items() if "wordings" in e}),
}


@dataclass(frozen=True)
class Said:
    subject: str
    relation: str
    object: str
    status: Status
    qualifiers: dict
    evidence: Evidence

    @property
    def triple(self):
        return self.subject, self.relation, self.object


@cache
def pipeline(settings=None, *, frozen=False):
    return (FrozenPipeline if frozen else Pipeline)(settings)


def said(text, language="en", date=None, settings=None, frozen=False):
    findings = pipeline(settings, frozen=frozen).analyse(
        Document("test", text, language, date=date)
    )
    names = [referent.name for referent in findings.referents]
    return [
        Said(
            names[s.subject], s.relation, names[s.object], s.status, dict(s.qualifiers), s.evidence
        )
        for s in findings.statements
    ]


def asserted(text, language="en", **options):
    """The triples that `kgbuild facts` would list."""
    statements = said(text, language, **options)
    return {s.triple for s in statements if s.status.asserted and s.evidence.confidence >= LISTED}


def jobs(text, language="en", **options):
    triples = asserted(text, language, **options)
    return {(person, employer) for person, relation, employer in triples if relation == "WORKS_AT"}


def only(statements, relation):
    (statement,) = [s for s in statements if s.relation == relation]
    return statement
