"""Writes kgbuild/languages/*/learned.yaml from plain text and Wikidata.

    python -m tools.learn_words DATA

Predicates in the text are known wordings if Wikidata has them as a property's label or alias. Names
that are nearly always places are listed as such.
"""

import gzip
import json
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from kgbuild import languages
from kgbuild.extract.generateie import generateie
from kgbuild.extract.triples import clause_of
from kgbuild.normalize.relations.readings import verb_keys
from kgbuild.pipeline import Pipeline
from kgbuild.read import read_documents
from kgbuild.syntax.shaping import trees_of
from kgbuild.syntax.tree import Tree

TEXTS = {
    "en": ("en_wikinews", "en_onestop_news", "en_wikipedia_assorted"),
    "sv": ("sv_news_opinion", "sv_wikipedia_mt", "sv_agencies"),
    "de": ("de_wikipedia",),
}
WORDS_PER_FILE = 500_000
PLACE_FROM = 0.8  # the share of a name's mentions


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    for language in languages.LANGUAGES:
        wordings, places = _observe(data, language)
        lists = {"wordings": wordings, "places": places}
        _write(language, lists)
        click.echo(f"{language}: { ({key: len(words) for key, words in lists.items()}) }")


def _observe(data: Path, language: str) -> tuple[list[str], list[str]]:
    labels = _wikidata_labels(data, language)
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
            for step in clause.complements:
                spellings = [f"{verb} {step.preposition}".strip() for verb in verbs]
                if not labels.isdisjoint(map(_without_copula, spellings)):
                    wordings.add(spellings[0])
    return (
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


def _write(language: str, lists: dict[str, list[str]]) -> None:
    lines = ["# Written by tools/learn_words.py."]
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
