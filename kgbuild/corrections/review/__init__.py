"""What is most worth checking in a graph."""

from itertools import chain

from kgbuild.corrections import stored
from kgbuild.corrections.review import duplicates, facts, merges, upkeep
from kgbuild.corrections.review.items import ReviewItem
from kgbuild.errors import KgbuildError
from kgbuild.store import Store

__all__ = ["ReviewItem", "find", "review"]


def review(store: Store, limit: int) -> list[ReviewItem]:
    # Each source ranks its candidates cheaply, and looks closely at a few times the limit.
    sources = (
        upkeep.idle_corrections,
        upkeep.restated,
        upkeep.unclear_rows,
        facts.denied,
        facts.conflicting,
        merges.guessed,
        merges.namesakes,
        duplicates.short_forms,
        duplicates.same_names,
    )
    dismissed = stored.load(store.db, kinds=["dismiss"])
    depth = 40 + 2 * limit + len(dismissed)
    found = chain.from_iterable(source(store, depth) for source in sources)
    items = (item for item in found if item.id not in dismissed)
    return sorted(items, key=lambda item: (-item.weight, item.description, item.command))[:limit]


def find(store: Store, item_id: str) -> ReviewItem:
    """The item with this id. It is mostly near the top, where the search is quick."""
    for limit in (20, 500, 50_000):
        for item in review(store, limit):
            if item.id == item_id:
                return item
    raise KgbuildError(f"{item_id!r} is not the id of an item; `kgbuild review` lists them")
