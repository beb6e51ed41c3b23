"""Whether a name that the user gives is that of a profile."""

from functools import lru_cache

from kgbuild.identity.clustering import person_key
from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import folded, thing_name, translate
from kgbuild.identity.traits import Traits
from kgbuild.languages import LANGUAGES


def is_named(profile: Profile, name: str) -> bool:
    """The identity rules would take the two for one name: Jo A. Berg is named Jo Berg."""
    if profile.type == "Person" and person_key(profile.name) == person_key(name):
        return not Traits.of(profile, "Person").contradicts(traits_of(name, "Person"))
    legal_form = thing_name(name, "").legal_form
    return profile.key in _keys(name) and (
        legal_form == profile.legal_form or not (legal_form and profile.legal_form)
    )


def is_spelt(profile: Profile, name: str) -> bool:
    return folded(profile.name) == folded(name)


def traits_of(name: str, kind: str) -> Traits:
    """What a name alone tells of its bearer."""
    if kind == "Person":
        return Traits.of(Profile(name, "Person", ""), "Person")
    return Traits.of(Profile(name, "Object", "", thing_name(name, "").legal_form), "Object")


@lru_cache(maxsize=1 << 15)
def blocks_of(name: str) -> frozenset[str]:
    """Where a profile of this name may be, whatever its type and language."""
    things = {Profile(name, "Object", key).block for key in _keys(name)}
    return frozenset({*things, Profile(name, "Person", folded(name)).block})


@lru_cache(maxsize=1 << 15)
def _keys(name: str) -> frozenset[str]:
    words = thing_name(name, "").words
    return frozenset(" ".join(translate(words, language)) for language in ("", *LANGUAGES))
