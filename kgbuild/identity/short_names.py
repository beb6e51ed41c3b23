"""Attach short names (Halvex, NCWR, J. Berg) to the full names of other documents.

Each full name is indexed under the keys of its short names. A short name that finds exactly one
entity under its key joins it. Short names are not indexed, so no merge can chain through one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from kgbuild.identity.clustering import Cluster
from kgbuild.identity.countries import is_general
from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import ThingName, acronyms, is_acronym, only_designators
from kgbuild.identity.traits import Traits
from kgbuild.identity.vocabulary import known_places, listed
from kgbuild.types.graph import EntityType

ATTESTED = "a document uses this short name for it"
_UNATTESTED_ACRONYM = 4  # letters; shorter ones are too often alike by chance


class Key(NamedTuple):
    block: str  # of the short name
    type: EntityType
    tie: str = ""  # what a person must also share


# Finds the only entity that has a key, and its profiles that do. None if there are several or none.
KeyLookup: TypeAlias = Callable[[Key], tuple[str, list[Profile]] | None]
# Whether the user knows a short name to be something else than the entity with these full names.
Veto: TypeAlias = Callable[[str, Iterable[str]], bool]


def is_short(block: str) -> bool:
    first, _, last = block.partition(" ")
    return not last or len(first) == 1


def short_name_keys(profile: Profile) -> dict[Key, str]:
    """The keys of a full name, each with the reason for a merge.

    A key with no reason attracts nothing, but shows that the short name is ambiguous.
    """
    block, kind = profile.block, profile.type
    if is_short(block) or profile.apart:
        return {}
    if kind == "Person":
        first, surname = block.split(" ")
        initial = f"{first[0]} {surname}"
        return {Key(initial, kind): "initials of the only full name that fits"} | {
            Key(short, kind, tie): f"short name and a shared tie: {tie}"
            for short in (surname, initial)
            for tie in profile.ties
        }
    words = tuple(profile.key.split(" "))
    found = {
        Key(letters, kind): "acronym" if len(letters) >= _UNATTESTED_ACRONYM else ""
        for letters in acronyms(ThingName(words, "", words))
    }
    if kind == "Organization":
        plain = only_designators(words[1:]) and words[0] not in known_places()
        found[Key(words[0], kind)] = "the name without its general ending" if plain else ""
    found |= {Key(short, kind): ATTESTED for short in profile.short_names}
    return {key: "" if _is_anybodys(key) else reason for key, reason in found.items()}


def _is_anybodys(key: Key) -> bool:
    """Whether a short name is too common to link documents, as "Congress" and "Delta" are."""
    is_common = key.block in listed("commonplace_names") or is_general(key.block)
    return is_common and key.type == "Organization"


def attach(
    clusters: Sequence[Cluster], look_up: KeyLookup, veto: Veto | None = None
) -> dict[Cluster, tuple[str, str]]:
    """Find the full name's entity, and the reason, for the clusters of a short block."""
    guests: dict[str, list[tuple[Cluster, str]]] = defaultdict(list)
    clusters = [cluster for cluster in clusters if not cluster.members[0].profile.apart]
    types = [cluster.type for cluster in clusters]
    single = {kind for kind in set(types) if types.count(kind) == 1}
    for cluster in clusters:
        alone = cluster.type in single
        found = filter(None, (_host(cluster, k, look_up, veto) for k in _keys(cluster, alone)))
        hosts = dict(reversed(list(found)))
        if len(hosts) == 1:
            host, reason = hosts.popitem()
            guests[host].append((cluster, reason))
    return {
        cluster: (host, reason)
        for host, claims in guests.items()
        if not any(a.traits.contradicts(b.traits) for (a, _), (b, _) in combinations(claims, 2))
        for cluster, reason in claims
    }


def _keys(cluster: Cluster, alone: bool) -> Iterator[Key]:
    block = cluster.members[0].profile.block
    one_word = " " not in block
    if cluster.type == "Person":
        if cluster.key.count(" ") < 2:  # John Smith Jr. is not J. Smith
            yield from (Key(block, "Person", tie) for tie in sorted(cluster.traits.ties))
        if alone and cluster.key.count(" ") == 1:
            yield Key(block, "Person")
    if one_word and alone and not cluster.traits.legal_form:
        if cluster.type != "Person":
            yield Key(block, cluster.type)
        if cluster.type != "Organization" and not any(m.profile.sure for m in cluster.members):
            yield Key(block, "Organization")


def _host(
    cluster: Cluster, key: Key, look_up: KeyLookup, veto: Veto | None
) -> tuple[str, str] | None:
    if not (indexed := look_up(key)):
        return None
    entity, profiles = indexed
    short = min(member.profile.name for member in cluster.members)
    if veto and key.type != "Person" and veto(short, (profile.name for profile in profiles)):
        return None
    reason = min(filter(None, (short_name_keys(profile)[key] for profile in profiles)), default="")
    # "Cat" is not the Committee Against Torture, but "Nato" is NATO.
    needs_capitals = reason == "acronym" or (
        len(key.block) < _UNATTESTED_ACRONYM and key.block not in profiles[0].key.split()
    )
    if (
        key.type != "Person"
        and needs_capitals
        and not any(is_acronym(m.profile.name) for m in cluster.members)
    ):
        return None
    traits = Traits.of(profiles[0], key.type)
    for profile in profiles[1:]:
        traits.absorb(Traits.of(profile, key.type))
    if cluster.traits.middle_names and not (traits.middle_names or key.tie):
        return None  # W. Eugene Berg is not Will Berg
    return (entity, reason) if reason and not traits.conflicts(cluster.traits) else None
