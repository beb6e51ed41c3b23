"""Serve the explorer on loopback, at an address that holds a secret, and to no other site."""

import secrets
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from wsgiref.types import WSGIApplication

from cheroot.wsgi import Server
from flask import Flask, Response, abort, redirect, request, send_from_directory
from werkzeug.exceptions import HTTPException, SecurityError
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.errors import KgbuildError
from kgbuild.explorer import assets
from kgbuild.explorer.routes import ServedGraph, answer, api

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
_ANY_PORT = 0
_HEADERS = {
    "Content-Security-Policy": f"{assets.POLICY}; script-src 'self'; style-src 'self';"
    " connect-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",  # the sentences of a removed document must not stay on disk
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# The system's own table of types is not to be trusted: Windows may call a script plain text.
_TYPES = {"js": "text/javascript", "css": "text/css"}
_LARGEST_REQUEST = 4_000_000
_NO_SECRET = "Open the address that “kgbuild serve” printed, which holds its secret, and try again."


@contextmanager
def running(graph: ServedGraph, port: int | None) -> Iterator[str]:
    """Serve in a thread, and give the address. The default port is the usual one, if free."""
    # A writer upgrades a file of an older format, which every read would have to copy.
    with suppress(KgbuildError), CorrectingWriter(graph.path, create=False):
        pass
    with graph.open():  # fails now if there is no graph
        pass
    secret = secrets.token_urlsafe(24)
    server = _listening(_behind(secret, make_app(graph)), port)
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


def make_app(graph: ServedGraph) -> Flask:
    """Make the application that reads and corrects a graph. Serve it behind a secret."""
    app = _pages()
    app.register_blueprint(api(graph), url_prefix="/api")
    return app


def _behind(secret: str, app: Flask) -> DispatcherMiddleware:
    """Mount the application at /SECRET/. Other addresses give only pages with no data.

    Those pages use the secret that the browser has kept, so a link need not hold it.
    """
    public = _pages()
    public.add_url_rule("/<_secret>/", "former_address", lambda _secret: redirect("/"))
    for status in (404, 405):
        public.register_error_handler(status, lambda _: answer({"error": _NO_SECRET}, 403))
    return DispatcherMiddleware(public, {f"/{secret}": app})


def _pages() -> Flask:
    app = Flask(__name__, static_folder=None)
    # Any other host is a site that has pointed its own name at this machine.
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST
    app.before_request(_refuse_other_sites)
    app.after_request(_restricted)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(KgbuildError, lambda error: answer({"error": str(error)}, 409))
    app.add_url_rule("/", "page", assets.served)
    app.add_url_rule("/static/<name>", view_func=_static)
    return app


def _refuse_other_sites() -> None:
    """A browser says which page is asking. A link from elsewhere may open the page, and no more."""
    own = f"http://{request.host}"
    foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    is_page = request.endpoint in ("page", "former_address")
    if request.headers.get("Origin", own) != own or (foreign and not is_page):
        abort(403, "other sites may not use this server")


def _restricted(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _refusal(error: HTTPException) -> Response:
    if isinstance(error, SecurityError):
        return answer({"error": "this server answers only as 127.0.0.1 or localhost"}, 403)
    return answer({"error": error.description}, error.code or 500)


def _static(name: str) -> Response:
    return send_from_directory(assets.STATIC, name, mimetype=_TYPES.get(name.rpartition(".")[2]))
