"""The pieces that the training text needs, and the variants of its words that augmentation uses."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgbuild.annotate.spelling import PIECES, WORD_START, Speller
from kgbuild.train.table import Forms

SPECIAL_PIECES = ("<pad>", "<unk>", "<s>", "</s>")
Pieces = list[tuple[str, float]]

_RARE = 150  # occurrences; commoner names, like London and Mary, are worth knowing by heart
_NAME = re.compile(r"[A-ZÅÄÖ][a-zåäöüé]{3,11}")
_SYLLABLE_BREAK = re.compile(r"(?<=[aeiouyåäöü])(?=[^aeiouyåäöü])")


@dataclass(frozen=True)
class FormVocabulary:
    """Arrays indexed by form number."""

    spelling: NDArray[np.int32]
    upper: NDArray[np.int32]  # the form in capitals
    title: NDArray[np.int32]  # the form as a headline would capitalise it
    rare_name: NDArray[np.int32]  # a number that a rare name shares with its genitive, else 0
    ends_in_s: NDArray[np.bool_]
    ends_in_stop: NDArray[np.bool_]
    is_stop: NDArray[np.bool_]
    is_lower: NDArray[np.bool_]
    invented: NDArray[np.int32]  # not by form: rows of an invented name and its genitive


def choose_pieces(everything: Pieces, counts: Counter[str], size: int) -> Pieces:
    """The most used pieces, and every Latin letter so that any name can be spelled."""
    speller = Speller(everything)
    uses: Counter[int] = Counter()
    for form, count in counts.items():
        for piece in speller.pieces(form):
            uses[piece] += count
    letters = [
        number
        for number, (piece, _) in enumerate(everything)
        if len(piece) == 1 and (piece < "\u0250" or piece == WORD_START)
    ]
    ranked = dict.fromkeys([*letters, *(number for number, _ in uses.most_common())])
    chosen = [
        everything[number] for number in ranked if everything[number][0] not in SPECIAL_PIECES
    ]
    return [*((piece, -100.0) for piece in SPECIAL_PIECES), *chosen][:size]


def invent_names(counts: Counter[str], names: Sequence[str], number: int, seed: int) -> list[str]:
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


def build_vocabulary(
    forms: Forms, counts: Counter[str], invented: Sequence[str], pieces: Pieces
) -> FormVocabulary:
    genitives = [(forms[name], forms[name.removesuffix("s") + "s"]) for name in invented]
    written = list(forms)
    upper = [forms[form.upper()] for form in written]
    title = [forms[form.title() if _is_headline_word(form, counts) else form] for form in written]
    stems = Forms()
    rare = [stems[f.removesuffix("s")] if _is_rare_name(f, counts) else 0 for f in written]
    speller = Speller(pieces)
    spelling = [speller.spell(form) if form else (0,) * (PIECES + 2) for form in forms]
    variants = range(len(written), len(forms))
    return FormVocabulary(
        spelling=np.array(spelling, np.int32),
        upper=np.array([*upper, *variants], np.int32),
        title=np.array([*title, *variants], np.int32),
        rare_name=np.array(rare, np.int32),
        ends_in_s=np.array([form.endswith("s") for form in written]),
        ends_in_stop=np.array([form.endswith((".", "!", "?", '"')) for form in written]),
        is_stop=np.array([form == "." for form in written]),
        is_lower=np.array([not form[:1].isupper() and not form[:1].isdigit() for form in written]),
        invented=np.array(genitives, np.int32),
    )


def _is_rare_name(form: str, counts: Counter[str]) -> bool:
    return bool(_NAME.fullmatch(form)) and counts[form] < _RARE and counts[form.lower()] < 3


def _is_headline_word(form: str, counts: Counter[str]) -> bool:
    return len(form) > 3 and form.islower() and counts[form] > 2
