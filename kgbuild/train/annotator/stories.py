"""Makes up short news stories from templates, with their names and coreference known.

They supply what the corpora lack: names that no model has met, legal suffixes that end a sentence,
and any coreference at all in Swedish and German.

In a template {P} is a person as the subject and {p} the same person elsewhere; {Q} and {q} are
another, {O}, {o}, {R} and {r} two organisations, and {l} a place. {P:his/her} is a word that
refers to P, {P.role} a word from that list in P's gender, and {year} a word from that list.
"""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from kgbuild.annotate.boundaries import NO, SURE
from kgbuild.annotate.words import split_words
from kgbuild.languages import LANGUAGES
from kgbuild.train.annotator.table import OUTSIDE, Passage, name_bits, training_words

_SLOT = re.compile(r"\{(\w+)(?:([:.])([^}]+))?\}(\S*)")
_PERSON, _ORGANIZATION = "Person", "Organization"
_KIND = {"P": _PERSON, "Q": _PERSON, "O": _ORGANIZATION, "R": _ORGANIZATION, "L": "Location"}


@dataclass(eq=False)
class _Character:
    kind: str
    name: str
    short_name: str
    cluster: int
    gender: int = 0  # an index into "his/her"
    mentioned: bool = False

    @property
    def agreement(self) -> tuple[str, int]:
        return self.kind, self.gender


class _Story:
    def __init__(self, language: str, invented: Sequence[str], chance: random.Random) -> None:
        self.language, self.invented, self.chance = language, invented, chance
        self.forms, self.starts, self.clusters = list[str](), set[int](), count(1)
        self.names: list[tuple[int, int, str]] = []
        self.mentions: list[tuple[int, int, int]] = []
        self.cast: dict[str, _Character] = {}
        # Whom a pronoun or "the company" would be taken for, by kind and gender.
        self.salient: dict[tuple[str, int], _Character | None] = {}

    def tell(self, sentences: int) -> Passage:
        while len(self.starts) < sentences:
            self._recast()
            template = self._pick("sentences")
            if self._is_clear(template):
                self._write(template)
        cues = [SURE if at in self.starts else NO for at in range(len(self.forms))]
        passage = Passage.unlabelled(self.forms, cues)
        passage.words["names"] = name_bits((OUTSIDE, "Time"))
        for first, stop, kind in self.names:
            passage.mark_name(first, stop, (kind,))
        passage.words["cluster"] = 0
        passage.mentions = self.mentions
        return passage

    def _pick(self, topic: str, language: str | None = None) -> str:
        return str(self.chance.choice(training_words(language or self.language)[topic]))

    def _recast(self) -> None:
        for letter, kind in _KIND.items():
            if letter not in self.cast or self.chance.random() < (0.1 if letter in "PO" else 0.5):
                self.cast[letter] = self._invent(kind)
        for main, other in ("PQ", "OR"):
            if self.chance.random() < 0.2:
                self.cast[main], self.cast[other] = self.cast[other], self.cast[main]

    def _invent(self, kind: str) -> _Character:
        roll = self.chance.random
        home = self.language if roll() < 0.7 else self.chance.choice(LANGUAGES)
        word, other = self.chance.choices(self.invented, k=2)
        cluster, gender = next(self.clusters), 0
        name = short_name = word
        if kind == _PERSON:
            gender = self.chance.randrange(2)
            given = self._pick(("men", "women")[gender], home) if roll() < 0.7 else other
            name = self._pick("person_names", home).format(given=given, name=word, other=other)
        elif kind == _ORGANIZATION:
            trade = self._pick("trades", home)
            name = self._pick("company_names", home).format(name=word, other=other, trade=trade)
            short_name = word if name.startswith(word + " ") and roll() < 0.6 else name
            name += " " + self._pick("legal_forms", home) if roll() < 0.3 else ""
        elif roll() < 0.6:
            name = short_name = self._pick("places", home)
        return _Character(kind, name, short_name, cluster, gender)

    def _is_clear(self, template: str) -> bool:
        """Whether every word like {P:his/her} would be understood as meant."""
        seen = set()
        for letter, operator, _, _ in _SLOT.findall(template):
            if operator == ":" and letter not in seen and not self._is_salient(self.cast[letter]):
                return False
            if not operator:
                seen.add(letter.upper())
        return True

    def _is_salient(self, referent: _Character) -> bool:
        return self.salient.get(referent.agreement) is referent

    def _write(self, template: str) -> None:
        first = len(self.forms)
        self.starts.add(first)
        present: list[tuple[_Character, bool]] = []
        literal_from = 0
        for slot in _SLOT.finditer(template):
            self._add(template[literal_from : slot.start()])
            literal_from = slot.end()
            key, operator, argument, ending = slot.groups()
            if not (referent := self.cast.get(key.upper())):
                self._add(self._filler(key) + ending)
            elif operator == ".":
                self._add(_in_gender(self._pick(argument), referent) + ending)
            elif ending.startswith("-"):  # "Acme-chefen" is one word, and no mention of Acme
                self._add(referent.short_name.split()[0] + ending)
            elif operator == ":":
                self._mention(referent, _in_gender(argument, referent) + ending)
                present.append((referent, False))
            else:
                self._refer(referent, key.isupper(), ending)
                present.append((referent, key.isupper()))
        self._add(template[literal_from:])
        if self.forms[-1] == "." and self.forms[-2].endswith("."):
            self.forms.pop()
        self.forms[first] = self.forms[first][0].upper() + self.forms[first][1:]
        for referent, _ in present:
            rivals = {other for other, _ in present if other.agreement == referent.agreement}
            subjects = [other for other, is_subject in present if is_subject and other in rivals]
            only = referent if len(rivals) == 1 else None
            self.salient[referent.agreement] = subjects[0] if subjects else only

    def _filler(self, topic: str) -> str:
        year, day = self.chance.randint(1950, 2030), self.chance.randint(1, 28)
        month = self.chance.choice(training_words(self.language)["months"][:12])
        return str(year) if topic == "year" else self._pick(topic).format(y=year, m=month, d=day)

    def _refer(self, referent: _Character, is_subject: bool, ending: str) -> None:
        roll = self.chance.random
        if is_subject and not ending and self._is_salient(referent) and roll() < 0.7:
            words = self._pick("pronouns" if referent.kind == _PERSON else "descriptions")
            self._mention(referent, _in_gender(words, referent))
            return
        name = referent.short_name if referent.mentioned and roll() < 0.8 else referent.name
        if referent.kind == _PERSON and roll() < 0.12:
            self._add(_in_gender(self._pick("honorifics"), referent))
        if ending == "s":
            colon = training_words(self.language).get("genitive_after_capitals", "")
            name += "" if name[-1] in "sxz." else colon + "s" if name[-1].isupper() else "s"
        self._mention(referent, name)
        self.names.append((*self.mentions[-1][:2], referent.kind))
        referent.mentioned = True

    def _mention(self, referent: _Character, text: str) -> None:
        first = len(self.forms)
        self._add(text)
        self.mentions.append((first, len(self.forms), referent.cluster))

    def _add(self, text: str) -> None:
        self.forms += [token.text for token in split_words(text, self.language)]


def _in_gender(words: str, referent: _Character) -> str:
    choices = words.split("/")
    return choices[referent.gender % len(choices)]


def make_stories(language: str, number: int, invented: Sequence[str], seed: int) -> list[Passage]:
    chance = random.Random(f"{seed} {language}")
    return [_Story(language, invented, chance).tell(chance.randint(1, 8)) for _ in range(number)]
