"""Take articles, titles and genitive endings off the names of one document."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from kgbuild.identity.bodies import is_famous
from kgbuild.identity.places import is_known_place
from kgbuild.identity.spelling import has_legal_form, is_acronym
from kgbuild.identity.vocabulary import classes, fold, key_words, listed, own_lists
from kgbuild.languages import LANGUAGES
from kgbuild.types.graph import EntityType

GENDERED_TITLES = frozenset({"male_titles", "female_titles"})
_LEFT_OVER = re.compile("^['’]s? (?=\\w)")  # of the genitive before: "Reuters' Facebook page"
_APOSTROPHE_S = ("'s", "’s")
_INVERTED = re.compile(r"([^\s,]+), ([^,]+)")
_QUOTES = ('""', "“”", "””", "„“", "«»", "»«", "‘’", "''", "()")

# The name is an "earlier" or "later" one for what the name before it names. Or else its bearer is
# "another" than the last one of that name, somebody's "kin", a "club" or that club's "town".
Cue: TypeAlias = Literal["", "earlier", "later", "another", "kin", "club", "town"]


@dataclass(frozen=True, slots=True)
class WrittenName:
    """One mention, as the recogniser found it."""

    text: str
    type: EntityType
    confidence: float = 1.0
    genitive: bool = False  # the parser takes it for a possessor, or gives it Case=Gen
    sentence: int | None = None  # its number, from 0; helps to tell a parent from its subsidiary
    detail: str = ""  # what tells it from namesakes, as a path: where it lies, or year of birth/age
    cue: Cue = ""


@dataclass(slots=True)
class CleanName:
    index: int
    text: str
    type: EntityType
    confidence: float
    sentence: int | None
    title: str  # the list that its title is in, if it has one
    certain: bool  # a title or legal form settles the type


def clean(names: Sequence[WrittenName], language: str) -> list[CleanName]:
    mentions = [_trim(index, name, language) for index, name in enumerate(names)]
    genitives = _Genitives(mentions, names, language)
    for mention, name in zip(mentions, names, strict=True):
        mention.text = genitives.strip(mention, name.genitive)
        is_body = has_legal_form(mention.text) or is_famous(mention.text, language)
        if name.cue == "club" or (is_body and not mention.title):
            mention.type, mention.certain = "Organization", True
        elif name.cue in ("earlier", "later") and mentions[mention.index - 1].type == "Person":
            given = mentions[mention.index - 1].text.split()[:-1]
            if given and " " not in mention.text:  # "Jo Berg, née Ek"
                mention.text, mention.type = " ".join((*given, mention.text)), "Person"
    return mentions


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
    is_degree = first in listed("degrees") and (word.endswith(".") or word.islower())
    return "titles" if is_degree else _titles().get(first)


@cache
def _titles() -> dict[str, str]:
    kinds = ("titles", "male_titles", "female_titles")
    return {title.replace(" ", ""): kind for kind in kinds for title in listed(kind)}


def _trim(index: int, name: WrittenName, language: str) -> CleanName:
    text = " ".join(name.text.split()).strip(",;") or name.text
    text = _LEFT_OVER.sub("", text)
    if len(text) > 2 and text[0] + text[-1] in _QUOTES:
        text = text[1:-1].strip() or text
    if (
        name.type == "Person" and not has_legal_form(text) and (parts := _INVERTED.fullmatch(text))
    ):  # "BERG, Jo"
        surname = parts[1].title() if parts[1].isupper() else parts[1]
        text = text if {*fold(parts[2])} <= listed("generations") else f"{parts[2]} {surname}"
    first, _, rest = text.partition(" ")
    if rest and first.lower() in own_lists(language)["articles"] + own_lists("en")["articles"]:
        # The Hague, Die Zeit and the titles of works own their article.
        owned = name.type in ("Object", "Person") or not (" " in rest or is_acronym(rest))
        text = text if owned and not first.islower() else rest
    title, bare = split_title(text)
    # General Motors has no title, but Mr Berg is a person whatever the recogniser says.
    if name.type != "Person" and title == "titles" and not first.endswith("."):
        title = ""
    if title and not has_legal_form(text):
        return CleanName(index, bare, "Person", name.confidence, name.sentence, title, True)
    return CleanName(index, text, name.type, name.confidence, name.sentence, "", False)


class _Genitives:
    """Tells "Bergs" from "Anders" by how the rest of the document writes them."""

    def __init__(self, mentions: list[CleanName], names: Sequence[WrittenName], language: str):
        self.language = language
        self.endings = tuple(own_lists(language)["genitive_endings"])
        self.bare_s = own_lists(language)["bare_genitive"]
        self.in_es = tuple(f"{noun}es" for noun in own_lists(language)["genitives_in_es"])
        self.written: set[tuple[str, ...]] = set()  # names, their beginnings and their last words
        self.plain: set[tuple[str, ...]] = set()  # those of them that cannot be genitives
        for mention, name in zip(mentions, names, strict=True):
            words = fold(mention.text)
            beginnings = {words[:stop] for stop in range(1, min(len(words), 6))}
            self.written |= beginnings | {words, words[-1:]}
            if mention.type == "Person" or has_legal_form(mention.text):
                self.plain |= beginnings
            if not name.genitive:
                self.plain |= {words} if len(words) > 1 else set()
        alone = [m for m, name in zip(mentions, names, strict=True) if not name.genitive]
        self.standing_alone = {fold(m.text) for m in alone}
        # Sainsbury's, which the document has as "Sainsbury" only where it is a possessor.
        self.with_own_ending = {
            fold(text[:-2]): text
            for text, times in Counter(m.text for m in alone if m.type != "Person").items()
            if times > 1 and text.endswith(_APOSTROPHE_S) and not self._is_bare(text[:-2])
        }

    def _is_bare(self, name: str) -> bool:
        words = fold(name)
        return any(words in (each[: len(words)], each[-1:]) for each in self.standing_alone)

    def strip(self, mention: CleanName, genitive: bool) -> str:
        text = mention.text
        stem = text[:-2] if text.endswith(_APOSTROPHE_S) else text
        if self.with_own_ending and (whole := self.with_own_ending.get(fold(stem))):
            return whole
        if mention.type != "Person" and text.lower().endswith(self.in_es):
            return text[:-2]
        for ending in self.endings:
            if text.lower().endswith(ending) and (stem := text[: -len(ending)].rstrip()):
                # McDonald's keeps its ending unless the document has a McDonald.
                owned = mention.type != "Person" and fold(text) in self.standing_alone
                keep = owned and ending in _APOSTROPHE_S and fold(stem) not in self.written
                return text if keep else stem
        if self.bare_s and len(text) > 2 and text[-1] == "s" and self._is_genitive(text, genitive):
            return text[:-1]
        return text

    def _is_genitive(self, text: str, flagged: bool) -> bool:
        words, stem = fold(text), fold(text[:-1])
        last = words[-1]
        if last in listed("names_in_s") or last in listed("designators"):
            return False
        if last in classes("legal_forms") or is_known_place(key_words(text), self.language):
            return False
        if stem in self.written or is_known_place(key_words(text[:-1]), self.language):
            return flagged or len(words) > 1 or words not in self.plain
        if words in self.plain or words in self.standing_alone:
            return False
        endings = (end for language in LANGUAGES for end in own_lists(language)["endings_in_s"])
        return flagged and not text.lower().endswith(tuple(endings))
