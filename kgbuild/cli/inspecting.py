"""Commands that show one stage's work on some files, and store nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import click

from kgbuild.cli import options
from kgbuild.cli.building import say_passed_over
from kgbuild.cli.output import Row, say, show, to_json
from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.types.document import Document


class Documents:
    """The documents under some paths. A bad one is reported, and the rest are still given."""

    def __init__(
        self,
        paths: tuple[Path, ...],
        language: str | None,
        input_format: str | None = None,
        text_column: str | None = None,
    ) -> None:
        self._paths, self._language = paths, language
        self._options = input_format, text_column
        self.failed = False

    def __iter__(self) -> Iterator[Document]:
        from kgbuild.read import ReadOptions, read_documents, walk

        found, chosen = walk(self._paths), ReadOptions(*self._options)
        say_passed_over(found.passed_over)
        if not found.files:
            raise KgbuildError("found no file to read")
        for path in found.files:
            note = partial(_note, path)
            with self.skipping(path, KgbuildError):
                for document in read_documents(path, path.as_posix(), chosen, note):
                    yield replace(document, language=self._language or document.language)

    @contextmanager
    def skipping(self, name: object, kind: type[Exception] = DocumentError) -> Iterator[None]:
        try:
            yield
        except kind as error:
            self.failed = True
            say(f"Skipped: {name} {error}")

    def exit(self) -> None:
        click.get_current_context().exit(self.failed)


def _note(path: Path, reason: str) -> None:
    say(f"Note: {path} {reason}")


@click.command()
@options.paths
@click.option("--lines", is_flag=True, help="Take each line alone, as one sentence.")
@click.option("--triples", is_flag=True, help="Print compact triples in place of n-ary tuples.")
@click.option("--format", "form", type=click.Choice(["table", "jsonl"]), default="table")
@options.as_json
@options.language
@options.text_column
@options.input_format
@options.settings
def extract(
    paths: tuple[Path, ...],
    lines: bool,
    triples: bool,
    form: str,
    as_json: bool,
    language: str | None,
    text_column: str | None,
    input_format: str | None,
    settings: Settings,
) -> None:
    """Print the tuples in some files, in their own words."""
    pipeline = Pipeline(settings)
    documents = Documents(paths, language, input_format, text_column)

    def rows() -> Iterator[Row]:
        for document in documents:
            with documents.skipping(document.name):
                for found in pipeline.extract(document, "lines" if lines else "text", triples):
                    yield asdict(found) | {"document": document.name}

    if form == "jsonl":
        for row in rows():
            print(to_json(row))
    else:
        show(rows(), as_json, if_empty="No tuples.")
    documents.exit()


@click.command()
@options.paths
@click.option(
    "--format",
    "form",
    type=click.Choice(["conllu", "jsonl"]),
    default="conllu",
    show_default=True,
    help="conllu gives trees and names; jsonl gives coreference chains.",
)
@click.option("--pretokenized", is_flag=True, help="A sentence a line, with words split at spaces.")
@options.language
@options.text_column
@options.input_format
@options.annotator
@options.model
def annotate(
    paths: tuple[Path, ...],
    form: str,
    pretokenized: bool,
    language: str | None,
    text_column: str | None,
    input_format: str | None,
    annotator: str,
    model: Path | None,
) -> None:
    """Print the parse of some files."""
    from kgbuild.annotate.conllu import to_conllu

    pipeline = Pipeline(Settings(model=model, annotator=annotator))
    documents = Documents(paths, language, input_format, text_column)
    for document in documents:
        with documents.skipping(document.name):
            annotation = pipeline.annotate(document, "pretokenized" if pretokenized else "text")
            if form == "conllu":
                print(to_conllu(annotation), end="")
            else:
                about = {"document": document.name, "language": annotation.language}
                print(to_json(about | {"chains": pipeline.chains(annotation)}))
    documents.exit()
