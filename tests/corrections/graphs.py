"""A graph of hand-written findings, and short ways to look at it."""

from kgbuild import Graph
from kgbuild.corrections.apply import CorrectingWriter
from tests.findings import write


class Notes(Graph):
    def put(self, *findings):
        write(self.path, *findings)
        return self

    def drop(self, *names):
        with CorrectingWriter(self.path) as store:
            store.remove(names)
        return self

    def who(self, type="Person"):
        """Each entity's name and documents, as "Jo Berg: ab"."""
        found = (e for e in self.entities() if e.type == type)
        return sorted(f"{e.name}: {''.join(e.documents)}" for e in found)

    def id_in(self, document, name):
        (found,) = (e.id for e in self.entities() if e.name == name and document in e.documents)
        return found

    def said(self):
        return sorted(map(_short, self.facts(all=True)))

    def fact(self, said):
        (found,) = (fact for fact in self.facts(all=True) if _short(fact) == said)
        return found

    def states(self):
        return [correction.state for correction in self.corrections()]


def _short(fact):
    when = (fact.qualifiers.get(key) for key in ("start", "time"))
    negator = "not" if fact.status.negated else None
    parts = fact.subject.name, negator, fact.relation, fact.object.name, *when
    return " ".join(filter(None, parts))
