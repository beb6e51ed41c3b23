"""The ways to read a triple as a wording: two ends, and the words between them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product

from kgbuild.extract.triples import Clause, Complement, Triple
from kgbuild.languages.lexicon import PEOPLE, Lexicon
from kgbuild.schema import Phase
from kgbuild.syntax.clauses import object_of, verb_key
from kgbuild.syntax.tree import TreeNode, implied_preposition

ANY_NOUN = "*"
GENITIVE = "'s"

_LARGEST_CIRCLE = 8

_PHASES: dict[str, Phase] = {
    "holds": "holds", "starts": "starts", "appoints": "starts", "ends": "ends", "removes": "ends",
}  # fmt: skip


@dataclass(slots=True)
class Paraphrase:
    """`left`, then one of `keys`, then `right`. The keys are in order, most exact first."""

    left: TreeNode
    keys: list[str]
    right: TreeNode
    role: TreeNode | None = None  # the noun that says what `left` is
    phase: Phase | None = None  # from the verb that gives the role
    telling: bool = True  # False where a genitive stands in for the wording's preposition


@dataclass(slots=True)
class Ascription:
    """A clause that gives someone a role: "Jo is a nurse", "Acme named Jo as CEO"."""

    roles: tuple[Complement, ...]
    holder: TreeNode | None  # None for the clause's subject
    phase: Phase
    appoints: bool = False


def verb_keys(clause: Clause) -> list[str]:
    """The predicate's lemma, which names an open relation, then its other spellings."""
    tree, head = clause.tree, clause.head
    lexicon = tree.lexicon
    if clause.adjective:
        return [f"{lexicon.copula} {form}" for form in dict.fromkeys((head.lower, head.lemma))]
    if copula := head.child("cop"):
        return [lexicon.copula if copula.lemma not in lexicon.linking_verbs else copula.lemma]
    written = verb_key(tree, head, head.lower)
    if not clause.passive:
        return [head.lemma] if head.is_implied else [verb_key(tree, head), written]
    ending = lexicon.passive_ending
    if ending and head.lower.endswith(ending):
        return [verb_key(tree, head, head.lemma.removesuffix(ending) + ending), written]
    return [f"{auxiliary} {written}" for auxiliary in lexicon.passive_auxiliaries]


def active_key(clause: Clause) -> str:
    """The lemma of a passive verb, for use with its agent as the subject."""
    head, ending = clause.head, clause.tree.lexicon.passive_ending
    return verb_key(clause.tree, head, head.lemma.removesuffix(ending))


def is_agent(clause: Clause, complement: Complement) -> bool:
    is_marked = complement.preposition in clause.tree.lexicon.agent_markers
    return clause.passive and is_marked and not complement.nested


def ascription_of(clause: Clause) -> Ascription | None:
    lexicon, head = clause.tree.lexicon, clause.head
    verb = active_key(clause) if clause.passive else verb_keys(clause)[0]
    kind = lexicon.ascriptions.get(verb) or lexicon.ascriptions.get(verb_keys(clause)[-1])
    acts_on_object = kind in ("appoints", "removes")
    roles, fronted = [], False
    for complement in clause.complements:
        noun, marker = complement.head, complement.preposition
        if noun.pos not in ("NOUN", "PROPN", "ADJ") or (noun.pos == "ADJ" and not noun.classes):
            continue
        if marker in lexicon.role_markers:
            fronted = not kind and noun.index < clause.subjects[0].index  # "As CEO, Jo cut costs"
            # "ist als Chefin im Gespräch"
            is_role = (bool(kind) and verb != lexicon.copula) or fronted
        elif marker:
            is_role = kind == "appoints" and marker in lexicon.promotion_markers and not noun.name
        else:
            is_linked = verb == lexicon.copula or verb in lexicon.linking_verbs
            is_role = is_linked or (
                acts_on_object and (clause.passive or noun is not object_of(head))
            )
        if is_role:
            roles.append(complement)
    if not roles:
        return None
    holder = object_of(head) if acts_on_object and not clause.passive else None
    if acts_on_object and not clause.passive and holder is None:
        return None
    return Ascription(tuple(roles), holder, _PHASES[kind or "holds"], acts_on_object)


def role_readings(clause: Clause, triple: Triple, ascription: Ascription) -> Iterator[Paraphrase]:
    """ "Jo | be CEO of | Acme", however the role was given."""
    lexicon, path = clause.tree.lexicon, triple.path
    holder = ascription.holder or triple.subject
    if path[1:] and not path[1].nested and not path[0].markers and path[0] not in ascription.roles:
        path = path[1:]  # the direct object of "named Jo as CEO" or "began work as CEO"
    for role in ascription.roles:
        if path[0] is role:
            steps = path[1:]
        elif path[0] in ascription.roles:
            continue
        elif not path[0].markers:
            if path[0].head.relation != "obl" or path[0].head.index < role.head.index:
                continue
            steps = (
                replace(
                    path[0], markers=(implied_preposition(lexicon.of, role.head),), nested=True
                ),
            )
        else:
            steps = path  # the parser hung "at Acme" on the verb
        if steps and not is_agent(clause, steps[0]):
            if holder.pos == "NOUN" and role.head.is_named:
                continue
            yield _role_reading(lexicon, holder, role.head, steps, ascription.phase)
        elif any(c.is_a("Location") and c.preposition == lexicon.of for c in role.head.children):
            continue  # "The Senate elected Jo president of France" gives no job at the Senate
        elif ascription.appoints and (steps or not clause.passive):
            agent = _body(steps[0].head if steps else triple.subject)
            keys = _join([lexicon.copula], _nouns(lexicon, role.head), lexicon.owner_markers)
            yield Paraphrase(holder, keys, agent, role.head, ascription.phase, telling=False)


def verb_readings(clause: Clause, triple: Triple) -> Iterator[Paraphrase]:
    """ "Jo | work at | Acme", "Jo | receive degree from | Yale", "Acme | hire | Jo"."""
    lexicon, (*before, last) = clause.tree.lexicon, triple.path
    subject, verbs = triple.subject, verb_keys(clause)
    if is_agent(clause, last) and not before:
        yield Paraphrase(last.head, [active_key(clause)], subject)
    if before and not last.nested and before[0].markers:
        before = []  # "born in Kalmar | in 1974"
    if before[1:] and not before[1].nested and not before[0].markers and before[1].markers:
        before = before[1:]  # "teaches law | at the faculty | of Yale"
    choices = [verbs]
    for step in before:
        choices += [_markers(lexicon, step), _nouns(lexicon, step.head)]
    keys = _join(*choices, _markers(lexicon, last))
    if last.head.is_owner:  # "left Acme's office" is not "left the office for Acme"
        keys = [key for key in keys if ANY_NOUN not in key]
    if not last.nested and last.head.is_a("Time") and before:
        keys += _join(verbs, _markers(lexicon, last))
    yield Paraphrase(subject, keys, last.head, telling=not last.head.is_owner)


def mutual_readings(clause: Clause, ascription: Ascription | None) -> Iterator[Paraphrase]:
    """ "Jo | marry | Ann" from "Jo and Ann married", and "Jo | be colleague of | Ann"."""
    lexicon, subjects = clause.tree.lexicon, clause.subjects
    role = ascription.roles[0].head if ascription else None
    if role and role.is_plural and len(subjects) <= _LARGEST_CIRCLE:
        keys = _join([lexicon.copula], _nouns(lexicon, role), lexicon.owner_markers)
    elif len(subjects) == 2:
        keys = _join(verb_keys(clause), ["", *lexicon.partner_markers])
    else:
        return
    if not (role and any(child.is_owner for child in role.children)):
        yield from (Paraphrase(first, keys, second) for first, second in combinations(subjects, 2))


def _role_reading(
    lexicon: Lexicon, holder: TreeNode, role: TreeNode, steps: tuple[Complement, ...], phase: Phase
) -> Paraphrase:
    *before, last = steps
    start = _join([lexicon.copula], _nouns(lexicon, role))
    keys = _join(start, _markers(lexicon, last))
    if before:
        middle = before[0]
        shortened = last.preposition in lexicon.workplace_markers
        if middle.head.classes & {"unit", "field"} and not middle.head.classes & PEOPLE:
            shortened = True  # "head of Acme's research unit"
            keys += _join(start, _markers(lexicon, middle))
        nouns = _nouns(lexicon, middle.head)
        whole = _join(start, _markers(lexicon, middle), nouns, _markers(lexicon, last))
        keys = whole + (keys if shortened else [])
    in_word = last.head.word is role.word  # "Acme-chefen"
    is_telling = not before and (in_word or not last.head.is_owner)
    return Paraphrase(holder, keys, last.head, role, phase, is_telling)


def _body(agent: TreeNode) -> TreeNode:
    """What "the board of Acme" does, Acme does."""
    owners = [child for child in agent.children if child.is_owner or child.relation == "nmod"]
    return owners[0] if "unit" in agent.classes and owners else agent


def _markers(lexicon: Lexicon, step: Complement) -> list[str]:
    if step.markers and step.markers[0].is_implied:
        if step.nested:
            is_genitive = step.head.relation != "compound"
            return [GENITIVE] * is_genitive + lexicon.owner_markers
        if step.preposition in lexicon.locatives:
            return lexicon.locatives
    return [step.preposition]


def _nouns(lexicon: Lexicon, noun: TreeNode) -> list[str]:
    if noun.is_named:
        return [ANY_NOUN]
    pairs = [f"{part.lower} {noun.lemma}" for part in noun.each("compound", "amod")]
    classes = [f"{{{kind}}}" for kind in sorted(noun.classes)]
    return [*pairs, noun.lemma, noun.lower, *classes, ANY_NOUN]


def _join(*choices: list[str]) -> list[str]:
    return [" ".join(filter(None, words)) for words in product(*choices)]
