"""Finds the schema relations that a clause words, checking their direction and argument types."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from kgbuild.extract.triples import Clause, Complement, Triple, within_object
from kgbuild.languages.lexicon import PEOPLE, Lexicon
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.drafts import Attestation, Draft, End, Ends
from kgbuild.normalize.relations import qualifiers
from kgbuild.schema import Phase, Relation, Schema, Wording
from kgbuild.syntax.clauses import object_of
from kgbuild.syntax.titles import modified
from kgbuild.syntax.tree import Tree, TreeNode, implied

ANY_NOUN = "*"
_RETYPED = 0.85  # the worth of a match that needs a name to be of another type than it was given
_SURE_TYPE = 0.99


class Paraphrase(NamedTuple):
    """As "Jo | be | CEO | of Acme" is of "Acme named Jo as CEO"."""

    left: TreeNode
    verbs: list[str]
    path: tuple[Complement, ...]  # the last is the other end
    phase: Phase = "holds"
    role: TreeNode | None = None  # the noun that says what `left` is

    def keys(self, lexicon: Lexicon) -> list[str]:
        """The wordings that it fits, the most exact first."""
        *before, last = self.path
        choices = [self.verbs]
        for step in before:
            choices += _markers(lexicon, step), _nouns(step.head)
            if last.head.is_owner:  # "left Acme's office" is not "left the office for Acme"
                choices[-1].remove(ANY_NOUN)
        choices.append(_markers(lexicon, last))
        return [" ".join(filter(None, words)) for words in product(*choices)]


def roles_in(clause: Clause) -> list[Complement]:
    """What the clause says that someone is: "Jo is a nurse", "Acme named Jo as CEO"."""
    lexicon, kind, verb = clause.tree.lexicon, _ascription(clause), clause.verbs[0]

    def is_role(step: Complement) -> bool:
        if step.preposition in lexicon.role_markers:  # unlike "ist als Chefin im Gespräch"
            is_fronted = step.head.index < clause.subjects[0].index  # "As CEO, Jo cut costs"
            return verb != lexicon.copula if kind else is_fronted
        if kind in ("appoints", "removes"):
            is_object = step.head is object_of(clause.head) and not clause.passive
            return step.preposition in ("", *lexicon.promotion_markers) and not is_object
        return not step.markers and verb in (lexicon.copula, *lexicon.linking_verbs)

    return [step for step in clause.complements if step.head.pos == "NOUN" and is_role(step)]


def paraphrases(clause: Clause, triple: Triple, roles: list[Complement]) -> Iterator[Paraphrase]:
    """The likeliest first. A role is given with "be", however the clause gives it."""
    lexicon, subject, path = clause.tree.lexicon, triple.subject, triple.path
    kind = _ascription(clause) if roles else None
    appoints, starts = kind in ("appoints", "removes"), kind in ("starts", "appoints")
    phase: Phase = "starts" if starts else "ends" if kind in ("ends", "removes") else "holds"
    holder = object_of(clause.head) if appoints and not clause.passive else subject

    def being(role: Complement, *steps: Complement) -> Iterator[Paraphrase]:
        noun = role.head
        if holder:
            yield Paraphrase(holder, [lexicon.copula], (Complement(noun), *steps), phase, noun)

    # Without the direct object of "named Jo as CEO".
    first, *rest = path[1:] if path[1:] and not path[1].nested and path[0] not in roles else path
    for role in roles:
        # The parser may have hung "at Acme" on the verb.
        steps = rest if first is role else [first, *rest] if first.markers else []
        if steps and steps[0] not in roles and not clause.is_agent(steps[0]):
            yield from being(role, *steps)
            if steps[1:] and steps[1].preposition in lexicon.workplace_markers:
                yield from being(role, steps[1])  # "head of research at Acme"
        elif appoints and not any(child.is_named for child in role.head.children):
            agent = first.head if clause.is_agent(first) else subject
            yield from being(role, Complement(agent, (implied(lexicon.of, agent),), True))
    if clause.is_agent(path[-1]) and not path[1:]:
        yield Paraphrase(triple.object, [clause.active_verb], (Complement(subject),))
    yield Paraphrase(subject, clause.verbs, path)
    # "Works as a nurse" gives a class, and "comes as a surprise" none.
    if path[-1] in roles and (not path[-1].markers or triple.object.classes & PEOPLE):
        yield from being(path[-1])


def _ascription(clause: Clause) -> str | None:
    """How the verb gives a role, if it does."""
    kinds, verbs = clause.tree.lexicon.ascriptions, clause.verbs
    return kinds.get(clause.active_verb if clause.passive else verbs[0]) or kinds.get(verbs[-1])


def _markers(lexicon: Lexicon, step: Complement) -> list[str]:
    if step.markers and step.markers[0].is_implied:
        if step.nested:
            return ["'s"] * (step.head.relation != "compound") + lexicon.owner_markers
        if step.preposition in lexicon.locatives:
            return lexicon.locatives
    return [step.preposition]


def _nouns(noun: TreeNode) -> list[str]:
    if noun.is_named:
        return [ANY_NOUN]
    pairs = [f"{part.lower} {noun.lemma}" for part in noun.each("compound", "amod")]
    classes = [f"{{{kind}}}" for kind in sorted(noun.classes)]
    return [*pairs, noun.lemma, noun.lower, *classes, ANY_NOUN]


@dataclass(slots=True)
class Match:
    """A triple that fits a wording."""

    clause: Clause
    triple: Triple
    relation: Relation
    subject: End
    object: End
    phase: Phase
    roles: list[TreeNode]
    weak: bool
    retyped: bool = False  # its object is taken to be of another type than it was given

    @property
    def is_class(self) -> bool:
        return self.relation.object == ("Concept",)

    def drafts(self) -> Iterator[Draft]:
        """One for each period."""
        clause, relation, roles, path = self.clause, self.relation, self.roles, self.triple.path
        tree, stance, found = clause.tree, self.triple.stance, clause.extraction
        if self.phase == "ends" and not stance.asserted:
            return  # "did not leave" is no denial of the job
        for noun in roles:
            stance = modified(tree, noun, stance)
        times = [time for step in (*path, *roles_in(clause)) for time in step.times]
        words = {clause.head, self.triple.subject, self.subject.node, *roles}
        words.update(step.head for step in path)
        for period in qualifiers.periods_of(clause, times):
            if self.weak and not roles and all(date.count("-") == 2 for date in period if date):
                continue  # a visit has a day, and a job a month or a year
            if relation.temporal:
                said = qualifiers.worded_state(clause, self.phase, period, stance, times)
            elif relation.single or roles:
                said = {"ended": True} if stance.ceased or self.phase == "ends" else {}
            else:
                said = qualifiers.event_qualifiers(clause, period, stance) | qualifiers.sums_in(
                    clause
                )
            if roles and relation.name in ("WORKS_AT", "MEMBER_OF"):
                said["role"] = "; ".join(qualifiers.role_name(tree, noun) for noun in roles)
            if self.retyped:
                self.object.retype(relation.object[0])
            fact = self.subject, relation.name, self.object, stance, said
            source = found.confidence * (_RETYPED if self.retyped else 1), Attestation.of(found)
            phase = self.phase if relation.temporal else None
            yield Draft(tree, clause.head, *fact, *source, phase, words=frozenset(words))


class Matcher:
    """The wordings of one language."""

    def __init__(self, schema: Schema, language: str) -> None:
        self.relations, self.language = schema.relations, language
        self._wordings: dict[str, list[tuple[Relation, Wording]]] = defaultdict(list)
        for relation in schema.relations.values():
            for wording in relation.wordings:
                if wording.language == language:
                    self._wordings[wording.words].append((relation, wording))

    def words(self, key: str, relation: str) -> bool:
        return any(known.name == relation for known, _ in self._wordings.get(key, ()))

    def matches(self, clause: Clause, ends: Ends) -> Iterator[Match]:
        """For each triple, the first wording whose types fit, or else one that a type bends to."""
        roles = roles_in(clause)
        for triple in (each for plain in clause.triples for each in within_object(clause, plain)):
            for said in paraphrases(clause, triple, roles):
                if found := [*self._fitting(clause, triple, said, ends)]:
                    match = min(found, key=lambda match: match.retyped)
                    match.roles = match.roles or [role.head for role in roles]
                    yield match
                    break
        # "Jo and Ann married" and "Jo and Ann are sisters", unless a third party is named.
        others = (t.path[-1] for t in clause.triples if not t.object.is_a("Time", "Location"))
        are_alone = (step in roles and not step.head.each("nmod", "det") for step in others)
        if len(clause.subjects) == 2 and all(are_alone):
            lexicon, (one, other) = clause.tree.lexicon, clause.subjects
            triple = Triple(one, (Complement(other, times=(*clause.times,)),), clause.stance)
            words = (clause.verbs, [role.head.lemma for role in roles] or [""])
            markers = ("", lexicon.of, *lexicon.partner_markers)
            verbs = [" ".join(filter(None, each)) for each in product(*words, markers)]
            found = [*self._fitting(clause, triple, Paraphrase(one, verbs, triple.path), ends)]
            yield from [match for match in found if match.relation.symmetric][:1]

    def _fitting(
        self, clause: Clause, triple: Triple, said: Paraphrase, ends: Ends
    ) -> Iterator[Match]:
        tree, nodes = clause.tree, (said.left, said.path[-1].head)
        # "Zelmara's chief" may be a person's, unlike "chief of Zelmara" and "Zelmara-Chef".
        is_telling = not nodes[1].is_owner or nodes[1].end < nodes[1].word.end
        for key in said.keys(tree.lexicon):
            found = []
            for relation, wording in self._wordings.get(key, ()):
                first, second = reversed(nodes) if wording.reverse else nodes
                end_of = ends.kind if relation.object == ("Concept",) else ends.any
                subject, target = ends.any(tree, first), end_of(tree, second)
                if not subject or not target or subject.thing == target.thing:
                    continue
                nouns = relation.object_nouns
                if nouns and (target.name.islower() or _classes(clause, target).isdisjoint(nouns)):
                    continue  # "an award" is no particular one
                phase = said.phase if wording.phase == "holds" else wording.phase
                roles = [said.role] if said.role else []
                match = Match(clause, triple, relation, subject, target, phase, roles, wording.weak)
                is_name = relation.object[0] not in ("Time", "Concept")
                may_retype = wording.telling and is_telling and is_name
                if subject.type in relation.subject and target.type in relation.object:
                    found.append(match)
                elif subject.type in relation.subject and may_retype and _is_doubtful(tree, target):
                    found.append(replace(match, retyped=True))
            yield from sorted(found, key=_is_typical, reverse=True) if found[1:] else found


matcher_of = lru_cache(maxsize=8)(Matcher)


def _is_typical(match: Match) -> bool:
    """A footballer who joins Hull City, or anyone who joins a party, is a member."""
    classes = _classes(match.clause, match.subject) | _classes(match.clause, match.object)
    return not classes.isdisjoint(match.relation.typical_nouns)


def _classes(clause: Clause, end: End) -> set[str]:
    words = list(end.thing.nouns) if isinstance(end.thing, Chain) else []
    words += end.name.lower().split() if end.type != "Person" else ()
    return {kind for word in words for kind in clause.tree.lexicon.classes(word)}


def _is_doubtful(tree: Tree, end: End) -> bool:
    """Could the recogniser have mistyped this name? "Jo works at Zelmara" outweighs it."""
    chain = end.thing
    if not isinstance(chain, Chain) or not chain.group or chain.type != chain.group.type:
        return False
    is_person = chain.type == "Person" and (chain.gender or chain.nouns or " " in end.name)
    is_place = end.name.lower() in tree.lexicon.places  # "head of Europe"
    return not (is_person or is_place or end.links) and end.type_confidence < _SURE_TYPE
