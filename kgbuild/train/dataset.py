"""All the training text, prepared once and kept in the work folder."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kgbuild.annotate import model_files
from kgbuild.languages import LANGUAGES
from kgbuild.train import AnnotatorRecipe
from kgbuild.train.corpora import SOURCES, STORY_SHARES
from kgbuild.train.dates import mark_dates
from kgbuild.train.stories import make_stories
from kgbuild.train.table import WORD, Corpus, Forms, name_bits
from kgbuild.train.vocabulary import (
    FormVocabulary,
    Pieces,
    build_vocabulary,
    choose_pieces,
    invent_names,
)

SHARES = {name: source.shares for name, source in SOURCES.items()} | {
    f"{language}-stories": STORY_SHARES for language in LANGUAGES
}
Corpora = dict[str, Corpus]


@dataclass(frozen=True)
class Dataset:
    corpora: Corpora
    forms: list[str]
    pieces: Pieces
    vocabulary: FormVocabulary

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(folder / "vocabulary.npz", **vars(self.vocabulary))
        (folder / "forms.json").write_text(json.dumps(self.forms), encoding="utf-8")
        (folder / model_files.PIECES).write_text(json.dumps(self.pieces), encoding="utf-8")
        save_corpora(self.corpora, folder / "corpora.npz")

    @classmethod
    def load(cls, folder: Path) -> "Dataset":
        return cls(
            load_corpora(folder / "corpora.npz"),
            json.loads((folder / "forms.json").read_bytes()),
            model_files.read_pieces(folder),
            FormVocabulary(**np.load(folder / "vocabulary.npz")),
        )


def prepare(
    data: Path, recipe: AnnotatorRecipe, all_pieces: Pieces, pieces: Pieces | None
) -> Dataset:
    """Read all corpora. Unless `pieces` are given, choose the most useful of `all_pieces`."""
    forms = Forms()
    corpora = {name: forms.join(source.read(data)) for name, source in SOURCES.items()}
    words = np.concatenate([corpus.words[["form", "names"]] for corpus in corpora.values()])
    written = list(forms)
    counts = Counter(dict(zip(written[1:], np.bincount(words["form"])[1:].tolist(), strict=True)))
    is_name = words["names"] & ~name_bits(("Person", "Organization", "Location")) == 0
    names = [written[form] for form in np.unique(words["form"][is_name])]
    invented = invent_names(counts, names, 5 * recipe.stories, recipe.seed)
    for language in LANGUAGES:
        passages = make_stories(language, recipe.stories, invented, recipe.seed)
        for passage in passages:
            mark_dates(passage, language)
        corpora[f"{language}-stories"] = forms.join(passages)
    chosen = pieces or choose_pieces(all_pieces, _balanced_counts(corpora, forms), recipe.pieces)
    written = list(forms)
    vocabulary = build_vocabulary(forms, counts, invented, chosen)
    return Dataset(corpora, written, chosen, vocabulary)


def _balanced_counts(corpora: Corpora, forms: Forms) -> Counter[str]:
    """How often the student will meet each form, so that a small language keeps its pieces."""
    total = sum(len(corpus.words) for corpus in corpora.values())
    counts = np.zeros(len(forms))
    for name, corpus in corpora.items():
        weight = SHARES[name][-1] * total / len(corpus.words)
        counts += weight * np.bincount(corpus.words["form"], minlength=len(forms))
    return Counter(dict(zip(list(forms)[1:], counts[1:].astype(int).tolist(), strict=True)))


def save_corpora(corpora: Corpora, path: Path) -> None:
    """Save column by column, which compresses far better. The file appears only when whole."""
    arrays = {f"{name} mentions": corpus.mentions for name, corpus in corpora.items()}
    for name, corpus in corpora.items():
        arrays |= {f"{name} {column}": corpus.words[column] for column in WORD.names or ()}
    partial = path.with_suffix(".partial.npz")
    np.savez_compressed(partial, allow_pickle=False, **arrays)
    partial.replace(path)


def load_corpora(path: Path) -> Corpora:
    arrays = np.load(path)
    corpora = {}
    for name in dict.fromkeys(key.split()[0] for key in arrays):
        words = np.zeros(len(arrays[f"{name} cue"]), WORD)
        for column in WORD.names or ():
            words[column] = arrays[f"{name} {column}"]
        corpora[name] = Corpus(words, arrays[f"{name} mentions"])
    return corpora
