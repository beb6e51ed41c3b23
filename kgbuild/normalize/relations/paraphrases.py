"""The ways to put a triple in the shape of a wording: two ends, and the words between them."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kgbuild.extract.triples import Clause, Complement, Triple
from kgbuild.languages.lexicon import PEOPLE, Lexicon
from kgbuild.schema import Phase
from kgbuild.syntax.clauses import object_of
from kgbuild.syntax.tree import TreeNode, implied_preposition

ANY_NOUN = "*"
_PHASES: dict[str | None, Phase] = {
    "starts": "starts",
    "appoints": "starts",
    "ends": "ends",
    "removes": "ends",
}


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
    phase, appoints = _PHASES.get(kind, "holds"), kind in ("appoints", "removes")
    holder = object_of(clause.head) if appoints and not clause.passive else subject

    def being(role: Complement, *steps: Complement) -> Iterator[Paraphrase]:
        if holder:
            yield Paraphrase(
                holder, [lexicon.copula], (Complement(role.head), *steps), phase, role.head
            )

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
            yield from being(
                role, Complement(agent, (implied_preposition(lexicon.of, agent),), True)
            )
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
