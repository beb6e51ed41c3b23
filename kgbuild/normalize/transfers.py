"""What a sale and a move end: the seller's ownership, and the old residence."""

from collections.abc import Iterable, Iterator
from typing import cast

from kgbuild.extract.triples import Clause
from kgbuild.languages import word_lists
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.drafts import Attestation, Draft
from kgbuild.normalize.ends import End, Ends
from kgbuild.normalize.relations.qualifiers import event_qualifiers, periods_of, state_qualifiers
from kgbuild.schema import Phase
from kgbuild.syntax.clauses import tense_of, verb_key

_Implied = tuple[End, str, End, Phase | None]
_CERTAINTY, _SURE_TYPE = 0.9, 0.75


def with_transfers(drafts: list[Draft], clauses: Iterable[Clause], ends: Ends) -> list[Draft]:
    """Add both sides of each sale and move, in place of other readings of the same two ends."""
    for clause in clauses:
        for subject, relation, target, phase in _implied(clause, ends):
            pair = clause.tree, subject.thing, target.thing
            rivals = [d for d in drafts if (d.tree, d.subject.thing, d.object.thing) == pair]
            if any((d.relation, d.phase) == (relation, phase) and d.is_listed for d in rivals):
                continue
            stance, times = clause.stance, [t for c in clause.complements for t in c.times]
            period = periods_of(clause, [*clause.times, *times])[0]
            said = event_qualifiers(clause, period, stance)
            said = state_qualifiers(phase, period, stance, None) if phase else said
            wrong = {id(d) for d in rivals if d.head is clause.head or d.relation == relation}
            words = frozenset((clause.head, subject.node, target.node))
            fact = subject, relation, target, stance, said, _CERTAINTY
            source = Attestation.of(clause.extraction)
            drafts = [draft for draft in drafts if id(draft) not in wrong]
            drafts.append(Draft(clause.tree, clause.head, *fact, source, phase, words=words))
    return drafts


def _implied(clause: Clause, ends: Ends) -> Iterator[_Implied]:
    """ "Acme sold Bolt to Cord", "Cord bought Bolt from Acme" and "Jo moved from Hull to York"."""
    words = word_lists(clause.tree.lexicon.language, "time")["transfers"]
    verb = verb_key(clause.tree, clause.head)
    kind = next((kind for kind in ("sell", "buy", "move") if verb in words.get(kind, ())), None)
    if not kind or clause.passive or not clause.stance.asserted:
        return

    def named(markers: Iterable[str], *types: str) -> list[End]:
        nodes = (c.head for c in clause.complements if c.head.preposition in markers)
        return [end for end in map(ends.named, nodes) if end and end.type in types]

    owners = ("Person", "Organization")
    subjects = [end for end in map(ends.named, clause.subjects) if end and end.type in owners]
    if kind == "move":
        sides = (named(words[side], "Location", "Organization") for side in ("from", "to"))
        origins, goals = ([end for end in side if _may_be_a_town(end)] for side in sides)
        if origins and goals and not named([""], *owners):
            for person in (end for end in subjects if end.type == "Person"):
                for place in (*origins, *goals):
                    cast(Chain, place.thing).type = "Location"
                    yield person, "LIVES_IN", place, "ends" if place in origins else "starts"
        return
    sellers = subjects if kind == "sell" else named(words["from"], *owners)
    buyers = named(words["to"], *owners) if kind == "sell" else []
    firms = named([""], "Organization")  # or, in "sold its stake in Bolt", the name after that
    for stake in (c.head for c in clause.complements if "stake" in c.head.classes):
        after = next((n for n in clause.tree.nodes[stake.index :][:6] if n.is_named), None)
        if after and after.prepositions and any(child.is_owner for child in stake.children):
            firms += filter(None, [ends.named(after)] if kind == "sell" and not buyers else [])
    if buyers or tense_of(clause.tree, clause.head) != "present":  # a dealer "sells Volvo"
        for firm in (firm for firm in firms if firm.type == "Organization"):
            yield from ((seller, "OWNS", firm, "ends") for seller in sellers)
            yield from ((buyer, "ACQUIRED", firm, None) for buyer in buyers)


def _may_be_a_town(end: End) -> bool:
    """The recogniser takes small towns for football clubs, but is then unsure."""
    group = end.thing.group if isinstance(end.thing, Chain) else None
    is_doubtful = group and group.confidence < _SURE_TYPE and " " not in end.name
    return end.type == "Location" or bool(is_doubtful)
