"""The JSON API. Each route checks its input and makes a call on the graph. None takes a query."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol, TypeVar

import orjson
from flask import Blueprint, Response, abort, request

from kgbuild.corrections.review import ReviewItem
from kgbuild.explorer import payloads
from kgbuild.query.questions import Questions
from kgbuild.query.records import record
from kgbuild.query.search import sentences
from kgbuild.query.why import explain
from kgbuild.store import Store
from kgbuild.store.lookup import suggested
from kgbuild.store.mentions import of_entity
from kgbuild.types.document import Document
from kgbuild.types.graph import DEFAULT_CONFIDENCE

Item = TypeVar("Item")

# Each correction's arguments. A text must be given; a list may be left out.
_CORRECTIONS: dict[str, dict[str, type]] = {
    "merge": {"name": str, "other": str},
    "split": {"name": str, "documents": list, "aliases": list},
    "rename": {"name": str, "new_name": str},
    "reject": {"fact_id": str},
    "confirm": {"fact_id": str},
    "dismiss": {"item_id": str},
    "undo": {"id": str},
}
_REACH = 20_000  # characters of a document on each side of a quote
_MENTIONS = 20
_LONGEST_NAME = 200


class ServedGraph(Protocol):
    """What the server needs of `Graph`, besides a method for each of the corrections above."""

    path: Path

    def open(self) -> Store: ...
    def review(self, limit: int, /) -> list[ReviewItem]: ...
    def corrections(self) -> Iterable[object]: ...


def api(graph: ServedGraph) -> Blueprint:
    routes = Blueprint("api", __name__)

    @routes.get("/status")
    def status() -> Response:
        with graph.open() as store:
            return answer(payloads.STATUS | {"revision": str(store.revision)})

    @routes.get("/overview")
    def overview() -> Response:
        with graph.open() as store:
            counts, prominent = store.counts(), store.prominent(payloads.PROMINENT)
        return answer(payloads.overview(graph.path.name, counts, prominent))

    @routes.get("/search")
    def search() -> Response:
        with graph.open() as store:
            found = suggested(store.db, _text("q")[:_LONGEST_NAME], _number("limit", 1, 100) or 20)
            entities = {each.id: each for each in store.entities(node.id for node in found)}
        return answer([payloads.match(entities[node.id]) for node in found if node.id in entities])

    @routes.get("/entities/<id>")
    def entity(id: str) -> Response:
        with graph.open() as store:
            found = _one(store.entities([id]), f"entity {id}")
            return answer(payloads.entity(found, store.facts(entity=id, evidence=False)))

    @routes.get("/entities/<id>/colleagues")
    def colleagues(id: str) -> Response:
        year = _number("year", 1, 9999)
        least = _number("percent", 0, 100)
        with graph.open() as store:
            found = store.entities([id], documents=False)
            _one((each for each in found if each.type == "Person"), f"person {id}")
            questions = Questions(store, None, DEFAULT_CONFIDENCE if least is None else least / 100)
            rows = questions.colleague_rows(id, year)
            jobs = store.facts({job["fact"] for r in rows for job in r["theirs"]}, evidence=False)
            by_id = {job.id: job for job in jobs}
        return answer([payloads.colleague(row, by_id) for row in rows])

    @routes.get("/entities/<id>/mentions")
    def mentions(id: str) -> Response:
        with graph.open() as store:
            source = _document(store)
            places = (place for place in of_entity(store.db, id) if place.document == source.name)
            quotes = sentences(store, places, _MENTIONS)
        return answer([payloads.passage(payloads.bare(quote, source)) for quote in quotes])

    @routes.get("/facts/<id>")
    def fact(id: str) -> Response:
        with graph.open() as store:
            _one(store.facts([id], evidence=False), f"fact {id}")
            return answer(payloads.explanation(explain(store, id)))

    @routes.get("/passage")
    def passage() -> Response:
        start, end = (_number(key, 0, 2**40) or 0 for key in ("start", "end"))
        with graph.open() as store:
            text = _document(store).text
        first, last = max(0, start - _REACH), end + _REACH
        before = "…" * (first > 0) + text[first:start]
        return answer({"before": before, "after": text[end:last] + "…" * (last < len(text))})

    @routes.get("/review")
    def review() -> Response:
        items = graph.review(_number("limit", 1, 1000) or 20)
        with graph.open() as store:
            facts = store.facts((each for item in items for each in item.facts), evidence=False)
            by_id = {fact.id: fact for fact in facts}
        return answer([payloads.review_item(item, by_id) for item in items])

    @routes.get("/corrections")
    def corrections() -> Response:
        return answer(record([*graph.corrections()]))

    @routes.post(f"/<any({', '.join(_CORRECTIONS)}):action>")
    def correct(action: str) -> Response:
        return answer(record(getattr(graph, action)(**_arguments(_CORRECTIONS[action]))))

    return routes


def answer(value: object, status: int = 200) -> Response:
    return Response(orjson.dumps(value), status, mimetype="application/json")


def _one(found: Iterable[Item], wanted: str) -> Item:
    return next(iter(found), None) or abort(404, f"the graph has no {wanted}")


def _document(store: Store) -> Document:
    name = _text("document")
    return _one(store.documents([name]), f"document {name}")


def _text(key: str) -> str:
    if key not in request.args:
        abort(400, f"give {key}")
    return request.args[key]


def _number(key: str, least: int, most: int) -> int | None:
    value = request.args.get(key, type=int)
    if key in request.args and (value is None or not least <= value <= most):
        abort(400, f"{key} must be a whole number from {least} to {most}")
    return value


def _arguments(expected: dict[str, type]) -> dict[str, Any]:
    # No form can send JSON, and no other site's script may.
    if not request.is_json:
        abort(415, "send application/json")
    try:
        given = orjson.loads(request.get_data())
    except orjson.JSONDecodeError as error:
        abort(400, f"the body is not JSON: {error}")
    if not isinstance(given, dict) or given.keys() - expected.keys():
        abort(400, f"send an object with {', '.join(expected)}")
    for key, kind in expected.items():
        value = given.get(key, [])
        texts = value if isinstance(value, list) else [value]
        if not isinstance(value, kind) or not all(isinstance(t, str) and t.strip() for t in texts):
            abort(400, f"{key} must be {'a list of texts' if kind is list else 'text'}")
    return given
