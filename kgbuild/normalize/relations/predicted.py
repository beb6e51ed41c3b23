"""Turns the head's predictions into statements, with their status and qualifiers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from kgbuild.annotate.vectors import vectors_of
from kgbuild.identity.periods import DATES
from kgbuild.languages import word_lists
from kgbuild.normalize.confidence import Rate
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.dates import Period, calendar_of, marked_words, tagged_periods
from kgbuild.normalize.drafts import Attestation, Draft
from kgbuild.normalize.ends import End, Ends
from kgbuild.normalize.relations.along import clauses_along, is_anothers
from kgbuild.normalize.relations.candidates import Topic
from kgbuild.normalize.relations.head import LEAST, Prediction
from kgbuild.normalize.relations.marking import Runs, attestation_of, marks_of, runs_of, settled
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.normalize.relations.offices import office_of
from kgbuild.normalize.relations.qualifiers import role_of, state_qualifiers
from kgbuild.normalize.relations.quantities import share_of, sum_of
from kgbuild.schema import Phase, Relation
from kgbuild.syntax.clauses import tense_of
from kgbuild.syntax.names import GUESSED
from kgbuild.syntax.stance import Stance
from kgbuild.syntax.tree import Tree, TreeNode, highest, text_between, text_of
from kgbuild.types.graph import Link

_WITH_ROLE = ("WORKS_AT", "MEMBER_OF", "HOLDS_OFFICE", "ADVISES", "RELATIVE_OF")
_COMMITTED = 0.6  # the probability of being asserted that an asserted fact needs
_SURE_TYPE = 0.9  # a name that is typed this surely is never retyped
_RETYPING = 0.7  # the probability of a fact that may retype one of its ends
_BACKED = 0.1  # the probability of a phase that is enough where the rules see it too
_DOUBTS = {"denied": "negated", "unsure": "possible", "alleged": "reported"}


@dataclass(slots=True)
class Interpreter:
    _relations: Mapping[str, Relation]
    _alike: Mapping[Occurrence, list[Occurrence]]  # the rest of each long list
    _ends: Ends
    _rate: Rate
    _settled: set[Chain] = field(default_factory=set)  # their type has been relied on

    def drafts(self, predictions: Iterable[Prediction]) -> Iterator[Draft]:
        for found in sorted(settled(predictions), key=lambda found: -found.probability):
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

    def _rely_on(self, tree: Tree, end: Occurrence | Topic) -> None:
        """Its type is now settled, and a word that points to it is one of its names."""
        if end.chain:
            self._settled.add(end.chain)
            if isinstance(end, Occurrence) and end.form == "pointer":
                end.chain.pointers.add((end.start, end.end))
                end.chain.aliases.add(text_between(tree, end.start, end.end))

    def _drafts(
        self, found: Prediction, one: Occurrence | Topic, other: Occurrence | Topic
    ) -> Iterator[Draft]:
        relation, tree = self._relations[found.relation], found.tree
        runs = runs_of(found)
        subject, target = (self._end(found, end, runs) for end in (one, other))
        if not subject or not target or not self._fits(relation, subject, target, found):
            return
        if is_anothers(tree, found.pair, subject.node):
            return
        titles = [run[-1].classes for run in runs.get("role", ())]
        is_at = target.node.preposition in tree.lexicon.workplace_markers
        if relation.name == "WORKS_AT" and titles and not is_at and all(map(_is_outsider, titles)):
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
        posts = list(self._qualifiers(found, relation, runs, other))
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
            when = _when(relation, phase, period, own, today)
            fact = subject, relation.name, target, stance, said | when
            chance = found.probability * commitment
            yield Draft(tree, head, *fact, chance, source, phase, marks, words, is_predicted=True)

    def _end(self, found: Prediction, end: Occurrence | Topic, runs: Runs) -> End | None:
        if isinstance(end, Topic):
            # The link tells the reader from which words the end was inferred.
            person = found.pair.first
            cue = next(iter(runs.get("role", ())), None)
            span = (cue[0].start, cue[-1].end) if cue else (person.start, person.end)
            assert end.chain.group
            chance = round(found.probability, 3)
            words = text_between(found.tree, *span)
            link = Link(words, *span, end.chain.group.name, chance, implied=True)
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
        chain = end.thing
        if more or not isinstance(chain, Chain) or not chain.group or kind == "Time":
            return False
        is_fixed = chain in self._settled or chain.group.confidence >= _SURE_TYPE or end.links
        # "Klubomann" has a capital letter, but is no name.
        lexicon, name = found.tree.lexicon, end.name.lower()
        is_word = chain.group.confidence <= GUESSED and name in vectors_of(lexicon.language)
        if end.node.end < end.node.word.end:  # "Siemens-Chef", unlike "Vertriebs-Chef"
            is_word = bool(lexicon.listed(name.removesuffix("s")))
        if is_fixed or is_word or name in lexicon.places or found.probability < _RETYPING:
            return False
        chain.type = kind
        return True

    def _phase(self, found: Prediction) -> Phase:
        worded = {each.phase for each in found.pair.matches}
        phases: tuple[Phase, Phase] = "starts", "ends"
        margins = {p: found.phases[p] - (_BACKED if p in worded else 0.5) for p in phases}
        best = max(phases, key=margins.__getitem__)
        return best if margins[best] > 0 else "holds"

    def _stance(self, found: Prediction, runs: Runs) -> tuple[Stance, float]:
        """A fact is asserted only if both the rules and the head say so."""
        ruled, chances = found.pair.stance, found.statuses
        is_past = any(tense_of(found.tree, c) == "past" for c in clauses_along(found.pair)[-1:])
        is_future = found.phases["future"] > (_BACKED if ruled.future else 1 if is_past else 0.5)
        is_former = found.phases["former"] > self._doubt_of_end(found, runs)
        stance = replace(ruled, future=is_future, ceased=is_former, current=False)
        if not ruled.asserted:
            return stance, 1.0
        if chances["asserted"] >= _COMMITTED:
            return stance, chances["asserted"]
        return stance.under(_DOUBTS[max(_DOUBTS, key=chances.__getitem__)]), 1.0

    def _doubt_of_end(self, found: Prediction, runs: Runs) -> float:
        """How sure the head must be that a state is over, given what the rules see."""
        tree, ruled = found.tree, found.pair.stance
        tenses = [tense_of(tree, clause) for clause in clauses_along(found.pair)[-1:]]
        dates = [marked_words(tree, run) for tag in DATES for run in runs.get(tag, ())]
        calendar = calendar_of(tree.lexicon.language)
        if "past" not in tenses and any(
            tree.lexicon.modifiers.get(words[0].lower()) == "current" for words in dates
        ):
            return 1 - _BACKED  # "has worked there since"
        if ruled.ceased or (not tenses and any(calendar.is_over(d, tree.today) for d in dates)):
            return _BACKED
        return 1 - _BACKED if ruled.current or "present" in tenses else 0.5

    def _qualifiers(
        self, found: Prediction, relation: Relation, runs: Runs, target: Occurrence | Topic
    ) -> Iterator[dict[str, str | bool]]:
        """All but the dates. Each office is a fact of its own."""
        tree, language = found.tree, found.tree.lexicon.language
        said: dict[str, str | bool] = {}
        if not relation.single:
            for run in _nearest(runs.get("amount", []), target):
                after = tree.after(run[-1])
                if not (after and after.lower in word_lists(language, "world")["per"]):
                    said |= sum_of(text_of(run), language)
            for run in _nearest(runs.get("share", []), target):
                said |= share_of(text_of(run), language)
        if not relation.single and not relation.temporal:
            for run in runs.get("about", ())[:1]:
                said["about"] = text_of(run)
            places = (self._ends.named(node) for run in runs.get("place", ()) for node in run)
            if place := next((end for end in places if end and end.type == "Location"), None):
                said["place"] = place.name
        taken = target.end if isinstance(target, Occurrence) else 0
        titles = runs.get("role", ()) if relation.name in _WITH_ROLE else ()
        roles = list(dict.fromkeys(filter(None, (role_of(tree, run, taken) for run in titles))))
        if relation.name == "HOLDS_OFFICE" and roles:
            for role in roles:
                office = office_of(role, language)
                yield said | {"role": role} | ({"office": office} if office else {})
        else:
            yield said | ({"role": "; ".join(roles)} if roles else {})


def _when(
    relation: Relation, phase: Phase | None, period: Period, stance: Stance, today: str | None
) -> dict[str, str | bool]:
    if phase in ("starts", "ends") and not (period.start and period.end):
        period = Period(time=period.start or period.end or period.time)  # that of the change
    if phase:
        return state_qualifiers(phase, period, stance, today)
    time = None if relation.single else period.time or period.start or period.end
    return ({"time": time} if time else {}) | ({"future": True} if stance.future else {})


def _is_outsider(classes: frozenset[str]) -> bool:
    return "outsider" in classes and classes.isdisjoint(("leader", "staff"))


def _nearest(runs: list[list[TreeNode]], end: Occurrence | Topic) -> list[list[TreeNode]]:
    """Of several sums, the one that is nearest to the object in the tree, if one is."""
    if not runs[1:] or isinstance(end, Topic):
        return runs if not runs[1:] else []
    line = {end.node, *end.node.ancestors()}
    arcs = [min(len(line ^ {node, *node.ancestors()}) for node in run) for run in runs]
    return [runs[arcs.index(min(arcs))]] if arcs.count(min(arcs)) == 1 else []
