"""Does the text commit itself to a clause? Negation, modality, conditions, questions, reports."""

from dataclasses import dataclass, replace
from functools import reduce

from kgbuild.languages.lexicon import WORKPLACES
from kgbuild.syntax.caution import effects_on
from kgbuild.syntax.clauses import (
    is_infinitive,
    is_passive,
    is_report,
    subject_of,
    tense_of,
    verb_key,
)
from kgbuild.syntax.phrases import shares_auxiliaries
from kgbuild.syntax.tree import Tree, TreeNode, text_of

# Modalities that colour a whole sentence, its adverbial clauses too.
_PERVASIVE = ("reported", "denied", "conditional")
_DOUBTS = ("negated", "reported", "denied")
_DEEPEST = 40  # clauses within clauses; past it nothing is taken as asserted


@dataclass(frozen=True, slots=True)
class Stance:
    negated: bool = False
    modality: str | None = None
    speaker: TreeNode | None = None
    future: bool = False
    ceased: bool = False  # "no longer", "former", "used to"
    current: bool = False  # "still", "now"

    @property
    def asserted(self) -> bool:
        return not self.negated and self.modality is None

    def under(self, effect: str | None) -> "Stance":
        """The stance after a word with this effect in the lexicon."""
        match effect:
            case None | "speech" | "factive" | "carried":
                return self
            case "negated":
                return replace(self, negated=True)
            case "future":
                return replace(self, future=True)
            case "ceased":
                return replace(self, ceased=True)
            case "current":
                return replace(self, current=True)
        return self if self.modality else replace(self, modality=effect)


PLAIN = Stance()


def stance_of(tree: Tree, head: TreeNode, depth: int = 0) -> Stance:
    """The stance of the clause with this head. What a noun phrase implies is taken for granted."""
    if head.is_implied:
        return PLAIN
    if not tree.lexicon.has_words:
        return reduce(Stance.under, effects_on(tree, head), PLAIN)
    if depth > _DEEPEST:
        return PLAIN.under("possible")
    stance = _frame(tree, head, _context(tree, head, depth + 1))
    if head.relation == "conj" and head.parent and head.parent.is_predicate:
        stance = _shared(tree, head, head.parent, stance)
    return _negation(tree, head, _modality(tree, head, stance))


def modified(tree: Tree, noun: TreeNode, stance: Stance) -> Stance:
    """The stance after a role's modifiers: "former", "alleged", "incoming"."""
    effects = _role_effects(tree, noun)
    if not effects and noun.relation == "conj" and noun.parent and not noun.child("det"):
        # "former president and CEO", but not "former teacher and CEO since 2020"
        later = (n for n in (*noun.each("nmod"), *noun.parent.each("nmod")) if n.index > noun.index)
        if all(tree.lexicon.modifiers.get(node.preposition) != "current" for node in later):
            effects = _role_effects(tree, noun.parent)
    return reduce(Stance.under, effects, stance)


def _role_effects(tree: Tree, noun: TreeNode) -> list[str]:
    modifiers = tree.lexicon.role_modifiers
    effects = [
        modifiers.get(text_of(child.subtree()).lower())  # "at the time"
        or (child.index <= noun.index + 2 and _effect(modifiers, child))  # "president-elect"
        for child in noun.each("amod", "advmod", "compound", "nmod", "acl", "dep")
        if not child.name
    ]
    prefix = modifiers.get(noun.lower.partition("-")[0] + "-")
    return [effect for effect in (*effects, prefix) if isinstance(effect, str)]


def is_denied(tree: Tree, node: TreeNode) -> bool:
    """ "no shares", "neither Jo", "not at Acme"."""
    if node.pos == "PRON" and node.lower in tree.lexicon.negators:
        return True
    for child in node.each("det", "advmod", "cc", "amod"):
        if _negates(tree, child):
            return True
    return _follows_nor(tree, node)


def is_source(tree: Tree, node: TreeNode) -> bool:
    """ "according to Jo"."""
    return node.relation == "obl" and any(n.lower in tree.lexicon.sources for n in node.children)


def _effect(effects: dict[str, str], node: TreeNode) -> str | None:
    return effects.get(node.lower) or effects.get(node.lemma)


def _context(tree: Tree, head: TreeNode, depth: int) -> Stance:
    """What the clauses above make of this one."""
    parent = head.parent
    if parent is None:
        return PLAIN.under("future" if is_infinitive(head) else None)  # a headline's "to buy"
    if head.relation in ("ccomp", "xcomp", "csubj") or _is_content(tree, head, parent):
        return _governed(tree, head, parent, stance_of(tree, parent, depth))
    if head.relation == "advcl":
        return _adverbial(tree, head, stance_of(tree, parent, depth))
    if head.relation == "acl":
        return _adnominal(tree, head, parent, depth)
    if head.relation in ("conj", "parataxis"):
        if depth > _DEEPEST:
            return PLAIN.under("possible")
        if head.relation == "parataxis" and is_report(tree, head):
            return PLAIN
        if head.relation == "parataxis" and is_report(tree, parent) and not parent.child("obj"):
            return _governed(tree, head, parent, stance_of(tree, parent, depth))
        return _frame(tree, parent, _context(tree, parent, depth + 1), seen_from=head)
    return PLAIN


def _is_content(tree: Tree, head: TreeNode, governor: TreeNode) -> bool:
    """Swedish "hoppas på att Jo köper Acme" is parsed as an adverbial, but tells of a hope."""
    if head.relation != "advcl" or not head.child("nsubj"):
        return False
    marks = " ".join(mark.lower for mark in head.each("mark"))
    if marks in tree.lexicon.reason_markers:  # "rädd för att", but "slutade för att"
        return governor.pos == "ADJ"
    return marks in tree.lexicon.content_markers


def _governed(tree: Tree, head: TreeNode, governor: TreeNode, outer: Stance) -> Stance:
    """Jo said, claimed, hoped or managed that."""
    lexicon = tree.lexicon
    key = verb_key(tree, governor)
    effect = lexicon.governors.get(governor.lower) or lexicon.governors.get(key)
    if head.relation == "xcomp":
        if not head.is_predicate or (key in lexicon.carriers and not is_passive(governor)):
            return outer
        if effect == "speech" or (effect == "factive" and is_passive(governor)):
            effect = "reported" if is_passive(governor) else "intended"  # "is said to", "told to"
        if effect == "ceased" and is_passive(governor):
            effect = "carried"  # "is used to"
        if effect == "negated":
            return replace(outer, negated=not outer.negated)
        return outer.under(effect or "intended")
    stance = replace(outer, negated=False, ceased=False, current=False, future=False)
    if effect in ("speech", "reported", "denied", "possible"):
        speaker = None if is_passive(governor) else subject_of(tree, governor)
        stance = replace(stance, speaker=speaker or outer.speaker)
        if effect == "speech" and (speaker is None or _is_hearsay(tree, speaker)):
            effect = "reported"  # "it is said that", "rumours say"
    source = subject_of(tree, governor)
    if outer.negated or (source and is_denied(tree, source)):  # "nobody said that"
        return stance.under("denied" if effect in ("factive", "carried") else "possible")
    if any(mark.lower in lexicon.conditions for mark in head.each("mark")):
        return stance.under("question")
    return stance.under(effect or "reported")


def _adverbial(tree: Tree, head: TreeNode, outer: Stance) -> Stance:
    """Unless Jo resigns; without asking; to cut costs."""
    lexicon = tree.lexicon
    marks = {node.lower for mark in head.each("mark", "case") for node in (mark, *mark.children)}
    stance = Stance(speaker=outer.speaker)
    if marks & lexicon.negators:
        return stance.under("negated")
    if is_infinitive(head) and not marks & lexicon.sequence_markers:
        return outer if _is_next_job(tree, head) else stance.under("intended")
    if _is_condition(tree, head):
        return stance.under("conditional")
    if not head.child("nsubj") and not marks & lexicon.sequence_markers:
        if marks and head.parent:  # "dreams of joining", "was barred from joining"
            effect = _effect(lexicon.governors, head.parent)
            if effect != "carried" and marks.isdisjoint(lexicon.real_markers):
                return stance.under(effect if effect in _DOUBTS else "possible")
        return replace(stance, modality=outer.modality, future=outer.future)
    if outer.future and tense_of(tree, head) == "present" and marks & lexicon.sequence_markers:
        stance = stance.under("future")  # "when she joins"
    return stance.under(outer.modality if outer.modality in _PERVASIVE else None)


def _is_next_job(tree: Tree, head: TreeNode) -> bool:
    """ "left Acme to join Beta" says that she did. "left the room to join Beta" does not."""
    kinds, verb = tree.lexicon.ascriptions, head.child("cop") or head
    if not head.parent or kinds.get(verb_key(tree, head.parent)) != "ends":
        return False
    for left in head.parent.each("obj"):
        is_particular = left.child("det") or "Definite=Def" in left.features  # unlike "politics"
        if is_particular and not left.is_named and left.classes.isdisjoint(WORKPLACES):
            return False
    return kinds.get(verb_key(tree, verb)) == "starts"


def _adnominal(tree: Tree, head: TreeNode, noun: TreeNode, depth: int) -> Stance:
    """Rumours that Jo left; a firm that Jo could join."""
    effect = _effect(tree.lexicon.governors, noun)
    has_gap = head.subtype == "relcl" or not head.child("nsubj", "mark")
    is_content = not noun.name and (not has_gap or (effect and head.child("mark")))
    if noun.is_named or (noun.is_predicate and not is_content):
        return PLAIN.under("future" if is_infinitive(head) else None)
    clause = noun.predicate_above()
    outer = stance_of(tree, clause, depth) if clause else PLAIN
    if not is_content:
        unreal = outer.negated or is_denied(tree, noun)
        return Stance(speaker=outer.speaker).under("possible" if unreal else outer.modality)
    if clause and tree.lexicon.governors.get(verb_key(tree, clause)) == "denied":
        return Stance(modality="denied", speaker=subject_of(tree, clause))
    return PLAIN.under(effect if effect not in (None, "carried") else "reported")


def _frame(tree: Tree, head: TreeNode, stance: Stance, seen_from: TreeNode | None = None) -> Stance:
    """What attaches to a clause and covers those coordinated with it: conditions and sources."""
    for child in head.children:
        if child is seen_from:
            continue
        if child.text == "?":
            stance = stance.under("question")
        elif child.relation in ("parataxis", "advcl", "conj") and is_report(tree, child):
            is_aside = child.relation != "conj" or not child.child("obl")  # "or so he claims"
            if is_aside and not child.child("obj") and child.child("nsubj", "expl"):
                stance = _governed(tree, head, child, stance)
        elif child.relation == "advcl" and _is_condition(tree, child):
            if seen_from is None or child.index < head.index or not seen_from.child("nsubj"):
                stance = stance.under("conditional")
        elif is_source(tree, child):
            stance = replace(stance, speaker=child)
            stance = stance.under("reported" if _is_hearsay(tree, child) else None)
    return stance


def _shared(tree: Tree, head: TreeNode, first: TreeNode, stance: Stance) -> Stance:
    """ "may buy Acme and hire Jo": the second verb leans on the first one's auxiliaries."""
    lexicon = tree.lexicon
    links = {link.lower for link in head.each("cc")}
    if links & lexicon.disjunctions and not _negation(tree, first, PLAIN).negated:
        stance = stance.under("possible")
    if shares_auxiliaries(head):
        stance = _modality(tree, first, stance)
        return stance if links & lexicon.contrasts else _negation(tree, first, stance)
    if not head.child("nsubj"):
        doubt = _modality(tree, first, PLAIN).modality
        return stance.under(doubt if doubt == "reported" else None)
    return stance


def _modality(tree: Tree, head: TreeNode, stance: Stance) -> Stance:
    lexicon = tree.lexicon
    auxiliaries = head.each("aux", "cop")
    for position, auxiliary in enumerate(auxiliaries):
        pair = " ".join(node.lower for node in auxiliaries[position : position + 2])
        effect = lexicon.auxiliaries.get(pair) or _effect(lexicon.auxiliaries, auxiliary)
        if effect == "future" and (auxiliary.subtype == "pass" or auxiliary.relation == "cop"):
            continue  # German "wird" also makes passives, and means "becomes"
        if effect == "conditional" and _is_backshifted(tree, head, auxiliaries, stance):
            effect = "future"
        stance = stance.under(effect)
    if auxiliaries and any(mark.index > auxiliaries[0].index for mark in head.each("mark")):
        is_plan = (
            auxiliaries[0].lemma == lexicon.copula and "Tense=Past" not in auxiliaries[0].features
        )
        stance = stance.under("future" if is_plan or stance.future else "intended")  # "is to join"
    if not auxiliaries and lexicon.auxiliaries.get(head.lower) == "conditional":
        stance = stance.under("conditional")  # "hätte" as a main verb
    for adverb in head.each("advmod"):
        effect = _effect(lexicon.modifiers, adverb)
        if effect != "negated" or head.pos != "ADJ":
            stance = stance.under(effect)
    if any(mark.lower in lexicon.conditions for mark in head.each("mark")) and head.child("nsubj"):
        stance = stance.under("conditional")
    return stance


def _negation(tree: Tree, head: TreeNode, stance: Stance) -> Stance:
    lexicon = tree.lexicon
    adverbs = [n for c in head.each("advmod", "aux", "cop") for n in (c, *c.each("advmod", "det"))]
    adverbs += [link for link in head.each("cc") if link.lower not in lexicon.contrasts]
    if head.child("cop"):
        adverbs += head.each("det")
    if not any(_negates(tree, node) for node in adverbs):
        return stance.under("negated" if _follows_nor(tree, head) else None)
    if any(node.lower in lexicon.ceased_by_negation for node in adverbs):
        return stance.under("ceased")
    if is_postponed(tree, head):
        return stance
    return stance.under("possible") if stance.negated else stance.under("negated")


def is_postponed(tree: Tree, head: TreeNode) -> bool:
    """ "did not join until 2019" says that it happened then."""
    marks = (mark for child in head.each("obl", "advcl") for mark in child.each("case", "mark"))
    is_negated = any(adverb.lower in tree.lexicon.negators for adverb in head.each("advmod"))
    return is_negated and any(mark.lower in tree.lexicon.postponements for mark in marks)


def _follows_nor(tree: Tree, node: TreeNode) -> bool:
    """The "noch" of "weder … noch" and the "eller" of "varken … eller" are negators too."""
    neither, nor = tree.lexicon.neither_nor
    for link in node.children:
        if link.lower == nor:
            return any(n.lower == neither for n in tree.nodes[: link.index])
    return False


def _negates(tree: Tree, word: TreeNode) -> bool:
    """ "not" does, but not in "not only"."""
    lexicon = tree.lexicon
    if word.lower not in lexicon.negators:
        return False
    following = tree.after(word)
    if following and following.lower in lexicon.spared_by_negation:
        return False
    return word.lower not in lexicon.contrasts or word.child("fixed") is not None


def _is_condition(tree: Tree, clause: TreeNode) -> bool:
    if marks := clause.each("mark"):
        words = [node.lower for mark in marks for node in mark.subtree()]
        return not tree.lexicon.conditions.isdisjoint((*words, " ".join(words)))
    # "Had Jo joined", "Kommt Jo": the verb comes first.
    subject, first = clause.child("nsubj"), clause.subtree()[0]
    is_verb = first is clause or first.relation in ("aux", "cop")
    return bool(subject and is_verb and "VerbForm=Fin" in first.features)


def _is_backshifted(
    tree: Tree, head: TreeNode, auxiliaries: list[TreeNode], stance: Stance
) -> bool:
    """ "said it would" reports a plain "will"."""
    is_perfect = any(node.lemma in tree.lexicon.perfect_auxiliaries for node in auxiliaries)
    return not is_perfect and in_past_report(tree, head) and stance.speaker is not None


def in_past_report(tree: Tree, head: TreeNode) -> bool:
    clause = head.first_conjunct
    report = clause.parent if clause.relation == "ccomp" else None
    is_indirect = report is not None and report.index < clause.index
    return report is not None and is_indirect and tense_of(tree, report) == "past"


def _is_hearsay(tree: Tree, source: TreeNode) -> bool:
    lexicon = tree.lexicon
    if source.is_named:
        return False
    doubted = any(_effect(lexicon.modifiers, child) in _DOUBTS for child in source.children)
    return doubted or not lexicon.hearsay.isdisjoint(lexicon.stems(source.lemma))
