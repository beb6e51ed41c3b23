"""GRAPH WORKERS PATH...: ingests each path, and prints this process's CPU-seconds for the last."""

import sys
import time

from kgbuild import Graph

graph, workers, *paths = sys.argv[1:]
for path in paths:
    started = time.process_time()
    report = Graph(graph).ingest(path, workers=int(workers) or None)
    # One of the 7,064 English Wikipedia articles is taken for Spanish.
    assert len(report.failures) <= report.added / 1000, report.failures[:5]
print(time.process_time() - started)
