"""The things in a sentence that can be ends of a schema relation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kgbuild.languages.world import Pointer, world_of
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.dates import Period, calendar_of, is_number
from kgbuild.normalize.drafts import End, Ends
from kgbuild.syntax.tree import Tree, TreeNode, text_of
from kgbuild.types.graph import EntityType

_SHORTEST_PART = 4  # letters on each side of the joint in "Stockholms|polisen"


@dataclass(slots=True, eq=False)
class Occurrence:
    """Words that stand for a named thing or a date. They may be the first part of a word."""

    node: TreeNode
    start: int
    end: int
    form: Literal["name", "pronoun", "description", "pointer", "date"]
    target: End | None = None  # None for a date
    period: Period | None = None

    @property
    def type(self) -> EntityType:
        return self.target.type if self.target else "Time"

    @property
    def chain(self) -> Chain | None:
        thing = self.target and self.target.thing
        return thing if isinstance(thing, Chain) else None


class Occurrences:
    """Finds them in the sentences of one document."""

    def __init__(self, ends: Ends, language: str) -> None:
        self._ends, self._things = ends, ends.things
        self._world, self._calendar = world_of(language), calendar_of(language)

    def of(self, tree: Tree) -> list[Occurrence]:
        inside = {part for node in tree.nodes if node.name for part in node.parts}
        found: list[Occurrence] = []
        for node in tree.nodes:
            if tagged := [*self._tagged(tree, node)]:
                found += tagged
                inside.update(n for n in tree.nodes[node.index :][:2] if n.start < tagged[-1].end)
            elif node.name:
                is_taken = found and node.start < found[-1].end and found[-1].form == "pointer"
                found += () if is_taken else self._name(tree, node)
            elif node not in inside and node.pos in ("ADJ", "NOUN", "PROPN", "PRON", "DET", "ADV"):
                found += self._word(tree, node)
        return sorted(found, key=lambda occurrence: occurrence.start)

    def _tagged(self, tree: Tree, node: TreeNode) -> Iterator[Occurrence]:
        """The party and the state of "R-Ohio", "D-Mich." and "D-New York"."""
        tag, _, state = node.text.partition("-")
        party, before = self._world.tags.get(tag), tree.before(node)
        if not (party and state[:1].isupper() and before and before.text in ("(", ",")):
            return
        yield self._pointing(node, node.start, node.offset(len(tag)), party)
        after = tree.after(node) or node
        for name, last in ((f"{state} {after.text}", after), (state, node)):
            if region := self._world.region(name):
                yield self._pointing(node, node.offset(len(tag) + 1), last.end, region)
                return

    def _name(self, tree: Tree, head: TreeNode) -> Iterator[Occurrence]:
        nodes = head.parts
        span = nodes[0].start, nodes[-1].end
        if not head.is_named:
            words = [node.text for node in (*head.first_conjunct.prepositions, *nodes)]
            period = self._calendar.period(words, tree.today)
            is_bound = head.first_conjunct.preposition == tree.lexicon.between
            if period != Period() and not (is_bound or is_number(tree, head)):
                yield Occurrence(head, *span, "date", period=period)
            return
        target = self._ends.named(head)
        pointer = self._pointer(tree, text_of(nodes), nodes[-1])
        # "Green said" is about a person, and "Green leader" about a party.
        stands_alone = head.relation in ("nsubj", "obj", "obl") and not head.child("det", "amod")
        is_person = target and target.type == "Person" and (stands_alone or " " in target.name)
        if pointer and not (is_person or head.child("honorific")):
            yield self._pointing(head, *span, pointer)
        elif target:
            yield Occurrence(head, *span, "name", target)

    def _word(self, tree: Tree, node: TreeNode) -> Iterator[Occurrence]:
        target = self._ends.named(node)
        if target and target.links and not tree.antecedent(node):
            form: Literal["description", "pronoun"]
            form = "description" if node.pos == "NOUN" else "pronoun"
            yield Occurrence(node, node.start, node.end, form, target)
        before = tree.before(node)
        if before and (pointer := self._world.pointer(f"{before.text} {node.text}")):
            yield self._pointing(node, before.start, node.end, pointer)  # "South Korean"
        elif pointer := self._pointer(tree, node.text, node):
            yield self._pointing(node, node.start, node.end, pointer)
        elif tree.lexicon.compounding and node.pos in ("NOUN", "ADJ") and node.text[0].isupper():
            yield from self._first_part(node)

    def _pointer(self, tree: Tree, words: str, last: TreeNode) -> Pointer | None:
        world, before, after = self._world, tree.before(last), tree.after(last)
        # In English news, "(R)" is as often the right of a photograph.
        if words in world.tags and after and after.text[0] in ")-" and tree.lexicon.compounding:
            return world.tags[words]
        pointer = world.pointer(words + ".") if after and after.text == "." else None  # "Mich."
        pointer = pointer or world.pointer(words)
        if pointer and pointer.type == "Location" and " " not in words:
            other = after and world.pointer(after.text)
            if (before and before.lower in world.compass) or (other and other.type == "Location"):
                return None  # "South American", "French Canadian"
        return pointer

    def _first_part(self, node: TreeNode) -> Iterator[Occurrence]:
        """ "US-Präsident", "S-ledaren", "Moderatledaren" and "Volvoanställda"."""
        text, world = node.text, self._world
        cuts = range(len(text) - _SHORTEST_PART, _SHORTEST_PART - 1, -1)
        for part in [text.rpartition("-")[0]] if "-" in text else (text[:cut] for cut in cuts):
            span = node.start, node.offset(len(part))
            country = world.country(part)
            pointer = Pointer(country, "Location") if country else world.pointer(part)
            pointer = pointer or world.tags.get(part)
            if chain := self._things.get(part):
                yield Occurrence(node, *span, "pointer", End(chain, node))
                return
            if pointer:
                yield self._pointing(node, *span, pointer)
                return

    def _pointing(self, node: TreeNode, start: int, end: int, pointer: Pointer) -> Occurrence:
        chain = self._things.pointed_to(pointer, node)
        return Occurrence(node, start, end, "pointer", End(chain, node))
