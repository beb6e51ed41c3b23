"""Listen on loopback, in a thread."""

from __future__ import annotations

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from cheroot.wsgi import Server
from flask import Flask, Response, request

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
    _prepare(graph)
    app, background = make_app(graph), ThreadPoolExecutor(1)

    @app.after_request
    def catch_up_after_a_correction(response: Response) -> Response:
        if request.method == "POST" and response.status_code == 200:
            background.submit(_warm_cache, graph)
        return response

    server = _listening(app, port)
    thread = threading.Thread(target=server.serve, name="kgbuild explorer", daemon=True)
    thread.start()
    try:
        yield f"http://{LOOPBACK}:{server.bind_addr[1]}/"
    finally:
        server.stop()
        thread.join()
        background.shutdown(cancel_futures=True)


def _prepare(graph: Exploring) -> None:
    """Fail now if there is no graph, and do once what would otherwise hold up the pages."""
    # A writer upgrades a file of an older format, which every read would have to copy.
    with suppress(KgbuildError), StoreWriter(graph.path, create=False):
        pass
    with graph.open() as store:
        if (facts := store.counts().facts) > _FACTS_WORTH_A_NOTICE:
            _log.warning(f"Getting {facts:,} facts ready. The first time takes some seconds.")
    _warm_cache(graph)


def _warm_cache(graph: Exploring) -> None:
    """Any question about careers brings up to date the cache that colleagues come from."""
    with suppress(KgbuildError):  # the rest of the explorer works without it
        for person in graph.search("", "Person", limit=1):
            graph.query("career", {"name": person.id})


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
