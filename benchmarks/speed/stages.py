"""Where the time of an ingest goes, in one process that has its model loaded."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks.speed.bench import Bench, header, row, words_in
from kgbuild import Graph

_WORDS = 100_000
_REST = "Reading files, and the rest"
_NETWORKS = {
    "encoder": "Encoder",
    "arc-labels": "Tree labels' network",
    "names": "Name head's network",
    "pairs": "Relation head's networks",
    "details": "Relation head's networks",
    "tagger": "Tagger's network",
    "commitment": "Commitment head's network",
}


class _Clock:
    """Charges CPU time to the innermost stage that is running."""

    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()
        self._stage, self._since = _REST, time.process_time()

    def switch(self, stage: str) -> str:
        now, before = time.process_time(), self._stage
        self.seconds[before] += now - self._since
        self._stage, self._since = stage, now
        return before

    def timed(self, method: Callable[..., Any], stage: str | Callable[[Any], str]) -> Any:
        def run(owner: Any, *arguments: Any, **options: Any) -> Any:
            outer = self.switch(stage if isinstance(stage, str) else stage(owner))
            try:
                return method(owner, *arguments, **options)
            finally:
                self.switch(outer)

        return run


def by_stage(bench: Bench) -> None:
    from onnxruntime import InferenceSession

    from kgbuild.normalize.coreference.linker import Linker
    from kgbuild.normalize.findings import Normalizer
    from kgbuild.pipeline import Pipeline
    from kgbuild.store import StoreWriter

    texts = bench.texts("en news", _WORDS)
    Graph(bench.path(".db")).ingest(bench.records(texts[:1]), workers=1)  # loads the model
    path, words, clock = bench.records(texts[1:]), words_in(texts[1:]), _Clock()
    methods = [
        (InferenceSession, "run", lambda session: _NETWORKS[Path(session._model_path).stem]),
        (Pipeline, "annotate", "Language, words, trees and names"),
        (Pipeline, "normalizer", "Rules, the tagger's decoding, and their ensemble"),
        (Linker, "__init__", "Coreference"),
        (Normalizer, "__init__", "Relations, roles and dates"),
        (Pipeline, "analyse", "Relations, roles and dates"),
        (StoreWriter, "add", "Identity and the store"),
        (StoreWriter, "commit", "Identity and the store"),
    ]

    with ExitStack() as patches:
        for owner, name, stage in methods:
            timed = clock.timed(getattr(owner, name), stage)
            patches.enter_context(mock.patch.object(owner, name, timed))
        report = Graph(bench.path(".db")).ingest(path, workers=1)
    clock.switch(_REST)
    assert not report.failures, report.failures[0]
    total = clock.seconds.total()
    header("Stage", "CPU-µs a word", "Share", "Words per CPU-s, alone")
    for stage, seconds in (*clock.seconds.most_common(), (f"All, on {words:,} words", total)):
        row(stage, f"{1e6 * seconds / words:.1f}", f"{seconds / total:.0%}", round(words / seconds))
