"""What the tests of local workers and of a cluster share."""

import os
import time

from kgbuild import Document, Graph, SpanTuple

PEOPLE = ("Emil Trask", "Sabine Orlo", "Trask", "Pim Arkell")


def articles(count):
    return [
        Document(f"{n:03}", f"{PEOPLE[n % 4]} lives in Dorve. He joined Acme in {1900 + n}.", "en")
        for n in range(count)
    ]


def contents(graph):
    with graph.open() as store:
        stored = [*store.documents()], store.statistics().made_with
    return list(graph.entities()), list(graph.facts(all=True)), stored


def built_here(path, sources, settings=None):
    graph = Graph(path)
    graph.ingest(sources, settings, workers=1)
    assert any(graph.facts())
    return graph


def witness(folder):
    """A plug-in that notes which copy of it saw each document. No worker could import it."""

    class Witness:
        name = "witness"

        def extract(self, annotation):
            if not hasattr(self, "copy"):
                self.copy = f"{os.getpid()}-{os.urandom(4).hex()}"
            (folder / self.copy).touch()
            if (at := annotation.document.text.find("lives in Dorve")) > 0:
                yield SpanTuple((at, at + 8), [(0, at - 1), (at + 9, at + 14)], confidence=0.9)

    folder.mkdir(exist_ok=True)
    return Witness()


def loads(folder):
    """The process of each copy of the witness that has been used."""
    return sorted(int(path.name.partition("-")[0]) for path in folder.iterdir())


def wait_for(_pipeline, path):
    deadline = time.monotonic() + 120
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)
