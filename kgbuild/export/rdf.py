"""Convert the graph's Turtle to the other RDF syntaxes, and to an rdflib graph."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.backends.rdf.turtle import write_turtle
from kgbuild.store import Store
from kgbuild.types.export import ExportOptions

if TYPE_CHECKING:
    import rdflib


def write_converted(store: Store, path: Path, options: ExportOptions) -> None:
    """Write N-Triples, N-Quads or JSON-LD, by the suffix."""
    from pyoxigraph import RdfFormat, parse, serialize

    syntax = RdfFormat.from_extension(path.suffix[1:].lower())
    source = path.with_name(path.name + ".trig")
    write_turtle(store, source, options, named=syntax == RdfFormat.N_QUADS)
    serialize(parse(path=source), path, syntax)


def to_rdflib(store: Store, options: ExportOptions) -> rdflib.Graph:
    import rdflib

    with tempfile.TemporaryDirectory(prefix="kgbuild-") as scratch:
        write_turtle(store, Path(scratch, "graph.ttl"), options)
        return rdflib.Graph(bind_namespaces="core").parse(Path(scratch, "graph.ttl"))
