"""The command line. Each command calls the API and prints what it gets."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import click

from kgbuild.cli import (
    contents,
    corrections,
    evaluate,
    export,
    ingest,
    query,
    questions,
    serve,
    shells,
    stages,
    teach,
    train,
    views,
)
from kgbuild.cli.output import tell, use_utf8, write
from kgbuild.cli.text import clean
from kgbuild.collecting import seldom_collecting
from kgbuild.errors import KgbuildError, NameLookupError, OutdatedGraphWarning


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Say once, in plain words, that the graph is out of date."""
    usual, say_once = warnings.showwarning, cache(tell)

    def show(message: Warning | str, category: type[Warning], *where: Any) -> None:
        if category is OutdatedGraphWarning:
            say_once(str(message))
        else:
            usual(message, category, *where)

    with warnings.catch_warnings(action="always", category=OutdatedGraphWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        use_utf8()
        ctx.with_resource(seldom_collecting())
        ctx.with_resource(_plain_warnings())
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts one a core, to idle
        try:
            return super().invoke(ctx)
        except NameLookupError as error:
            write(partial(views.candidates, error), sys.stderr)
            ctx.exit(1)
        except KgbuildError as error:
            raise click.ClickException("\n".join(map(clean, str(error).splitlines()))) from error

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_Commands,
    commands=[
        ingest.ingest,
        ingest.remove,
        ingest.rebuild,
        contents.documents,
        contents.stats,
        questions.find,
        questions.said,
        questions.timeline,
        questions.colleagues,
        questions.staff,
        questions.about,
        questions.path,
        questions.facts,
        questions.why,
        contents.entities,
        corrections.review,
        corrections.add,
        corrections.edit,
        corrections.merge,
        corrections.split,
        corrections.rename,
        corrections.retype,
        corrections.discard,
        corrections.reject,
        corrections.confirm,
        corrections.dismiss,
        corrections.undo,
        corrections.redo,
        corrections.corrections,
        corrections.known_entities,
        teach.teach,
        teach.schema,
        query.query,
        query.sparql,
        serve.serve,
        serve.mcp,
        export.export,
        export.sync,
        stages.extract,
        stages.annotate,
        ingest.download,
        evaluate.evaluate,
        train.train,
        shells.completion,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="kgbuild")
def main() -> None:
    """Turn documents into a knowledge graph whose every fact cites its sentence."""
