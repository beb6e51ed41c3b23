"""The statements that come straight from a tuple: by a wording."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kgbuild.extract.triples import Clause, Complement, Triple, within_object
from kgbuild.languages.lexicon import PEOPLE
from kgbuild.normalize.confidence import Rate
from kgbuild.normalize.dates import Period
from kgbuild.normalize.drafts import Attestation, Draft
from kgbuild.normalize.ends import Ends
from kgbuild.normalize.relations.qualifiers import (
    event_qualifiers,
    periods_of,
    role_name,
    sums_in,
    worded_state,
)
from kgbuild.normalize.relations.readings import (
    Ascription,
    Paraphrase,
    ascription_of,
    mutual_readings,
    role_readings,
    verb_readings,
)
from kgbuild.normalize.relations.wordings import Match, Matcher
from kgbuild.syntax.stance import modified
from kgbuild.syntax.tree import TreeNode


class Worded(NamedTuple):
    """A triple that fits a wording."""

    clause: Clause
    triple: Triple
    match: Match


@dataclass(frozen=True, slots=True)
class Drafter:
    matcher: Matcher
    ends: Ends
    confidence: Rate

    def rated(self, clause: Clause, draft: Draft | None) -> list[Draft]:
        """The statement with its confidence, if it is kept. A plug-in is taken at its word."""
        if draft and not clause.extraction.is_plugin:
            draft = self.confidence(draft)
        return [draft] if draft else []

    def matches(self, clause: Clause) -> Iterator[Worded]:
        role = ascription_of(clause)
        if clause.subjects[1:] and all(_is_circumstance(t, role) for t in clause.triples):
            for mutual in mutual_readings(clause, role):
                match = self.matcher.match(clause.tree, mutual, self.ends)
                if match and match.relation.symmetric:
                    partner = Complement(mutual.right, times=clause.times)
                    yield Worded(clause, Triple(mutual.left, (partner,), clause.stance), match)
        for triple in (t for plain in clause.triples for t in within_object(clause, plain)):
            readings = [*role_readings(clause, triple, role)] if role else []
            readings += verb_readings(clause, triple)
            if role and triple.path[-1] in role.roles and _names_a_class(triple.path[-1]):
                holder = role.holder or triple.subject
                copula = [clause.tree.lexicon.copula]
                readings.append(
                    Paraphrase(holder, copula, triple.object, triple.object, role.phase)
                )
            for reading in readings:
                if match := self.matcher.match(clause.tree, reading, self.ends):
                    yield Worded(clause, triple, match)
                    break

    def by_wording(self, clause: Clause, triple: Triple, match: Match) -> Iterator[Draft]:
        relation, stance, role = match.relation, triple.stance, match.reading.role
        if match.phase == "ends" and not stance.asserted:
            return  # "did not leave" is no denial of the job
        ascription = ascription_of(clause)
        roles = [role] if role else [r.head for r in ascription.roles] if ascription else []
        for noun in roles:
            stance = modified(clause.tree, noun, stance)
        times = _times(triple, ascription)
        steps = triple.path[-1 if match.loose else 0 :]
        words = frozenset(
            (clause.head, triple.subject, match.subject.node, *(s.head for s in steps), *roles)
        )
        for period in periods_of(clause, times):
            if match.weak and not roles and not _lasts(period):
                continue
            if relation.temporal:
                said = worded_state(clause, match.phase, period, stance, times)
            elif relation.single or role:
                said = {"ended": True} if stance.ceased or match.phase == "ends" else {}
            else:
                said = event_qualifiers(clause, period, stance) | sums_in(clause)
            if roles and relation.name in ("WORKS_AT", "MEMBER_OF"):
                said["role"] = "; ".join(role_name(clause.tree, noun) for noun in roles)
            if match.retyped:
                chain, kind = match.retyped
                chain.type = kind
            fact = match.subject, relation.name, match.object, stance, said
            found = clause.extraction
            source = found.confidence * match.certainty, Attestation.of(found)
            phase = match.phase if relation.temporal else None
            draft = Draft(clause.tree, clause.head, *fact, *source, phase, words=words)
            yield from self.rated(clause, draft)


def is_told(clause: Clause, triple: Triple, drafts: Sequence[Draft]) -> bool:
    """Does one of these statements already say what the triple does?"""
    words = {triple.subject, triple.object, *([] if clause.head.is_implied else [clause.head])}
    return any(words <= each.words for each in drafts)


def _lasts(period: Period) -> bool:
    """A visit has a day, and a job a month or a year."""
    dates = filter(None, (period.start, period.end, period.time))
    return any(len(date) < len("2024-03-05") for date in dates)


def _names_a_class(role: Complement) -> bool:
    """ "works as a nurse" does; "comes as a surprise" does not."""
    return not role.markers or not role.head.classes.isdisjoint(PEOPLE)


def _is_circumstance(triple: Triple, ascription: Ascription | None) -> bool:
    """Anything but a third party, who would make "Jo and Ann are sisters of Eva" another matter."""
    if triple.object.is_a("Time", "Location", "Organization"):
        return True
    return ascription is not None and triple.path[-1] in ascription.roles


def _times(triple: Triple, ascription: Ascription | None) -> list[TreeNode]:
    """The clause's time phrases, and those that the parser hung on the path's or role's nouns."""
    times = [time for step in triple.path for time in step.times]
    for role in ascription.roles if ascription else ():
        times += [time for time in role.times if time.parent is role.head]
    return times
