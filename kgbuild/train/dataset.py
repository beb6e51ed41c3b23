"""All the training text, as arrays."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kgbuild.annotate.model_files import read_pieces
from kgbuild.languages import LANGUAGES
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.corpora import SOURCES
from kgbuild.train.dates import mark_dates
from kgbuild.train.pretrained import pretrained_pieces
from kgbuild.train.stories import make_stories
from kgbuild.train.table import Corpus, Forms, name_bits
from kgbuild.train.vocabulary import (
    FormVocabulary,
    Pieces,
    build_vocabulary,
    choose_pieces,
    invent_names,
)

SHARES = {name: source.shares for name, source in SOURCES.items()} | {
    f"{language}-stories": [0.5, 2.5, 1.5] for language in LANGUAGES
}
Corpora = dict[str, Corpus]


@dataclass(frozen=True)
class Dataset:
    corpora: Corpora
    forms: list[str]
    pieces: Pieces
    vocabulary: FormVocabulary


def prepare(data: Path, recipe: AnnotatorRecipe, start: Path | None) -> Dataset:
    """Read all corpora. The pieces are those of the model `start`, or the teacher's most useful."""
    pieces = read_pieces(start) if start else pretrained_pieces(recipe.teacher)
    forms = Forms()
    corpora = {name: forms.join(source.read(data)) for name, source in SOURCES.items()}
    words = np.concatenate([corpus.words[["form", "names"]] for corpus in corpora.values()])
    written = list(forms)
    counts = Counter(dict(zip(written[1:], np.bincount(words["form"])[1:].tolist(), strict=True)))
    is_name = words["names"] & ~name_bits(("Person", "Organization", "Location")) == 0
    names = [written[form] for form in np.unique(words["form"][is_name])]
    invented = invent_names(counts, names, 5 * recipe.stories, recipe.seed)
    for language in LANGUAGES:
        stories = make_stories(language, recipe.stories, invented, recipe.seed)
        corpora[f"{language}-stories"] = forms.join(mark_dates(s, language) for s in stories)
    if not start:
        pieces = choose_pieces(pieces, _balanced_counts(corpora, forms), recipe.pieces)
    written = list(forms)
    return Dataset(corpora, written, pieces, build_vocabulary(forms, counts, invented, pieces))


def _balanced_counts(corpora: Corpora, forms: Forms) -> Counter[str]:
    """How often the student will meet each form, so that a small language keeps its pieces."""
    total = sum(len(corpus.words) for corpus in corpora.values())
    counts = np.zeros(len(forms))
    for name, corpus in corpora.items():
        weight = SHARES[name][-1] * total / len(corpus.words)
        counts += weight * np.bincount(corpus.words["form"], minlength=len(forms))
    return Counter(dict(zip(list(forms)[1:], counts[1:].astype(int).tolist(), strict=True)))
