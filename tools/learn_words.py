"""Writes kgbuild/languages/*/learned.yaml from plain text, word vectors and Wikidata.

    python -m tools.learn_words DATA

Nouns that describe people in the text, but are in no class of nouns.yaml, take the class of their
nearest listed nouns by cosine similarity. Predicates in the text are known wordings if Wikidata
has them as a property's label or alias. Names that are nearly always places are listed as such.
"""

import gzip
import json
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from kgbuild import languages
from kgbuild.extract.generateie import generateie
from kgbuild.extract.triples import clause_of
from kgbuild.languages.lexicon import PEOPLE, ROLES
from kgbuild.normalize.readings import verb_keys
from kgbuild.pipeline import Pipeline
from kgbuild.read import read_documents
from kgbuild.syntax.shaping import trees_of
from kgbuild.syntax.tree import Tree

VECTORS = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEXTS = {
    "en": ("en_wikinews", "en_onestop_news", "en_wikipedia_assorted"),
    "sv": ("sv_news_opinion", "sv_wikipedia_mt", "sv_agencies"),
    "de": ("de_wikipedia",),
}
WORDS_PER_FILE = 500_000
NEIGHBOURS = 9
STAFF_FROM, OUTSIDER_UP_TO = 0.8, 0.4  # shares of the neighbours that are staff
PLACE_FROM = 0.8  # the share of a name's mentions
SAME_WORD = 0.85  # a cosine that only a word's own translations reach


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    listed = {
        noun: kind in ROLES - {"member"}
        for language in languages.LANGUAGES
        for kind in sorted(PEOPLE)
        for noun in languages.word_lists(language, "nouns")[kind]
        if not noun.startswith("-")
    }
    vectors, is_staff = _vectors(list(listed)), np.array(list(listed.values()))
    centre = vectors.mean(axis=0)

    def staff_shares(queries: NDArray[np.float32], ceiling: float = 2.0) -> NDArray[np.float64]:
        cosines = _unit(queries - centre) @ _unit(vectors - centre).T
        nearest = np.argsort(-np.where(cosines > ceiling, -1, cosines))[:, :NEIGHBOURS]
        return np.asarray(is_staff[nearest].mean(axis=1))

    held_out = staff_shares(vectors, SAME_WORD)
    taken = held_out >= STAFF_FROM
    click.echo(f"staff, each noun left out: precision {is_staff[taken].mean():.2f}", nl=False)
    click.echo(f", recall {taken[is_staff].mean():.2f}, of {len(listed)} nouns")

    for language in languages.LANGUAGES:
        nouns, wordings, places = _observe(data, language)
        shares = dict(zip(nouns, staff_shares(_vectors(nouns)), strict=True))
        lists = {
            "staff": [noun for noun in nouns if shares[noun] >= STAFF_FROM],
            "outsider": [noun for noun in nouns if shares[noun] <= OUTSIDER_UP_TO],
            "wordings": wordings,
            "places": places,
        }
        _write(language, lists)
        click.echo(f"{language}: { ({key: len(words) for key, words in lists.items()}) }")


def _observe(data: Path, language: str) -> tuple[list[str], list[str], list[str]]:
    labels = _wikidata_labels(data, language)
    nouns: Counter[str] = Counter()
    names: Counter[str] = Counter()
    places: Counter[str] = Counter()
    wordings = set()
    for tree in _trees(data, language):
        for name in tree.sentence.names:
            text = " ".join(word.text for word in tree.sentence.words[name.first : name.stop])
            names[text.lower()] += 1
            places[text.lower()] += name.type == "Location"
        for clause in (clause_of(tree, found) for found in generateie(tree)):
            verbs = verb_keys(clause)
            describes = verbs[0] == tree.lexicon.copula and clause.subjects[0].is_a("Person")
            for step in clause.complements:
                if describes and not step.markers and step.head.pos == "NOUN":
                    nouns[step.head.lemma] += not step.head.classes
                spellings = [f"{verb} {step.preposition}".strip() for verb in verbs]
                if not labels.isdisjoint(map(_without_copula, spellings)):
                    wordings.add(spellings[0])
    return (
        sorted(noun for noun, count in nouns.items() if count > 1 and noun.isalpha()),
        sorted(wordings),
        sorted(
            name
            for name, count in places.items()
            if count >= max(3, PLACE_FROM * names[name]) and name.replace(" ", "").isalpha()
        ),
    )


def _trees(data: Path, language: str) -> Iterator[Tree]:
    pipeline = Pipeline()
    for name in TEXTS[language]:
        words = 0
        for document in read_documents(data / "text" / f"{name}.jsonl.gz", name):
            yield from trees_of(pipeline.annotate(replace(document, language=language)))
            if (words := words + len(document.text.split())) > WORDS_PER_FILE:
                break


def _wikidata_labels(data: Path, language: str) -> set[str]:
    def load(name: str) -> object:
        return json.loads(gzip.decompress((data / "relations" / f"{name}.json.gz").read_bytes()))

    labels: list[str] = []
    if language == "en" and isinstance(properties := load("wikidata-properties-en"), list):
        relations = [entry for entry in properties if entry["dataType"] == "WikibaseItem"]
        labels = [label for entry in relations for label in (entry["label"], *entry["aliases"])]
    if language == "de" and isinstance(names := load("wikidata-labels-de"), dict):
        labels = list(names.values())
    return {_without_copula(label) for label in labels if label}


def _without_copula(wording: str) -> str:
    first, _, rest = wording.partition(" ")
    return rest if rest and first in ("be", "is", "was", "sein", "ist", "werden") else wording


def _vectors(words: list[str]) -> NDArray[np.float32]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    batch = AutoTokenizer.from_pretrained(VECTORS)(words, padding=True, return_tensors="pt")
    with torch.no_grad():
        states = AutoModel.from_pretrained(VECTORS)(**batch).last_hidden_state
    mask = batch["attention_mask"][..., None]
    return np.asarray((states * mask).sum(dim=1) / mask.sum(dim=1))


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _write(language: str, lists: dict[str, list[str]]) -> None:
    lines = ["# Written by tools/learn_words.py. To correct a noun, give it a class in nouns.yaml."]
    for key, words in lists.items():
        listing = ", ".join(word.replace(" ", "\0") for word in words)
        wrapped = textwrap.fill(
            f"{key}: [{listing}]", 100, subsequent_indent="  ", break_on_hyphens=False
        )
        lines += ["", wrapped.replace("\0", " ")]
    path = Path(languages.__file__).parent / language / "learned.yaml"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
