"""The things that a document talks about, starting from its names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from kgbuild.identity.cues import written_names
from kgbuild.identity.names import NameGroup, group_names
from kgbuild.languages import given_names
from kgbuild.languages.lexicon import ROLES
from kgbuild.languages.world import Pointer, world_of
from kgbuild.syntax.names import GUESSED
from kgbuild.syntax.tree import Tree, TreeNode
from kgbuild.types.graph import EntityType

_SURE = 0.9  # of the recogniser, about a type


@dataclass(slots=True, eq=False)
class Chain:
    """The mentions of one thing. It has a name, or else only the noun that introduced it."""

    first: TreeNode
    group: NameGroup | None = None
    type: EntityType = "Concept"
    mentions: list[TreeNode] = field(default_factory=list)
    aliases: set[str] = field(default_factory=set)
    nouns: set[str] = field(default_factory=set)  # lemmas of the nouns that describe it
    gender: str | None = None
    is_country: bool = False
    pointers: set[tuple[int, int]] = field(default_factory=set)  # offsets of "Swedish" in a fact

    @property
    def name(self) -> str:
        return self.group.name if self.group else ""

    @property
    def usual_gender(self) -> str | None:
        """That of most people with its given name."""
        words = self.name.lower().split() if self.type == "Person" else []
        return given_names().get(words[0].partition("-")[0]) if words[1:] else None


@dataclass(slots=True)
class Reference:
    chain: Chain
    confidence: float = 1.0
    inferred: bool = False  # through a pronoun or a description, and not a name or an apposition


def named_chains(trees: Sequence[Tree], language: str) -> dict[TreeNode, Reference]:
    """Each name's head, with the chain of all names for the same thing."""
    heads, written, aliases = [], [], []
    terms: dict[tuple[str, EntityType], Chain] = {}  # of the user's types
    for tree, node, name in written_names(trees):
        assert node.name
        if term := node.name.entry:
            group = NameGroup(term, node.name.type, node.name.confidence, (term,), ())
            chain = terms.setdefault((term.lower(), group.type), Chain(node, group, group.type))
            chain.mentions.append(node)
            chain.aliases.add(name.text)
            continue
        ending = tree.after(node.name.nodes[-1])
        clitic = ending.text if ending and ending.lower in ("'s", "’s") else ""
        heads.append(node)
        written.append(name)
        aliases.append({name.text, name.text + clitic})
    references = {node: Reference(chain) for chain in terms.values() for node in chain.mentions}
    countries: dict[str, Chain] = {}
    for group in group_names(written, language):
        chain = Chain(heads[group.members[0]], group, group.type)
        if country := _country(group, language):
            chain = countries.setdefault(country, known_chain(chain.first, country, "Location"))
            assert chain.group
            forms = tuple(dict.fromkeys((*chain.group.forms, *group.forms)))
            chain.group, chain.is_country = replace(chain.group, forms=forms), True
        for member in group.members:
            chain.mentions.append(heads[member])
            chain.aliases |= aliases[member]
            references[heads[member]] = Reference(chain)
        if not chain.is_country and _is_organization(chain, group):
            chain.type = "Organization"
    return references


def known_chain(first: TreeNode, name: str, kind: EntityType) -> Chain:
    """A thing whose name comes from a table, and not from the text."""
    return Chain(first, NameGroup(name, kind, 1.0, (name,), ()), kind)


class NamedThings:
    """A document's organisations and places, by each of their names."""

    def __init__(self, chains: Iterable[Chain], language: str) -> None:
        self._world = world_of(language)
        self._chains = {
            name: chain
            for chain in chains
            if chain.group and chain.type in ("Organization", "Location")
            for name in chain.group.forms
        }

    def get(self, name: str) -> Chain | None:
        return self._chains.get(name) or self._chains.get(name.removesuffix("s"))

    def pointed_to(self, pointer: Pointer, node: TreeNode) -> Chain:
        """It becomes a referent only if a fact rests on it."""
        if pointer.name not in self._chains:
            chain = self._chains[pointer.name] = known_chain(node, *pointer)
            chain.is_country = self._world.country(pointer.name) is not None
        return self._chains[pointer.name]


def _country(group: NameGroup, language: str) -> str | None:
    """A country that acts or plays is still a place, but Jordan and Chad may be people."""
    if group.place or (group.type == "Person" and (group.confidence >= _SURE or group.forms[1:])):
        return None
    return world_of(language).country(group.name)


def _is_organization(chain: Chain, group: NameGroup) -> bool:
    """People are introduced by their full names, so a lone "Acme" with a sales director is none."""
    nouns = [child for name in chain.mentions for child in name.each("appos", "honorific")]
    if any(noun.relation == "honorific" or noun.classes & (ROLES | {"kin"}) for noun in nouns):
        return False
    is_doubtful = group.confidence < _SURE or (group.type == "Person" and " " not in group.name)
    if any("organization" in noun.classes for noun in nouns):
        return is_doubtful
    owned = (name.parent.classes for name in chain.mentions if name.is_owner and name.parent)
    is_employer = any(own & {"leader", "staff"} and "personal" not in own for own in owned)
    return is_doubtful and is_employer and group.type != "Event" and group.confidence > GUESSED
