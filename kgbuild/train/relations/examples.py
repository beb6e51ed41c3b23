"""Lays the labels over the pipeline's own candidates, to give the heads their examples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.heads import Codes, Rows
from kgbuild.annotate.labels import NAME_TYPES
from kgbuild.annotate.network import Floats
from kgbuild.annotate.recogniser import name_rows
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.drafts import Draft
from kgbuild.normalize.ends import End
from kgbuild.normalize.relations.candidates import Pair, Topic
from kgbuild.normalize.relations.features import place_codes, sentence_rows
from kgbuild.normalize.relations.head import PHASES, RELATIONS, STATUSES, TAGS, Proposal
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.schema import load_schema
from kgbuild.train.relations.labels import LabelledEnd, LabelledFact, LabelledText, Span
from kgbuild.types.annotation import Annotation
from kgbuild.types.document import Document

UNKNOWN = -1  # a target that the labels leave open

_ANY_DAY = "2020-06-15"  # so that "on Monday" is a date
_TAKEN_AS_ONE = ("WORKS_AT", "MEMBER_OF")


@dataclass(slots=True)
class Detail:
    """What the labels say of one fact."""

    pair: int
    forward: bool
    relation: int
    phases: list[bool]
    status: int
    tags: list[int]
    places: NDArray[np.int32]


@dataclass(slots=True)
class HeadExample:
    """One sentence. `targets` has a tag for each word, or is [pair, direction, relation]."""

    rows: Rows
    targets: NDArray[np.int8]
    details: list[Detail] = field(default_factory=list)


def document_of(labelled: LabelledText) -> Document:
    return Document("", labelled.text, labelled.language, date=_ANY_DAY)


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
        own = [
            tags[word.start]
            if bool(tags[word.start]) == bool(tags[max(word.start, word.end - 2)])
            else UNKNOWN
            for word in words
        ]
        yield HeadExample(compact(rows), np.array(own, np.int8))


def relation_examples(
    labelled: LabelledText, proposals: list[Proposal], codes: Codes, reached: Counter[bool]
) -> Iterator[HeadExample]:
    """`reached` counts the labelled facts that have a candidate, and those that have none."""
    aligner = _Aligner(labelled)
    found = 0
    for proposal in proposals:
        tree, pairs = proposal.tree, proposal.pairs
        targets = aligner.blank(tree.sentence.start, len(pairs))
        details: dict[tuple[int, bool, int], Detail] = {}
        for fact in aligner.facts_in(tree.sentence.start, tree.sentence.end):
            fitting = aligner.fitting(fact, pairs)
            found += bool(fitting)
            for rank, (number, forward) in enumerate(fitting):
                is_sure = rank == 0 and "may" not in fact.flags
                _mark(targets[number], fact, forward, is_sure)
                if is_sure and fact.qualifiers is not None:
                    key = number, forward, RELATIONS.index(fact.relation)
                    places = place_codes(codes, tree, pairs[number], forward)
                    _add_detail(details, key, fact, proposal, np.array(places, np.int32))
        assert tree.sentence.states is not None
        if (targets != UNKNOWN).any():
            rows = sentence_rows(codes, tree, tree.sentence.states, pairs, proposal.evidence)
            yield HeadExample(compact(rows), targets, list(details.values()))
    reached.update({True: found, False: len(labelled.facts) - found})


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
        self._votes: dict[Chain, Counter[int]] = defaultdict(Counter)
        self._named = {
            name: number
            for number in range(len(labelled.things))
            for name in labelled.names_of(number)
        }

    def _thing(self, end: Occurrence | Topic) -> int | None:
        if isinstance(end, Occurrence):
            own = self._things.get(end.node.start if end.node.name else end.start)
            if own is not None or not end.chain:
                return own
        chain = end.chain
        assert chain and chain.group
        if chain not in self._votes:
            things = (self._things.get(node.start) for node in chain.mentions if node.name)
            self._votes[chain] = Counter(thing for thing in things if thing is not None)
        votes = self._votes[chain]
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
        for number, pair in enumerate(pairs):
            for forward in (True, False):
                ends = (pair.first, pair.second) if forward else (pair.second, pair.first)
                fits = list(map(self._fit, (fact.subject, fact.object), ends))
                if all(fits):
                    found.append((-sum(fits), len(pair.path), number, forward))
        return [(number, forward) for *_, number, forward in sorted(found)]

    def _fit(self, labelled: LabelledEnd, end: Occurrence | Topic) -> int:
        """2 for the labelled words, and 1 for another mention of the same thing."""
        if isinstance(end, Occurrence) and labelled.span:
            is_date = labelled.thing is None and not self._labelled.partial
            if _overlap(labelled.span, (end.start, end.end)) and (
                end.target is None or not is_date
            ):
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


def _add_detail(
    details: dict[tuple[int, bool, int], Detail],
    key: tuple[int, bool, int],
    fact: LabelledFact,
    proposal: Proposal,
    places: NDArray[np.int32],
) -> None:
    """Two facts of one pair and relation, such as two roles, pool their qualifiers."""
    nodes = proposal.tree.nodes
    phases = [phase in fact.flags for phase in PHASES]
    status = next((number for number, name in enumerate(STATUSES) if name in fact.flags), 0)
    detail = details.setdefault(key, Detail(*key, phases, status, [0] * len(nodes), places))
    for name, span in (fact.qualifiers or {}).items():
        for node in nodes:
            if _overlap(span, (node.start, node.end)):
                detail.tags[node.index] = TAGS.index(name)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def compact(rows: Rows) -> Rows:
    def arrays(tables: dict[str, Any]) -> dict[str, Any]:
        return {name: np.array(table) for name, table in tables.items()}

    return replace(
        rows,
        states=rows.states.astype(np.float16),
        lemmas=np.array(rows.lemmas),
        parents=np.array(rows.parents),
        codes=np.array(rows.codes, np.int32),
        words=arrays(rows.words),
        others=arrays(rows.others),
    )
