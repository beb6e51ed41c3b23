"""Commands that change the graph."""

from __future__ import annotations

import atexit
import gc
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import kgbuild
from kgbuild.cli import export, options
from kgbuild.cli.corrections import say_idle
from kgbuild.cli.output import say
from kgbuild.errors import counted, listed
from kgbuild.pipeline import Settings

if TYPE_CHECKING:
    from kgbuild import Graph
    from kgbuild.ingest.run import Failure, IngestReport
    from kgbuild.read import PassedOver

_PATHS_SHOWN = 5
_BAR = "{percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} {unit}{postfix} [{elapsed}]"
_scheduler = click.option(
    "--scheduler",
    metavar="tls://HOST:PORT",
    help="Have this Dask cluster's workers parse, in place of local ones. Needs the `dask` extra.",
)
_allow_unencrypted = click.option(
    "--allow-unencrypted",
    is_flag=True,
    help="Let documents go to another host by tcp://, which anyone on the network can read.",
)


@click.command()
@options.paths
@options.reading
@click.option("--prune", is_flag=True, help="Withdraw files that are gone from these folders.")
@click.option(
    "--known-entities",
    type=options.EXISTING_FILE,
    help="A table of names, aliases, types and identifiers, which the graph remembers.",
)
@options.schema
@options.settings
@options.workers
@_scheduler
@_allow_unencrypted
@click.option("--neo4j", "then_sync", is_flag=True, help="Run `sync` afterwards.")
@options.graph
def ingest(
    graph: Graph, paths: tuple[Path, ...], settings: Settings, then_sync: bool, **choices: Any
) -> None:
    """Add files and folders to the graph, or bring them up to date.

    It reads text, Markdown, HTML, PDF, Word, e-mail, mailboxes, JSON, CSV, workbooks, feeds,
    subtitles and CoNLL-U, also in zip or gzip. The path - is standard input. A file that cannot be
    read is named, the rest are still ingested, and the exit status is 1.
    """
    report = _run(graph, partial(graph.ingest, paths, _changes(settings), **choices), "files")
    if found_nothing := not (report.files or report.removed):
        say("Found no file to read.")
    if then_sync and graph.path.exists():
        click.get_current_context().invoke(export.sync, graph=graph)
    click.get_current_context().exit(bool(report.failures or found_nothing))


@click.command()
@click.option("--all", "force", is_flag=True, help="Also take documents that are up to date.")
@options.schema
@click.option(
    "--no-schema", "forget_schema", is_flag=True, help="Stop using the graph's own schema file."
)
@click.option("--defaults", is_flag=True, help="Stop using the graph's own model and extractor.")
@options.settings
@options.workers
@_scheduler
@_allow_unencrypted
@options.graph
def rebuild(graph: Graph, defaults: bool, settings: Settings, **choices: Any) -> None:
    """Redo the graph from its stored text, after a change of model or schema.

    The files are not needed. Options that are left out keep the values that the graph was built
    with. What is up to date is kept, so a rebuild that was interrupted goes on where it stopped.
    """
    chosen = settings if defaults else _changes(settings)
    report = _run(graph, partial(graph.rebuild, chosen, **choices), "documents")
    click.get_current_context().exit(bool(report.failures))


@click.command()
@options.paths
@options.graph
def remove(graph: Graph, paths: tuple[Path, ...]) -> None:
    """Withdraw documents, named by the paths they were ingested from.

    A path is a file, a folder or one record (news.jsonl#17). It need not exist any more.
    """
    say(f"Removed {counted(len(graph.remove(paths)), 'document')}.")
    say_idle(graph)


@click.command()
@click.argument("language", callback=options.language_of)
@click.option("--coreference", is_flag=True, help="Also its coreference model, which is large.")
def download(language: str, coreference: bool) -> None:
    """Fetch Stanza's models for a language, such as fr or da.

    They go to Stanza's own folder, or to $STANZA_RESOURCES_DIR.
    """
    say(f"Installed for {language}: {', '.join(kgbuild.Graph().download(language, coreference))}.")


def _changes(settings: Settings) -> dict[str, object]:
    """The settings that were typed. The graph remembers the rest."""
    context = click.get_current_context()
    sources = {field.name: context.get_parameter_source(field.name) for field in fields(settings)}
    typed = (name for name, source in sources.items() if source and source.name != "DEFAULT")
    return {name: getattr(settings, name) for name in typed}


def _run(graph: Graph, work: Callable[..., IngestReport], unit: str) -> IngestReport:
    """Do an ingest or a rebuild behind a progress bar, and sum it up."""
    from tqdm import tqdm

    def progress(now: IngestReport) -> None:
        documents = counted(now.added + now.updated + now.unchanged + now.moved, "document")
        bar.total = now.files
        bar.set_postfix_str(f"{documents}, {counted(now.words, 'word')}", refresh=False)
        bar.update(now.files_read - bar.n)

    atexit.register(gc.freeze)  # or Python spends a tenth of a second on the models as it exits
    started = time.monotonic()
    with tqdm(total=1, unit=unit, bar_format=_BAR, disable=None, leave=False, miniters=0) as bar:
        report = work(progress=progress)
    seconds = time.monotonic() - started
    say_passed_over(report.passed_over)
    _say_each("Note", report.notes)
    _say_each("Skipped", report.failures)
    done = {"added": report.added, "updated": report.updated, "unchanged": report.unchanged}
    done |= {"moved": report.moved, "removed": report.removed, "skipped": len(report.failures)}
    outcome = ", ".join(f"{number:,} {what}" for what, number in done.items() if number) or "none"
    say(f"Documents: {outcome}. Read {counted(report.words, 'word')} in {seconds:.1f} s.")
    if graph.path.exists():  # a new graph that got no document is not kept
        held = report.counts
        sizes = counted(held.documents, "document"), counted(held.entities, "entity", "entities")
        say(f"{graph.path} holds {', '.join(sizes)} and {counted(held.facts, 'fact')}.")
        say_idle(graph)
    return report


def _say_each(heading: str, items: list[Failure]) -> None:
    """Report each item, but only the first few records that share a reason."""
    times: Counter[str] = Counter()
    for item in items:
        times[item.reason] += "#" in item.name
        if "#" not in item.name or times[item.reason] <= _PATHS_SHOWN:
            say(f"{heading}: {item.name} {item.reason}")
    for reason, number in times.items():
        if number > _PATHS_SHOWN:
            say(f"{heading}: each of {number - _PATHS_SHOWN:,} more records {reason}")


def say_passed_over(passed_over: list[PassedOver]) -> None:
    by_reason = defaultdict(list)
    for passed in passed_over:
        by_reason[passed.reason].append(str(passed.path))
    for reason, paths in by_reason.items():
        what, _, remedy = reason.partition("; ")
        say(f"Passed over what {what}: {listed(paths, _PATHS_SHOWN)}{remedy and '; '}{remedy}")
