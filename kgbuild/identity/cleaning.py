"""Take articles, titles and genitive endings off the names of one document."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from kgbuild.identity.bodies import general_name, is_famous
from kgbuild.identity.places import is_known_place
from kgbuild.identity.spelling import has_legal_form, is_acronym, uninverted
from kgbuild.identity.vocabulary import classes, fold, key_words, listed
from kgbuild.languages import LANGUAGES, word_lists
from kgbuild.types.graph import EntityType

GENDERED_TITLES = frozenset({"male_titles", "female_titles"})
_DOUBTFUL = 0.85  # below this, a name's own words overrule the recogniser's type
_LEFT_OVER = re.compile("^['’]s? (?=\\w)")  # of the genitive before: "Reuters' Facebook page"
_APOSTROPHE_S = ("'s", "’s")

# The name is an "earlier", "later" or "short" one for what the name before it names. Or its bearer
# is "another" than the last one of that name, somebody's "kin", a "club" or that club's "town".
Cue: TypeAlias = Literal["", "earlier", "later", "short", "another", "kin", "club", "town"]


@dataclass(slots=True)
class WrittenName:
    """One mention, as the recogniser found it. `clean` gives a copy with the last three fields."""

    text: str
    type: EntityType
    confidence: float = 1.0
    genitive: bool = False  # the parser takes it for a possessor, or gives it Case=Gen
    sentence: int | None = None  # its number, from 0; helps to tell a parent from its subsidiary
    detail: str = ""  # what tells it from namesakes, as a path: where it lies, or year of birth/age
    cue: Cue = ""
    index: int = 0
    title: str = ""  # the list that its title is in, if it has one
    certain: bool = False  # a title or legal form settles the type


def clean(written: Sequence[WrittenName], language: str) -> list[WrittenName]:
    names = [_trimmed(index, name, language) for index, name in enumerate(written)]
    genitives = _Genitives(names, language)
    for name in names:
        name.text, previous = genitives.strip(name), names[name.index - 1]
        is_body = has_legal_form(name.text) or is_famous(name.text, language)
        if name.cue == "club" or (is_body and not name.title):
            name.type, name.certain = "Organization", True
        elif name.cue in ("earlier", "later") and previous.type == "Person":
            if " " in previous.text and " " not in name.text:  # "Jo Berg, née Ek"
                name.text, name.type = f"{previous.text.rpartition(' ')[0]} {name.text}", "Person"
        elif name.confidence < _DOUBTFUL and name.type != "Person":
            name.type = "Organization" if general_name(name.text, language) else name.type
    return names


def split_title(text: str) -> tuple[str, str]:
    """The kind of title, if any, and the name that follows it."""
    words, kind = text.split(), ""
    while len(words) > 1 and (found := _title(words[0])):
        kind = found if kind in ("", "titles") else kind
        del words[0]
    return kind, " ".join(words)


def _title(word: str) -> str | None:
    """The list that a word is in. "Dr.-Ing." counts as its first part."""
    first = "".join(fold(word.partition(".-")[0]))
    if first in listed("degrees") and (word.endswith(".") or word.islower()):
        return "titles"
    return next((kind for kind in (*GENDERED_TITLES, "titles") if first in listed(kind)), None)


def _trimmed(index: int, name: WrittenName, language: str) -> WrittenName:
    text = _LEFT_OVER.sub("", " ".join(name.text.split()).strip(",;") or name.text)
    text = uninverted(text) if name.type == "Person" and not has_legal_form(text) else text
    first, _, rest = text.partition(" ")
    if rest and first.lower() in ("the", *word_lists(language, "names")["articles"]):
        # The Hague, Die Zeit and the titles of works own their article.
        owned = name.type in ("Object", "Person") or not (" " in rest or is_acronym(rest))
        text = text if owned and not first.islower() else rest
    title, bare = split_title(text)
    # General Motors has no title, but Mr Berg is a person whatever the recogniser says.
    is_word = name.type != "Person" and title == "titles" and not first.endswith(".")
    if title and not is_word and not has_legal_form(text):
        return replace(name, index=index, text=bare, type="Person", title=title, certain=True)
    return replace(name, index=index, text=text)


class _Genitives:
    """Tells "Bergs" from "Anders" by how the rest of the document writes them."""

    def __init__(self, names: list[WrittenName], language: str):
        self.language, self.lists = language, word_lists(language, "names")
        # Names, their beginnings and their last words: all, those that are no possessors, and
        # those that cannot be genitives.
        self.written, self.bare, self.plain = (set[tuple[str, ...]]() for _ in range(3))
        for name in names:
            words = fold(name.text)
            beginnings = {words[:stop] for stop in range(1, min(len(words), 6))}
            self.written |= (parts := beginnings | {words, words[-1:]})
            self.bare |= set() if name.genitive else parts
            if name.type == "Person" or has_legal_form(name.text):
                self.plain |= beginnings
        self.alone = {fold(name.text) for name in names if not name.genitive}
        # McDonald's keeps its ending, unless the document has a McDonald that is no possessor.
        things = Counter(n.text for n in names if n.type != "Person" and not n.genitive)
        self.with_own_ending = {
            stem: text
            for text, times in things.items()
            if text.endswith(_APOSTROPHE_S)
            and (stem := fold(text[:-2])) not in (self.bare if times > 1 else self.written)
        }

    def strip(self, name: WrittenName) -> str:
        text, in_es = name.text, tuple(f"{noun}es" for noun in self.lists["genitives_in_es"])
        if name.type != "Person":
            stem = text[:-2] if text.endswith(_APOSTROPHE_S) else text
            if whole := self.with_own_ending.get(fold(stem)):
                return whole
            if text.lower().endswith(in_es):
                return text[:-2]
        for ending in self.lists["genitive_endings"]:
            if text.lower().endswith(ending) and (stem := text[: -len(ending)].rstrip()):
                return stem
        has_s = self.lists["bare_genitive"] and len(text) > 2 and text[-1] == "s"
        return text[:-1] if has_s and self._is_genitive(text, name.genitive) else text

    def _is_genitive(self, text: str, flagged: bool) -> bool:
        words = fold(text)
        owning_an_s = listed("names_in_s"), listed("designators"), classes("legal_forms")
        is_listed = any(words[-1] in each for each in owning_an_s)
        if is_listed or is_known_place(key_words(text), self.language):
            return False
        if fold(text[:-1]) in self.written or is_known_place(key_words(text[:-1]), self.language):
            return flagged or len(words) > 1 or words not in self.plain
        is_own = words in self.plain or words in self.alone
        endings = (end for each in LANGUAGES for end in word_lists(each, "names")["endings_in_s"])
        return flagged and not is_own and not text.lower().endswith(tuple(endings))
