"""Redact from the corrections the words that have left the graph with their documents.

A hash stands for them, so that a correction applies again when a document brings them back.
"""

import sqlite3
from collections.abc import Iterable

from kgbuild.corrections import model, stored
from kgbuild.corrections.model import Rule
from kgbuild.corrections.records import KINDS
from kgbuild.corrections.references import profiles_named
from kgbuild.store import corrections as table
from kgbuild.store import profiles, words


def redact(db: sqlite3.Connection, documents: set[str], erased: set[str]) -> None:
    """Redact the `erased` words of these documents, unless the graph still has them."""
    rules = stored.parsed(table.of_kinds(db, KINDS))
    taken = {
        word
        for rule in rules.values()
        for word in model.words_of(rule)
        # A correction may quote an earlier version of its document.
        if word in erased or not documents.isdisjoint(model.documents_of(rule))
        if not model.is_redacted(word)
    }
    no_names = {w for w in taken if not (profiles.called(db, w) or profiles_named(db, w))}
    _reword(db, rules, {word: model.redact(word) for word in words.unused(db, no_names)})


def restore(db: sqlite3.Connection, documents: Iterable[str] | None) -> dict[str, Rule]:
    """Restore the words that these documents have, or any. Returns the rules in force that gain."""
    if not (rules := stored.parsed(table.redacted(db))):
        return {}
    new = {model.redact(word): word for word in words.in_documents(db, documents)}
    return stored.load(db, _reword(db, rules, new))


def _reword(db: sqlite3.Connection, rules: dict[str, Rule], new: dict[str, str]) -> list[str]:
    changed = {
        identifier: model.reworded(rule, lambda word: new.get(word, word))
        for identifier, rule in rules.items()
        if not new.keys().isdisjoint(model.words_of(rule))
    }
    stored.write(db, changed)
    return [*changed]
