"""A sentence as the rules see it: nodes that know their parent and children."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from kgbuild.languages.lexicon import Lexicon
from kgbuild.types.annotation import Sentence, Word
from kgbuild.types.graph import EntityType

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "X"})
YEAR = r"(?:1[0-9]|20)[0-9]{2}"
DASHES = frozenset({"-", "--", "–", "—", "−"})

_NO_HEAD = frozenset({"ADP", "PUNCT", "SCONJ", "CCONJ", "DET", "PART"})

by_position = attrgetter("index")


@dataclass(frozen=True, slots=True, eq=False)
class NameSpan:
    nodes: tuple[TreeNode, ...]
    type: EntityType
    confidence: float
    wholeness: float = 1.0
    entry: str = ""


class TreeNode:
    """A word in a tree. A name hangs from one node, its head, which alone has `name` set."""

    __slots__ = (
        "children", "classes", "end", "features", "index", "lemma", "lower", "name", "parent",
        "pos", "relation", "start", "subtype", "text", "word",
    )  # fmt: skip

    def __init__(self, word: Word) -> None:
        self.word = word
        self.index = word.index
        self.text = word.text.replace("\u00ad", "") or word.text  # without soft hyphens
        self.lower = self.text.lower().replace("’", "'").replace("‑", "-")
        self.lemma = word.lemma.lower()
        self.start = word.start
        self.end = word.end
        self.pos = word.pos
        self.features = word.features
        self.relation = word.relation
        self.subtype = word.subtype
        self.parent: TreeNode | None = None
        self.children: list[TreeNode] = []
        self.name: NameSpan | None = None
        self.classes: frozenset[str] = frozenset()  # of a common noun, from the lexicon

    def __repr__(self) -> str:
        return f"<{self.text} {self.relation}>"

    def child(self, *relations: str) -> TreeNode | None:
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def each(self, *relations: str) -> list[TreeNode]:
        found = []
        for child in self.children:  # twice as fast as a comprehension, on lists this short
            if child.relation in relations:
                found.append(child)
        return found

    def ancestors(self) -> Iterator[TreeNode]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def predicate_above(self) -> TreeNode | None:
        return next((node for node in self.ancestors() if node.is_predicate), None)

    def subtree(self) -> list[TreeNode]:
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return sorted(nodes, key=by_position)

    def attach(
        self, parent: TreeNode | None, relation: str | None = None, subtype: str = ""
    ) -> None:
        """Move this word. A move beneath itself, which an odd parse can ask for, is not made."""
        if parent and (parent is self or self in parent.ancestors()):
            return
        if self.parent:
            self.parent.children.remove(self)
        self.parent = parent
        if parent:
            parent.children.append(self)
            parent.children.sort(key=by_position)
        if relation:
            self.relation, self.subtype = relation, subtype

    def offset(self, letters: int) -> int:
        """Where the document has that many letters of this word behind it, soft hyphens aside."""
        written = self.word.text[self.start - self.word.start :]
        places = [at + 1 for at, letter in enumerate(written) if letter != "\u00ad"]
        return self.start + [0, *places][min(letters, len(places))]

    def is_a(self, *types: EntityType) -> bool:
        return self.name is not None and self.name.type in types

    @property
    def parts(self) -> tuple[TreeNode, ...]:
        """The words of the name that it heads, or else itself."""
        return self.name.nodes if self.name else (self,)

    @property
    def first_conjunct(self) -> TreeNode:
        """The word that this one is coordinated with, or else itself."""
        return self.parent if self.relation == "conj" and self.parent else self

    @property
    def is_named(self) -> bool:
        return self.name is not None and self.name.type != "Time"

    @property
    def is_implied(self) -> bool:
        return self.start == self.end

    @property
    def is_predicate(self) -> bool:
        return self.pos == "VERB" or self.child("cop", "nsubj") is not None

    @property
    def is_plural(self) -> bool:
        return "Number=Plur" in self.features

    @property
    def prepositions(self) -> list[TreeNode]:
        """Its case markers, with their fixed parts. A genitive ending is none."""
        markers = ("case", "mark") if self.pos in NOMINAL and not self.is_predicate else ("case",)
        return [
            part
            for marker in self.children
            if marker.relation in markers and marker.text[0].isalpha() and marker.lower != "s"
            for part in (marker, *marker.each("fixed"))
        ]

    @property
    def preposition(self) -> str:
        return " ".join([marker.lemma for marker in self.prepositions])

    @property
    def is_owner(self) -> bool:
        """ "Acme" in "Acme's CEO", "Acme CEO" and "der Chef Acmes", and "its" in "its CEO"."""
        if self.subtype == "poss" or "Poss=Yes" in self.features:
            return self.relation in ("nmod", "det")
        if self.relation == "compound":
            return self.is_named
        if self.relation != "nmod" or self.is_a("Time") or self.prepositions:
            return False
        return self.is_named or any("Case=Gen" in n.features for n in (self, *self.each("det")))


Nodes = list[TreeNode]


@dataclass(slots=True, eq=False)
class Tree:
    """`nodes` are the sentence's words in order, but for compounds split to reveal a name."""

    sentence: Sentence
    nodes: list[TreeNode]
    lexicon: Lexicon
    today: str | None = None  # the date at which it speaks, once the normalizer has found that
    stances: dict[TreeNode, Any] = field(default_factory=dict)  # those that `stance_of` has found

    def before(self, node: TreeNode) -> TreeNode | None:
        return self.nodes[node.index - 1] if node.index else None

    def after(self, node: TreeNode) -> TreeNode | None:
        return self.nodes[node.index + 1] if node.index + 1 < len(self.nodes) else None

    def antecedent(self, node: TreeNode) -> TreeNode | None:
        """The noun that a relative pronoun stands for."""
        lexicon = self.lexicon
        if node.lower not in lexicon.relatives and node.lower not in lexicon.place_relatives:
            return None
        is_article = node.subtype != "poss" and "PronType=Art" in node.features
        if node.relation == "det" and (is_article or node.lower in lexicon.articles | {"that"}):
            return None
        for clause in node.ancestors():
            if clause.relation == "acl" and clause.parent:
                first = next(n for n in clause.subtree() if n.pos != "PUNCT")
                opens = node.index - first.index <= 3 or node.relation == "nsubj"
                return clause.parent if opens else None
        return None


def highest(nodes: Sequence[TreeNode]) -> TreeNode:
    return min(nodes, key=lambda node: len([*node.ancestors()])) if nodes[1:] else nodes[0]


def path_between(first: TreeNode, last: TreeNode) -> list[TreeNode]:
    up, down = [first, *first.ancestors()], [last, *last.ancestors()]
    path = [node for node in up if node not in down]
    return path + up[len(path) : len(path) + 1] + [node for node in down[::-1] if node not in up]


def head_of(nodes: Sequence[TreeNode]) -> TreeNode | None:
    """The highest word that can head a phrase. For part of a name, it is the name's head."""
    inside = set(nodes)
    content = [node for node in nodes if node.pos not in _NO_HEAD or node.children]
    tops = [node for node in content if node.parent not in inside]
    if not tops:
        return next((node for node in nodes if node.relation in ("nsubj", "obj")), None)
    head = highest(tops)
    return head.parent if head.relation == "flat" else head


def implied(text: str, beside: TreeNode, pos: str = "ADP", lemma: str = "") -> TreeNode:
    """A preposition, or another word, that the sentence implies but does not contain."""
    at = beside.start
    return TreeNode(Word(beside.index, text, at, at, lemma or text, pos, frozenset(), -1, "dep"))


def text_of(nodes: Iterable[TreeNode]) -> str:
    """The words as written, with one space wherever the source has any gap."""
    parts, end = [], -1
    for node in nodes:
        is_implied = node.is_implied
        parts.append(" " + node.text if node.start != end or is_implied else node.text)
        end = -1 if is_implied else node.end
    return "".join(parts)[1:]


def text_between(tree: Tree, start: int, end: int) -> str:
    nodes = [node for node in tree.nodes if node.start < end and start < node.end]
    text = text_of(nodes)
    first, last = (
        sum(node.offset(letters) < offset for letters in range(len(node.text)))
        for node, offset in ((nodes[0], start), (nodes[-1], end))
    )
    return text[first : len(text) - len(nodes[-1].text) + last]
