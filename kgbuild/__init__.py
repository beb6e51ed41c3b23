"""Turn documents into a knowledge graph whose every fact cites its sentence."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kgbuild.api import Graph
    from kgbuild.api.inspecting import Extraction, Listener, Parse
    from kgbuild.backends.neo4j.server import Neo4j
    from kgbuild.backends.neo4j.sync import SyncReport
    from kgbuild.backends.records import record
    from kgbuild.corrections.files import Reading
    from kgbuild.corrections.known import KnownEntity
    from kgbuild.corrections.review import ReviewItem
    from kgbuild.corrections.rules import Correction
    from kgbuild.errors import KgbuildError, NameLookupError
    from kgbuild.extract.plugin import Extractor, SpanTuple
    from kgbuild.ingest.run import IngestReport
    from kgbuild.pipeline import Settings
    from kgbuild.store import Merge, Store
    from kgbuild.store.inventory import Holding, Statistics
    from kgbuild.types.annotation import Annotation
    from kgbuild.types.answers import (
        Answer,
        Colleague,
        Employee,
        Explanation,
        Job,
        NoAnswer,
        Passage,
        Resolution,
        Step,
    )
    from kgbuild.types.document import Document
    from kgbuild.types.graph import (
        Candidate,
        Entity,
        EntityType,
        Evidence,
        Fact,
        Link,
        Mark,
        Node,
        Status,
    )

__all__ = [
    "Annotation",
    "Answer",
    "Candidate",
    "Colleague",
    "Correction",
    "Document",
    "Employee",
    "Entity",
    "EntityType",
    "Evidence",
    "Explanation",
    "Extraction",
    "Extractor",
    "Fact",
    "Graph",
    "Holding",
    "IngestReport",
    "Job",
    "KgbuildError",
    "KnownEntity",
    "Link",
    "Listener",
    "Mark",
    "Merge",
    "NameLookupError",
    "Neo4j",
    "NoAnswer",
    "Node",
    "Parse",
    "Passage",
    "Reading",
    "Resolution",
    "ReviewItem",
    "Settings",
    "SpanTuple",
    "Statistics",
    "Status",
    "Step",
    "Store",
    "SyncReport",
    "record",
]

# Imported on first use, so that the command starts quickly.
_MODULES = {
    "api": "Graph",
    "api.inspecting": "Extraction Listener Parse",
    "corrections.files": "Reading",
    "corrections.known": "KnownEntity",
    "corrections.review": "ReviewItem",
    "corrections.rules": "Correction",
    "errors": "KgbuildError NameLookupError",
    "extract.plugin": "Extractor SpanTuple",
    "ingest.run": "IngestReport",
    "pipeline": "Settings",
    "backends.neo4j.server": "Neo4j",
    "backends.neo4j.sync": "SyncReport",
    "backends.records": "record",
    "store": "Merge Store",
    "store.inventory": "Holding Statistics",
    "types.annotation": "Annotation",
    "types.answers": "Answer Colleague Employee Explanation Job NoAnswer Passage Resolution Step",
    "types.document": "Document",
    "types.graph": "Candidate Entity EntityType Evidence Fact Link Mark Node Status",
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(import_module(f"kgbuild.{module}"), name)
    raise AttributeError(f"module 'kgbuild' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
