"""The JSON API. Each route checks its input and makes a call on the graph. None takes a query."""

from collections.abc import Callable, Iterable
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any, Protocol, TypeVar

import orjson
from flask import Blueprint, Response, abort, request

from kgbuild.corrections.review import ReviewItem
from kgbuild.explorer import assets, excerpt, payloads
from kgbuild.query import flat, search
from kgbuild.query.questions import Questions
from kgbuild.query.records import record
from kgbuild.query.why import explain
from kgbuild.store import Store, listings
from kgbuild.store.lookup import suggested
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Fact, Node

Item = TypeVar("Item")

# The arguments that each correction needs, and those that it may take. All are texts but these.
_LISTS = ("documents", "aliases", "quotes")
_CORRECTIONS = {
    "add": ("subject relation object", "role start end subject_type object_type cite quote"),
    "edit": ("fact_id", "subject relation object role start end subject_type object_type"),
    "preview_merge": ("name other", "new_name type"),
    "merge": ("name other", "new_name type"),
    "split": ("name", "documents aliases quotes new_name type"),
    "rename": ("name new_name", ""),
    "retype": ("name type", ""),
    "discard": ("name", ""),
    "reject": ("fact_id", ""),
    "confirm": ("fact_id", ""),
    "dismiss": ("item_id", ""),
    "undo": ("id", ""),
    "redo": ("id", ""),
}
_LONGEST_NAME = 200
_MOST_STEPS = 12


class ServedGraph(Protocol):
    """What the server needs of `Graph`, besides a method for each of the corrections above."""

    path: Path

    def open(self) -> Store: ...
    def review(self, limit: int, /) -> list[ReviewItem]: ...
    def corrections(self, undone: bool) -> Iterable[object]: ...


def api(graph: ServedGraph) -> Blueprint:
    routes = Blueprint("api", __name__)

    def reading(path: str) -> Callable[[Callable[..., object]], None]:
        """Make a route of a function from a snapshot of the graph to JSON or a response."""

        def respond(view: Callable[..., object], **parts: str) -> Response:
            with graph.open() as store:
                value = view(store, **parts)
            return value if isinstance(value, Response) else answer(value)

        return lambda view: routes.add_url_rule(path, view.__name__, partial(respond, view))

    @reading("/status")
    def status(store: Store) -> object:
        return payloads.STATUS | {"revision": str(store.revision), "graph": store.graph_id}

    @reading("/schema")
    def schema(store: Store) -> object:
        return {"types": store.types(), "relations": [*store.relations()]}

    @reading("/overview")
    def overview(store: Store) -> object:
        named, prominent = listings.count_named(store.db), store.prominent(payloads.PROMINENT)
        return payloads.overview(graph.path.name, store.counts(), named, prominent)

    @reading("/search")
    def names(store: Store) -> object:
        found = suggested(store.db, _text("q")[:_LONGEST_NAME], _number("limit", 1, 100) or 20)
        entities = {each.id: each for each in store.entities(node.id for node in found)}
        return [payloads.match(store, entities[node.id]) for node in found if node.id in entities]

    @reading("/find")
    def find(store: Store) -> object:
        within = _entity(store, request.args["entity"]) if "entity" in request.args else None
        hits = search.find(store, _text("q"), within, _number("limit", 1, 1000) or 50)
        quotes = payloads.quotes(store, [hit.evidence for hit in hits])
        rows = [quote | {"facts": hit.facts} for quote, hit in zip(quotes, hits, strict=True)]
        stated = payloads.board(store, (), (each for hit in hits for each in hit.facts))
        return payloads.answer(store, rows, hits.why_empty) | {"facts": stated["facts"]}

    @reading("/path")
    def path(store: Store) -> object:
        questions = Questions(store, None, DEFAULT_CONFIDENCE)
        steps = questions.path(_text("from"), _text("to"), _MOST_STEPS)
        facts = payloads.facts(store, (step.fact for step in steps))
        return payloads.answer(store, facts, steps.why_empty)

    @reading("/entities/<id>")
    def entity(store: Store, id: str) -> object:
        found = _one(store.entities([id]), f"entity {id}")
        facts = payloads.facts(store, store.facts(entity=id, evidence=False))
        sources = [*map(payloads.headline, store.documents(found.documents, text=False))]
        return record(found) | {"documents": sources, "facts": facts}

    @reading("/entities/<id>/colleagues")
    def colleagues(store: Store, id: str) -> object:
        year, least = _number("year", 1, 9999), _number("percent", 0, 100)
        questions = Questions(store, None, DEFAULT_CONFIDENCE if least is None else least / 100)
        rows = questions.colleague_rows(_entity(store, id).id, year)
        jobs = store.facts({job["fact"] for r in rows for job in r["theirs"]}, evidence=False)
        by_id = {job.id: job for job in jobs}
        return [payloads.colleague(row, by_id) for row in rows]

    @reading("/entities/<id>/mentions")
    def mentions(store: Store, id: str) -> object:
        most = _number("limit", 1, 1000) or 1
        return payloads.mentioned(store, id, request.args.getlist("document"), most)

    @reading("/entities/<id>/said")
    def said(store: Store, id: str) -> object:
        said = search.said(store, _entity(store, id), request.args.get("about"))
        quotes = payloads.quotes(store, [each.evidence for each in said])
        rows = [q | {"confidence": each.confidence} for q, each in zip(quotes, said, strict=True)]
        return payloads.answer(store, rows, said.why_empty)

    @reading("/facts/<id>")
    def fact(store: Store, id: str) -> object:
        _one(store.facts([id], evidence=False), f"fact {id}")
        return payloads.explanation(store, explain(store, id))

    @reading("/document")
    def document(store: Store) -> object:
        source = _one(store.documents([_text("name")]), f"document {_text('name')}")
        return payloads.document(store, source, _number("at", 0, 2**40) or 0)

    @reading("/board.<any(json, csv, html):suffix>")
    def board(store: Store, suffix: str) -> object:
        entities, facts, places = map(request.args.getlist, ("entity", "fact", "place"))
        if suffix == "json":
            return payloads.board(store, entities, facts)
        if suffix == "html":
            title, placed = _text("title"), dict(zip(entities, places, strict=False))
            return Response(assets.standalone(excerpt.board(store, title, placed, facts)))
        flat.write_csv(table := StringIO(), flat.table(store.facts(facts), Fact))
        return Response(table.getvalue().encode("utf-8-sig"), mimetype="text/csv")

    @reading("/review")
    def review(store: Store) -> object:
        items = graph.review(_number("limit", 1, 1000) or 20)
        return [record(i) | {"facts": payloads.board(store, (), i.facts)["facts"]} for i in items]

    @routes.get("/corrections")
    def corrections() -> Response:
        return answer(record([*graph.corrections(undone="undone" in request.args)]))

    @routes.post(f"/<any({', '.join(_CORRECTIONS)}):action>")
    def correct(action: str) -> Response:
        return answer(record(getattr(graph, action)(**_arguments(*_CORRECTIONS[action]))))

    return routes


def answer(value: object, status: int = 200) -> Response:
    return Response(orjson.dumps(value), status, mimetype="application/json")


def _one(found: Iterable[Item], wanted: str) -> Item:
    return next(iter(found), None) or abort(404, f"the graph has no {wanted}")


def _entity(store: Store, id: str) -> Node:
    found = _one(store.entities([id], documents=False), f"entity {id}")
    return Node(found.id, found.name, found.type)


def _text(key: str) -> str:
    if key not in request.args:
        abort(400, f"give {key}")
    return request.args[key]


def _number(key: str, least: int, most: int) -> int | None:
    value = request.args.get(key, type=int)
    if key in request.args and (value is None or not least <= value <= most):
        abort(400, f"{key} must be a whole number from {least} to {most}")
    return value


def _arguments(needed: str, optional: str) -> dict[str, Any]:
    # No form can send JSON, and no other site's script may.
    if not request.is_json:
        abort(415, "send application/json")
    try:
        given = orjson.loads(request.get_data())
    except orjson.JSONDecodeError as error:
        abort(400, f"the body is not JSON: {error}")
    expected = f"{needed} {optional}".split()
    if not isinstance(given, dict) or given.keys() - expected:
        abort(400, f"send an object with {', '.join(expected)}")
    for key, value in (dict.fromkeys(needed.split()) | given).items():
        texts = value if key in _LISTS else [value]
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            abort(400, f"{key} must be {'a list of texts' if key in _LISTS else 'text'}")
        if key not in optional.split() and not texts[0].strip():
            abort(400, f"{key} must not be empty")
    return given
