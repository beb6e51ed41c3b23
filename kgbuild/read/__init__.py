"""Files in, documents out. Each kind of file has a module of its own."""

from kgbuild.read.files import read_documents
from kgbuild.read.folders import Found, PassedOver, walk

__all__ = ["Found", "PassedOver", "read_documents", "walk"]
