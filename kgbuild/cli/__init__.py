"""The command line. Each command calls the API and prints what it gets."""

from typing import Any

import click

from kgbuild.cli import asking, building, contents, evaluate, inspecting, sharing, train
from kgbuild.cli.output import clean, use_utf8
from kgbuild.errors import KgbuildError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        use_utf8()
        try:
            return super().invoke(ctx)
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
        asking.facts,
        asking.entities,
        asking.query,
        asking.sparql,
        sharing.export,
        sharing.sync,
        inspecting.extract,
        inspecting.annotate,
        building.download,
        evaluate.evaluate,
        train.train,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="kgbuild")
def main() -> None:
    """Turn documents into a knowledge graph whose every fact cites its sentence."""
