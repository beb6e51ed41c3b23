"""Facts that no schema relation words, each with all that it needs to be understood.

The relation is the verb's lemma with the words that are bound to it: "send letter to". What else
the clause says of it is the qualifier `detail`.
"""

from collections.abc import Iterator
from dataclasses import replace

from kgbuild.extract.triples import Clause, Complement, Triple, modifiers_of
from kgbuild.languages.lexicon import usual_wording
from kgbuild.normalize.drafts import Attestation, Draft, End, Ends
from kgbuild.normalize.relations.qualifiers import event_qualifiers, periods_of, sums_in
from kgbuild.syntax import phrases
from kgbuild.syntax.phrases import Phrase
from kgbuild.syntax.titles import modified
from kgbuild.syntax.tree import TreeNode, text_of

_LONGEST_DETAIL = 30  # words; a fact that needs more is better read in its sentence
_NUMBERS = ("NUM", "SYM")


class OpenClause:
    """One clause, read for open facts. Each has a name at one end at least."""

    def __init__(self, clause: Clause, ends: Ends) -> None:
        self.clause, self._ends = clause, ends
        self._lexicon = clause.tree.lexicon
        self._core = self._find_core()
        self.triples = self._choose()

    def _find_core(self) -> Complement | None:
        """The direct object, or else the complement that is closest to the verb, or its time."""
        clause = self.clause
        steps = [step for step in clause.complements if step.head.relation != "conj"]
        if direct := [step for step in steps if not step.markers or step.head is clause.head]:
            return min(direct, key=lambda step: step.head.relation == "iobj")
        steps = [step for step in steps if not self._is_adjunct(step)]
        steps = steps[:: -1 if self._lexicon.verb_final else 1]
        times = (t.path[0] for t in clause.triples if t.path[0].head in clause.times)
        return next(iter(steps), None) or next(times, None)

    def _choose(self) -> list[Triple]:
        """The triples that end in a name, or if there are none, those that end in the core."""
        clause, head, to_names, others = self.clause, self.clause.head, [], []
        for triple in clause.triples if self._core else ():
            last = triple.path[-1]
            is_wanted = self._ends.named(triple.subject) or clause.extraction.is_plugin
            if self._is_name(last):
                if self._takes_part(last) and (last.markers or not head.child("cop")):
                    to_names.append(triple)
            elif is_wanted and (self._is_core(last) or clause.is_agent(last)):
                others.append(triple)
                to_names += [replace(triple, path=(last, name)) for name in self._names_in(triple)]
        if head.is_implied:  # only "Jo's suit against Acme" and "Jo, a critic of Acme"
            return [triple for triple in to_names if triple.path[-1].nested]
        return to_names or others

    def _names_in(self, triple: Triple) -> Iterator[Complement]:
        """The "against Acme" of "filed a suit against Acme", but not the "her" of "her suit"."""
        noun, subject = triple.path[-1], self._ends.named(triple.subject)
        is_noun = _is_noun(noun.head) and self._is_core(noun)
        for step in modifiers_of(self.clause.tree, noun.head) if is_noun else ():
            name, markers = self._ends.named(step.head), self._lexicon.example_markers
            first = step.head.first_conjunct
            if not name or step.effect or self._is_adjunct(step) or step.preposition in markers:
                continue
            is_loose = first.relation == "compound" or noun.head.each("nmod")[1:]
            is_own = first is triple.subject or (subject and subject.thing is name.thing)
            if first.parent is noun.head and not (is_own or (first.is_owner and is_loose)):
                yield step

    def _takes_part(self, name: Complement) -> bool:
        """Whether a name gets a fact of its own, and is no mere detail of another."""
        clause, core = self.clause, self._core
        if name.head.relation == "obl" and not name.markers:
            return False  # its preposition went astray
        if self._is_core(name) or name.head.relation == "iobj" or clause.is_agent(name):
            return True
        if self._is_adjunct(name) or clause.clauses or not core or not name.markers:
            return False
        if not self._is_name(core) or name.preposition in self._lexicon.transfer_markers:
            return True
        return bool(core.markers) and not self._is_place(name)

    def draft(self, triple: Triple) -> Draft | None:
        """None if an end is unknown, or the fact cannot be made whole."""
        clause, tree, last = self.clause, self.clause.tree, triple.path[-1]
        subject, target = self._ends.any(tree, triple.subject), self._end(last.head)
        bound, stance = self._bound(triple), triple.stance
        if not subject or not target or subject.thing == target.thing:
            return None
        if bound and bound.head.pos == "PRON" and not self._is_name(bound):
            return None
        if bound and (clause.head.is_implied or bound.head is clause.head):
            stance = modified(tree, bound.head, stance)  # "a former ally of Acme"
        adverbs = [node for node in self._adverbs() if self._is_bound(node, bound or last)]
        said = {triple.subject, clause.head, last.head, *adverbs, *([bound.head] if bound else [])}
        period = periods_of(clause, last.times)[0]
        qualifiers = event_qualifiers(clause, period, stance) | self._sum_and_place(target, said)
        rest = sorted(self._rest(subject, last, bound, said), key=lambda each: each.head.index)
        if sum(len(phrase.nodes) for phrase in rest) > _LONGEST_DETAIL:
            return None
        if detail := "; ".join(text_of(phrases.unquoted(p.nodes)) for p in rest if p.nodes):
            qualifiers["detail"] = detail
        if clause.is_agent(last) and not bound:
            fact = target, self._relation(clause.active_verb, adverbs, None, None), subject
        else:
            fact = subject, self._relation(clause.verbs[0], adverbs, bound, last), target
        source = clause.extraction.confidence, Attestation.of(clause.extraction)
        words = frozenset(said.union(*(phrase.nodes for phrase in rest)))
        return Draft(tree, clause.head, *fact, stance, qualifiers, *source, words=words)

    def _relation(
        self, verb: str, adverbs: list[TreeNode], bound: Complement | None, last: Complement | None
    ) -> str:
        head, lexicon = self.clause.head, self._lexicon
        direct = head.child("obj")  # "appointed Jo himself" is no reflexive
        stop = direct.index if direct and direct.index > head.index else len(self.clause.tree.nodes)
        reflexives = [n for n in head.children if phrases.is_reflexive(n) and n.index <= stop]
        words = [node.lower for node in (*reflexives, *adverbs)]
        if bound and self._is_name(bound) and (name := self._ends.named(bound.head)):
            words += bound.preposition, name.name
        elif bound and bound.head.pos not in _NUMBERS:
            words += bound.preposition, text_of(_noun_words(bound.head)).lstrip("-")
        if last:  # "gave Jo a book" is "gave a book to Jo"
            is_recipient = bound and last.head.relation == "iobj"
            words.append(last.preposition or (lexicon.recipient_marker if is_recipient else ""))
        return usual_wording(lexicon.language, " ".join(filter(None, (verb, *words))))

    def _bound(self, triple: Triple) -> Complement | None:
        """The complement that belongs to the relation: the "letter" of "send letter to"."""
        clause, last, core = self.clause, triple.path[-1], self._core
        if triple.path[1:]:
            return triple.path[0]
        if not core or not self._is_name(last):
            return None
        is_light = clause.head.lemma in self._lexicon.light_verbs
        if not self._is_core(last):  # "got in touch with"
            is_bound = _is_noun(core.head) and (is_light or not clause.is_agent(last))
            return core if is_bound else None
        for step in clause.complements if not last.markers else ():
            follows = step.head.index > last.head.index and not self._is_name(step)
            is_needed = is_light and step.markers and _is_noun(step.head)
            if follows and (step.head.relation == "xcomp" or is_needed):
                return step  # "found Jo guilty", "placed Acme under a warning"
        return None

    def _sum_and_place(self, target: End, said: set[TreeNode]) -> dict[str, str]:
        """These qualifiers. The heads of the phrases that give them are added to `said`."""
        found = sums_in(self.clause) if target.is_named else {}
        for step in self.clause.complements:
            node, is_alone = step.head, not step.head.first_conjunct.child("conj")
            if "amount" in found and node.pos == "SYM" and not node.child("nmod"):
                said.add(node)
            elif self._is_place(step) and is_alone and node not in said and "place" not in found:
                found |= {"place": place.name} if (place := self._ends.named(node)) else {}
                said.add(node)
        return found

    def _rest(
        self, subject: End, last: Complement, bound: Complement | None, said: set[TreeNode]
    ) -> Iterator[Phrase]:
        """The phrases that the ends, the relation and the other qualifiers leave out."""
        clause, head = self.clause, self.clause.head
        if bound and not self._is_name(bound):
            whole = phrases.restricted(bound.head, head)
            known = {*last.head.first_conjunct.subtree()}
            known.update(_noun_words(bound.head) if bound.head.pos not in _NUMBERS else ())
            if not all(node in known or self._is_idle(node, subject) for node in whole.nodes):
                yield whole
        concept = () if self._is_name(last) else phrases.entity(last.head).nodes
        narrowing = (each for node in concept for each in phrases.restrictions(node, head))
        yield from (phrases.whole_clause(each) for each in narrowing if each not in concept)
        told = {node.first_conjunct for node in said}
        untold = {step.head for step in clause.complements if not self._is_fronted(step.head)}
        untold = untold.union(filter(_is_span, clause.times)) - told
        for argument in clause.extraction.arguments[1:]:
            node = argument.head
            if argument in clause.clauses and argument.nodes:  # with its "whether"
                marks = [mark for mark in node.each("mark") if mark.index < argument.nodes[0].index]
                yield Phrase(node, (*marks, *argument.nodes))
            elif node in untold:
                yield phrases.restricted(node, head) if node.parent is head else argument
        for node in head.each("advcl"):  # "for leaking the report"
            is_infinite = node.is_predicate and node.child("mark") and not node.child("nsubj")
            if is_infinite and node.index > head.index:
                yield phrases.whole_clause(node)
        yield from (phrases.argument(node) for node in self._adverbs() if node not in said)

    def _adverbs(self) -> list[TreeNode]:
        """Those that are not known to be idle, or to have given the clause its status."""
        clause, idle = self.clause, self._lexicon.idle_adverbs
        taken = {*clause.times, *(step.head for step in clause.complements)}
        own = (n for n in clause.head.each("advmod") if n.lower not in idle and n not in taken)
        return [n for n in own if "Polarity=Neg" not in n.features and not self._is_fronted(n)]

    def _end(self, node: TreeNode) -> End | None:
        tree = self.clause.tree
        if node in self.clause.times and not _is_span(node):
            return self._ends.date(tree, node)
        if node is self.clause.head and not node.name:
            return self._ends.concept(tree, node)  # as written, though it denotes the subject
        return self._ends.any(tree, node)

    def _is_idle(self, word: TreeNode, subject: End) -> bool:
        """An article, a preposition, or the "her" of "Jo sent her letter to"."""
        if owner := word.is_owner and self._ends.named(word):
            return owner.thing is subject.thing
        is_marker = word.relation in ("case", "fixed", "mark", "punct")
        return is_marker or word.lower in self._lexicon.articles

    def _is_bound(self, adverb: TreeNode, first: Complement) -> bool:
        """The adverb of "operates independently from Acme" or "ran away"."""
        leads = bool(first.markers) and first.markers[0].index == adverb.index + 1
        follows = adverb.index == self.clause.head.index + 1 and not self._lexicon.verb_final
        return (leads or follows) and not adverb.children

    def _is_name(self, step: Complement) -> bool:
        node, head = step.head, self.clause.head
        describes = not node.name and not step.nested and (node is head or head.is_implied)
        return not describes and self._ends.named(node) is not None

    def _is_core(self, step: Complement) -> bool:
        core = self._core
        return core is not None and step.head in (core.head, *core.head.each("conj"))

    def _is_adjunct(self, step: Complement) -> bool:
        return step.preposition in self._lexicon.loose_prepositions or self._is_fronted(step.head)

    def _is_fronted(self, node: TreeNode) -> bool:
        """The "In response" of "In response, Jo left", which only sets the scene."""
        first, head = node.first_conjunct, self.clause.head
        is_early = first.parent is head and first.index < self.clause.subjects[0].index < head.index
        return is_early and first.relation != "obj"

    def _is_place(self, step: Complement) -> bool:
        return step.preposition in self._lexicon.locatives and step.head.is_a("Location")


def _is_noun(node: TreeNode) -> bool:
    return node.pos == "NOUN" and not node.name


def _noun_words(noun: TreeNode) -> list[TreeNode]:
    """ "press release" of "a long Acme press release"."""
    parts = [part for part in noun.each("compound") if _is_noun(part) and not part.children]
    return [*(part for part in parts if part.index == noun.index - 1), noun]


def _is_span(time: TreeNode) -> bool:
    """ "73 months" is a length of time, and no date."""
    is_counted = any(node.pos == "NUM" and node.index < time.index for node in time.children)
    return time.pos == "NOUN" and time.is_plural and is_counted
