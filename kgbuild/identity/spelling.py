"""The parts of a name that matter when it is compared with another."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kgbuild.identity.places import places_named
from kgbuild.identity.vocabulary import Words, classes, fold, key_words, listed, plain_words
from kgbuild.languages.lexicon import legal_forms
from kgbuild.languages.tables import rows

_SHORTEST_DERIVED = 7  # letters of an adjective: "indisch", but not the "fisch" of Fischer
# What English, Swedish and German write for one sound, above all in names from other alphabets.
_SOUNDS = {
    "C": "t?s?ch|sh|zh|kh|[st]j", "f": "ph", "t": "th", "ks": "x", "k": "ck|[cq]", "s": "t?z|ts",
    "ov": r"[eo](?:[vw]|ff)(?=a?\b)", "v": "w", "u": "ou", "e": r"\b[jy]e", "i": "[jy]",
}  # fmt: skip
_SOUND = re.compile("|".join(f"(?P<{sound}>{written})" for sound, written in _SOUNDS.items()))
_UMLAUTS = {"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa"}
_SPELT_OUT = str.maketrans(_UMLAUTS | {one.upper(): two.title() for one, two in _UMLAUTS.items()})
_PARTICLE = re.compile(r"(?<= )([AE]l|[ae]l|[A-Z][a-z]+(?=-[a-z]))-")  # al-Hakim, Min-jun
_INVERTED = re.compile(r"([^\s,]+), ?([^,]+)")
_DOUBLED = re.compile(r"([^\W\d])\1+")


class PersonName(NamedTuple):
    words: Words  # initials stand alone; "anna-karin" is one word
    generation: str  # "jr"


class ThingName(NamedTuple):
    words: Words  # without article and legal form
    legal_form: str
    key: Words  # the same in every language, where a rule can translate the name


def uninverted(text: str) -> str:
    """Give "Jo Berg" for "BERG, Jo", but leave "Berg, Jr." as it is."""
    parts = _INVERTED.fullmatch(text)
    if not parts or {*fold(parts[2])} <= listed("generations"):
        return text
    return f"{parts[2]} {parts[1].title() if parts[1].isupper() else parts[1]}"


@lru_cache(maxsize=1 << 15)
def person_name(text: str) -> PersonName:
    words = fold(_PARTICLE.sub(r"\1 ", text := uninverted(text))) or (ascii(text),)
    if text[0:1].islower() and words[0] in listed("particles"):  # "van der Berg" is a surname
        words = words[-1:]
    if len(words) > 2 and words[-1] in listed("generations"):
        return PersonName(words[:-1], {"j": "jr", "s": "sr"}.get(words[-1][0], words[-1]))
    return PersonName(words, "")


@lru_cache(maxsize=1 << 15)
def thing_name(text: str, language: str) -> ThingName:
    """Read the name of anything but a person."""
    words = key_words(text)
    if len(words) > 1 and words[0] in ("the", "der", "das"):
        words = words[1:]
    forms, legal_form = classes("legal_forms") if has_legal_form(text) else {}, ""
    if forms and words[0] == "ab" and words[-1] not in forms:
        words, legal_form = words[1:] or words, "ab"
    while forms and words[1:] and (words[-1] in forms or words[-1] == "&"):
        # Of "GmbH & Co. KG" and "AB (publ)", the first counts.
        form, words = forms.get(words[-1], legal_form), words[:-1]
        legal_form = legal_form if legal_form and form == "co" else form
    return ThingName(words, legal_form, translate(words, language))


def folded(name: str) -> str:
    """A name as it is looked up."""
    return " ".join(plain_words(name))


@lru_cache(maxsize=1 << 15)
def has_legal_form(text: str) -> bool:
    words = re.sub(r"[./(),]", "", text.replace(". V.", "V")).split()
    spellings = (each for form in legal_forms() for each in (form, form.upper()))
    return len(words) > 1 and (words[0] == "AB" or words[-1] in spellings)


def translate(words: Words, language: str) -> Words:
    kinds = classes("translations")
    if len(words) == 1 or not (words[0] in kinds or words[-1] in kinds):
        # In every language, since an English text may quote "Deutscher Bundestag".
        plain = (*map(_uninflected, words[:-1]), words[-1]) if language else words
        return _english_place(language, words, plain) or plain
    kind, rest = (words[0], words[1:]) if words[0] in kinds else (words[-1], words[:-1])
    if len(rest) > 1 and rest[0] in listed("connectors"):
        rest = rest[1:]
    if " ".join(rest) in listed("two_universities"):
        return words
    # Swedish puts the place in the genitive. Dropping a final s everywhere makes all sides agree.
    plain = (*rest[:-1], rest[-1].removesuffix("s"))
    *rest_of_place, last = _english_place(language, rest, plain) or rest
    return (*rest_of_place, last.removesuffix("s") or last, kinds[kind])


def _english_place(language: str, *forms: Words) -> Words:
    found = [place for words in forms for place in places_named(" ".join(words), language)]
    return key_words(found[0].name) if found else ()


def _uninflected(word: str) -> str:
    """A German adjective in one form: "Weißen" and "Weißes" are both "weisse"."""
    stem, suffixes = word[:-2], tuple(listed("adjective_suffixes"))
    is_derived = len(stem) >= _SHORTEST_DERIVED and stem.endswith(suffixes)
    is_adjective = is_derived or stem in listed("adjectives")
    return word[:-1] if is_adjective and word[-2:] in listed("adjective_endings") else word


def is_oblique(name: str) -> bool:
    """Whether a name is in an oblique case, as "Europäischen Union" is."""
    words = plain_words(name)[:-1]
    return any(w[-2:] in listed("oblique_endings") and _uninflected(w) != w for w in words)


@lru_cache(maxsize=1 << 15)
def sound(word: str) -> str:
    """What the spellings of a folded word share: Gorbatschow and Gorbachev give the same."""
    spelt = _SOUND.sub(lambda found: str(found.lastgroup), "".join(key_words(word)))
    return _DOUBLED.sub(r"\1", spelt) if word[1:] else word


@lru_cache(maxsize=1 << 15)
def usual_form(given: str) -> str:
    """The given name that this one is a form of: "william" for "bill"."""
    return next((name for part, _, name in rows("names", given) if part == "form"), given)


@lru_cache(maxsize=1 << 15)
def person_sounds(name: str) -> str:
    """What the forms of a person's name share. Anna-Karin Ek is not Anna Ek, nor is a Jr. a Sr."""
    (*given, surname), generation = person_name(name)
    return " ".join((*map(sound, map(usual_form, given[:1])), sound(surname), generation))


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
    found = {"".join(word[0] for word in words) for words in (main, name.words) if main[1:]}
    return found | {letters + name.legal_form[:1] for letters in found}


def is_acronym(text: str) -> bool:
    letters = text.replace(".", "")
    capitals = sum(map(str.isupper, letters))
    return letters.isalpha() and 2 <= capitals <= 8 and capitals * 3 >= len(letters) * 2


def only_designators(words: Sequence[str]) -> bool:
    return not {*words} - {"&"} - listed("designators") - listed("clubs")


def fullness(name: str) -> tuple[int, bool, bool, int, bool, str]:
    """A sort key for forms of one name: fullest first, then ordinary case and accents."""
    bare = name.removeprefix("The ")
    letters, size = sum(map(len, key_words(bare))), len(name.replace(",", "").encode())
    return -letters, name.isupper() or name.islower(), bare != name, -size, name.isascii(), name
