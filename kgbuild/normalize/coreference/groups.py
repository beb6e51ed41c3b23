"""Words that point back to several names, or to one of two: "they", "both", "the latter"."""

from collections.abc import Mapping

from kgbuild.languages import word_lists
from kgbuild.languages.lexicon import by_word
from kgbuild.normalize.coreference.agreement import agreement_of
from kgbuild.normalize.coreference.chains import Reference
from kgbuild.syntax.clauses import conjuncts
from kgbuild.syntax.tree import Tree, TreeNode

_ARGUMENTS = ("nsubj", "obj", "iobj", "obl")


class Groups:
    """A group is named in the same sentence or the one before, and nothing else could be meant."""

    def __init__(self, language: str, references: Mapping[TreeNode, Reference]) -> None:
        self._words = by_word(word_lists(language, "reference")["groups"])
        self._agreement, self._references = agreement_of(language), references
        self._before: list[TreeNode] = []
        self._meant: dict[TreeNode, list[Reference]] = {}

    def read(self, tree: Tree) -> None:
        self._before = tree.nodes

    def meant_by(self, tree: Tree, node: TreeNode) -> list[Reference]:
        kind = self._kind(tree, node)
        if kind is None:
            return []
        # In "They are Jo and Ann" and "Jo and Ann met them", others are meant.
        own = [n for n in tree.nodes[: node.index] if n.first_conjunct.parent is not node.parent]
        members = self._group(own, kind)
        if not members and (node.relation not in _ARGUMENTS[1:] or kind in ("former", "latter")):
            members = self._group([*self._before, *own], kind)
        if node.pos == "NOUN" and members:  # "both firms"
            is_firm = "organization" in node.classes
            members = members if is_firm == (members[0].chain.type == "Organization") else []
        if kind in ("former", "latter"):
            return members[:1] if kind == "former" else members[-1:]
        if any(word.lower in tree.lexicon.pairwise for word in tree.nodes):
            return []  # "respectively": it does not hold of each
        return self._meant.setdefault(node, members if kind == "they" or not members[2:] else [])

    def _kind(self, tree: Tree, node: TreeNode) -> str | None:
        is_kin = node.is_owner and node.parent is not None and "kin" in node.parent.classes
        if (node.relation not in _ARGUMENTS and not is_kin) or node.child("nmod", "acl", "conj"):
            return None
        words = " ".join(word.lower for word in (*node.each("det", "amod", "nummod"), node))
        if kind := self._words.get(words):
            return kind
        if node.pos == "NOUN":
            is_actor = "organization" in node.classes or self._agreement.is_person(node)
            return self._words.get(words.rpartition(" ")[0]) if is_actor else None
        return "they" if self._agreement.anaphor(node) == "they" else None

    def _group(self, nodes: list[TreeNode], kind: str) -> list[Reference]:
        """The last list of names, or else the only two people or organisations."""
        for node in reversed(nodes):
            listed = [each for each in conjuncts(node) if each in nodes]
            if members := self._meant.get(node) or self._alike(listed):
                return members
            is_rival = node.is_plural and node.pos == "NOUN" and node.relation != "appos"
            if kind == "they" and is_rival and not (node.name or node.is_predicate):
                return []
        arguments = [n for n in nodes if n.relation in _ARGUMENTS and n in self._references]
        for wanted in ("Person",) if kind == "they" else ("Person", "Organization"):
            own = [n for n in arguments if self._references[n].chain.type == wanted]
            if len(members := self._alike(own)) == 2:
                return members
        named = [self._references[node] for node in arguments if node.is_named]
        return named if len(named) == 2 and kind in ("former", "latter") else []

    def _alike(self, nodes: list[TreeNode]) -> list[Reference]:
        """Their referents, if they are several people or several organisations."""
        found = [self._references.get(node) for node in nodes]
        members = {each.chain: each for each in found if each and each.chain.group}
        types = {chain.type for chain in members}
        is_group = all(found) and len(members) > 1 and types in ({"Person"}, {"Organization"})
        return list(members.values()) if is_group else []
