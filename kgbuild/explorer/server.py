"""Listen on loopback, in a thread."""

from __future__ import annotations

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from cheroot.wsgi import Server

from kgbuild.errors import KgbuildError
from kgbuild.explorer.app import make_app
from kgbuild.store import StoreWriter

if TYPE_CHECKING:
    from kgbuild.api.exploring import Exploring

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
_ANY_PORT = 0
_FACTS_WORTH_A_NOTICE = 50_000

_log = logging.getLogger(__name__)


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
    """Fail now if there is no graph, and do once what would otherwise hold up the pages."""
    # A writer upgrades a file of an older format, which every read would have to copy.
    with suppress(KgbuildError), StoreWriter(graph.path, create=False):
        pass
    with graph.open() as store:
        people = store.search("", "Person", limit=1)
        if (facts := store.counts().facts) > _FACTS_WORTH_A_NOTICE:
            _log.warning(f"Getting {facts:,} facts ready. The first time takes some seconds.")
    with suppress(KgbuildError):  # without the Cypher cache, all but colleagues still works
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
