"""Text that has left its document leaves the graph file."""

import random
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from kgbuild import Graph, KgbuildError
from kgbuild.corrections.apply import CorrectingWriter
from tests.findings import doc, say, write


def marked(number, chance):
    name = f"{chance.randbytes(4).hex()}zq{number}qz"
    return doc(str(number), say(f"P A{name}", "meet", f"C {name}"))


@pytest.mark.parametrize("how", ["removed", "edited"])
def test_no_page_keeps_a_copy_of_old_text(tmp_path, how):
    chance, path = random.Random(0), tmp_path / "graph.db"
    for first in range(0, 600, 100):
        write(path, *(marked(number, chance) for number in range(first, first + 100)))
    gone = set(chance.sample(range(600), 300))
    with CorrectingWriter(path) as store:
        for name in map(str, sorted(gone)):
            store.remove([name]) if how == "removed" else store.add(doc(name, "P Jo Berg"))
    assert set(map(int, re.findall(rb"zq(\d+)qz", path.read_bytes()))) == set(range(600)) - gone


@pytest.mark.parametrize("at_once", [False, True])
def test_nor_does_the_search_index(tmp_path, at_once):
    """The index keeps only a word's end if its start is that of the word before."""
    secret = replace(
        doc("a", say("P Jo Berg", "meet", "C a source", quote="Jo Berg met xylofagor.")),
        inflections=frozenset({("xylofagor", "xylofag")}),
    )
    graph = Graph(write(tmp_path / "graph.db", *([] if at_once else [secret, doc("b", "P Al Ek")])))
    with CorrectingWriter(graph.path) as store:
        if at_once:
            store.add(secret)
        store.remove(["a"])
    assert graph.find("xylofagor") == [] and b"ylofag" not in graph.path.read_bytes()


def test_nor_does_a_correction_until_the_text_is_back(tmp_path):
    first = doc("a", say("P Jo Berg", "meet", "P Ivo Sendrak"))
    graph = Graph(write(tmp_path / "graph.db", first))
    graph.reject(next(graph.facts()).id)
    write(graph.path, doc("a", say("P Jo Berg", "meet", "C a source")))
    assert b"endrak" not in graph.path.read_bytes()
    write(graph.path, first)
    assert ([*graph.facts()], graph.corrections()[0].state) == ([], "applied")


FULL_DISK = """
import resource, signal, sys
from kgbuild.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))
main(sys.argv[1:])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on the size of files")
def test_a_removal_that_a_full_disk_stops_is_finished_by_the_same_command(tmp_path):
    chance = random.Random(0)
    graph = Graph(write(tmp_path / "graph.db", *(marked(n, chance) for n in range(2000))))
    command = [sys.executable, "-c", FULL_DISK, "remove", "7", "--graph", graph.path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "old text may remain" in done.stderr, done.stderr
    assert graph.remove("7") == ["7"]
    assert not any(b"zq7qz" in file.read_bytes() for file in tmp_path.iterdir())
    with pytest.raises(KgbuildError, match="has no document"):
        graph.remove("7")
