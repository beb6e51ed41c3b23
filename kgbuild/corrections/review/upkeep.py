"""Corrections and known entities that do not do what they were meant to."""

from collections.abc import Iterator

from kgbuild.corrections import stored
from kgbuild.corrections.build import MAX_CITED
from kgbuild.corrections.model import Known, describe, documents_of, has_redacted_words, names_of
from kgbuild.corrections.references import known_profiles
from kgbuild.corrections.review.items import ReviewItem, command, in_documents
from kgbuild.store import Store, overrides, review
from kgbuild.store import corrections as table

# The user has cared about these before.
_OWN = 10
_WITHDRAWN = 1


def idle_corrections(store: Store, _: int) -> Iterator[ReviewItem]:
    rules = stored.manual(store.db)
    for idle in (each for each in stored.described(store.db, rules) if each.state != "applied"):
        why = "matches nothing" if idle.state == "dormant" else "is overruled by another"
        yield ReviewItem(
            idle.state,
            f'The correction "{idle.description}" {why}.',
            command("undo", [idle.id]),
            _WITHDRAWN if has_redacted_words(rules[idle.id]) else _OWN,
            (idle.id,),
            documents=idle.documents,
            correction=idle.id,
        )


def restated(store: Store, _: int) -> Iterator[ReviewItem]:
    """Rejections of facts that further documents state, since those may be right."""
    for identifier, rule in stored.load(store.db, kinds=["reject"]).items():
        cited = documents_of(rule)
        if len(cited) >= MAX_CITED:  # so it cannot tell which documents are new
            continue
        if not (names := sorted(review.documents_ruled_by(store.db, identifier) - {*cited})):
            continue
        yield ReviewItem(
            "restated",
            f'The correction "{describe(rule)}" also hides what {in_documents(len(names))} came'
            f" to say, such as {names[0]}.",
            command("undo", [identifier]),
            _OWN + len(names),
            (identifier, *names),
            documents=tuple(names),
            correction=identifier,
        )


def unclear_rows(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Rows of the list that the documents do name, but that were matched with nobody."""
    db = store.db
    for row in stored.load(db, table.losers(db, depth)).values():
        assert isinstance(row, Known)
        found = {each.found.id for name in names_of(row) for each in known_profiles(db, row, name)}
        if nodes := tuple(overrides.nodes(db, overrides.entities_made_of(db, found)).values()):
            several = f"{len(nodes)} entities have that name"
            why = several if nodes[1:] else f"another row fits {nodes[0].name} as well"
            yield ReviewItem(
                "known entity",
                f"The row for {row.name} is not used: {why}. A column 'document' can tell which.",
                command("merge" if nodes[1:] else "about", (node.id for node in nodes[:2])),
                _OWN,
                (row.name,),
                nodes,
            )
