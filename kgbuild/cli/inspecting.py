"""Commands that show one stage's work on some files, and store nothing."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import click

from kgbuild.cli import options
from kgbuild.cli.building import say_passed_over
from kgbuild.cli.output import say, show, to_json
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.types.document import Document


class Documents:
    """The documents under some paths. A bad file is reported, and the rest are still given."""

    def __init__(self, paths: tuple[Path, ...], language: str | None) -> None:
        self._paths, self._language = paths, language
        self.failed = False

    def __iter__(self) -> Iterator[Document]:
        from kgbuild.read import read_documents, walk

        found = walk(self._paths)
        say_passed_over(found.passed_over)
        for path in found.files:
            try:
                for document in read_documents(path, path.as_posix()):
                    yield replace(document, language=self._language or document.language)
            except KgbuildError as error:
                self.failed = True
                say(f"Skipped: {path} {error}")

    def exit(self) -> None:
        click.get_current_context().exit(self.failed)


@click.command()
@options.paths
@click.option("--lines", is_flag=True, help="Take each line alone, as one sentence.")
@click.option("--triples", is_flag=True, help="Print compact triples in place of n-ary tuples.")
@click.option("--format", "form", type=click.Choice(["table", "jsonl"]), default="table")
@options.as_json
@options.language
@options.extractor
@options.verify
@options.model
def extract(
    paths: tuple[Path, ...],
    lines: bool,
    triples: bool,
    form: str,
    as_json: bool,
    language: str | None,
    extractor: str,
    verify: bool,
    model: Path | None,
) -> None:
    """Print the tuples in some files, in their own words."""
    pipeline = Pipeline(Settings(extractor=extractor, model=model, verify=verify))
    documents = Documents(paths, language)
    rows = (
        asdict(found) | {"document": document.name}
        for document in documents
        for found in pipeline.extract(document, "lines" if lines else "text", triples)
    )
    if form == "jsonl":
        for row in rows:
            print(to_json(row))
    else:
        show(rows, as_json, if_empty="No tuples.")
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
@options.model
def annotate(
    paths: tuple[Path, ...], form: str, pretokenized: bool, language: str | None, model: Path | None
) -> None:
    """Print the parse of some files."""
    from kgbuild.annotate.conllu import to_conllu

    pipeline = Pipeline(Settings(model=model))
    documents = Documents(paths, language)
    for document in documents:
        annotation = pipeline.annotate(document, "pretokenized" if pretokenized else "text")
        if form == "conllu":
            print(to_conllu(annotation), end="")
        else:
            about = {"document": document.name, "language": annotation.language}
            print(to_json(about | {"chains": pipeline.chains(annotation)}))
    documents.exit()
