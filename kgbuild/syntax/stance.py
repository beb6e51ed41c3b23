"""Does the text commit itself to a clause? Negation, modality, conditions, questions, reports.

A clause is asserted only if each step between it and the root is known to pass commitment on.
These rules judge the steps. The head in commitment.py then looks for doubt in the other words.
"""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from kgbuild.languages.lexicon import WORKPLACES
from kgbuild.syntax.caution import UNCHECKED, effects_on
from kgbuild.syntax.clauses import (
    is_infinitive,
    is_passive,
    is_purpose,
    is_report,
    subject_of,
    tense_of,
    verb_key,
)
from kgbuild.syntax.phrases import shares_auxiliaries
from kgbuild.syntax.tree import Tree, TreeNode

# Modalities that colour a whole sentence, its adverbial clauses too.
_PERVASIVE = ("reported", "denied", "conditional")
_DOUBTS = ("negated", "reported", "denied")
_PASSING = ("speech", "factive", "evident", "carried")  # the governors that pass commitment on
_LABEL = 4  # words in the longest label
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
        if effect in ("negated", "future", "ceased", "current"):
            flag: dict[str, Any] = {effect: True}
            return replace(self, **flag)
        is_neutral = effect is None or effect in _PASSING
        return self if is_neutral or self.modality else replace(self, modality=effect)

    def presupposed(self) -> "Stance":
        """What is left of it for something that its clause takes for granted."""
        modality = self.modality if self.modality in _PERVASIVE else None
        return Stance(modality=modality, speaker=self.speaker)


PLAIN = Stance()


def stance_of(tree: Tree, head: TreeNode, depth: int = 0) -> Stance:
    """The stance of the clause with this head. What a noun phrase implies is taken for granted."""
    if head.is_implied:
        return PLAIN
    if not tree.lexicon.has_words:
        return reduce(Stance.under, effects_on(tree, head), PLAIN)
    if head not in tree.stances:
        stance = _frame(tree, head, _context(tree, head, depth + 1))
        if head.relation == "conj" and head.parent and head.parent.is_predicate:
            stance = _shared(tree, head, head.parent, stance)
        tree.stances[head] = _negation(tree, head, _modality(tree, head, stance))
    found: Stance = tree.stances[head]
    return found


def is_contrast(tree: Tree, node: TreeNode) -> bool:
    """The last words of "not at Acme but at Beta"."""
    link = node.child("cc")
    return link is not None and link.lower in tree.lexicon.contrasts and not node.is_predicate


def is_denied(tree: Tree, node: TreeNode) -> bool:
    """ "no shares", "neither Jo", "not at Acme"."""
    words = [*node.each("det", "advmod", "cc", "amod"), *([node] if node.pos == "PRON" else [])]
    return any(negates(tree, word) for word in words) or _follows_nor(tree, node)


def is_source(tree: Tree, node: TreeNode) -> bool:
    """ "according to Jo"."""
    return node.relation == "obl" and any(n.lower in tree.lexicon.sources for n in node.children)


def effect_of(effects: dict[str, str], node: TreeNode) -> str | None:
    return effects.get(node.lower) or effects.get(node.lemma)


def governing(tree: Tree, node: TreeNode) -> str | None:
    """What a word does to the clause beneath it. None if that is not known."""
    governors = tree.lexicon.governors
    return governors.get(node.lower) or governors.get(verb_key(tree, node))


def _context(tree: Tree, head: TreeNode, depth: int) -> Stance:
    """What the clauses above make of this one."""
    parent = head.parent
    if parent is None:
        return PLAIN.under("future" if is_infinitive(head) else None)  # a headline's "to buy"
    if depth > _DEEPEST:
        return PLAIN.under(UNCHECKED)
    match head.relation:
        case "ccomp" | "xcomp" | "csubj":
            return _governed(tree, head, parent, stance_of(tree, parent, depth))
        case "advcl":
            return _adverbial(tree, head, parent, stance_of(tree, parent, depth))
        case "acl":
            return _adnominal(tree, head, parent, depth)
        case "parataxis" if is_report(tree, head):
            return PLAIN
        case "parataxis" if _is_tag(tree, parent):
            return _governed(tree, head, parent, stance_of(tree, parent, depth))
        case "parataxis" | "appos" if _is_label(tree, parent, head):
            return _labelled(tree, parent, PLAIN)
        case "conj" | "parataxis":
            return _frame(tree, parent, _context(tree, parent, depth + 1), seen_from=head)
    # A word inside a phrase is taken for granted, as in "Oslo-based". A whole clause there is not.
    is_clause = head.is_predicate and head.child("nsubj", "mark")
    follows_dateline = parent.name and not parent.parent and not parent.is_predicate
    return PLAIN.under(UNCHECKED if is_clause and not follows_dateline else None)


def _governed(tree: Tree, head: TreeNode, governor: TreeNode, outer: Stance) -> Stance:
    """Jo said, claimed, hoped or managed that."""
    effect, is_done_to = governing(tree, governor), is_passive(governor)
    if head.relation == "xcomp" or (is_infinitive(head) and not head.child("nsubj")):
        is_carrier = verb_key(tree, governor) in tree.lexicon.carriers and not is_done_to
        if not head.is_predicate or is_carrier or (effect == "ceased" and is_done_to):
            return outer  # the last is "is used to"
        if effect == "speech" or (effect in ("factive", "evident") and is_done_to):
            effect = "reported" if is_done_to else "intended"  # "is said to", "told to"
        if effect == "negated":
            return replace(outer, negated=not outer.negated)
        return outer.under(effect or "intended")
    stance = Stance(modality=outer.modality, speaker=outer.speaker)
    source = subject_of(tree, governor)
    if effect in ("speech", "reported", "denied", "possible", None):
        speaker = None if is_done_to else source
        stance = replace(stance, speaker=speaker or outer.speaker)
        if effect == "speech" and (speaker is None or is_hearsay(tree, speaker)):
            effect = "reported"  # "it is said that", "rumours say"
    is_asked = any(mark.lower in tree.lexicon.conditions for mark in head.each("mark"))
    if effect == "factive" and not is_asked:
        return outer.presupposed()  # "does not regret that"
    if source and is_denied(tree, source):  # "nobody said that", "nobody denies that"
        return stance.under(None if effect == "denied" else "possible")
    if outer.negated:
        return stance.under("denied" if effect in ("evident", "carried") else "possible")
    if is_asked:
        return stance.under("question")
    return stance.under(effect if effect not in (None, "future", "ceased") else "reported")


def _adverbial(tree: Tree, head: TreeNode, parent: TreeNode, outer: Stance) -> Stance:
    """Unless Jo resigns; without asking; to cut costs; because Jo left."""
    lexicon = tree.lexicon
    words = [node.lower for mark in head.each("mark", "case") for node in mark.subtree()]
    marks, stance = {*words, " ".join(words)}, Stance(speaker=outer.speaker)
    if marks & lexicon.negators:
        return stance.under("negated")
    if _is_condition(tree, head):
        return stance.under("conditional")
    if marks & lexicon.sequence_markers:
        if tense_of(tree, head) == "present" and head.child("nsubj"):  # "when she joins"
            return replace(stance, modality=outer.modality, future=outer.future)
        return outer.presupposed()
    is_known = not words or not marks.isdisjoint(lexicon.real_markers)
    if is_known and head.child("nsubj"):
        return outer.presupposed()
    effect = governing(tree, parent)
    if is_purpose(head) and marks & lexicon.real_markers <= {"as"}:  # "so as to"
        is_use = effect == "ceased" and is_passive(parent)  # "is used to treat"
        return outer if is_use or _is_next_job(tree, head, parent) else stance.under("intended")
    is_known &= " ".join(words) not in lexicon.deed_markers  # "charged with"
    if is_known or (effect in ("carried", "factive") and not outer.negated):  # "was jailed for"
        return replace(stance, modality=outer.modality, future=outer.future)
    return stance.under(effect if effect in _DOUBTS else "possible")  # "dreams of joining"


def _is_next_job(tree: Tree, head: TreeNode, left: TreeNode) -> bool:
    """ "left Acme to join Beta" says that she did. "left the room to join Beta" does not."""
    verbs = (verb_key(tree, verb.child("cop") or verb) for verb in (left, head))
    is_job = all(noun.is_named or noun.classes & WORKPLACES for noun in left.each("obj"))
    return is_job and [*map(tree.lexicon.ascriptions.get, verbs)] == ["ends", "starts"]


def _adnominal(tree: Tree, head: TreeNode, noun: TreeNode, depth: int) -> Stance:
    """Rumours that Jo left; a firm that Jo could join."""
    clause = noun if noun.is_predicate else noun.predicate_above()
    is_relative = _is_relative(tree, head, noun)
    if is_relative and (noun.is_named or noun.is_predicate):
        return PLAIN.under("future" if is_infinitive(head) else None)
    outer = stance_of(tree, clause, depth) if clause else PLAIN
    if not is_relative:
        if clause and governing(tree, clause) == "denied":
            return Stance(modality="denied", speaker=subject_of(tree, clause))
        effect = governing(tree, noun)
        if effect == "factive" and not (is_denied(tree, noun) or noun.is_predicate):
            return outer.presupposed()
        is_told = effect in _PASSING and effect != "carried"
        if is_told and not is_denied(tree, noun):  # "there is proof that"
            return outer.under("possible" if outer.negated else None)
        return PLAIN.under(effect if effect in ("possible", *_DOUBTS) else "reported")
    if is_denied(tree, noun):
        return PLAIN.under("possible")
    if any("Definite=Def" in n.features or n.is_owner for n in (noun, *noun.each("det", "nmod"))):
        return outer.presupposed()
    return Stance(speaker=outer.speaker).under("possible" if outer.negated else outer.modality)


def _is_relative(tree: Tree, head: TreeNode, noun: TreeNode) -> bool:
    """The noun has a place in "the firm Jo founded", and none in "the myth Jo founded Acme"."""
    if noun.name:
        return True
    is_governor = governing(tree, noun) not in (None, "carried")
    if head.subtype != "relcl" and (head.child("mark") or head.child("nsubj")):
        return False
    subject = head.child("nsubj")
    before = (node for node in head.subtree() if subject and node.index <= subject.index)
    pronouns = [node for node in before if tree.antecedent(node)]
    if subject is None or any(node is subject or node.lower != "that" for node in pronouns):
        return True
    is_whole = any(n not in pronouns for n in head.each("obj", "cop")) or is_passive(head)
    is_time = noun.lemma in tree.lexicon.time_words or "duration" in noun.classes
    return not is_governor and (is_time or bool(noun.classes - {"vague"}) or not is_whole)


def _frame(tree: Tree, head: TreeNode, stance: Stance, seen_from: TreeNode | None = None) -> Stance:
    """What attaches to a clause and covers those coordinated with it: conditions and sources."""
    for child in head.children:
        if child is seen_from:
            continue
        if child.text == "?":
            stance = stance.under("question")
        elif child.relation in ("parataxis", "advcl", "conj") and _is_tag(tree, child):
            if child.relation != "conj" or not child.child("obl"):  # "or so he claims"
                stance = _governed(tree, head, child, stance)
        elif child.relation == "advcl" and _is_condition(tree, child):
            if seen_from is None or child.index < head.index or not seen_from.child("nsubj"):
                stance = stance.under("conditional")
        elif child.relation == "nsubj" and child is not head.each("nsubj")[-1]:
            stance = stance.under(_announced(tree, child))
        elif is_source(tree, child):
            stance = replace(stance, speaker=child)
            stance = stance.under("reported" if is_hearsay(tree, child) else None)
        elif head.parent is None and _is_label(tree, child, head):
            stance = _labelled(tree, child, stance)
    return stance


def _announced(tree: Tree, noun: TreeNode) -> str | None:
    """The effect of the first subject in "The word is that Jo left", or in a tree that has two."""
    if noun.subtype == "outer":
        return None if governing(tree, noun) in _PASSING else "reported"
    return "reported" if any(governing(tree, n) in _DOUBTS for n in noun.subtree()) else None


def _is_tag(tree: Tree, verb: TreeNode) -> bool:
    """ "Acme will grow, she said". Any verb with only a subject may be such a report."""
    if verb.child("obj", "ccomp", "xcomp") or not verb.child("nsubj", "expl"):
        return False
    is_aside = verb.relation == "parataxis" and verb.pos == "VERB" and not is_passive(verb)
    is_aside &= governing(tree, verb) in (None, "denied") and not verb.child("obl", "cc", "advcl")
    return is_aside or is_report(tree, verb)


def _is_label(tree: Tree, noun: TreeNode, clause: TreeNode) -> bool:
    """The source in a headline, before or after a colon: "Police: Jo Berg robbed Acme"."""
    if noun.is_predicate or noun.pos not in ("NOUN", "PROPN", "ADJ") or noun.prepositions:
        return False
    if noun.index < clause.index:
        return any(n.text == ":" for n in tree.nodes[noun.index : min(clause.index, _LABEL + 1)])
    is_loose = noun.relation in ("parataxis", "appos", "dep")
    ending = tree.nodes[max(clause.index, len(tree.nodes) - _LABEL - 1) : noun.index]
    return is_loose and any(node.text == ":" for node in ending)


def _labelled(tree: Tree, label: TreeNode, stance: Stance) -> Stance:
    if label.name or label.text.isupper() or not label.text[1:]:  # a speaker, a place or a date
        return stance
    effect = governing(tree, label)
    return stance if effect in _PASSING else replace(stance, speaker=label).under("reported")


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
        effect = lexicon.auxiliaries.get(pair) or effect_of(lexicon.auxiliaries, auxiliary)
        if effect == "future" and (auxiliary.subtype == "pass" or auxiliary.relation == "cop"):
            continue  # German "wird" also makes passives, and means "becomes"
        if effect == "conditional" and stance.speaker and in_past_report(tree, head):
            is_perfect = any(node.lemma in lexicon.perfect_auxiliaries for node in auxiliaries)
            effect = effect if is_perfect else "future"  # "said it would" reports a plain "will"
        stance = stance.under(effect)
    if auxiliaries and any(mark.index > auxiliaries[0].index for mark in head.each("mark")):
        first = auxiliaries[0]
        is_plan = first.lemma == lexicon.copula and "Tense=Past" not in first.features
        stance = stance.under("future" if is_plan or stance.future else "intended")  # "is to join"
    if not auxiliaries and lexicon.auxiliaries.get(head.lower) == "conditional":
        stance = stance.under("conditional")  # "hätte" as a main verb
    for adverb in head.each("advmod"):
        effect = effect_of(lexicon.modifiers, adverb)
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
    for phrase in head.each("obl"):  # "at no time", but not "with no money" or "not at Acme"
        if phrase.index < head.index and not phrase.is_named:
            is_manner = phrase.preposition in lexicon.real_markers | lexicon.loose_prepositions
            adverbs += () if is_manner else phrase.each("det", "advmod")
    adverbs += [n for n in head.each("nsubj", "obj", "compound", "dep") if not n.name]  # "nobody"
    if not any(negates(tree, node) for node in adverbs):
        is_negated = _follows_nor(tree, head) or _is_inverted(tree, head)
        return stance.under("negated" if is_negated else None)
    if any(node.lower in lexicon.ceased_by_negation for node in adverbs):
        return stance.under("ceased")
    effect = "possible" if stance.negated else "negated"
    return stance if is_postponed(tree, head) else stance.under(effect)


def is_postponed(tree: Tree, head: TreeNode) -> bool:
    """ "did not join until 2019" says that it happened then."""
    marks = (mark for child in head.each("obl", "advcl") for mark in child.each("case", "mark"))
    is_negated = any(adverb.lower in tree.lexicon.negators for adverb in head.each("advmod"))
    return is_negated and any(mark.lower in tree.lexicon.postponements for mark in marks)


def _is_inverted(tree: Tree, head: TreeNode) -> bool:
    """ "At no time was Jo paid". It goes by the order of words, since the tree is often wrong."""
    nodes = tree.nodes
    if head.index < 4 or nodes[1].lower not in tree.lexicon.negators:
        return False
    is_first = all(node.pos != "VERB" and node.text != "," for node in nodes[4 : head.index])
    return is_first and (nodes[0].pos, nodes[3].pos) == ("ADP", "AUX")


def _follows_nor(tree: Tree, node: TreeNode) -> bool:
    """The "noch" of "weder … noch" and the "eller" of "varken … eller" are negators too."""
    neither, nor = tree.lexicon.neither_nor
    links = (link for link in node.children if link.lower == nor)
    return any(word.lower == neither for link in links for word in tree.nodes[: link.index])


def negates(tree: Tree, word: TreeNode) -> bool:
    """ "not" does, but not in "not only"."""
    lexicon = tree.lexicon
    if word.lower not in lexicon.negators:
        return False
    following = tree.after(word)
    if following and following.lower in lexicon.spared_by_negation:
        return False
    return word.lower not in lexicon.contrasts or word.child("fixed") is not None


def _is_condition(tree: Tree, clause: TreeNode) -> bool:
    if clause.lower in tree.lexicon.conditions and not clause.child("obj"):  # "provided that"
        return True
    if marks := clause.each("mark"):
        words = [node.lower for mark in marks for node in mark.subtree()]
        return not tree.lexicon.conditions.isdisjoint((*words, " ".join(words)))
    # "Had Jo joined", "Kommt Jo": the verb comes first.
    subject, first = clause.child("nsubj"), clause.subtree()[0]
    is_verb = first is clause or first.relation in ("aux", "cop")
    return bool(subject and is_verb and "VerbForm=Fin" in first.features)


def in_past_report(tree: Tree, head: TreeNode) -> bool:
    clause = head.first_conjunct
    report = clause.parent if clause.relation == "ccomp" else None
    return report is not None and report.index < clause.index and tense_of(tree, report) == "past"


def is_hearsay(tree: Tree, source: TreeNode) -> bool:
    lexicon = tree.lexicon
    if source.is_named:
        return False
    doubted = any(effect_of(lexicon.modifiers, child) in _DOUBTS for child in source.children)
    return doubted or not lexicon.hearsay.isdisjoint(lexicon.stems(source.lemma))
