"""The things that a document talks about, starting from its names."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kgbuild.identity.names import NameGroup, WrittenName, group_names
from kgbuild.languages.lexicon import ROLES
from kgbuild.syntax.names import GUESSED
from kgbuild.syntax.tree import Node, Tree, text_of
from kgbuild.types.graph import EntityType

_SURE = 0.9  # of the recogniser, about a type


@dataclass(slots=True, eq=False)
class Chain:
    """The mentions of one thing. It has a name, or else only the noun that introduced it."""

    first: Node
    group: NameGroup | None = None
    type: EntityType = "Concept"
    mentions: list[Node] = field(default_factory=list)
    aliases: set[str] = field(default_factory=set)
    nouns: set[str] = field(default_factory=set)  # lemmas of the nouns that describe it
    gender: str | None = None


@dataclass(slots=True)
class Reference:
    chain: Chain
    confidence: float = 1.0
    inferred: bool = False  # through a pronoun or a description, and not a name or an apposition


def named_chains(trees: Sequence[Tree], language: str) -> dict[Node, Reference]:
    """Each name's head, with the chain of all names for the same thing."""
    heads, written, aliases = [], [], []
    for number, tree in enumerate(trees):
        for node in tree.nodes:
            if node.name and node.is_named:
                nodes = (*node.each("honorific"), *node.name.nodes)
                ending = tree.after(nodes[-1])
                clitic = [ending] if ending and ending.lower in ("'s", "’s") else []
                genitive = "Case=Gen" in nodes[-1].features or node.subtype == "poss"
                name = node.name
                heads.append(node)
                written.append(
                    WrittenName(text_of(nodes), name.type, name.confidence, genitive, number)
                )
                aliases.append({text_of(nodes), text_of((*nodes, *clitic))})
    references = {}
    for group in group_names(written, language):
        chain = Chain(heads[group.members[0]], group, group.type)
        for member in group.members:
            chain.mentions.append(heads[member])
            chain.aliases |= aliases[member]
            references[heads[member]] = Reference(chain)
        if _is_organization(chain, group):
            chain.type = "Organization"
    return references


def _is_organization(chain: Chain, group: NameGroup) -> bool:
    """People are introduced by their full names, so a lone "Acme" with a sales director is none."""
    nouns = [child for name in chain.mentions for child in name.each("appos", "honorific")]
    if any(noun.relation == "honorific" or noun.classes & (ROLES | {"kin"}) for noun in nouns):
        return False
    is_doubtful = group.confidence < _SURE or (group.type == "Person" and " " not in group.name)
    if any("organization" in noun.classes for noun in nouns):
        return is_doubtful
    owned = (name.parent for name in chain.mentions if name.is_owner and name.parent)
    is_employer = any(
        n.classes & {"leader", "staff"} and "personal" not in n.classes for n in owned
    )
    return is_doubtful and is_employer and group.type != "Event" and group.confidence > GUESSED
