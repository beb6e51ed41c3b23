"""The record: one SQLite file with the documents, what they say, and the graph made of that."""

from kgbuild.store.reader import Changes, Counts, MergeReason, Store
from kgbuild.store.writer import StoreWriter

__all__ = ["Changes", "Counts", "MergeReason", "Store", "StoreWriter"]
