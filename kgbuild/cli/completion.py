"""What the Tab key offers for names, relations, documents and questions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeAlias

import click
from click.shell_completion import CompletionItem

from kgbuild.errors import KgbuildError
from kgbuild.types.graph import EntityType

if TYPE_CHECKING:
    from kgbuild.store import Store

Completer: TypeAlias = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]

_MOST = 200


def entities(kind: EntityType | None = None) -> Completer:
    def names(store: Store, typed: str) -> list[str]:
        from kgbuild.identity.spelling import folded
        from kgbuild.store import lookup

        found = [node.name for node in lookup.starting(store.db, typed, kind, _MOST)]
        # A shell puts in what all offers have in common, which must not be less than was typed.
        start = folded(typed)
        return (
            [name for name in found if name.startswith(typed)]
            or [name for name in found if folded(name).startswith(start)]
            or [node.name for node in store.search(typed, kind, _MOST)]
        )

    return lambda context, _, typed: _from_graph(context, lambda store: names(store, typed))


def relations(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
    from kgbuild.store import listings

    return _from_graph(context, lambda store: _beginning(listings.relations(store.db), typed))


def documents(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
    from kgbuild.store import listings

    return _from_graph(context, lambda store: _beginning(listings.document_names(store.db), typed))


def questions(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
    from kgbuild.backends.library import CYPHER, SPARQL, library

    known = library(SPARQL if context.info_name == "sparql" else CYPHER)
    found = [CompletionItem(name, help=known[name].summary) for name in _beginning(known, typed)]
    return found or [CompletionItem(typed, type="file")]


def _beginning(choices: Iterable[str], typed: str) -> list[str]:
    found = [each for each in choices if each.casefold().startswith(typed.casefold())]
    return [each for each in found if each.startswith(typed)] or found


def _from_graph(
    context: click.Context, offers: Callable[[Store], list[str]]
) -> list[CompletionItem]:
    """Complete from the graph. Without one, offer nothing: there is no place for a message."""
    from kgbuild.store import Store

    graph = context.params.get("graph")
    path = graph.path.expanduser() if graph else "kgbuild.db"
    with suppress(KgbuildError), Store(path, warn=False) as store:
        return [*map(CompletionItem, dict.fromkeys(offers(store)))]
    return []
