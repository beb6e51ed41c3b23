"""Commands that serve the graph to a browser or an assistant."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from kgbuild.cli import options

if TYPE_CHECKING:
    from kgbuild.api import Graph


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="Default: 8642, or a free one if that is taken. 0 is any free one.",
)
@click.option(
    "--browser/--no-browser",
    default=None,
    help="Open the page in your browser. Default: when run in a terminal.",
)
@options.graph
def serve(graph: Graph, port: int | None, browser: bool | None) -> None:
    """Browse, check and correct the graph in your browser, until Ctrl-C.

    The address is printed. It holds a secret, without which nobody can reach the graph.
    """
    graph.serve(port, sys.stdout.isatty() if browser is None else browser)


@click.command()
@options.graph
def mcp(graph: Graph) -> None:
    """Let an assistant read the graph, by the Model Context Protocol on standard input and output.

    It needs the `mcp` extra.
    """
    try:
        from kgbuild.mcp.server import server_for
    except ModuleNotFoundError as error:
        raise click.ClickException(
            "this needs the mcp extra: pip install 'kgbuild[mcp]'"
        ) from error
    server_for(graph).run()
