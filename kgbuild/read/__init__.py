"""Files in, documents out. Each kind of file has a module of its own."""

from kgbuild.read.files import READERS, file_digest, is_pipe, read_documents
from kgbuild.read.folders import Found, PassedOver, walk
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
