"""Find the entity of each profile of one block.

A name can have any number of profiles that are one document's own, so only a sample of those is
clustered: the first by id, which is a hash. Each of the others is placed by that sample alone.
A change seldom touches the sample of a large block, and so costs no more there than in a small one.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from kgbuild.identity.bodies import is_general
from kgbuild.identity.clustering import Cluster, Member, cluster, identify, joins
from kgbuild.identity.ids import content_id
from kgbuild.identity.scoring import RARE
from kgbuild.identity.short_names import Hosts, Veto, bearer, owner
from kgbuild.identity.spelling import person_sounds
from kgbuild.types.graph import EntityType, Node

SAMPLE = 128
_TYPE_PREFERENCE = ("Person", "Event", "Object", "Location", "Organization")


class Placement(NamedTuple):
    member: Member
    entity: str
    node: Node | None  # None if the entity is another block's


class Block:
    def __init__(self, sample: list[Member], hosts: Hosts, veto: Veto | None) -> None:
        """Cluster the sample, which is in the order of its ids."""
        self._hosts = hosts
        things = (m for m in sample if m.profile.sure and m.profile.type != "Person")
        self._as_thing = sum(member.documents for member in things)
        self._votes: dict[tuple[str, bool], Counter[EntityType]] = defaultdict(Counter)
        self._clusters: dict[tuple[str, ...], list[Cluster]] = {}
        self._entities: dict[Cluster, tuple[str, Node | None]] = {}
        bearers = {member: bearer(member, self._hosts, self._as_thing) for member in sample}
        self.placements = [Placement(m, entity, None) for m, entity in bearers.items() if entity]
        for member, entity in bearers.items():
            votes = self._votes[member.profile.key, member.profile.sure]
            votes["Person" if entity else member.profile.type] += member.documents
        parts: dict[tuple[str, ...], list[Cluster]] = defaultdict(list)
        for part in (self._part(member) for member in sample if not bearers[member]):
            parts[_name_key(part)].append(part)
        for key, same in parts.items():
            self._clusters[key] = clusters = cluster(same)
            for each, node in identify(key, clusters):
                host = owner(each, hosts, veto) if hosts and not clusters[1:] else None
                self._entities[each] = (host, None) if host else (node.id, node)
                self.placements += (Placement(m, *self._entities[each]) for m in each.members)

    def place(self, member: Member) -> Placement:
        """Find the entity of a profile that is not in the sample."""
        if entity := bearer(member, self._hosts, self._as_thing):
            return Placement(member, entity, None)
        part = self._part(member)
        clusters = self._clusters.get(key := _name_key(part), [])
        for each in sorted(clusters, key=part.score, reverse=True):
            if joins(part, each, clusters):
                return Placement(member, *self._entities[each])
        # A namesake whom the sample lacks is known by a rare name, or else by a tie.
        mark = "" if part.share < RARE else min(part.traits.ties, default=member.id)
        name, marks = member.profile.name, (part.traits.marks, mark, member.profile.namesake)
        node = Node(content_id("entity", *key, name, marks), name, part.type)
        return Placement(member, node.id, node)

    def _part(self, member: Member) -> Cluster:
        """A cluster of one. A doubtful type yields to that of the name in other documents."""
        profile, kind = member.profile, member.profile.type
        sure = self._votes[profile.key, True]
        votes = sure or self._votes[profile.key, False]
        if votes and not profile.sure and kind not in sure:
            winner = max(votes, key=lambda t: (votes[t], (*_TYPE_PREFERENCE, t).index(t), t))
            # Many people are named like a place, as Jordan is.
            if kind != winner and (kind, winner) != ("Person", "Location"):
                member.reason = f"same name; tagged {kind}, but {winner} in other documents"
                kind = winner
        return Cluster.of([member], kind)


def _name_key(part: Cluster) -> tuple[str, ...]:
    """What the parts that may be one entity have in common."""
    profile = part.members[0].profile
    if part.type == "Person":
        return part.type, person_sounds(profile.name), profile.apart
    return part.type, profile.key, profile.apart, profile.country * is_general(profile.key)
