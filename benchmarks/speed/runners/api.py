"""GRAPH WORKERS PATH...: ingests each path, and prints this process's CPU-seconds for the last."""

import sys
import time

from kgbuild import Graph

graph, workers, *paths = sys.argv[1:]
for path in paths:
    started = time.process_time()
    assert not Graph(graph).ingest(path, workers=int(workers) or None).failures
print(time.process_time() - started)
