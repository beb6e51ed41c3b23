"""Whether a name that the user gives is that of a profile."""

from functools import lru_cache

from kgbuild.identity import spelling
from kgbuild.identity.bodies import general_name, key_of, listed_as
from kgbuild.identity.profiles import Profile
from kgbuild.identity.scoring import Traits
from kgbuild.identity.spelling import folded, person_name, spellings_of, thing_name
from kgbuild.languages import LANGUAGES


def is_named(profile: Profile, name: str) -> bool:
    """Whether a name is the profile's or a variant of it, as Jo Berg is of Jo A. Berg."""
    own = profile.name
    if profile.type == "Person" and spellings_of(own) & spellings_of(name):
        is_peer = person_name(own).generation == person_name(name).generation
        return is_peer and not Traits.of(profile, "Person").contradicts(traits_of(name, "Person"))
    is_alike = profile.key in keys_of(name) or is_spelt(profile, name)
    return is_alike and not Traits.of(profile, "Object").contradicts(traits_of(name, "Object"))


def is_spelt(profile: Profile, name: str) -> bool:
    return folded(profile.name) == folded(name)


def traits_of(name: str, kind: str) -> Traits:
    """The traits that follow from a name alone, such as middle names and a legal form."""
    if kind == "Person":
        return Traits.of(Profile(name, "Person", ""), "Person")
    general = next(filter(None, (general_name(name, language) for language in LANGUAGES)), None)
    legal_form, within = thing_name(name, "").legal_form, general.within if general else ""
    return Traits.of(Profile(name, "Object", "", legal_form, country=within), "Object")


@lru_cache(maxsize=1 << 15)
def blocks_of(name: str) -> frozenset[str]:
    """The blocks in which a profile of this name may be, whatever its type and language."""
    return frozenset({*map(spelling.thing_block, keys_of(name)), spelling.person_block(name)})


@lru_cache(maxsize=1 << 15)
def keys_of(name: str) -> frozenset[str]:
    """The keys that a profile of this name may have."""
    listed = {body.key for language in LANGUAGES for body, _ in listed_as(name, language)}
    plain = {" ".join(thing_name(name, language).key) for language in ("", *LANGUAGES)}
    return frozenset({*listed, *plain, *(key_of(name, language) for language in LANGUAGES)})
