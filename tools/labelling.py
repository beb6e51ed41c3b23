"""Prints texts for labelling, and turns the answers into label files.

The guide is kgbuild/train/relations/labels/README.md.
"""

import hashlib
import json
import re
import sys
from pathlib import Path

import click

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.train.texts import read_texts
from kgbuild.types.document import Document
from tools.label_answers import Article, blocks, record

_WRITTEN = re.compile(r"\d+>\s*")


@click.group()
def main():
    pass


def _with_texts(command):
    command = click.argument("ids", nargs=-1, required=True)(command)
    command = click.argument("corpus")(command)
    return click.argument("data", type=click.Path(exists=True, path_type=Path))(command)


def _sentences(text):
    """The text's language, where each sentence starts, and each on one line."""
    annotation = BuiltinAnnotator().annotate(Document("", text))
    own = annotation.sentences
    lines = [re.sub(r"\s", " ", text[sentence.start : sentence.end]) for sentence in own]
    return annotation.language, [sentence.start for sentence in own], lines


def _print(about, sentences, starts, lines):
    article = Article(sentences)
    if mistakes := article.read(lines):
        raise click.ClickException("\n".join(mistakes))
    click.echo(json.dumps(about | record(article, starts), ensure_ascii=False))


@main.command()
@_with_texts
def show(data, corpus, ids):
    for number, name in enumerate(ids, 1):
        click.echo(f"## {number}")
        for at, sentence in enumerate(_sentences(read_texts(data, corpus)[name])[2], 1):
            click.echo(f"{at} {sentence}")


@main.command()
@_with_texts
def read(data, corpus, ids):
    answer = blocks(sys.stdin.read())
    for number, name in enumerate(ids, 1):
        text = read_texts(data, corpus)[name]
        language, starts, sentences = _sentences(text)
        about = {"corpus": corpus, "id": name, "range": [0, len(text)], "language": language}
        _print(about, sentences, starts, answer[number])


@main.command()
@click.argument("language")
def written(language):
    for lines in blocks(sys.stdin.read()).values():
        sentences = [_WRITTEN.sub("", line, 1) for line in lines if _WRITTEN.match(line)]
        text, starts = "", []
        for sentence in sentences:
            starts.append(len(text))
            text += sentence + (" " if re.search("[.!?].?$", sentence) else "\n\n")
        name = hashlib.sha256(text.encode()).hexdigest()[:12]
        about = {"id": name, "language": language, "text": text.strip()}
        _print(about, sentences, starts, [line for line in lines if not _WRITTEN.match(line)])


if __name__ == "__main__":
    main()
