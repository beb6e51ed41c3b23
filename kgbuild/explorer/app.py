"""The web application: its files, who may reach it, and how it fails."""

from flask import Flask, Response, abort, redirect, request, send_from_directory
from werkzeug.exceptions import HTTPException, SecurityError
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from kgbuild.errors import KgbuildError
from kgbuild.explorer import assets
from kgbuild.explorer.routes import ServedGraph, answer, api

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


def make_app(graph: ServedGraph) -> Flask:
    """Make the application that reads and corrects a graph. Serve it `behind` a secret."""
    app = _pages()
    app.register_blueprint(api(graph), url_prefix="/api")
    return app


def behind(secret: str, app: Flask) -> DispatcherMiddleware:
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
    app.register_error_handler(KgbuildError, _failure)
    app.add_url_rule("/", view_func=_page)
    app.add_url_rule("/static/<name>", view_func=_static)
    return app


def _refuse_other_sites() -> None:
    """A browser says which page is asking. A link from elsewhere may open the page, and no more."""
    own = f"http://{request.host}"
    foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    is_page = request.endpoint in ("_page", "former_address")
    if request.headers.get("Origin", own) != own or (foreign and not is_page):
        abort(403, "other sites may not use this server")


def _restricted(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _refusal(error: HTTPException) -> Response:
    if isinstance(error, SecurityError):
        return answer({"error": "this server answers only as 127.0.0.1 or localhost"}, 403)
    return answer({"error": error.description}, error.code or 500)


def _failure(error: KgbuildError) -> Response:
    return answer({"error": str(error)}, 409)


def _page() -> str:
    styles = (f'<link rel="stylesheet" href="/static/{name}">' for name in assets.STYLES)
    scripts = '<script type="module" src="/static/main.js"></script>'
    return assets.page("\n".join(styles), scripts)


def _static(name: str) -> Response:
    return send_from_directory(assets.STATIC, name, mimetype=_TYPES.get(name.rpartition(".")[2]))
