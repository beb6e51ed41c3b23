"""What is most worth checking in a graph."""

from itertools import chain

from kgbuild.corrections.review import facts, identities, upkeep
from kgbuild.corrections.review.items import ReviewItem
from kgbuild.store import Store

__all__ = ["ReviewItem", "review"]


def review(store: Store, limit: int) -> list[ReviewItem]:
    # Each source ranks its candidates cheaply, and looks closely at a few times the limit.
    sources = (
        upkeep.idle_corrections,
        upkeep.restated,
        upkeep.unclear_rows,
        facts.denied,
        facts.conflicting,
        identities.guessed,
        identities.namesakes,
        identities.short_forms,
        identities.same_names,
    )
    items = chain.from_iterable(source(store, 40 + 2 * limit) for source in sources)
    return sorted(items, key=lambda item: (-item.weight, item.description, item.command))[:limit]
