"""Tuples from noun phrases, whose predicate is implied."""

from collections.abc import Iterator

from kgbuild.extract.generateie.clauses import NAME
from kgbuild.extract.tuples import Proposition
from kgbuild.languages.lexicon import PEOPLE, ROLES
from kgbuild.syntax import phrases
from kgbuild.syntax.clauses import conjuncts, subject_of, verb_key
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.stance import stance_of
from kgbuild.syntax.tree import DASHES, Tree, TreeNode, implied_node, implied_preposition


def description(tree: Tree, name: TreeNode) -> Iterator[Proposition]:
    """Acme engineer Jo Berg met Ann Ek, the head of Beta."""
    for noun in name.each("appos"):
        if (
            noun.pos != "NOUN"
            or noun.name
            or noun.is_predicate
            or (noun.classes & PEOPLE and name.is_a("Location", "Time"))
        ):
            continue
        is_title = noun.index < name.index and not phrases.is_aside(noun)
        if name.is_a("Person") and noun.classes and not noun.classes & (PEOPLE | {"vague"}):
            continue  # "the Berg government"
        if is_title and not name.is_a("Person") and not noun.classes - PEOPLE - {"vague"}:
            continue  # "the type S70" and "27 million Marks" describe nothing
        phrase = phrases.argument(noun)
        if (name.is_a("Person") and noun.classes & PEOPLE) or not _is_bracketed(tree, phrase):
            first = name.first_conjunct
            described = _listed(first) if noun.is_plural else name
            yield _implied(tree, "identity", described, [phrase], 0.92 if name.is_named else 0.7)


def detached_description(tree: Tree, noun: TreeNode) -> Iterator[Proposition]:
    """A native of Hull, she was born in 1950, the daughter of Jo Berg."""
    is_loose = noun.relation in ("obl", "advcl", "parataxis", "dislocated") or (
        noun.relation == "appos" and noun.parent and noun.parent.is_a("Location", "Time")
    )
    if is_loose and noun.classes & PEOPLE and noun.child("nmod") and not noun.prepositions:
        verb = noun.predicate_above()
        subject = verb and not noun.is_predicate and subject_of(tree, verb)
        if verb and subject and tree.lexicon.governors.get(verb_key(tree, verb)) != "speech":
            yield _implied(tree, "identity", subject, [phrases.argument(noun)], 0.8)


def instances(tree: Tree, noun: TreeNode) -> Iterator[Proposition]:
    """Her novels include Dry Dock; she met Acme directors such as Jo Berg."""
    markers = tree.lexicon.example_markers
    if not noun.classes or not noun.is_plural:
        return
    examples = [child for child in noun.each("nmod") if child.preposition in markers]
    verb = noun.parent if noun.relation == "nsubj" else None
    if verb and verb.lemma in markers and stance_of(tree, verb).asserted:
        examples += verb.each("obj")
    for example in examples:
        if example.is_named:
            kind = phrases.entity(noun, without=[example])
            yield _implied(tree, "identity", _listed(example), [kind], 0.85)


def possession(tree: Tree, noun: TreeNode) -> Iterator[Proposition]:
    """Acme's plant has closed."""
    if (
        noun.pos == "NOUN"
        and not noun.classes & PEOPLE
        and not noun.name
        and noun.relation != "appos"
    ):
        for owner in noun.children:
            if owner.is_named and owner.subtype == "poss":
                owned = phrases.entity(noun, without=[owner])
                yield _implied(tree, "possession", owner, [owned], 0.55)


def affiliation(tree: Tree, person: TreeNode) -> Iterator[Proposition]:
    """Jo Berg of Acme agreed with Beta's Ann Ek."""
    if not person.is_a("Person"):
        return
    lexicon = tree.lexicon
    verb = person.parent if person.relation == "nsubj" else None
    speaks = verb is not None and lexicon.governors.get(verb_key(tree, verb)) == "speech"
    introduced = speaks or any(title.classes & ROLES for title in person.each("appos"))
    for other in person.each("nmod", "appos"):
        between = tree.nodes[person.index + 1 : other.index]
        if other.is_a("Organization") and not any(node.is_a("Person") for node in between):
            marker = other.preposition
            belongs = marker in lexicon.affiliation_markers and (introduced or marker == lexicon.of)
            is_party = other.relation == "appos" and _is_association(tree, other)  # "Jo Berg (SPD)"
            if other.subtype == "poss" or belongs or is_party:
                yield _implied(tree, "affiliation", person, [phrases.entity(other)], 0.75)


def authorship(tree: Tree, work: TreeNode) -> Iterator[Proposition]:
    """She read Dry Dock by Jo Berg and Ann Ek's Harbour Lights."""
    if work.is_a("Object"):
        for maker in work.each("nmod"):
            signed = maker.subtype == "poss" or maker.preposition in tree.lexicon.agent_markers
            if maker.is_a("Person") and signed:
                yield _implied(tree, "authorship", work, [_listed(maker)], 0.7)


def containment(tree: Tree, place: TreeNode) -> Iterator[Proposition]:
    """She lives in Salem, Oregon."""
    if place.is_a("Location") and place.name and not place.child("conj"):
        comma = tree.after(place.name.nodes[-1])
        for region in place.each("appos", "nmod"):
            follows = comma and comma.text == "," and not region.prepositions
            if follows and region.is_a("Location") and region.index > place.index:
                yield _implied(tree, "containment", place, [phrases.entity(region)], 0.75)


def life_dates(tree: Tree, person: TreeNode) -> Iterator[Proposition]:
    """Jo Berg (born 1902 in Umeå; died 1960) met Ann Ek (1910–1987)."""
    if not (person.is_a("Person") and person.name):
        return
    inside = _bracket_after(tree, person.name.nodes[-1])
    events: dict[str, list[Phrase]] = {"birth": [], "death": []}
    dates = [node for node in inside if node.is_a("Time")]
    dashes = [node for node in inside if node.text in DASHES and node.relation != "flat"]
    is_span = len(dates) == 2 and any(dates[0].index < n.index < dates[1].index for n in dashes)
    # Bare years after a name are as often those of a reign or a term of office.
    opens_text = person.name.nodes[0].index <= 1
    is_exact = bool(dates) and all(date.name and len(date.name.nodes) > 2 for date in dates)
    event = "birth" if is_span + opens_text + is_exact >= 2 else None
    for node in inside:
        if node.lower in tree.lexicon.life_marks:
            event = tree.lexicon.life_marks[node.lower]
        elif event and node in dashes and events["birth"]:
            event = "death"
        elif event and node.name and not any(p.head.is_a(node.name.type) for p in events[event]):
            events[event] += _circumstance(tree, node)
    mark = tree.before(person.name.nodes[0])
    if mark and mark.lower in tree.lexicon.life_marks:  # "Jo Berg, née Ek (1902–1960)"
        person = next((above for above in person.ancestors() if above.is_a("Person")), person)
    for kind, arguments in events.items():
        if arguments:
            yield _implied(tree, kind, person, arguments, 0.9)


def compound_participle(tree: Tree, noun: TreeNode) -> Iterator[Proposition]:
    """Hull-based Acme sold an Oslo-built ferry to Beta-owned Gamma."""
    lexicon = tree.lexicon
    for verb in noun.each("amod"):
        for name in verb.children if verb.pos == "VERB" else ():
            if name.is_named and name.index < verb.index:
                marker = lexicon.locatives[0] if name.is_a("Location") else lexicon.agent_markers[0]
                subject = phrases.entity(noun, without=[verb])
                arguments = (subject, _after(marker, name))
                yield Proposition(Phrase(verb, (verb,)), arguments, 0.85, NAME)


NOMINAL_RULES = (
    description,
    detached_description,
    instances,
    possession,
    affiliation,
    authorship,
    containment,
    life_dates,
    compound_participle,
)


def may_imply(node: TreeNode) -> bool:
    """Whether these rules can match the word. Most nouns are passed over by this quick test."""
    if node.name:
        return True
    if node.pos != "NOUN":
        return False
    for child in node.children:
        if node.classes or child.relation == "appos" or child.name or child.pos == "VERB":
            return True
    return False


def _is_association(tree: Tree, body: TreeNode) -> bool:
    """Whether the name or noun is that of a party, an assembly or another body with members."""
    words = body.name.nodes if body.name else (body,)
    return any("association" in tree.lexicon.classes(f) for w in words for f in (w.lemma, w.lower))


def _circumstance(tree: Tree, name: TreeNode) -> list[Phrase]:
    if name.name and name.is_a("Time"):
        return [Phrase(name, name.name.nodes)]
    return [_after(tree.lexicon.locatives[0], name)] if name.is_a("Location") else []


def _after(preposition: str, name: TreeNode) -> Phrase:
    return Phrase(name, (implied_preposition(preposition, name), *phrases.entity(name).nodes))


def _listed(first: TreeNode) -> Phrase:
    return phrases.listed(first, conjuncts(first)[1:])


def _implied(
    tree: Tree, kind: str, subject: TreeNode | Phrase, arguments: list[Phrase], confidence: float
) -> Proposition:
    text, wording = tree.lexicon.implied[kind]
    if isinstance(subject, TreeNode):
        subject = phrases.entity(subject)
    verb = implied_node(text, wording, "VERB", subject.head)
    return Proposition(Phrase(verb, (verb,)), (subject, *arguments), confidence, NAME)


def _is_bracketed(tree: Tree, phrase: Phrase) -> bool:
    before = tree.before(phrase.nodes[0])
    return before is not None and before.text == "("


def _bracket_after(tree: Tree, node: TreeNode) -> list[TreeNode]:
    opening = tree.after(node)
    if opening is None or opening.text != "(":
        return []
    rest, depth = tree.nodes[opening.index + 1 :], 1
    for count, inner in enumerate(rest):
        depth += (inner.text == "(") - (inner.text == ")")
        if not depth:
            return rest[:count]
    return []
