"""Reads files into documents. Each format has a module of its own."""

from kgbuild.read.files import file_digest, is_pipe, read_documents
from kgbuild.read.folders import Found, PassedOver, walk
from kgbuild.read.formats import READERS
from kgbuild.read.frames import is_frame, read_frame
from kgbuild.read.source import ReadOptions

__all__ = [
    "READERS",
    "Found",
    "PassedOver",
    "ReadOptions",
    "file_digest",
    "is_frame",
    "is_pipe",
    "read_documents",
    "read_frame",
    "walk",
]
