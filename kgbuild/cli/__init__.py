"""The command line. Each command calls the API and prints what it gets."""

import io
import os
import sys
import warnings
from functools import cache, partial
from importlib import import_module
from typing import Any

import click

from kgbuild.cli import views
from kgbuild.cli.output import say, write
from kgbuild.cli.text import clean
from kgbuild.collecting import seldom_collecting
from kgbuild.errors import KgbuildError, NameLookupError, OutdatedGraphWarning

# The help lists these modules' commands in this order, and each module's as they stand there.
_MODULES = "ingest questions corrections teach serve export stages train completion"


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # JSON and CoNLL-U ignore the code page
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        ctx.with_resource(seldom_collecting())
        ctx.with_resource(warnings.catch_warnings(action="always", category=OutdatedGraphWarning))
        say_once = cache(say)  # in plain words, without a line of Python
        warnings.showwarning = lambda message, *_, **__: say_once(str(message))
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


def _commands() -> list[click.Command]:
    members = (vars(import_module(f"kgbuild.cli.{name}")).values() for name in _MODULES.split())
    found = [each for own in members for each in own if isinstance(each, click.Command)]
    nested = {each for group in found for each in getattr(group, "commands", {}).values()}
    return [each for each in found if each not in nested]


@click.group(
    cls=_Commands,
    commands=_commands(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="kgbuild")
def main() -> None:
    """Turn documents into a knowledge graph whose every fact cites its sentence."""
