"""Divide the profiles of one block into entities. The result never depends on their order."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import inf

from kgbuild.identity.ids import content_id
from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import fullness, is_acronym, is_oblique, person_name, thing_name
from kgbuild.identity.traits import Traits
from kgbuild.types.graph import EntityType, Node

# A mention that fits several namesakes goes to the one with this share of this many documents.
_DOMINANT_SHARE = 0.8
_DOMINANT_DOCUMENTS = 5
_TYPE_PREFERENCE = ("Person", "Event", "Object", "Location", "Organization")


@dataclass(slots=True)
class ClusterMember:
    """A profile, with the number of its documents and the reason why it is in its cluster."""

    id: str
    profile: Profile
    documents: int
    reason: str = "same name"


@dataclass(slots=True, eq=False)
class Cluster:
    type: EntityType
    key: str
    members: list[ClusterMember]
    traits: Traits
    documents: int

    def absorb(self, other: Cluster, reason: str = "") -> None:
        for member in other.members if reason else ():
            member.reason = reason
        self.members += other.members
        self.documents += other.documents
        self.traits.absorb(other.traits)


def resolve(members: Iterable[ClusterMember]) -> list[tuple[Node, Cluster]]:
    by_name: dict[tuple[EntityType, str, str], list[Cluster]] = defaultdict(list)
    for member, kind in _settle_types(sorted(members, key=lambda member: member.id)):
        profile = member.profile
        key = person_key(profile.name) if kind == "Person" else profile.key
        by_name[kind, key, profile.apart].append(
            Cluster(kind, key, [member], Traits.of(profile, kind), member.documents)
        )
    return [pair for same in by_name.values() for pair in _identify(_cluster(same))]


def person_key(name: str) -> str:
    words, generation = person_name(name)
    return " ".join(filter(None, (words[0], *words[1:][-1:], generation)))


def _settle_types(members: list[ClusterMember]) -> Iterator[tuple[ClusterMember, EntityType]]:
    """Give each profile a type. A doubtful one yields to that of the name in other documents."""
    if len({member.profile.type for member in members}) == 1:
        yield from ((member, member.profile.type) for member in members)
        return
    votes: dict[str, Counter[EntityType]] = defaultdict(Counter)
    sure_votes: dict[str, Counter[EntityType]] = defaultdict(Counter)
    for member in members:
        profile = member.profile
        (sure_votes if profile.sure else votes)[profile.key][profile.type] += member.documents
    for member in members:
        profile, kind = member.profile, member.profile.type
        sure = sure_votes[profile.key]
        if not profile.sure and kind not in sure:
            count = sure or votes[profile.key]
            winner = max(count, key=lambda t: (count[t], (*_TYPE_PREFERENCE, t).index(t), t))
            # Many people are named like a place, as Jordan is.
            if (kind, winner) != ("Person", "Location") and kind != winner:
                member.reason = f"same name; tagged {kind}, but {winner} in other documents"
                kind = winner
        yield member, kind


def _cluster(parts: list[Cluster]) -> list[Cluster]:
    """Cluster profiles of one name. A bare surname that has ties is joined by those alone."""
    if len(parts) == 1:
        return parts
    parts = _join_tied(parts)
    if " " in parts[0].key:
        return _divide(parts)
    untied = [part for part in parts if not part.traits.ties]
    return [part for part in parts if part.traits.ties] + _divide(untied)


def _most_telling_first(cluster: Cluster) -> tuple[int, int]:
    return -sum(map(bool, cluster.traits.marks)), -cluster.documents


def _join_tied(parts: list[Cluster]) -> list[Cluster]:
    """Join namesakes who share an employer, a relative or a work, unless that is impossible."""
    holders: dict[str, list[Cluster]] = defaultdict(list)
    absorbed_by: dict[Cluster, Cluster] = {}
    for part in sorted(parts, key=_most_telling_first):
        ties = sorted(part.traits.ties)
        tied: dict[Cluster, str] = {}
        for tie in ties:
            for holder in holders[tie]:
                while holder in absorbed_by:
                    holder = absorbed_by[holder]
                if not holder.traits.contradicts(part.traits):
                    tied.setdefault(holder, tie)
        if any(one.traits.contradicts(other.traits) for one, other in combinations(tied, 2)):
            continue
        host = max(tied, key=lambda cluster: cluster.documents, default=part)
        for other in (*tied, part):
            if other is not host:
                host.absorb(other, f"same name and a shared tie: {tied.get(other, tied[host])}")
                absorbed_by[other] = host
        for tie in ties:
            if host not in holders[tie]:
                holders[tie].append(host)
    return [part for part in parts if part not in absorbed_by]


def _divide(parts: list[Cluster]) -> list[Cluster]:
    """Divide namesakes: conflicting parts start clusters, and the rest join the one that they fit.

    Those that fit several are divided among themselves, so none of them links two namesakes.
    """
    if len(parts) < 2:
        return parts
    parts = sorted(parts, key=_most_telling_first)
    clusters: list[Cluster] = []
    waiting: list[Cluster] = []
    rivals = _representatives(parts)
    for part in parts:
        founds = all(part.traits.conflicts(cluster.traits) for cluster in clusters) and any(
            other is not part and part.traits.conflicts(other.traits) for other in rivals
        )
        (clusters if founds else waiting).append(part)
    if not clusters:
        for part in parts[1:]:
            parts[0].absorb(part)
        return parts[:1]
    undecided = []
    for part in waiting:
        fits = [cluster for cluster in clusters if not cluster.traits.conflicts(part.traits)]
        if len(fits) == 1:
            fits[0].absorb(part, "same name, and fits no other namesake")
        elif dominant := _dominant(fits):
            dominant.absorb(part, "same name, and by far its most mentioned bearer")
        else:
            undecided.append(part)
    return clusters + _divide(undecided)


def _representatives(parts: list[Cluster]) -> list[Cluster]:
    """A few parts, of which one conflicts with whatever any part does. Spares comparing all."""
    return [
        *{part.traits.signature: part for part in parts}.values(),
        min(parts, key=lambda part: part.traits.first_active or inf),
        max(parts, key=lambda part: part.traits.last_active),
    ]


def _dominant(clusters: list[Cluster]) -> Cluster | None:
    total = sum(cluster.documents for cluster in clusters)
    needed = max(_DOMINANT_DOCUMENTS, _DOMINANT_SHARE * total)
    return next((cluster for cluster in clusters if cluster.documents >= needed), None)


def _identify(clusters: list[Cluster]) -> Iterator[tuple[Node, Cluster]]:
    """Give each cluster a name and an id, which hashes only what tells it from namesakes."""
    marks = Counter(cluster.traits.marks for cluster in clusters) if len(clusters) > 1 else {}
    for cluster in clusters:
        mark: object = cluster.traits.marks if marks else None
        if marks and marks[cluster.traits.marks] > 1:
            mark = min(member.id for member in cluster.members)
        first = cluster.members[0].profile
        parts = cluster.type, first.block, cluster.key, mark, *first.apart.split()
        identifier = content_id("entity", *parts)
        yield Node(identifier, _best_name(cluster), cluster.type), cluster


def _best_name(cluster: Cluster) -> str:
    """Choose a cluster's name: the fullest form, for a thing in its commonest spelling."""
    names = {member.profile.name for member in cluster.members}
    if len(names) == 1:
        return names.pop()
    if cluster.type == "Person":
        return min(names, key=fullness)
    usage: Counter[tuple[str, ...]] = Counter()
    spellings: Counter[str] = Counter()
    for member in cluster.members:
        usage[thing_name(member.profile.name, "").words] += member.documents
        spellings[member.profile.name] += member.documents

    def rank(name: str) -> tuple[object, ...]:
        words, legal_form, _ = thing_name(name, "")
        _, *plainness = (full := fullness(name))[:3]
        is_unfit = is_acronym(name), is_oblique(name)
        return is_unfit, -usage[words], not legal_form, plainness, -spellings[name], full

    return min(names, key=rank)
