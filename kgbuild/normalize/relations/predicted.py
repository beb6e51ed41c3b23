"""Turns the head's predictions into statements, with their status, qualifiers and marked words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from kgbuild.annotate.vectors import vectors_of
from kgbuild.identity.periods import DATES
from kgbuild.normalize.confidence import Rate
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.dates import Period, Runs, calendar_of, marked_words, tagged_periods
from kgbuild.normalize.drafts import Attestation, Draft, End, Ends
from kgbuild.normalize.relations.candidates import Side, Topic, clauses_along, is_anothers
from kgbuild.normalize.relations.head import LEAST, Prediction
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.normalize.relations.qualifiers import dated_qualifiers, tagged_qualifiers
from kgbuild.schema import Phase, Relation
from kgbuild.syntax import phrases
from kgbuild.syntax.clauses import tense_of
from kgbuild.syntax.names import GUESSED
from kgbuild.syntax.stance import Stance
from kgbuild.syntax.titles import modified
from kgbuild.syntax.tree import Tree, TreeNode, by_position, highest, text_between
from kgbuild.types.graph import Link, Mark, Part, apart

_COMMITTED = 0.6  # the probability of being asserted that an asserted fact needs
_SURE_TYPE = 0.9  # a name that is typed this surely is never retyped
_RETYPING = 0.7  # the probability of a fact that may retype one of its ends
_BACKED = 0.1  # the probability of a phase that is enough where the rules see it too
_BORROWED = 0.2  # on the odds of a job whose title belongs to another
_DOUBTS = {"denied": "negated", "unsure": "possible", "alleged": "reported"}
HEAD = "relation-head"  # as an extractor, of a fact that no tuple holds


@dataclass(slots=True)
class Interpreter:
    _relations: Mapping[str, Relation]
    _alike: Mapping[Occurrence, list[Occurrence]]  # the rest of each long list
    _ends: Ends
    _rate: Rate
    _settled: set[Chain] = field(default_factory=set)  # their type has been relied on

    def drafts(self, predictions: Iterable[Prediction]) -> Iterator[Draft]:
        for found in sorted(_shared_out(predictions), key=lambda found: -found.probability):
            if found.relation not in self._relations:
                continue
            first, second = found.pair.first, found.pair.second
            others = self._alike.get(second, []) if isinstance(second, Occurrence) else []
            pairs = [(first, second), *((first, other) for other in others)]
            pairs += [(other, second) for other in self._alike.get(first, [])]
            for pair in pairs:
                drafts = self._drafts(found, *(pair if found.forward else pair[::-1]))
                kept = [own for own in map(self._rate, drafts) if own and own.certainty >= LEAST]
                for end in pair if kept else ():
                    self._rely_on(found.tree, end)
                yield from kept

    def _rely_on(self, tree: Tree, end: Side) -> None:
        """Its type is now settled, and a word that points to it is one of its names."""
        if end.chain:
            self._settled.add(end.chain)
            if isinstance(end, Occurrence) and end.form == "pointer":
                end.chain.pointers.add((end.start, end.end))
                end.chain.aliases.add(text_between(tree, end.start, end.end))

    def _drafts(self, found: Prediction, one: Side, other: Side) -> Iterator[Draft]:
        relation, tree = self._relations[found.relation], found.tree
        runs = runs_of(found)
        subject, target = (self._end(found, end, runs) for end in (one, other))
        if not subject or not target or not self._fits(relation, subject, target, found):
            return
        if is_anothers(tree, found.pair, subject.node) or _is_loose_office(
            found, subject.node, runs
        ):
            return
        titles = [run[-1].classes for run in runs.get("role", ())]
        is_at = target.node.preposition in tree.lexicon.workplace_markers
        are_outside = ("outsider" in own and own.isdisjoint(("leader", "staff")) for own in titles)
        if relation.name == "WORKS_AT" and titles and not is_at and all(are_outside):
            return  # a "business partner of Acme" is no partner in it
        phase = self._phase(found) if relation.temporal else None
        stance, commitment = self._stance(found, runs)
        if phase == "ends" and not stance.asserted:
            return  # "did not leave" is no denial of the job
        path = found.pair.path
        head = highest(path)
        marks = marks_of(found, one, other, runs)
        words = frozenset((*path, *(n for own in runs.values() for run in own for n in run)))
        words |= {subject.node, target.node}
        clause = found.pair.clause
        source = Attestation.of(clause.extraction) if clause else attestation_of(tree, marks)
        near = (other.node, other.end) if isinstance(other, Occurrence) else (None, 0)
        posts = tagged_qualifiers(tree, relation, runs, self._ends, *near)
        named = [end.node for end in (one, other) if isinstance(end, Occurrence)]
        periods = tagged_periods(tree, runs, named, stance.future, phase == "ends" or stance.ceased)
        # Two offices with two periods have one each. Any other mix leaves it open whose a date is.
        if posts[1:] and len(periods) != len(posts):
            periods = [Period()] * len(posts)
        for said, period in zip(posts if posts[1:] else posts * len(periods), periods, strict=True):
            # What is told as past is so, whatever date the document bears.
            today = None if tense_of(tree, head) == "past" else tree.today
            goes_on = periods[1:] and period is periods[-1] and period.start and not period.end
            own = replace(stance, ceased=False) if goes_on else stance  # "and again since 2010"
            when = dated_qualifiers(relation, phase, period, own, today)
            fact = subject, relation.name, target, stance, said | when
            grounds = source, phase, marks, words, found.probability
            yield Draft(tree, head, *fact, found.probability * commitment, *grounds)

    def _end(self, found: Prediction, end: Side, runs: Runs) -> End | None:
        if isinstance(end, Topic):
            # The link tells the reader from which words the end was inferred.
            person = found.pair.first
            cue = next(iter(runs.get("role", ())), None)
            span = (cue[0].start, cue[-1].end) if cue else (person.start, person.end)
            words = text_between(found.tree, *span)
            link = Link(words, *span, end.chain.name, round(found.probability, 3), implied=True)
            return End(end.chain, person.node, links=(link,))
        if end.target:
            links = end.target.links
            return replace(end.target, certainty=links[0].confidence if links else 1.0)
        assert end.period
        edge = end.period.end if found.relation == "DIED_ON" else end.period.start
        date = edge or end.period.time
        return End(("Time", date), end.node) if date else None

    def _fits(self, relation: Relation, subject: End, target: End, found: Prediction) -> bool:
        """A likely fact outweighs a doubtful type: "Jo works at Zelmara"."""
        ends = ((subject, relation.subject), (target, relation.object))
        odd = [(end, types) for end, types in ends if end.type not in types]
        if not odd:
            return True
        (end, (kind, *_)), *more = odd
        is_fixed = end.thing in self._settled or end.type_confidence >= _SURE_TYPE or end.links
        if more or is_fixed or kind == "Time" or found.probability < _RETYPING:
            return False
        # "Klubomann" has a capital letter, but is no name.
        lexicon, name = found.tree.lexicon, end.name.lower()
        is_word = end.type_confidence <= GUESSED and name in vectors_of(lexicon.language)
        if end.node.end < end.node.word.end:  # "Siemens-Chef", unlike "Vertriebs-Chef"
            is_word = bool(lexicon.listed(name.removesuffix("s")))
        if is_name := not (is_word or name in lexicon.places):
            end.retype(kind)
        return is_name

    def _phase(self, found: Prediction) -> Phase:
        worded = {each.phase for each in found.pair.matches}
        phases: tuple[Phase, Phase] = "starts", "ends"
        margins = {p: found.phases[p] - (_BACKED if p in worded else 0.5) for p in phases}
        best = max(phases, key=margins.__getitem__)
        return best if margins[best] > 0 else "holds"

    def _stance(self, found: Prediction, runs: Runs) -> tuple[Stance, float]:
        """A fact is asserted only if both the rules and the head say so."""
        ruled, chances = found.pair.stance, found.statuses
        if len(titles := runs.get("role", [])) == 1:  # it may be off the path: "founder and ex-CEO"
            ruled = modified(found.tree, highest(titles[0]), ruled)
        tense = next((tense_of(found.tree, c) for c in clauses_along(found.pair)[-1:]), None)
        doubt = _BACKED if ruled.future else 1 if tense == "past" else 0.5
        is_future = found.phases["future"] > doubt
        is_former = found.phases["former"] > self._doubt_of_end(found.tree, ruled, tense, runs)
        stance = replace(ruled, future=is_future, ceased=is_former, current=False)
        if not ruled.asserted:
            return stance, 1.0
        if chances["asserted"] >= _COMMITTED:
            return stance, chances["asserted"]
        return stance.under(_DOUBTS[max(_DOUBTS, key=chances.__getitem__)]), 1.0

    def _doubt_of_end(self, tree: Tree, ruled: Stance, tense: str | None, runs: Runs) -> float:
        """How sure the head must be that a state is over, given what the rules see."""
        dates = [marked_words(tree, run) for tag in DATES for run in runs.get(tag, ())]
        lexicon, calendar = tree.lexicon, calendar_of(tree.lexicon.language)
        if tense != "past" and any(lexicon.modifiers.get(d[0].lower()) == "current" for d in dates):
            return 1 - _BACKED  # "has worked there since"
        if ruled.ceased or (not tense and any(calendar.is_over(d, tree.today) for d in dates)):
            return _BACKED
        return 1 - _BACKED if ruled.current or tense == "present" else 0.5


def _shared_out(predictions: Iterable[Prediction]) -> Iterator[Prediction]:
    """Settle between those about one subject that claim the same words of a sentence."""
    groups: dict[object, dict[object, Prediction]] = defaultdict(dict)
    # Of "Jo said she worked there", the pair with the shorter path is kept.
    for found in sorted(predictions, key=lambda found: len(found.pair.path)):
        ends = found.pair.first, found.pair.second
        subject, target = ends if found.forward else ends[::-1]
        groups[found.tree, subject.chain].setdefault((found.relation, target), found)
    for group in groups.values():
        stated = (each for each in group.values() if not isinstance(each.pair.second, Topic))
        taken = {
            node for each in stated for node in each.pair.path if each.tags[node.index] == "role"
        }
        for found in group.values():
            # A title is its own path's: "sworn in as governor of Ohio in the Supreme Court".
            tags, chance, runs = list(found.tags), found.probability, runs_of(found).get("role", [])
            for run in runs:
                if not taken.isdisjoint(run) and set(run).isdisjoint(found.pair.path):
                    tags[run[0].index : run[-1].index + 1] = [""] * len(run)
                    odds = chance * (1 if runs[1:] else _BORROWED)
                    chance = odds / (odds + 1 - chance)
            yield replace(found, tags=tags, probability=chance)


def _is_loose_office(found: Prediction, holder: TreeNode, runs: Runs) -> bool:
    """ "President Berg spoke in Peru" does not say where she is president."""
    titles, path = [highest(run) for run in runs.get("role", ())], found.pair.path
    if found.relation != "HOLDS_OFFICE" or not titles or not clauses_along(found.pair):
        return False
    return all(title.parent is holder and title not in path for title in titles)


def runs_of(found: Prediction) -> Runs:
    """A run takes in the whole of a date or a name that it touches."""
    nodes, tags = found.tree.nodes, list(found.tags)
    for name in (node.name for node in nodes if node.name and node.name.type == "Time"):
        own = [tags[node.index] for node in name.nodes]
        if len(kinds := set(own) - {""}) == 1:
            tags[name.nodes[0].index : name.nodes[-1].index + 1] = [kinds.pop()] * len(own)
    for node in reversed(nodes[:-1]):  # "vice" and "deputy" are never cut from a title
        is_rank = node.lower in found.tree.lexicon.title_words
        if is_rank and tags[node.index + 1] == "role" and node.relation != "flat" and not node.name:
            tags[node.index] = "role"
    runs: Runs = {}
    for tag, run in groupby(nodes, lambda node: tags[node.index]):
        if tag:
            runs.setdefault(tag, []).append(list(run))
    return runs


def marks_of(found: Prediction, subject: Side, target: Side, runs: Runs) -> tuple[Mark, ...]:
    ends: tuple[tuple[Side, Part], ...] = ((subject, "subject"), (target, "object"))
    marks = [Mark(end.start, end.end, part) for end, part in ends if isinstance(end, Occurrence)]
    for run in (run for own in runs.values() for run in own):
        # The role in "US-Präsident" begins after the end that shares its word.
        start = max([run[0].start, *(m.end for m in marks if m.start == run[0].start)])
        start += start < run[-1].end and text_between(found.tree, start, start + 1) == "-"
        marks += [Mark(start, run[-1].end, "qualifier")] if start < run[-1].end else []
    path = found.pair.path
    if isinstance(found.pair.second, Topic):
        path = [] if "role" in runs else [node for node in path if node.pos == "VERB"][:1]
    for node in sorted(path, key=by_position):
        is_passed = any(verb in path for verb in node.each("conj") if verb.pos == "VERB")
        if not node.name and not is_passed and node.pos in ("VERB", "NOUN", "ADJ"):
            words = phrases.relation(found.tree, node).nodes if node.pos == "VERB" else ()
            places = enumerate(sorted({node, *words}, key=by_position))
            for _, adjacent in groupby(places, lambda place: place[1].index - place[0]):
                own = [word for _, word in adjacent]
                marks.append(Mark(own[0].start, own[-1].end, "predicate"))
    return apart(marks)


def attestation_of(tree: Tree, marks: tuple[Mark, ...]) -> Attestation:
    def texts(part: Part) -> list[str]:
        return [text_between(tree, mark.start, mark.end) for mark in marks if mark.part == part]

    arguments = *texts("subject"), *texts("object"), *texts("qualifier")
    return Attestation(" ".join(texts("predicate") or texts("qualifier")[:1]), arguments, (HEAD,))
