"""Listen on loopback, in a thread."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cheroot.wsgi import Server
from flask import Flask

from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.errors import KgbuildError
from kgbuild.explorer.app import make_app
from kgbuild.explorer.routes import ServedGraph

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
_ANY_PORT = 0


@contextmanager
def running(graph: ServedGraph, port: int | None) -> Iterator[str]:
    """Gives the address. With no port chosen, it is the usual one if that is free."""
    _prepare(graph)
    server = _listening(make_app(graph), port)
    thread = threading.Thread(target=server.serve, name="kgbuild explorer", daemon=True)
    thread.start()
    try:
        yield f"http://{LOOPBACK}:{server.bind_addr[1]}/"
    finally:
        server.stop()
        thread.join()


def _prepare(graph: ServedGraph) -> None:
    """Fail now if there is no graph, and do once what would otherwise hold up the pages."""
    # A writer upgrades a file of an older format, which every read would have to copy.
    with suppress(KgbuildError), CorrectingWriter(graph.path, create=False):
        pass
    with graph.open():
        pass


def _listening(app: Flask, port: int | None) -> Server:
    if port is None:
        with suppress(KgbuildError):
            return _listening(app, USUAL_PORT)
        port = _ANY_PORT
    server = Server((LOOPBACK, port), app, request_queue_size=64)
    try:
        server.prepare()
    except OSError as error:
        remedy = "choose another, or leave it out to get a free one"
        raise KgbuildError(f"port {port} is in use or not allowed; {remedy}") from error
    return server
