"""Reads files into documents. Each format has a module of its own."""

from kgbuild.read.files import file_digest, is_pipe, read_documents
from kgbuild.read.folders import Found, PassedOver, walk
from kgbuild.read.formats import READERS
from kgbuild.read.source import ReadOptions

__all__ = [
    "READERS",
    "Found",
    "PassedOver",
    "ReadOptions",
    "file_digest",
    "is_pipe",
    "read_documents",
    "walk",
]
