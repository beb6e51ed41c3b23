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
    lines, start = _lines(table), key.encode(errors="replace")
    found = lines[bisect_left(lines, start + b"\t") : bisect_left(lines, start + b"\n")]
    return [line.decode().split("\t")[1:] for line in found]


@cache
def _lines(table: str) -> list[bytes]:
    return gzip.decompress((FOLDER / f"{table}.tsv.gz").read_bytes()).split(b"\n")
