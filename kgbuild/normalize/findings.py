"""Runs the normalizer over one document."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from kgbuild.normalize import implications
from kgbuild.normalize.commitment import CommitmentHead, checked, doubts_in_context
from kgbuild.normalize.confidence import Rate
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.coreference.linker import Linker
from kgbuild.normalize.dates import calendar_of, date_sentences
from kgbuild.normalize.drafts import Draft, End, Ends
from kgbuild.normalize.quotations import attributions
from kgbuild.normalize.relations.head import RelationHead
from kgbuild.normalize.relations.stage import Clauses, RelationStage
from kgbuild.normalize.relations.wordings import Matcher
from kgbuild.normalize.taught.lessons import Lessons
from kgbuild.syntax.phrases import span_of
from kgbuild.syntax.tree import TreeNode
from kgbuild.types.annotation import Annotation
from kgbuild.types.findings import Findings, Referent, Statement
from kgbuild.types.graph import Evidence, Status

Span = tuple[int, int]

# Names have one spelling, whichever quotation marks and hyphens the typesetter chose.
_PLAIN = str.maketrans("‘’‚“”„‐‑\xa0", "'''\"\"\"-- ")


class Normalizer:
    """One document, read once."""

    def __init__(
        self,
        annotation: Annotation,
        clauses: Clauses,
        linker: Linker,
        matcher: Matcher,
        confidence: Rate,
        commitment: CommitmentHead,
        lessons: Lessons,
    ) -> None:
        self._annotation, self._clauses, self._trees = annotation, clauses, [*clauses]
        self._linker, self._ends = linker, Ends(linker, annotation.language)
        self._matcher, self._confidence = matcher, confidence
        self._commitment, self._lessons = commitment, lessons
        today = annotation.document.date or calendar_of(annotation.language).dateline(self._trees)
        date_sentences(self._trees, today, {node for said in linker.speech for node in said.quoted})

    def stage(self, words: set[TreeNode] | None = None) -> RelationStage:
        """For the sentences that have these words, or else for all."""
        own = {tree: c for tree, c in self._clauses.items() if not words or words & {*tree.nodes}}
        return RelationStage(own, self._matcher, self._ends, self._confidence)

    def _drafts(self, head: RelationHead | None) -> list[Draft]:
        stage, doubts = self.stage(), dict(doubts_in_context(self._trees))
        drafts = self._for_each(stage.schema_drafts(head))
        # "We" is the speaker's employer, which is known only now.
        jobs = implications.sole_jobs(drafts)
        if spoken := self._linker.link_collectives({p: jobs[p].object.thing for p in jobs}):
            again = self.stage(spoken).schema_drafts(head)
            drafts += [d for d in again if not spoken.isdisjoint((d.subject.node, d.object.node))]
        every = [clause for own in self._clauses.values() for clause in own]
        drafts += self._for_each(self._lessons.drafts(self._trees, every, self._ends))
        drafts = implications.with_transfers(drafts, every, self._ends)
        drafts = implications.without_contradicted(checked(drafts, doubts, self._commitment))
        dead = implications.deceased(self._matcher, self._ends, every, drafts)
        implications.close_periods(drafts, dead)
        others = checked(self._for_each(stage.other_drafts(drafts)), doubts, self._commitment)
        drafts += [*implications.colleagues_jobs(drafts), *others]
        implications.note_dates(drafts, self._annotation.document.date)
        return sorted(drafts, key=lambda draft: draft.head.start)

    def _for_each(self, drafts: Iterable[Draft]) -> list[Draft]:
        """What is said of "they" holds of each of them."""
        return [
            replace(draft, subject=subject, object=target, qualifiers=dict(draft.qualifiers))
            for draft in drafts
            for subject, target in product(*map(self._ends.each, (draft.subject, draft.object)))
            if subject.thing is not target.thing
        ]

    def findings(self, head: RelationHead | None) -> Findings:
        drafts = self._drafts(head)
        referents: dict[object, Referent] = {c: _named(c) for c in self._linker.chains() if c.group}
        for end in (end for draft in drafts for end in (draft.subject, draft.object)):
            if end.thing not in referents:
                referents[end.thing] = _referent(end)
        numbers = {thing: number for number, thing in enumerate(referents)}
        statements: dict[object, Statement] = {}
        for draft in drafts:
            ends = numbers[draft.subject.thing], _plain(draft.relation), numbers[draft.object.thing]
            said = {k: _plain(v) if isinstance(v, str) else v for k, v in draft.qualifiers.items()}
            status, evidence = self._status(draft), self._evidence(draft)
            key = (*ends, status, evidence.start, *said.items())
            if key not in statements or statements[key].evidence.confidence < evidence.confidence:
                statements[key] = Statement(*ends, status, said, evidence)
        annotation, quotations = self._annotation, tuple(attributions(self._linker))
        found = tuple(referents.values()), tuple(statements.values()), quotations
        spans = tuple((sentence.start, sentence.end) for sentence in annotation.sentences)
        words = annotation.inflections()
        return Findings(annotation.document, annotation.language, *found, spans, words)

    def chains(self) -> list[list[Span]]:
        """The offsets of the mentions of each thing that is mentioned more than once."""
        return sorted(_spans(each.mentions) for each in self._linker.chains() if each.mentions[1:])

    def _status(self, draft: Draft) -> Status:
        stance = draft.stance
        node = stance.speaker or self._linker.speakers.get(draft.subject.node)
        speaker = node and self._ends.any(draft.tree, node)
        return Status(stance.negated, stance.modality, _plain(speaker.name) if speaker else None)

    def _evidence(self, draft: Draft) -> Evidence:
        start, end = draft.tree.sentence.start, draft.tree.sentence.end
        document, links = self._annotation.document, (*draft.subject.links, *draft.object.links)
        quote = document.name, start, end, document.text[start:end]
        return Evidence(*quote, *draft.source, round(draft.confidence, 3), links, marks=draft.marks)


def _referent(end: End) -> Referent:
    if isinstance(end.thing, Chain):
        return _named(end.thing)
    return Referent(_plain(end.name), end.type, mentions=(span_of(end.node),))


def _named(chain: Chain) -> Referent:
    group = chain.group
    assert group
    confidence = group.confidence if chain.type == group.type else 0.5
    forms = tuple(dict.fromkeys(map(_plain, group.forms)))
    aliases = tuple(sorted(set(map(_plain, chain.aliases))))
    mentions = tuple(sorted({*_spans(chain.mentions), *chain.pointers}))
    told = group.place, group.namesake, group.former_names
    return Referent(_plain(group.name), chain.type, confidence, forms, aliases, mentions, *told)


def _spans(mentions: Iterable[TreeNode]) -> list[Span]:
    return sorted(set(map(span_of, mentions)))


def _plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)
