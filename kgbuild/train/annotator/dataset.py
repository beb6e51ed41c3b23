"""All the training text as arrays, with its pieces and the variants of its words."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from kgbuild.annotate.spelling import PIECES, WORD_START, Speller
from kgbuild.languages import LANGUAGES
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.annotator.corpora import SOURCES
from kgbuild.train.annotator.stories import make_stories
from kgbuild.train.annotator.table import Forms, is_proper

SHARES = {name: source.shares for name, source in SOURCES.items()}
SHARES |= {f"{language}-stories": [0.5, 2.5, 1.5] for language in LANGUAGES}
SPECIAL_PIECES = ("<pad>", "<unk>", "<s>", "</s>")
Pieces = list[tuple[str, float]]

_MOST_PIECES = 40_000
_RARE = 150  # occurrences; commoner names, like London and Mary, are worth knowing by heart
_NAME = re.compile(r"[A-ZÅÄÖ][a-zåäöüé]{3,11}")
_SYLLABLE_BREAK = re.compile(r"(?<=[aeiouyåäöü])(?=[^aeiouyåäöü])")


class Dataset:
    """With `prune`, only the most useful of the pieces are kept. Arrays go by form number."""

    def __init__(self, data: Path, recipe: AnnotatorRecipe, pieces: Pieces, prune: bool) -> None:
        forms = Forms()
        self.corpora = {name: forms.join(s.read(data), s.word_lists) for name, s in SOURCES.items()}
        words = np.concatenate([each.words[["form", "names"]] for each in self.corpora.values()])
        written = list(forms)
        counts = Counter(dict(zip(written, np.bincount(words["form"]).tolist(), strict=True)))
        names = [written[form] for form in np.unique(words["form"][is_proper(words)])]
        invented = _invent_names(counts, names, 5 * recipe.stories, recipe.seed)
        for language in LANGUAGES:
            stories = make_stories(language, recipe.stories, invented, recipe.seed)
            self.corpora[f"{language}-stories"] = forms.join(stories, language)
        self.pieces = self._most_used(pieces, list(forms)) if prune else pieces
        # Rows of an invented name and its genitive.
        self.invented = np.array([(forms[n], forms[n.removesuffix("s") + "s"]) for n in invented])
        self.forms = written = list(forms)
        self.upper = np.array([forms[form.upper()] for form in written])
        titled = (f.title() if len(f) > 3 and f.islower() and counts[f] > 2 else f for f in written)
        self.title = np.array([forms[form] for form in titled])  # as a headline would write it
        stems = Forms()  # a rare name shares its number with its genitive, and other forms have 0
        rare = (form.removesuffix("s") if _is_rare_name(form, counts) else "" for form in written)
        self.rare_name = np.array([stems[stem] for stem in rare], np.int32)
        spell = Speller(self.pieces).spell
        self.spelling = np.array([spell(f) if f else (0,) * (PIECES + 2) for f in forms], np.int32)
        self.ends_in_s = np.array([form.endswith("s") for form in written])
        self.ends_in_stop = np.array([form.endswith((".", "!", "?", '"')) for form in written])
        self.is_stop = np.array([form == "." for form in written])
        self.is_lower = np.array([not f[:1].isupper() and not f[:1].isdigit() for f in written])

    def _most_used(self, pieces: Pieces, forms: list[str]) -> Pieces:
        """By how often the student will meet them, so that a small language keeps its pieces."""
        total = sum(len(corpus.words) for corpus in self.corpora.values())
        counts = np.zeros(len(forms))
        for name, (words, _) in self.corpora.items():
            weight = SHARES[name][-1] * total / len(words)
            counts += weight * np.bincount(words["form"], minlength=len(forms))
        speller, uses = Speller(pieces), Counter[int]()
        for form, count in zip(forms[1:], counts[1:].astype(int).tolist(), strict=True):
            for number in speller.pieces(form):
                uses[number] += count
        # With every Latin letter, any name can be spelled.
        letters = [p for p in pieces if len(p[0]) == 1 and (p[0] < "\u0250" or p[0] == WORD_START)]
        ranked = dict.fromkeys([*letters, *(pieces[number] for number, _ in uses.most_common())])
        chosen = [piece for piece in ranked if piece[0] not in SPECIAL_PIECES]
        return [*((piece, -100.0) for piece in SPECIAL_PIECES), *chosen][:_MOST_PIECES]


def _invent_names(counts: Counter[str], names: Sequence[str], number: int, seed: int) -> list[str]:
    """Rare names, words used as names, and above all the halves of two names joined."""
    chance = random.Random(seed)
    rare = [name for name in names if _is_rare_name(name, counts)]
    nouns = [word.title() for word, n in counts.items() if 3 < n < 60 and word.islower()]
    nouns = [noun for noun in nouns if _NAME.fullmatch(noun) and len(noun) < 8] or rare
    invented = []
    for _ in range(number):
        first, second = (_SYLLABLE_BREAK.split(name) for name in chance.choices(rare, k=2))
        joined = "".join(first[: chance.randint(1, 2)] + second[chance.choice((-2, -3)) :]).title()
        choices = (joined, "".join(first), chance.choice(nouns))
        invented += chance.choices(choices, weights=(6, 3, 1))
    return invented


def _is_rare_name(form: str, counts: Counter[str]) -> bool:
    return bool(_NAME.fullmatch(form)) and counts[form] < _RARE and counts[form.lower()] < 3
