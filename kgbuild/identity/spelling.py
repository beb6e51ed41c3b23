"""The parts of a name that matter when it is compared with another."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kgbuild.identity.places import english_place
from kgbuild.identity.vocabulary import (
    Words,
    classes,
    fold,
    key_words,
    legal_spellings,
    listed,
    plain_words,
)
from kgbuild.languages.tables import rows

_SHORTEST_DERIVED = 7  # letters of an adjective: "indisch", but not the "fisch" of Fischer
# What English, Swedish and German write for one sound, above all in names from other alphabets.
_SOUNDS = {
    "C": "t?s?ch|sh|zh|kh|[st]j", "f": "ph", "t": "th", "ks": "x", "k": "ck|[cq]", "s": "t?z|ts",
    "ov": r"[eo](?:[vw]|ff)(?=a?\b)", "v": "w", "u": "ou", "e": r"\b[jy]e", "i": "[jy]",
}  # fmt: skip
_SOUND = re.compile("|".join(f"(?P<{sound}>{written})" for sound, written in _SOUNDS.items()))
_SPELT_OUT = str.maketrans(
    {
        "ä": "ae",
        "ö": "oe",
        "ø": "oe",
        "ü": "ue",
        "å": "aa",
        "Ä": "Ae",
        "Ö": "Oe",
        "Ü": "Ue",
        "Å": "Aa",
    }
)
_PARTICLE = re.compile(r"(?<= )([AE]l|[ae]l|[A-Z][a-z]+(?=-[a-z]))-")  # al-Hakim, Min-jun
_DOUBLED = re.compile(r"([^\W\d])\1+")


class PersonName(NamedTuple):
    words: Words  # initials stand alone; "anna-karin" is one word
    generation: str  # "jr"


class ThingName(NamedTuple):
    words: Words  # without article and legal form
    legal_form: str
    key: Words  # the same in every language, where a rule can translate the name


@lru_cache(maxsize=1 << 15)
def person_name(text: str) -> PersonName:
    surname, comma, given = text.partition(",")
    if comma and len(fold(surname)) == 1 and not listed("generations") >= set(fold(given)):
        text = f"{given} {surname}"
    words = fold(_PARTICLE.sub(r"\1 ", text)) or (ascii(text),)
    if text[0:1].islower() and words[0] in listed("particles"):  # "van der Berg" is a surname
        words = words[-1:]
    if len(words) > 2 and words[-1] in listed("generations"):
        last = words[-1]
        return PersonName(words[:-1], {"j": "jr", "s": "sr"}.get(last[0], last))
    return PersonName(words, "")


@lru_cache(maxsize=1 << 15)
def thing_name(text: str, language: str) -> ThingName:
    """Read the name of anything but a person."""
    words = key_words(text)
    if len(words) > 1 and words[0] in ("the", "der", "das"):
        words = words[1:]
    words, legal_form = _split_legal_form(words) if has_legal_form(text) else (words, "")
    return ThingName(words, legal_form, translate(words, language))


def folded(name: str) -> str:
    """A name as it is looked up."""
    return " ".join(plain_words(name))


def has_legal_form(text: str) -> bool:
    words = re.sub(r"[./(),]", "", text.replace(". V.", "V")).split()
    return len(words) > 1 and (words[-1] in legal_spellings() or words[0] == "AB")


def _split_legal_form(words: Words) -> tuple[Words, str]:
    """Split the legal form off a name. Of "GmbH & Co. KG" and "AB (publ)", the first counts."""
    forms, found = classes("legal_forms"), ""
    if words[0] == "ab" and words[-1] not in forms:
        return words[1:] or words, "ab"
    while len(words) > 1 and (words[-1] in forms or words[-1] == "&"):
        form = forms.get(words[-1], found)
        found = found if found and form == "co" else form
        words = words[:-1]
    return words, found


def translate(words: Words, language: str) -> Words:
    kinds = classes("translations")
    if len(words) == 1 or not (words[0] in kinds or words[-1] in kinds):
        # In every language, since an English text may quote "Deutscher Bundestag".
        plain = (*map(_uninflected, words[:-1]), words[-1]) if language else words
        return english_place(words, language) or english_place(plain, language) or plain
    kind, rest = (words[0], words[1:]) if words[0] in kinds else (words[-1], words[:-1])
    if len(rest) > 1 and rest[0] in listed("connectors"):
        rest = rest[1:]
    if " ".join(rest) in listed("two_universities"):
        return words
    # Swedish puts the place in the genitive. Dropping a final s everywhere makes all sides agree.
    plain = (*rest[:-1], rest[-1].removesuffix("s"))
    *rest_of_place, last = english_place(rest, language) or english_place(plain, language) or rest
    return (*rest_of_place, last.removesuffix("s") or last, kinds[kind])


def _uninflected(word: str) -> str:
    """A German adjective in one form: "Weißen" and "Weißes" are both "weisse"."""
    stem, ending = word[:-2], word[-2:]
    if ending not in listed("adjective_endings"):
        return word
    return word[:-1] if stem in listed("adjectives") or _has_adjective_suffix(stem) else word


def _has_adjective_suffix(stem: str) -> bool:
    return len(stem) >= _SHORTEST_DERIVED and stem.endswith(tuple(listed("adjective_suffixes")))


def is_oblique(name: str) -> bool:
    """Whether a name is in an oblique case, as "Europäischen Union" is."""
    words = plain_words(name)[:-1]
    return any(w[-2:] in listed("oblique_endings") and _uninflected(w) != w for w in words)


@lru_cache(maxsize=1 << 15)
def sound(word: str) -> str:
    """What the spellings of a folded word share: Gorbatschow and Gorbachev give the same."""
    if len(word) == 1:
        return word
    spelt = _SOUND.sub(lambda found: str(found.lastgroup), "".join(key_words(word)))
    return _DOUBLED.sub(r"\1", spelt)


@lru_cache(maxsize=1 << 15)
def usual_form(given: str) -> str:
    """The given name that this one is a form of: "william" for "bill"."""
    return next((name for part, _, name in rows("names", given) if part == "form"), given)


@lru_cache(maxsize=1 << 15)
def person_sounds(name: str) -> str:
    """What the forms of a person's name share. Anna-Karin Ek is not Anna Ek, nor is a Jr. a Sr."""
    (*given, surname), generation = person_name(name)
    return " ".join(
        (*(sound(usual_form(first)) for first in given[:1]), sound(surname), generation)
    )


@lru_cache(maxsize=1 << 15)
def person_block(name: str) -> str:
    return thing_block(" ".join(person_name(name).words).replace("-", " ").strip())


@lru_cache(maxsize=1 << 15)
def thing_block(key: str) -> str:
    *rest, last = key.split(" ")
    return " ".join(sound(word) for word in (*map(usual_form, rest[:1]), last))


@lru_cache(maxsize=1 << 15)
def spellings_of(name: str) -> frozenset[str]:
    """A person's first and last name, with "ö" both as "o" and as "oe"."""
    spelt = (person_name(each).words for each in (name, name.translate(_SPELT_OUT)))
    return frozenset(f"{words[0]} {words[-1]}" for words in spelt)


def same_given_name(one: str, other: str) -> bool:
    """Whether two given names are forms of one, or one is the other's initial."""
    return usual_form(one) == usual_form(other) or one == other[0] or other == one[0]


def acronyms(name: ThingName) -> set[str]:
    """A name's acronyms: "ncwr" and "ncfwr" for Nordic Centre for Water Research."""
    main = [word for word in name.words if word not in listed("connectors")]
    if len(main) < 2:
        return set()
    found = {"".join(word[0] for word in words) for words in (main, name.words)}
    return found | {letters + name.legal_form[:1] for letters in found}


def may_abbreviate(letters: str, name: ThingName) -> bool:
    """Whether the letters occur in the name in order, and include each main word's initial."""
    initials = "".join(word[0] for word in name.words if word not in listed("connectors"))
    return (
        len(letters) > 2
        and letters not in name.words
        and letters[0] == initials[:1]
        and _is_within(initials, letters)
        and _is_within(letters, "".join(name.words))
    )


def _is_within(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)


def is_acronym(text: str) -> bool:
    letters = text.replace(".", "")
    capitals = sum(map(str.isupper, letters))
    return letters.isalpha() and 2 <= capitals <= 8 and capitals * 3 >= len(letters) * 2


def is_institution(words: Sequence[str]) -> bool:
    return not listed("institutions").isdisjoint(words)


def only_designators(words: Sequence[str]) -> bool:
    return all(
        word in listed("designators") or word in listed("clubs") for word in {*words} - {"&"}
    )


def fullness(name: str) -> tuple[int, bool, bool, int, str]:
    """A sort key for forms of one name: fullest first, then ordinary case and accents."""
    bare = name.removeprefix("The ")
    one_case = name.isupper() or name.islower()
    return (
        -sum(map(len, fold(bare))),
        one_case,
        bare != name,
        -len(name.replace(",", "").encode()),
        name,
    )
