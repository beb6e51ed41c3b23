"""Writes kgbuild/languages/*/learned.yaml from plain text.

    python -m tools.learn_words DATA

Names that are nearly always places are listed as such.
"""

import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from kgbuild import languages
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
        places = _places(data, language)
        _write(language, {"places": places})
        click.echo(f"{language}: {len(places)} places")


def _places(data: Path, language: str) -> list[str]:
    names: Counter[str] = Counter()
    places: Counter[str] = Counter()
    for tree in _trees(data, language):
        for name in tree.sentence.names:
            text = " ".join(word.text for word in tree.sentence.words[name.first : name.stop])
            names[text.lower()] += 1
            places[text.lower()] += name.type == "Location"
    return sorted(
        name
        for name, count in places.items()
        if count >= max(3, PLACE_FROM * names[name]) and name.replace(" ", "").isalpha()
    )


def _trees(data: Path, language: str) -> Iterator[Tree]:
    pipeline = Pipeline()
    for name in TEXTS[language]:
        words = 0
        for document in read_documents(data / "text" / f"{name}.jsonl.gz", name):
            yield from trees_of(pipeline.annotate(replace(document, language=language)))
            if (words := words + len(document.text.split())) > WORDS_PER_FILE:
                break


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
