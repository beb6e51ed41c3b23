"""Whether a name that the user gives is that of a profile."""

from functools import lru_cache

from kgbuild.identity.clustering import person_key
from kgbuild.identity.profiles import Profile
from kgbuild.identity.spelling import folded, thing_name, translate
from kgbuild.identity.traits import Traits
from kgbuild.languages import LANGUAGES


def is_named(profile: Profile, name: str) -> bool:
    """Whether a name is the profile's or a variant of it, as Jo Berg is of Jo A. Berg."""
    if profile.type == "Person" and person_key(profile.name) == person_key(name):
        return not Traits.of(profile, "Person").contradicts(traits_of(name, "Person"))
    legal_form = thing_name(name, "").legal_form
    return profile.key in _keys(name) and (
        legal_form == profile.legal_form or not (legal_form and profile.legal_form)
    )


def is_spelt(profile: Profile, name: str) -> bool:
    return folded(profile.name) == folded(name)


def traits_of(name: str, kind: str) -> Traits:
    """The traits that follow from a name alone, such as middle names and a legal form."""
    if kind == "Person":
        return Traits.of(Profile(name, "Person", ""), "Person")
    return Traits.of(Profile(name, "Object", "", thing_name(name, "").legal_form), "Object")


@lru_cache(maxsize=1 << 15)
def blocks_of(name: str) -> frozenset[str]:
    """The blocks in which a profile of this name may be, whatever its type and language."""
    things = {Profile(name, "Object", key).block for key in _keys(name)}
    return frozenset({*things, Profile(name, "Person", folded(name)).block})


@lru_cache(maxsize=1 << 15)
def _keys(name: str) -> frozenset[str]:
    words = thing_name(name, "").words
    return frozenset(" ".join(translate(words, language)) for language in ("", *LANGUAGES))
