"""Commands that change the graph."""

from __future__ import annotations

import time
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgbuild.cli import options
from kgbuild.cli.output import counted, say
from kgbuild.cli.sharing import run_sync
from kgbuild.pipeline import Settings

if TYPE_CHECKING:
    from kgbuild.graph import Graph
    from kgbuild.ingest import IngestReport
    from kgbuild.read import PassedOver

_PATHS_SHOWN = 5
_BAR = "{percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} files{postfix} [{elapsed}]"


@click.command()
@options.paths
@options.language
@options.extractor
@options.verify
@options.model
@click.option(
    "--schema",
    type=click.Path(path_type=Path, exists=True, dir_okay=False),
    help="A file of relations to add to the built-in ones.",
)
@click.option(
    "--workers", type=click.IntRange(min=1), help="Processes that parse. Default: one a core."
)
@click.option("--neo4j", "then_sync", is_flag=True, help="Run `sync` afterwards.")
@options.graph
def ingest(
    graph: Graph,
    paths: tuple[Path, ...],
    language: str | None,
    extractor: str,
    verify: bool,
    model: Path | None,
    schema: Path | None,
    workers: int | None,
    then_sync: bool,
) -> None:
    """Add files and folders to the graph, or bring them up to date.

    It reads text (.txt) and JSON Lines (.jsonl), gzipped or not. A file that cannot be read is
    named, the rest are still ingested, and the exit status is 1.
    """
    from tqdm import tqdm

    started = time.monotonic()
    settings = Settings(extractor=extractor, model=model, schema=schema, verify=verify)
    with tqdm(total=1, bar_format=_BAR, disable=None, leave=False, miniters=0) as bar:

        def progress(report: IngestReport) -> None:
            documents = counted(report.added + report.updated + report.unchanged, "document")
            bar.total = report.files
            bar.set_postfix_str(f"{documents}, {counted(report.words, 'word')}", refresh=False)
            bar.update(report.files_read - bar.n)

        report = graph.ingest(paths, settings, language, workers, progress)
    _summarise(graph, report, time.monotonic() - started)
    if then_sync:
        run_sync(graph, replace=False)
    if report.failures or not report.files:
        click.get_current_context().exit(1)


@click.command()
@options.paths
@options.graph
def remove(graph: Graph, paths: tuple[Path, ...]) -> None:
    """Withdraw documents, named by the paths they were ingested from.

    A path is a file, a folder or one record (news.jsonl#17). It need not exist any more.
    """
    say(f"Removed {counted(len(graph.remove(paths)), 'document')}.")


def _summarise(graph: Graph, report: IngestReport, seconds: float) -> None:
    say_passed_over(report.passed_over)
    for failure in report.failures:
        say(f"Skipped: {failure.name} {failure.reason}")
    if not report.files:
        say("Found no file to read.")
    done = {"added": report.added, "updated": report.updated, "unchanged": report.unchanged}
    done |= {"removed": report.removed, "skipped": len(report.failures)}
    outcome = ", ".join(f"{number:,} {what}" for what, number in done.items() if number) or "none"
    say(f"Documents: {outcome}. Read {counted(report.words, 'word')} in {seconds:.1f} s.")
    counts = report.counts
    say(
        f"{graph.path} holds {counted(counts.documents, 'document')},"
        f" {counted(counts.entities, 'entity', 'entities')} and {counted(counts.facts, 'fact')}."
    )


def say_passed_over(passed_over: list[PassedOver]) -> None:
    by_reason = defaultdict(list)
    for passed in passed_over:
        by_reason[passed.reason].append(str(passed.path))
    for reason, paths in by_reason.items():
        more = f" and {len(paths) - _PATHS_SHOWN:,} more" if len(paths) > _PATHS_SHOWN else ""
        say(f"Passed over what {reason}: {', '.join(paths[:_PATHS_SHOWN])}{more}")
