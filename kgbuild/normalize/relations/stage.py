"""All the statements of one document's sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from kgbuild.extract.triples import Clause, Triple
from kgbuild.languages import LANGUAGES
from kgbuild.normalize.confidence import Rate
from kgbuild.normalize.drafts import Draft, Ends
from kgbuild.normalize.relations.candidates import Candidates, Pair, stance_along
from kgbuild.normalize.relations.features import pair_features, slots_of
from kgbuild.normalize.relations.head import RELATIONS, Proposal, RelationHead
from kgbuild.normalize.relations.open import OpenClause
from kgbuild.normalize.relations.predicted import Interpreter
from kgbuild.normalize.relations.wordings import Match, Matcher
from kgbuild.syntax.tree import Tree
from kgbuild.types.graph import BUILT_IN_TYPES, DEFAULT_CONFIDENCE

_FITTED = {*BUILT_IN_TYPES} - {"Concept"}  # a wording's confidence knows no other ends

Clauses = dict[Tree, list[Clause]]  # of each sentence, in order


class RelationStage:
    """The head decides on the built-in relations. Their wordings are only evidence for it."""

    def __init__(self, clauses: Clauses, matcher: Matcher, ends: Ends, rate: Rate) -> None:
        self._clauses, self._ends, self._rate = clauses, ends, rate
        self._matches = {
            tree: [match for clause in own for match in matcher.matches(clause, ends)]
            for tree, own in clauses.items()
        }
        self._language, relations = matcher.language, matcher.relations
        self._learned = {name: relations[name] for name in RELATIONS if relations[name].built_in}

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self._clauses, self._ends, self._language)

    def proposals(self) -> list[Proposal]:
        """One for each sentence that has a pair."""
        found = []
        for number, (tree, clauses) in enumerate(self._clauses.items()):
            if pairs := self._candidates.of(number):
                _add_evidence(tree, pairs, clauses, self._matches[tree])
                features = [pair_features(tree, pair, self._candidates.ties) for pair in pairs]
                found.append(Proposal(tree, pairs, features))
        return found

    def schema_drafts(self, head: RelationHead | None) -> list[Draft]:
        drafts: list[Draft] = []
        if (
            head
            and self._language in LANGUAGES
            and self._learned
            and (proposals := self.proposals())
        ):
            interpreter = Interpreter(self._learned, self._candidates.alike, self._ends, self._rate)
            drafts += interpreter.drafts(head(proposals))
        for match in (
            match for own in self._matches.values() for match in own if not match.is_class
        ):
            if match.clause.extraction.is_plugin or match.relation.name not in self._learned:
                is_fitted = {match.subject.type, match.object.type} <= _FITTED
                drafts += self._rated(match.clause, match.drafts()) if is_fitted else match.drafts()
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
        for tree, matches in self._matches.items():
            own, opened = told[tree], [OpenClause(c, self._ends) for c in self._clauses[tree]]
            # "a critic of Acme" is a tie to Acme, and no class.
            tied = {t.path[0].head for each in opened for t in each.triples if t.path[-1].nested}
            # What a class or a title accounts for is no open relation either.
            classes = [match for match in matches if match.is_class]
            for match in classes:
                noun, holder = match.triple.object, match.subject.thing
                is_title = {(holder, noun.lower), (holder, noun.lemma)} & titles
                if not (is_title or noun in tied or _is_told(match.clause, match.triple, own)):
                    yield from self._rated(match.clause, match.drafts())
            classed = {match.triple.object for match in classes}
            for each in opened:
                for triple in each.triples:
                    if triple.object not in classed and not _is_told(each.clause, triple, own):
                        yield from self._rated(each.clause, [each.draft(triple)])

    def _rated(self, clause: Clause, drafts: Iterable[Draft | None]) -> Iterator[Draft]:
        """Those that are kept, with their confidence. A plug-in is taken at its word."""
        found = filter(None, drafts)
        return found if clause.extraction.is_plugin else filter(None, map(self._rate, found))


def _add_evidence(
    tree: Tree, pairs: list[Pair], clauses: Sequence[Clause], matches: Sequence[Match]
) -> None:
    """A pair's clause is the shortest tuple that has its ends in different arguments."""
    tuples = sorted(((slots_of(c), c) for c in clauses), key=lambda each: len(each[0]))
    for pair in pairs:
        if pair.ends[1:]:
            one, other = pair.ends
            pair.matches = [m for m in matches if {m.subject.node, m.object.node} == {one, other}]
            both = ((at, clause) for at, clause in tuples if one in at and other in at)
            pair.clause = next((clause for at, clause in both if at[one] != at[other]), None)
        pair.stance = stance_along(tree, pair)


def _is_told(clause: Clause, triple: Triple, drafts: Sequence[Draft]) -> bool:
    """Does one of these statements already say what the triple does?"""
    words = {triple.subject, triple.object, *([] if clause.head.is_implied else [clause.head])}
    return any(words <= each.words for each in drafts)
