"""Runs the normalizer over one document."""

from collections.abc import Iterable, Sequence

from kgbuild.extract.triples import Clause
from kgbuild.normalize.careers import (
    close_periods,
    colleagues_jobs,
    deceased,
    sole_employers,
    without_contradicted,
)
from kgbuild.normalize.chains import Chain
from kgbuild.normalize.coreference import Linker
from kgbuild.normalize.dates import calendar_of
from kgbuild.normalize.departures import departures, without_school_leavers
from kgbuild.normalize.drafts import Draft, Drafter
from kgbuild.normalize.ends import End, Ends
from kgbuild.normalize.relations import Matcher
from kgbuild.normalize.successions import successions
from kgbuild.syntax import phrases
from kgbuild.syntax.tree import Node, Tree
from kgbuild.types.annotation import Annotation
from kgbuild.types.findings import Findings, Referent, Statement
from kgbuild.types.graph import Evidence, Status

Span = tuple[int, int]


class Normalizer:
    """One document, read once."""

    def __init__(
        self,
        annotation: Annotation,
        trees: Sequence[Tree],
        clauses: Sequence[Clause],
        matcher: Matcher,
        coreference: bool = True,
    ) -> None:
        self._annotation = annotation
        self._linker = Linker(annotation, trees, coreference)
        today = annotation.document.date or calendar_of(annotation.language).dateline(trees)
        self._ends = Ends(self._linker, today)
        drafter = Drafter(matcher, self._ends, today)
        # "We" is the speaker's employer, so those clauses wait until the jobs are known.
        waiting: list[Clause] = []
        ready: list[Clause] = []
        for clause in clauses:
            (waiting if self._says_we(clause) else ready).append(clause)
        drafts = [draft for clause in ready for draft in drafter.drafts(clause)]
        self._linker.link_collectives(sole_employers(drafts))
        drafts += [draft for clause in waiting for draft in drafter.drafts(clause)]
        drafts = without_school_leavers(without_contradicted(drafts))
        drafts += [*departures(drafter, clauses, drafts), *successions(drafter, clauses, drafts)]
        close_periods(drafts, deceased(drafter, clauses, drafts))
        drafts += list(colleagues_jobs(drafts))
        self._drafts = sorted(drafts, key=lambda draft: draft.clause.head.start)

    def findings(self) -> Findings:
        things: dict[object, int] = {}
        referents: list[Referent] = []
        for chain in self._linker.chains():
            if chain.group:
                things[chain] = len(referents)
                referents.append(_referent(chain))

        def number(end: End) -> int:
            if end.thing not in things:
                things[end.thing] = len(referents)
                referents.append(Referent(end.name, end.type, mentions=(_span(end.node),)))
            return things[end.thing]

        statements: dict[object, Statement] = {}
        for draft in self._drafts:
            ends = number(draft.subject), draft.relation, number(draft.object)
            statement = Statement(
                *ends, self._status(draft), draft.qualifiers, self._evidence(draft)
            )
            key = (*ends, statement.status, statement.evidence.start, *draft.qualifiers.items())
            statements.setdefault(key, statement)
        annotation = self._annotation
        return Findings(
            annotation.document, annotation.language, tuple(referents), tuple(statements.values())
        )

    def chains(self) -> list[list[Span]]:
        """The offsets of the mentions of each thing that is mentioned more than once."""
        return sorted(
            _spans(chain.mentions) for chain in self._linker.chains() if chain.mentions[1:]
        )

    def _says_we(self, clause: Clause) -> bool:
        pending = self._linker.collectives
        nodes = (node for argument in clause.extraction.arguments for node in argument.nodes)
        return bool(pending) and any(node in pending for node in nodes)

    def _status(self, draft: Draft) -> Status:
        clause, stance = draft.clause, draft.stance
        node = stance.speaker or self._linker.speakers.get(clause.subjects[0])
        speaker = node and self._ends.any(clause.tree, node)
        return Status(stance.negated, stance.modality, speaker.name if speaker else None)

    def _evidence(self, draft: Draft) -> Evidence:
        extraction, sentence = draft.clause.extraction, draft.clause.tree.sentence
        document = self._annotation.document
        certainty = draft.certainty * draft.subject.certainty * draft.object.certainty
        return Evidence(
            document=document.name,
            start=sentence.start,
            end=sentence.end,
            quote=document.text[sentence.start : sentence.end],
            predicate=str(extraction.predicate),
            arguments=tuple(map(str, extraction.arguments)),
            extractors=extraction.extractors,
            confidence=round(extraction.confidence * certainty, 3),
            links=(*draft.subject.links, *draft.object.links),
        )


def _referent(chain: Chain) -> Referent:
    group = chain.group
    assert group
    confidence = group.confidence if chain.type == group.type else 0.5
    aliases, mentions = tuple(sorted(chain.aliases)), tuple(_spans(chain.mentions))
    return Referent(group.name, chain.type, confidence, group.forms, aliases, mentions)


def _spans(mentions: Iterable[Node]) -> list[Span]:
    return sorted(set(map(_span, mentions)))


def _span(mention: Node) -> Span:
    nodes = phrases.entity(mention).nodes or (mention,)
    return nodes[0].start, nodes[-1].end
