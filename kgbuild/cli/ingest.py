"""Commands that change the graph."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgbuild.cli import options
from kgbuild.cli.corrections import say_idle
from kgbuild.cli.export import run_sync
from kgbuild.cli.output import say
from kgbuild.errors import counted, listed
from kgbuild.pipeline import Settings

if TYPE_CHECKING:
    from kgbuild.api import Graph
    from kgbuild.ingest.run import Failure, IngestReport, Progress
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
    started = time.monotonic()
    with _progress_bar("files") as progress:
        report = graph.ingest(paths, _changes(settings), progress=progress, **choices)
    if found_nothing := not (report.files or report.removed):
        say("Found no file to read.")
    _summarise(graph, report, time.monotonic() - started)
    if then_sync and graph.path.exists():
        run_sync(graph, replace=False)
    if report.failures or found_nothing:
        click.get_current_context().exit(1)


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
    started = time.monotonic()
    with _progress_bar("documents") as progress:
        chosen = settings if defaults else _changes(settings)
        report = graph.rebuild(chosen, progress=progress, **choices)
    _summarise(graph, report, time.monotonic() - started)
    click.get_current_context().exit(bool(report.failures))


@click.command()
@click.argument("language", callback=options.language_of)
@click.option("--coreference", is_flag=True, help="Also its coreference model, which is large.")
def download(language: str, coreference: bool) -> None:
    """Fetch Stanza's models for a language, such as fr or da.

    They go to Stanza's own folder, or to $STANZA_RESOURCES_DIR.
    """
    from kgbuild.api import Graph

    say(f"Installed for {language}: {', '.join(Graph().download(language, coreference))}.")


@click.command()
@options.paths
@options.graph
def remove(graph: Graph, paths: tuple[Path, ...]) -> None:
    """Withdraw documents, named by the paths they were ingested from.

    A path is a file, a folder or one record (news.jsonl#17). It need not exist any more.
    """
    say(f"Removed {counted(len(graph.remove(paths)), 'document')}.")
    say_idle(graph)


def _changes(settings: Settings) -> dict[str, object]:
    """The settings that were typed. The graph remembers the rest."""
    context = click.get_current_context()
    sources = {field.name: context.get_parameter_source(field.name) for field in fields(settings)}
    typed = (name for name, source in sources.items() if source and source.name != "DEFAULT")
    return {name: getattr(settings, name) for name in typed}


@contextmanager
def _progress_bar(unit: str) -> Iterator[Progress]:
    from tqdm import tqdm

    with tqdm(total=1, unit=unit, bar_format=_BAR, disable=None, leave=False, miniters=0) as bar:

        def progress(report: IngestReport) -> None:
            documents = counted(
                report.added + report.updated + report.unchanged + report.moved, "document"
            )
            bar.total = report.files
            bar.set_postfix_str(f"{documents}, {counted(report.words, 'word')}", refresh=False)
            bar.update(report.files_read - bar.n)

        yield progress


def _summarise(graph: Graph, report: IngestReport, seconds: float) -> None:
    say_passed_over(report.passed_over)
    _say_each("Note", report.notes)
    _say_each("Skipped", report.failures)
    done = {"added": report.added, "updated": report.updated, "unchanged": report.unchanged}
    done |= {"moved": report.moved, "removed": report.removed, "skipped": len(report.failures)}
    outcome = ", ".join(f"{number:,} {what}" for what, number in done.items() if number) or "none"
    say(f"Documents: {outcome}. Read {counted(report.words, 'word')} in {seconds:.1f} s.")
    if not graph.path.exists():  # a new graph that got no document is not kept
        return
    counts = report.counts
    say(
        f"{graph.path} holds {counted(counts.documents, 'document')},"
        f" {counted(counts.entities, 'entity', 'entities')} and {counted(counts.facts, 'fact')}."
    )
    say_idle(graph)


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
