"""Choose a writer by suffix, and move its work into place once it is complete."""

from collections.abc import Callable
from pathlib import Path

from kgbuild.atomic import replacing
from kgbuild.backends.rdf.turtle import write_turtle
from kgbuild.errors import KgbuildError
from kgbuild.explorer.excerpt import write_page
from kgbuild.export import neo4j_import, network, rdf, tables
from kgbuild.store import Store
from kgbuild.types.export import ExportOptions

WRITERS: dict[str, Callable[[Store, Path, ExportOptions], None]] = {
    ".ttl": write_turtle,
    **dict.fromkeys((".nt", ".nq", ".jsonld"), rdf.write_converted),
    ".csv": tables.write_csv,
    ".jsonl": tables.write_jsonl,
    ".graphml": network.write_graphml,
    ".neo4j": neo4j_import.write_folder,
    ".html": write_page,
}
_RDF = (".ttl", ".nt", ".nq", ".jsonld")
_ONLY_FOR = {
    "plain": _RDF,
    "base_iri": _RDF,
    "delimiter": (".csv",),
    "around": (".html",),
    "depth": (".html",),
}


def export(store: Store, path: Path, options: ExportOptions) -> None:
    suffix = path.suffix.lower()
    if suffix not in WRITERS:
        raise KgbuildError(f"{path}: the name must end in one of {', '.join(WRITERS)}")
    for name, suffixes in _ONLY_FOR.items():
        if suffix not in suffixes and getattr(options, name) != getattr(ExportOptions(), name):
            option = "--" + name.replace("_", "-")
            raise KgbuildError(f"{option} is for {', '.join(suffixes)}, not for {suffix}")
    if not 0 <= (options.min_confidence or 0) <= 1:
        raise KgbuildError(f"min_confidence is from 0 to 1, not {options.min_confidence}")
    if len(options.delimiter) != 1:
        raise KgbuildError(f"the delimiter is one character, not {options.delimiter!r}")
    target = path.resolve()
    if target.exists() and target.samefile(store.path):
        raise KgbuildError(f"{path} is the graph itself; choose another name")
    if target.exists() and store.was_input(target):
        raise KgbuildError(f"{path} is a file that the graph has read; choose another name")
    if target.is_dir() and not (suffix == ".neo4j" and neo4j_import.is_replaceable(target)):
        raise KgbuildError(f"{path} is a folder that holds other files; choose another name")
    with replacing(path) as written:
        WRITERS[suffix](store, written, options)
