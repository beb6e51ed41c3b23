"""Tables of places, organisations, names and words, which tools/world_tables.py writes.

Each is a sorted file with tabs between its cells. It is read when first asked, and never parsed.
"""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def rows(table: str, key: str) -> list[list[str]]:
    """The other cells of each row whose first cell is the key."""
    lines = _lines(table)
    found = lines[bisect_left(lines, f"{key}\t") : bisect_left(lines, f"{key}\n")]
    return [line.split("\t")[1:] for line in found]


@cache
def _lines(table: str) -> list[str]:
    return gzip.decompress((FOLDER / f"{table}.tsv.gz").read_bytes()).decode().split("\n")
