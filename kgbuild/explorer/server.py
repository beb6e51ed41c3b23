"""Runs the explorer on loopback, at an address that holds a secret."""

import secrets
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from wsgiref.types import WSGIApplication

from cheroot.wsgi import Server

from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.errors import KgbuildError
from kgbuild.explorer.app import behind, make_app
from kgbuild.explorer.routes import ServedGraph

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
_ANY_PORT = 0


@contextmanager
def running(graph: ServedGraph, port: int | None) -> Iterator[str]:
    """Serve in a thread, and give the address. The default port is the usual one, if free."""
    _prepare(graph)
    secret = secrets.token_urlsafe(24)
    server = _listening(behind(secret, make_app(graph)), port)
    thread = threading.Thread(target=server.serve, name="kgbuild explorer", daemon=True)
    thread.start()
    try:
        yield f"http://{LOOPBACK}:{server.bind_addr[1]}/{secret}/"
    finally:
        server.stop()
        thread.join()


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Open the address by way of a private file, since every account can read a command line."""
    with TemporaryDirectory(prefix="kgbuild-") as folder:
        page = Path(folder, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0;url={address}">', encoding="utf-8")
        webbrowser.open(page.as_uri())
        yield


def _prepare(graph: ServedGraph) -> None:
    """Fail now if there is no graph, and do once what would otherwise hold up the pages."""
    # A writer upgrades a file of an older format, which every read would have to copy.
    with suppress(KgbuildError), CorrectingWriter(graph.path, create=False):
        pass
    with graph.open():
        pass


def _listening(app: WSGIApplication, port: int | None) -> Server:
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
