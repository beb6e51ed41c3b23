"""Turn documents into a knowledge graph whose every fact cites its sentence."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kgbuild.api import Graph
    from kgbuild.corrections.review import ReviewItem
    from kgbuild.corrections.rules import Correction
    from kgbuild.errors import KgbuildError
    from kgbuild.extract.plugin import Extractor, SpanTuple
    from kgbuild.ingest import IngestReport
    from kgbuild.pipeline import Settings
    from kgbuild.store import NameLookupError
    from kgbuild.types.annotation import Annotation
    from kgbuild.types.document import Document
    from kgbuild.types.graph import Entity, Fact

__all__ = [
    "Annotation",
    "Correction",
    "Document",
    "Entity",
    "Extractor",
    "Fact",
    "Graph",
    "IngestReport",
    "KgbuildError",
    "NameLookupError",
    "ReviewItem",
    "Settings",
    "SpanTuple",
]

# Imported on first use, so that the command starts quickly.
_MODULES = {
    "Annotation": "types.annotation",
    "Correction": "corrections.rules",
    "Document": "types.document",
    "Entity": "types.graph",
    "Extractor": "extract.plugin",
    "Fact": "types.graph",
    "Graph": "api",
    "IngestReport": "ingest",
    "KgbuildError": "errors",
    "NameLookupError": "store",
    "ReviewItem": "corrections.review",
    "Settings": "pipeline",
    "SpanTuple": "extract.plugin",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'kgbuild' has no attribute {name!r}")
    return getattr(import_module(f"kgbuild.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
