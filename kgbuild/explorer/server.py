"""Listen on loopback, in a thread."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from cheroot.wsgi import Server

from kgbuild.errors import KgbuildError
from kgbuild.explorer.app import make_app

if TYPE_CHECKING:
    from kgbuild.api.exploring import Exploring

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
_ANY_PORT = 0


@contextmanager
def running(graph: Exploring, port: int | None) -> Iterator[str]:
    """Gives the address. With no port chosen, it is the usual one if that is free."""
    _warm_up(graph)
    server = _listening(graph, port)
    thread = threading.Thread(target=server.serve, name="kgbuild explorer", daemon=True)
    thread.start()
    try:
        yield f"http://{LOOPBACK}:{server.bind_addr[1]}/"
    finally:
        server.stop()
        thread.join()


def _warm_up(graph: Exploring) -> None:
    """Fail now if there is no graph, and spare the first page the wait for the Cypher cache."""
    with graph.open() as store:
        people = store.search("", "Person", limit=1)
    with suppress(KgbuildError):  # the page will say what is wrong, and the rest of it works
        for person in people:
            graph.query("career", {"name": person.id})


def _listening(graph: Exploring, port: int | None) -> Server:
    if port is None:
        with suppress(KgbuildError):
            return _listening(graph, USUAL_PORT)
        port = _ANY_PORT
    server = Server((LOOPBACK, port), make_app(graph), request_queue_size=64)
    try:
        server.prepare()
    except OSError as error:
        problem = f"port {port} is in use or not allowed"
        raise KgbuildError(
            f"{problem}; choose another, or leave it out to get a free one"
        ) from error
    return server
