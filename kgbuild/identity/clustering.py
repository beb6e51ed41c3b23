"""Divide the profiles of one name into entities. The result never depends on their order.

The likeliest pairs join first. Each join is scored again for the two whole clusters, so that
merges do not chain, and is put off while a rival cluster fits nearly as well.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, product
from math import exp, inf, sqrt

from kgbuild.identity import scoring, spelling
from kgbuild.identity.ids import content_id
from kgbuild.identity.profiles import Profile
from kgbuild.identity.scoring import Traits
from kgbuild.types.graph import EntityType, Node

_CLEAR_LEAD = 4  # times the odds of all rivals together
_SAME_THING = 6.0  # the score of things with one name and nothing against it
_MIDDLING = 1e-5  # a share of people
_LEAST_ALIKE = 0.02  # of two contexts that share nothing


@dataclass(eq=False)
class Member:
    """A profile, with the number of its documents, and why and how surely it is where it is."""

    id: str
    profile: Profile
    documents: int
    reason: str = "same name"
    doubt: float = 0.0

    @cached_property
    def words(self) -> scoring.Words:
        return (near := set(self.profile.near.split())), near.union(self.profile.topic.split())


@dataclass(slots=True, eq=False)
class Cluster:
    type: EntityType
    members: list[Member]
    traits: Traits
    documents: int
    spellings: frozenset[str] = frozenset()  # of a person's name
    share: float = 0.0  # of people who bear it
    alike: dict[Cluster, float] = field(default_factory=dict)  # summed over pairs of members

    @classmethod
    def of(cls, members: Sequence[Member], kind: EntityType) -> Cluster:
        profile = members[0].profile
        whole = cls(kind, [members[0]], Traits.of(profile, kind), members[0].documents)
        if kind == "Person":
            whole.spellings = spelling.spellings_of(profile.name)
            whole.share = scoring.share_of(*spelling.person_name(profile.name).words)
        for member in members[1:]:
            whole.absorb(cls.of([member], kind))
        return whole

    def absorb(self, other: Cluster) -> None:
        self.members += other.members
        self.documents += other.documents
        self.traits.absorb(other.traits)
        self.spellings |= other.spellings
        self.share = max(self.share, other.share)
        for third in self.alike.keys() | other.alike.keys():
            third.alike.pop(self, None)
            mine, theirs = self.alike.pop(third, None), other.alike.get(third)
            if mine and theirs:
                self.alike[third] = third.alike[self] = mine + theirs

    def likeness(self, other: Cluster, is_short: bool = False) -> float:
        """That of the contexts. For a short name, each document of its bearer adds to it."""
        if other not in self.alike:
            pairs = product(self.members, other.members)
            total = sum(scoring.likeness(a.words, b.words, is_short) for a, b in pairs)
            self.alike[other] = other.alike[self] = total
        # Between the sum and the mean of the pairs, which would not favour large clusters at all.
        return self.alike[other] / (1 if is_short else sqrt(len(self.members) * len(other.members)))

    def score(self, other: Cluster, share: float = 0.0, alike: float = 0.0) -> float:
        """The log odds that two clusters of one name are one, or of names with this share."""
        if self.traits.contradicts(other.traits):
            return -inf
        if "Person" not in (self.type, other.type):
            return _SAME_THING
        if not share:
            is_variant = self.spellings.isdisjoint(other.spellings)
            share = max(self.share, other.share, scoring.COMMON * is_variant)
        return scoring.score(share, self.traits, other.traits, alike or self.likeness(other))

    def common_ground(self, other: Cluster) -> str:
        """What two clusters share, in words for the user, or ""."""
        if ties := self.traits.ties & other.traits.ties:
            return f"a shared tie: {min(ties)}"
        mine, theirs = (set[str]().union(*(m.words[1] for m in c.members)) for c in (self, other))
        return "a like context" * bool(mine & theirs)

    def explain(self, reason: str, doubt: float) -> None:
        for member in self.members:
            if doubt >= member.doubt:
                member.reason, member.doubt = reason, round(doubt, 2)


def cluster(parts: list[Cluster]) -> list[Cluster]:
    """Join those parts that are one entity. They have one name and type, and come in id order."""
    if len(parts) == 1:
        return parts
    for part in (part for part in parts if part.share < _MIDDLING):
        part.share /= len(parts) - 1  # such a name seldom recurs by chance
    # Most names are rare, and most often nothing conflicts.
    whole = replace(Cluster.of(parts[0].members, parts[0].type), share=parts[0].share)
    for part in parts[1:]:
        if whole.score(part, alike=_LEAST_ALIKE) < 0:
            return _agglomerate(parts)
        whole.absorb(part)
    return [whole]


def _agglomerate(parts: list[Cluster]) -> list[Cluster]:
    scores = {(a, b): score for a, b in combinations(parts, 2) if (score := a.score(b)) >= 0}
    pairs = sorted(scores, key=lambda p: (-scores[p], p[0].traits.marks != p[1].traits.marks))
    home, clusters, tried = {part: part for part in parts}, dict.fromkeys(parts), set()
    for first, second in pairs:
        guest, host = sorted((home[second], home[first]), key=lambda each: each.documents)
        if guest is host or (attempt := (guest, guest.documents, host, host.documents)) in tried:
            continue
        tried.add(attempt)
        if joins(guest, host, clusters):
            host.absorb(guest)
            del clusters[guest]
            home.update((part, host) for part in parts if home[part] is guest)
    return [*clusters]


def joins(guest: Cluster, host: Cluster, clusters: Iterable[Cluster]) -> bool:
    """Whether two clusters are one, beside the others. If so, the guest is told why."""
    if (score := guest.score(host)) < 0:
        return False
    rivalry = max(_rivalry(guest, host, clusters), _rivalry(host, guest, clusters)) / exp(score)
    if rivalry * _CLEAR_LEAD > 1:
        return False
    is_variant = guest.type == "Person" and guest.spellings.isdisjoint(host.spellings)
    reason = "another form of the name" if is_variant else "same name"
    if guest.score(host, alike=_LEAST_ALIKE) < 0 or guest.traits.ties & host.traits.ties:
        reason = " and ".join(filter(None, (reason, guest.common_ground(host))))
    elif rivalry:
        reason += ", and by far its likeliest bearer"
    guest.explain(reason, 1 - 1 / (1 + rivalry + exp(-score)))
    return True


def _rivalry(one: Cluster, other: Cluster, clusters: Iterable[Cluster]) -> float:
    """The odds that one cluster belongs with a namesake of the other, by their sizes."""
    rivals = (c for c in clusters if c not in (one, other) and c.traits.conflicts(other.traits))
    scores = ((one.score(rival), rival.documents) for rival in rivals)
    return sum(exp(score) * size for score, size in scores if score >= 0) / other.documents


def identify(key: tuple[str, ...], clusters: list[Cluster]) -> Iterator[tuple[Cluster, Node]]:
    """Give each cluster a name and an id, which hashes only what tells it from namesakes."""
    bearing = Counter(cluster.traits.marks for cluster in clusters)
    for cluster in clusters:
        marks, first = cluster.traits.marks, min(member.id for member in cluster.members)
        mark = first if bearing[marks] > 1 else marks if clusters[1:] else None
        yield cluster, Node(content_id("entity", *key, mark), _best_name(cluster), cluster.type)


def _best_name(cluster: Cluster) -> str:
    """Choose a cluster's name: the fullest form, for a thing in its commonest spelling."""
    spellings: Counter[str] = Counter()
    usage: Counter[tuple[str, ...]] = Counter()
    for member in cluster.members:
        spellings[member.profile.name] += member.documents
        usage[spelling.thing_name(member.profile.name, "").words] += member.documents

    def rank(name: str) -> tuple[object, ...]:
        (words, legal_form, _), full = spelling.thing_name(name, ""), spelling.fullness(name)
        is_unfit = spelling.is_acronym(name), spelling.is_oblique(name)
        return is_unfit, -usage[words], not legal_form, full[1:3], -spellings[name], full

    return min(spellings, key=spelling.fullness if cluster.type == "Person" else rank)
