"""The command line. Each command calls the API and prints what it gets."""

import os
import sys
from functools import partial
from typing import Any

import click

from kgbuild.cli import (
    asking,
    building,
    contents,
    correcting,
    evaluate,
    exploring,
    inspecting,
    querying,
    sharing,
    shells,
    train,
    views,
)
from kgbuild.cli.output import clean, use_utf8, write
from kgbuild.collecting import seldom_collecting
from kgbuild.errors import KgbuildError, NameLookupError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        use_utf8()
        ctx.with_resource(seldom_collecting())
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
        building.ingest,
        building.remove,
        building.rebuild,
        contents.documents,
        contents.stats,
        asking.colleagues,
        asking.staff,
        asking.about,
        asking.path,
        asking.facts,
        asking.why,
        contents.entities,
        correcting.review,
        correcting.merge,
        correcting.split,
        correcting.rename,
        correcting.reject,
        correcting.confirm,
        correcting.dismiss,
        correcting.undo,
        correcting.corrections,
        correcting.known_entities,
        querying.query,
        querying.sparql,
        exploring.serve,
        sharing.export,
        sharing.sync,
        inspecting.extract,
        inspecting.annotate,
        building.download,
        evaluate.evaluate,
        train.train,
        shells.completion,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="kgbuild")
def main() -> None:
    """Turn documents into a knowledge graph whose every fact cites its sentence."""
