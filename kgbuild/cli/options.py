"""Options that several commands share. Each hands its command a ready value."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgbuild.languages import LANGUAGES
from kgbuild.pipeline import EXTRACTORS, Settings

if TYPE_CHECKING:
    from kgbuild.graph import Graph
    from kgbuild.project.neo4j.server import Neo4j

# click's own check would stop the whole run at the first file that cannot be read.
ANY_PATH = click.Path(path_type=Path, readable=False)


def _graph(_context: click.Context, _option: click.Parameter, path: Path) -> Graph:
    from kgbuild.graph import Graph

    return Graph(path)


def _server(_context: click.Context, _option: click.Parameter, wanted: bool) -> Neo4j | None:
    from kgbuild.project.neo4j.server import Neo4j

    return Neo4j.from_environment() if wanted else None


def _parameters(
    _context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, object]:
    from kgbuild.project.questions import parse_value

    if bad := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f"{bad[0]!r} is not KEY=VALUE")
    return {key: parse_value(value) for key, value in (pair.split("=", 1) for pair in pairs)}


paths = click.argument("paths", nargs=-1, required=True, type=ANY_PATH, metavar="PATH...")
graph = click.option(
    "--graph",
    type=click.Path(path_type=Path, dir_okay=False),
    default="kgbuild.db",
    envvar="KGBUILD_GRAPH",
    callback=_graph,
    help="The graph file. Default: $KGBUILD_GRAPH, else kgbuild.db.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
server = click.option(
    "--neo4j",
    "server",
    is_flag=True,
    callback=_server,
    help="Use the Neo4j server that `sync` writes to.",
)
parameters = click.option(
    "--param",
    "parameters",
    metavar="KEY=VALUE",
    multiple=True,
    callback=_parameters,
    help="A parameter: text, unless it is a JSON number, flag, list or quoted string.",
)
language = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES),
    help="The documents' language. Default: detect each.",
)
extractor = click.option(
    "--extractor",
    type=click.Choice(EXTRACTORS),
    default=Settings().extractor,
    show_default=True,
    help="How tuples are found.",
)
verify = click.option(
    "--verify",
    is_flag=True,
    help="Judge English tuples with a full entailment model. Slow, and needs the `train` extra.",
)
model = click.option(
    "--model",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    help="A folder written by `kgbuild train`, in place of the built-in model.",
)
