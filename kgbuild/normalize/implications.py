"""What a document implies about jobs, homes and ownership: who has which, and until when."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations
from operator import attrgetter

from kgbuild.extract.triples import Clause
from kgbuild.languages import word_lists
from kgbuild.normalize.drafts import Attestation, Draft, End, Ends
from kgbuild.normalize.relations.qualifiers import event_qualifiers, periods_of, state_qualifiers
from kgbuild.normalize.relations.wordings import Matcher
from kgbuild.schema import Phase
from kgbuild.syntax.clauses import tense_of, verb_key
from kgbuild.types.graph import Link

_SHARED_EMPLOYER = 0.75
_SURE = 0.9
# Nobody still holds a job begun before this year. It is fixed so that a graph never depends on
# the day it was built.
_BYGONE = "1965"
_UNDATED, _LIFETIME = "2025", 110  # likewise, for the age of someone in an undated document

_position = attrgetter("head.start")
_Implied = tuple[End, str, End, Phase | None]
_CERTAINTY, _SURE_TYPE = 0.9, 0.75


def jobs_by_person(drafts: Iterable[Draft]) -> dict[object, list[Draft]]:
    jobs: dict[object, list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.relation == "WORKS_AT" and draft.is_listed and draft.object.is_named:
            jobs[draft.subject.thing].append(draft)
    return jobs


def sole_jobs(drafts: Iterable[Draft]) -> dict[object, Draft]:
    """A job of each person who has just one employer."""
    present = ([*filter(_is_present, jobs)] for jobs in jobs_by_person(drafts).values())
    return {j[0].subject.thing: j[0] for j in present if len({job.object.thing for job in j}) == 1}


def without_contradicted(drafts: list[Draft]) -> list[Draft]:
    """An employer or a country that was only inferred gives way to one that the text names."""
    named: dict[object, set[object]] = defaultdict(set)
    for draft in drafts:
        if _is_present(draft) and not draft.object.links:
            named[draft.subject.thing, draft.relation].add(draft.object.thing)

    def gives_way(draft: Draft) -> bool:
        others = named.get((draft.subject.thing, draft.relation))
        is_guess = any(link.implied or link.confidence < _SURE for link in draft.object.links)
        return bool(others and is_guess and draft.object.thing not in others and _is_present(draft))

    return [draft for draft in drafts if not gives_way(draft)]


def _is_present(draft: Draft) -> bool:
    return draft.is_listed and draft.phase is not None and "ended" not in draft.qualifiers


def colleagues_jobs(drafts: list[Draft]) -> Iterator[Draft]:
    """ "Her colleague Jo Berg" works where she does, unless the text says otherwise."""
    jobs, employers = jobs_by_person(drafts), sole_jobs(drafts)
    for tie in drafts:
        if tie.relation != "COLLEAGUE_OF" or not tie.is_listed or tie.qualifiers:
            continue
        for newcomer, known in permutations((tie.subject, tie.object)):
            job = employers.get(known.thing)
            if job and newcomer.type == "Person" and newcomer.thing not in jobs:
                certainty = _SHARED_EMPLOYER * tie.certainty * known.certainty * job.confidence
                node, name = known.node, job.object.name
                link = Link(node.text, node.start, node.end, name, _SHARED_EMPLOYER, implied=True)
                employer = replace(job.object, links=(link,), certainty=1.0)
                fact = newcomer, "WORKS_AT", employer, tie.stance
                source = certainty, tie.source, tie.phase
                yield Draft(tie.tree, tie.head, *fact, {}, *source, words=tie.words)


def deceased(
    matcher: Matcher, ends: Ends, clauses: Iterable[Clause], drafts: list[Draft]
) -> set[object]:
    """Those who are said to have died, or were born too long ago to be alive."""
    dead = [draft.subject for draft in drafts if draft.is_listed and _tells_of_death(draft)]
    for clause in clauses:
        if clause.stance.asserted and matcher.words(clause.verbs[0], "DIED_ON"):
            dead += filter(None, map(ends.named, clause.subjects))
    return {end.thing for end in dead if end.type == "Person"}


def _tells_of_death(draft: Draft) -> bool:
    born, now = draft.object.name[:4], (draft.tree.today or _UNDATED)[:4]
    is_old = draft.relation == "BORN_ON" and born.isdecimal() and int(now) - int(born) > _LIFETIME
    return is_old or draft.relation in ("DIED_ON", "DIED_IN")


def note_dates(drafts: list[Draft], dated: str | None) -> None:
    """Tell the store when a sentence speaks, if not at its document's date, and what begins."""
    for draft in drafts:
        if draft.phase and (today := draft.tree.today):
            draft.qualifiers |= {"written": today} if today != dated else {}
            adverbs = (draft.tree.lexicon.modifiers.get(a.lower) for a in draft.head.each("advmod"))
            if draft.phase == "starts" or (draft.relation == "LIVES_IN" and "current" in adverbs):
                draft.qualifiers["began"] = True
            elif today != dated and draft.qualifiers.get("start") == today:
                del draft.qualifiers["start"]  # that is the letter's date


def close_periods(drafts: list[Draft], dead: set[object]) -> None:
    """A state ends with its holder's death, and a job that one "joined" with the next one."""
    for draft in drafts:
        dates = [str(draft.qualifiers[key]) for key in ("start", "time") if key in draft.qualifiers]
        is_bygone = (
            draft.relation in ("WORKS_AT", "HOLDS_OFFICE", "STUDIED_AT", "ADVISES")
            and draft.subject.type == "Person"
            and tense_of(draft.tree, draft.head) in ("past", "none")
            and any(date < _BYGONE for date in dates)
        )
        if draft.phase and (is_bygone or draft.subject.thing in dead or draft.object.thing in dead):
            draft.qualifiers["ended"] = True
    homes = [draft for draft in drafts if draft.relation == "LIVES_IN" and draft.is_listed]
    last_moves = {d.subject.thing: d for d in sorted(homes, key=_position) if d.phase == "starts"}
    for home in homes:  # "She lived in Hull. In 2015 she moved to York."
        move = last_moves.get(home.subject.thing, home)
        is_past = home.phase == "holds" and tense_of(home.tree, home.head) == "past"
        if is_past and _position(home) < _position(move) and home.object.thing != move.object.thing:
            home.qualifiers["ended"] = True
    for jobs in jobs_by_person(drafts).values():
        begun = (job for job in jobs if job.phase == "starts" and not job.stance.future)
        moves = sorted((job for job in begun if not _is_sideline(job)), key=_position)
        held = {job.object.thing for job in jobs if job.phase == "holds" and _is_present(job)}
        if all("start" in job.qualifiers for job in moves):
            moves.sort(key=lambda job: str(job.qualifiers["start"]))
        for job in moves:
            if job.object.thing not in (*held, moves[-1].object.thing):
                job.qualifiers["ended"] = True


def _is_sideline(job: Draft) -> bool:
    role = str(job.qualifiers.get("role", "")).lower().split()
    return not job.tree.lexicon.sidelines.isdisjoint(role)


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
                    place.retype("Location")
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
    return end.type == "Location" or (end.type_confidence < _SURE_TYPE and " " not in end.name)
