"""All the statements of one document's sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from kgbuild.extract.triples import Clause
from kgbuild.normalize.coreference.chains import NamedThings
from kgbuild.normalize.drafts import Draft
from kgbuild.normalize.relations.candidates import Candidates
from kgbuild.normalize.relations.head import RELATIONS, Proposal, RelationHead
from kgbuild.normalize.relations.mentions import Occurrences
from kgbuild.normalize.relations.open import OpenClause
from kgbuild.normalize.relations.predicted import Interpreter
from kgbuild.normalize.relations.proposing import Proposer
from kgbuild.normalize.relations.worded import Drafter, is_told
from kgbuild.normalize.relations.wordings import Match
from kgbuild.syntax.tree import Tree
from kgbuild.types.graph import DEFAULT_CONFIDENCE


class RelationStage:
    """The head decides on the built-in relations. Their wordings are only evidence for it."""

    def __init__(
        self,
        trees: Sequence[Tree],
        clauses: Sequence[Sequence[Clause]],
        drafter: Drafter,
        things: NamedThings,
    ) -> None:
        self._trees, self._clauses = trees, clauses
        self._drafter, self._things = drafter, things
        self._matches = [[each for c in own for each in drafter.matches(c)] for own in clauses]
        relations = drafter.matcher.relations
        self._learned = {name: relations[name] for name in RELATIONS if relations[name].built_in}

    @cached_property
    def proposer(self) -> Proposer:
        drafter, language = self._drafter, self._trees[0].lexicon.language
        find = Occurrences(drafter.ends, self._things, language)
        return Proposer(Candidates(self._trees, [*map(find.of, self._trees)], self._things))

    def proposals(self) -> list[Proposal]:
        """One for each sentence that has a pair."""
        sentences = enumerate(zip(self._trees, self._clauses, self._matches, strict=True))
        proposals = (
            self.proposer.propose(number, tree, clauses, matches)
            for number, (tree, clauses, matches) in sentences
        )
        return [proposal for proposal in proposals if proposal.pairs]

    def schema_drafts(self, head: RelationHead | None) -> list[Draft]:
        drafts: list[Draft] = []
        is_known = bool(self._trees) and self._trees[0].lexicon.has_words
        if head and is_known and self._learned and (proposals := self.proposals()):
            ends = self._drafter.ends
            drafts += Interpreter(self._learned, self.proposer, ends).drafts(head(proposals))
        for clause, triple, match in (each for own in self._matches for each in own):
            # A plug-in's tuple is taken at its word, as is a wording of the user's.
            is_own = clause.extraction.is_plugin
            if not _is_class(match) and (is_own or match.relation.name not in self._learned):
                drafts += self._drafter.by_wording(clause, triple, match)
        return drafts

    def other_drafts(self, schema: Iterable[Draft]) -> Iterator[Draft]:
        """Classes and open relations, for what the listed schema facts leave unsaid."""
        told: dict[Tree, list[Draft]] = defaultdict(list)
        titles = set()
        for draft in schema:
            if draft.certainty >= DEFAULT_CONFIDENCE:
                told[draft.tree].append(draft)
                role = str(draft.qualifiers.get("role", "")).lower()
                titles |= {(draft.subject.thing, word) for word in role.replace(";", "").split()}
        for tree, clauses, matches in zip(self._trees, self._clauses, self._matches, strict=True):
            own = told[tree]
            opened = [OpenClause(c, self._drafter.ends) for c in clauses]
            # "a critic of Acme" is a tie to Acme, and no class.
            tied = {t.path[0].head for each in opened for t in each.triples if t.path[-1].nested}
            # What a class or a title accounts for is no open relation either.
            classed = {triple.object for _, triple, match in matches if _is_class(match)}
            for clause, triple, match in matches:
                noun = triple.object
                is_title = {
                    (match.subject.thing, word) for word in (noun.lower, noun.lemma)
                } & titles
                is_new = not is_title and noun not in tied and not is_told(clause, triple, own)
                if _is_class(match) and is_new:
                    yield from self._drafter.by_wording(clause, triple, match)
            for each in opened:
                for triple in each.triples:
                    if triple.object not in classed and not is_told(each.clause, triple, own):
                        yield from self._drafter.rated(each.clause, each.draft(triple))


def _is_class(match: Match) -> bool:
    return match.relation.object == ("Concept",)
