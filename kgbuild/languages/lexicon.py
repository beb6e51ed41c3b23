"""The words of one language that the rules look for."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from kgbuild.languages import LANGUAGES, word_lists

ROLES = frozenset({"leader", "staff", "independent", "member"})
PEOPLE = ROLES | {"outsider", "kin"}
WORKPLACES = frozenset({"job", "organization"})  # what one leaves on changing jobs

_SHORTEST_LAST_PART = 4  # shorter nouns end too many unrelated words
_SHORTEST_FIRST_PART = 2


def by_word(lists: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Turn lists of words by kind into each word's kind; the first list that has it wins."""
    return {word: kind for kind, words in reversed(list(lists.items())) for word in words}


@lru_cache(maxsize=1 << 15)
def usual_wording(language: str, wording: str) -> str:
    """The name of an open relation's group: "buy stake in" for "purchase stake in"."""
    groups = by_word(word_lists(language, "wordings")["groups"])
    verb, space, rest = wording.partition(" ")
    return groups.get(wording) or groups.get(f"{verb} *", verb) + space + rest


def legal_forms() -> list[str]:
    """The spellings of legal forms, such as "Ltd", in all languages."""
    tables = (word_lists(language, "names")["legal_forms"] for language in LANGUAGES)
    return [form for table in tables for forms in table.values() for form in forms]


class Lexicon:
    """grammar.yaml and nouns.yaml, ready for look-up by lower-case word or lemma.

    Each list of grammar.yaml is an attribute. It is a set, unless its order matters.
    """

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> frozenset[str]: ...

    def __init__(self, language: str) -> None:
        data = word_lists(language, "grammar")
        self.language = language
        self.has_words = language in LANGUAGES  # or else every list below is empty
        for key, words in data.items():
            setattr(self, key, frozenset(words) if isinstance(words, list) else words)

        self.copula: str = data["copula"]
        self.passive_auxiliaries: list[str] = data["passive_auxiliaries"]
        self.passive_ending: str = data["passive_ending"]
        self.perfect_is_past: bool = data["perfect_is_past"]
        self.joins_particles: bool = data["joins_particles"]  # "kündigt an" is "ankündigen"
        self.verb_final: bool = data["verb_final"]  # so a preposition cannot follow its verb
        self.compounding: bool = data["compounding"]  # "presschef" is a "chef"
        self.feminine_ending: str = data["feminine_ending"]
        self._noun_endings: list[str] = data["noun_endings"]  # that a lemma may have kept
        self._genitives: list[str] = data["genitives"]  # the usual one, and that after an s
        # Predicates that no word spells out: the text to show, and the wording they stand for.
        self.implied: dict[str, list[str]] = data["implied"]

        self.of: str = data["of"]
        self.owner_markers: list[str] = [self.of, *data["owner_markers"]]  # of a genitive
        self.locatives: list[str] = data["locatives"]  # what "where" and "there" may stand for
        self.agent_markers: list[str] = data["agent_markers"]
        self.partner_markers: list[str] = data["partner_markers"]  # "married to"
        self.recipient_marker: str = next(iter(data["transfer_markers"]), "")
        self.life_marks = by_word({"birth": data["birth_marks"], "death": data["death_marks"]})

        self.control = by_word(data["control"])  # whether its subject or object does what follows
        self.neither_nor: list[str] = data["neither_nor"]
        # What a word does to the clause or noun it modifies, or to the clause it governs.
        self.auxiliaries = by_word(data["auxiliaries"])
        self.modifiers = by_word(data["modifiers"])
        self.role_modifiers = {
            word + ending: effect
            for word, effect in (self.modifiers | by_word(data["role_modifiers"])).items()
            for ending in ("", *data["adjective_endings"])
        }
        # Adverbs that a fact can do without, or whose meaning is in its status.
        self.idle_adverbs = frozenset(data["idle_adverbs"]).union(
            self.modifiers, self.negators, self.ceased_by_negation, self.place_relatives
        )
        self.governors = by_word(data["governors"])
        self.carriers = frozenset(data["governors"].get("carried", ()))
        self.ascriptions = by_word(data["ascriptions"])  # verbs that give someone a role

        time = word_lists(language, "time")
        self.between: str = time["between"][0]
        self.months = frozenset(chain(*time["months"]))
        self.time_words = self.months.union(*time["weekdays"], time["other"])

        self.legal_forms = frozenset(form + stop for form in legal_forms() for stop in ("", "."))
        self.title_words = frozenset(word_lists(language, "reference")["title_words"])  # "Vice"

        self.places = frozenset(word_lists(language, "learned")["places"])

        self._nouns: dict[str, frozenset[str]] = {}
        for kind, nouns in word_lists(language, "nouns").items():
            self._nouns |= {noun: self.listed(noun) | {kind} for noun in nouns}
        self.known_noun = lru_cache(maxsize=100_000)(self._known_noun)

    def genitive(self, name: str) -> str:
        return self._genitives[name.endswith(("s", "x", "z"))].format(name)

    def listed(self, noun: str) -> frozenset[str]:
        return self._nouns.get(noun, frozenset())

    def classes(self, lemma: str) -> frozenset[str]:
        return self.listed(self.known_noun(lemma))

    def stems(self, lemma: str) -> list[str]:
        return list(dict.fromkeys(lemma.removesuffix(end) for end in ("", *self._noun_endings)))

    def _known_noun(self, lemma: str) -> str:
        """The listed noun that this one is a form or a kind of, or else ""."""
        forms = self.stems(lemma)
        for form in (*forms, *(form.rpartition("-")[2] for form in forms)):
            if form in self._nouns:
                return form
        for cut in range(_SHORTEST_FIRST_PART, len(lemma) - _SHORTEST_LAST_PART + 1):
            for part in (form[cut:] for form in forms):
                if self.compounding and len(part) >= _SHORTEST_LAST_PART and part in self._nouns:
                    return part
                if f"-{part}" in self._nouns:
                    return f"-{part}"
        return ""


lexicon_of = cache(Lexicon)
