"""Lays the labels over the pipeline's own candidates, to give the heads their examples."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.heads import Codes
from kgbuild.annotate.labels import NAME_TYPES
from kgbuild.annotate.network import Floats
from kgbuild.annotate.recogniser import name_rows
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.drafts import Draft, End
from kgbuild.normalize.relations.candidates import Pair, Topic
from kgbuild.normalize.relations.features import place_codes, sentence_rows
from kgbuild.normalize.relations.head import PHASES, RELATIONS, STATUSES, TAGS, Proposal
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.schema import load_schema
from kgbuild.train.heads import UNKNOWN, Detail, HeadExample
from kgbuild.train.relations.labels import LabelledEnd, LabelledFact, LabelledText, Span
from kgbuild.types.annotation import Annotation

_TAKEN_AS_ONE = ("WORKS_AT", "MEMBER_OF")


def name_examples(
    labelled: LabelledText, annotation: Annotation, scores: list[Floats], codes: Codes
) -> Iterator[HeadExample]:
    """`annotation` and `scores` are the encoder's own."""
    tags = np.zeros(len(labelled.text), np.int8)
    for thing in labelled.things:
        for start, end in thing.pointers:
            tags[start:end] = UNKNOWN
    for thing in labelled.things:
        for start, end in thing.names:
            tags[start:end] = 2 * NAME_TYPES.index(thing.type) + 2
            tags[start] -= 1
    for number, rows in name_rows(codes, annotation.sentences, scores, labelled.language).items():
        words = annotation.sentences[number].words
        # A compound that begins with a name is neither a name nor free of one.
        ends = np.array([(tags[w.start], tags[max(w.start, w.end - 2)]) for w in words])
        is_clear = (ends[:, 0] == 0) == (ends[:, 1] == 0)
        yield HeadExample(rows, np.where(is_clear, ends[:, 0], UNKNOWN))


def relation_examples(
    labelled: LabelledText, proposals: list[Proposal], codes: Codes
) -> Iterator[HeadExample]:
    aligner = _Aligner(labelled)
    for proposal in proposals:
        tree, pairs = proposal.tree, proposal.pairs
        targets = aligner.blank(tree.sentence.start, len(pairs))
        details: dict[tuple[int, bool, int], Detail] = {}
        for fact in aligner.facts_in(tree.sentence.start, tree.sentence.end):
            for rank, (number, forward) in enumerate(aligner.fitting(fact, pairs)):
                is_sure = rank == 0 and "may" not in fact.flags
                _mark(targets[number], fact, forward, is_sure)
                if is_sure and fact.qualifiers is not None:
                    places = np.array(place_codes(codes, tree, pairs[number], forward), np.int32)
                    phases = [phase in fact.flags for phase in PHASES]
                    new = Detail(phases, fact.status, [0] * len(tree.nodes), places)
                    # Two facts of one pair and relation, such as two roles, pool their qualifiers.
                    own = details.setdefault((number, forward, RELATIONS.index(fact.relation)), new)
                    for (name, span), node in product(fact.qualifiers.items(), tree.nodes):
                        if _overlap(span, (node.start, node.end)):
                            own.tags[node.index] = TAGS.index(name)
        assert tree.sentence.states is not None
        if (targets != UNKNOWN).any():
            rows = sentence_rows(codes, tree, tree.sentence.states, pairs, proposal.evidence)
            yield HeadExample(rows, targets, details)


def is_right(draft: Draft, labelled: LabelledText) -> bool | None:
    """Do the labels have it, with these names, this status and role? None if they leave it open."""

    def fits(end: End, other: LabelledEnd) -> bool:
        if other.thing is None:
            return bool(other.span and _overlap(other.span, (end.node.start, end.node.end)))
        own = {end.name, *(end.thing.aliases if isinstance(end.thing, Chain) else ())}
        return not own.isdisjoint(labelled.names_of(other.thing))

    names = _TAKEN_AS_ONE if draft.relation in _TAKEN_AS_ONE else (draft.relation,)
    orders = [(draft.subject, draft.object), (draft.object, draft.subject)]
    orders = orders[: 1 + load_schema().relations[draft.relation].symmetric]
    role = str(draft.qualifiers.get("role", "")).replace(" ", "").lower()
    verdicts: set[bool | None] = set()
    for fact in (fact for fact in labelled.facts if fact.relation in names):
        if any(fits(one, fact.subject) and fits(other, fact.object) for one, other in orders):
            span = (fact.qualifiers or {}).get("role", (0, 0))
            said = labelled.text[slice(*span)].replace(" ", "").lower()
            agrees = fact.flags.isdisjoint(STATUSES) == draft.stance.asserted
            verdicts.add(None if "may" in fact.flags else agrees and (role in said or said in role))
    return True if True in verdicts else None if None in verdicts else False


class _Aligner:
    """Tells which candidates a labelled fact is about."""

    def __init__(self, labelled: LabelledText) -> None:
        self._labelled = labelled
        self._things: dict[int, int] = {}  # by the offset of each labelled letter
        spans = [(n, s) for n, t in enumerate(labelled.things) for s in (*t.pointers, *t.names)]
        ends = (end for fact in labelled.facts for end in (fact.subject, fact.object))
        for thing, span in (*ends, *spans):
            if thing is not None and span:
                self._things.update(dict.fromkeys(range(*span), thing))
        numbers = range(len(labelled.things))
        self._named = {name: number for number in numbers for name in labelled.names_of(number)}

    def _thing(self, end: Occurrence | Topic) -> int | None:
        if isinstance(end, Occurrence):
            own = self._things.get(end.node.start if end.node.name else end.start)
            if own is not None or not end.chain:
                return own
        chain = end.chain
        assert chain and chain.group
        things = (self._things.get(node.start) for node in chain.mentions if node.name)
        votes = Counter(thing for thing in things if thing is not None)
        return max(votes, key=votes.__getitem__, default=self._named.get(chain.group.name))

    def blank(self, offset: int, pairs: int) -> NDArray[np.int8]:
        """No relation holds, as far as the labels here know."""
        known: Iterable[str] = () if self._labelled.partial else RELATIONS
        for (start, end), relations in self._labelled.partial:
            known = relations if start <= offset < end else known
        targets = np.full((pairs, 2, len(RELATIONS)), UNKNOWN, np.int8)
        targets[..., [RELATIONS.index(name) for name in known if name != "MEMBER_OF"]] = 0
        return targets

    def facts_in(self, start: int, end: int) -> Iterator[LabelledFact]:
        for fact in self._labelled.facts:
            span = fact.subject.span or fact.object.span
            if span and start <= span[0] < end:
                yield fact

    def fitting(self, fact: LabelledFact, pairs: list[Pair]) -> list[tuple[int, bool]]:
        """Each pair of the same two things, and its direction. The labelled words come first."""
        found = []
        for (number, pair), forward in product(enumerate(pairs), (True, False)):
            ends = (pair.first, pair.second) if forward else (pair.second, pair.first)
            if all(fits := list(map(self._fit, (fact.subject, fact.object), ends))):
                found.append((-sum(fits), len(pair.path), number, forward))
        return [(number, forward) for *_, number, forward in sorted(found)]

    def _fit(self, labelled: LabelledEnd, end: Occurrence | Topic) -> int:
        """2 for the labelled words, and 1 for another mention of the same thing."""
        if isinstance(end, Occurrence) and labelled.span:
            is_date = labelled.thing is None and not self._labelled.partial
            is_right_kind = end.target is None or not is_date
            if is_right_kind and _overlap(labelled.span, (end.start, end.end)):
                return 2
        return int(labelled.thing is not None and self._thing(end) == labelled.thing)


def _mark(targets: NDArray[np.int8], fact: LabelledFact, forward: bool, is_sure: bool) -> None:
    """`targets` is [direction, relation], for one pair."""
    is_joint = fact.relation in _TAKEN_AS_ONE
    column = 0 if is_joint else RELATIONS.index(fact.relation)
    row = int(not forward)
    if load_schema().relations[fact.relation].symmetric and fact.relation != "RELATIVE_OF":
        row = 0
    if is_sure:
        targets[row, column] = 1
        if is_joint and (fact.qualifiers is not None or fact.relation == "MEMBER_OF"):
            targets[row, 1] = fact.relation == "MEMBER_OF"
    elif targets[row, column] != 1:
        targets[row, column] = UNKNOWN


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
