"""Attach short and former names (Halvex, NCWR, J. Berg, Berg) to the full names of other documents.

Each profile is indexed under the blocks of its other names, and is a host to the profiles there.
A host's name is longer than its guest's, or else the host is nobody's guest, so there is no circle.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from math import exp
from typing import TypeAlias

from kgbuild.identity import spelling
from kgbuild.identity.bodies import is_general, key_of
from kgbuild.identity.clustering import Cluster, Member
from kgbuild.identity.context import is_common_word
from kgbuild.identity.places import is_known_place
from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import is_acronym, only_designators, person_block, person_name
from kgbuild.identity.vocabulary import Words, key_words, listed
from kgbuild.types.graph import EntityType

_FORMER = "a document gives this as another name of it"
_ATTESTED = "a document uses this short name for it"
_PLAIN = "the name without its general ending"
_DOUBTS = {_FORMER: 0.02, _ATTESTED: 0.15, _PLAIN: 0.25, "acronym": 0.2}  # as `review` ranks them
_UNATTESTED_ACRONYM = 4  # letters; shorter ones are too often alike by chance
_CLEAR_LEAD = 4  # times the odds of all other bearers together
_SAME_TEXT = 300  # a likeness of contexts
_LONE_SURNAME = 4e-6  # the least share that one counts as having, since relatives bear it too

# Whether the user knows a short name to be something else than the entity with these full names.
Veto: TypeAlias = Callable[[str, Iterable[str]], bool]
# The entities that are indexed under a block, by id. Each has only the profiles that are.
Hosts: TypeAlias = Mapping[str, Cluster]


def is_short(block: str) -> bool:
    first, _, last = block.partition(" ")
    return not last or len(first) == 1


@lru_cache(maxsize=1 << 13)
def host_keys(profile: Profile) -> set[tuple[str, EntityType]]:
    blocks = set(map(person_block, profile.former_names))
    if profile.type != "Person":
        blocks = set(map(spelling.thing_block, _other_names(profile)))
    elif not is_short(profile.block):
        words = person_name(profile.name).words
        blocks |= {person_block(words[-1]), person_block(f"{words[0][0]} {words[-1]}")}
    own = {profile.block} if profile.type == "Person" else set()
    return set() if profile.apart else {(block, profile.type) for block in blocks - own}


@lru_cache(maxsize=1 << 13)
def _other_names(thing: Profile) -> dict[str, str]:
    """The keys that may stand for a thing, each with the reason for a merge.

    A key with no reason attracts nothing, but shows that the short name is ambiguous.
    """
    found, words = dict[str, str](), thing.key.split(" ")
    for letters in spelling.acronyms(spelling.thing_name(thing.name, "")) if words[1:] else ():
        found[letters] = "acronym" if len(letters) >= _UNATTESTED_ACRONYM else ""
    if words[1:] and thing.type == "Organization":
        found[words[0]] = _PLAIN if only_designators(words[1:]) else ""
        if words[2:] and only_designators(words[-1:]):
            found[" ".join(words[:-1])] = _PLAIN
        if words[0] in listed("clubs") or (words[0] in listed("owners") and words[3:]):
            found[" ".join(words[1:])] = _PLAIN  # "FC Eskby", "UN Halvex Trade Board"
    found |= dict.fromkeys(thing.short_names, _ATTESTED)
    # Many share "Delta", "Congress" and "English".
    for key in found if thing.type == "Organization" else ():
        if key in listed("commonplace_names") or is_general(key) or is_common_word(key):
            found[key] = ""
    found |= dict.fromkeys(map(key_of, thing.former_names), _FORMER)
    return {key: reason for key, reason in found.items() if key != thing.key}


def bearer(member: Member, hosts: Hosts, as_thing: int) -> str | None:
    """Find the person whom a surname, initials or a former name mean, and tell the member why.

    `as_thing` counts the documents that are sure that the name is not a person's.
    """
    profile, name = member.profile, person_name(member.profile.name)
    may_be_person = profile.type == "Person" or profile.near or profile.topic
    if not (hosts and may_be_person) or profile.apart or profile.former_names or name.generation:
        return None
    guest, is_lone = Cluster.of([member], "Person"), len(name.words) == 1
    share = max(guest.share, _LONE_SURNAME * is_lone)
    # A prominent bearer needs less in common.
    alike = {e: guest.likeness(h, is_short=True) for e, h in hosts.items() if _bears(h, name.words)}
    family = {entity: hosts[entity].documents for entity in alike if alike[entity] > _SAME_TEXT}
    if len(family) > 1 and not profile.near:  # its own text has several bearers, and fits them all
        alike = {**family}
    odds = {entity: exp(guest.score(hosts[entity], share, alike[entity])) for entity in alike}
    best = max(odds, key=odds.__getitem__, default=None)
    if best is None or odds[best] < max(1, _CLEAR_LEAD * (sum(odds.values()) - odds[best])):
        return None
    ground = guest.common_ground(hosts[best])
    is_person = profile.sure and profile.type == "Person"
    if is_lone and not (ground and (is_person or hosts[best].documents >= 2 * as_thing)):
        return None
    reason = "surname" if is_lone else "initials" if len(name.words[0]) == 1 else _FORMER
    doubt = 1 - odds[best] / (1 + sum(odds.values()))
    guest.explain(f"{reason} and {ground}" if ground else reason, doubt)
    return best


def _bears(host: Cluster, words: Words) -> bool:
    """Whether a host has the surname as it is spelt. W. Eugene Berg is not Will Berg."""
    if host.type != "Person" or (words[2:] and not words[0][1:] and not host.traits.middle_names):
        return False
    names = (name for m in host.members for name in (m.profile.name, *m.profile.former_names))
    return key_words(words[-1])[-1] in {key_words(person_name(n).words[-1])[-1] for n in names}


def owner(guest: Cluster, hosts: Hosts, veto: Veto | None) -> str | None:
    """Find the only thing that a short or former name can stand for, and tell the guest why."""
    own = [member.profile for member in guest.members]
    if any(profile.apart or profile.former_names for profile in own):
        return None
    key, kinds = own[0].key, {guest.type} - {"Person"}
    if " " not in key and not any(profile.sure for profile in own):
        kinds.add("Organization")
    reasons: dict[str, set[str]] = defaultdict(set)
    for entity, host in hosts.items():
        for member in host.members if host.type in kinds else ():
            if (reason := _other_names(member.profile).get(key)) is not None:
                reasons[entity].add(reason)
    # A name that a text uses for a thing outweighs names that merely begin alike.
    stated = [entity for entity in reasons if reasons[entity] & {_FORMER, _ATTESTED}]
    rivals = sum(hosts[entity].documents for entity in reasons.keys() - stated[:1])
    if len(stated) == 1 and (hosts[stated[0]].documents >= rivals or is_acronym(own[0].name)):
        reasons = {stated[0]: reasons[stated[0]]}
    if len(reasons) != 1:
        return None
    ((entity, found),) = reasons.items()
    reason, host = min(found - {""}, key=_DOUBTS.__getitem__, default=""), hosts[entity]
    names = [member.profile.name for member in host.members]
    if not reason or (veto and veto(min(profile.name for profile in own), names)):
        return None
    if reason != _FORMER:
        is_place = guest.type != host.type and is_known_place([key], "")
        # "Cat" is not the Committee Against Torture, but "Nato" is NATO.
        is_letters = len(key) < _UNATTESTED_ACRONYM and key not in key_words(names[0])
        is_word = (reason == "acronym" or is_letters) and not any(is_acronym(p.name) for p in own)
        is_other = "legal_form" in guest.traits.single or guest.traits.contradicts(host.traits)
        if is_place or is_word or is_other:
            return None
    is_spelt_out = reason == _ATTESTED and is_acronym(own[0].name)
    guest.explain(reason, _DOUBTS[_FORMER if is_spelt_out else reason])
    return entity
