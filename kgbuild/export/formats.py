"""Write a file in the format of its suffix, and move it into place once it is complete."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from kgbuild.atomic import replacing
from kgbuild.backends.property_graph import identifiers
from kgbuild.backends.rdf.turtle import write_rdf
from kgbuild.errors import KgbuildError
from kgbuild.explorer.excerpt import write_page
from kgbuild.export import neo4j_import
from kgbuild.query import flat
from kgbuild.query.quotes import marked
from kgbuild.query.records import fact_record
from kgbuild.store import Store, listings
from kgbuild.types.export import ExportOptions
from kgbuild.types.graph import Fact

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _write_csv(store: Store, path: Path, options: ExportOptions) -> None:
    facts = store.facts(min_confidence=options.threshold(shows_doubt=True))
    # Without the byte order mark, Excel takes the file for Windows-1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        flat.write_csv(file, _identified(flat.table(facts, Fact), store), options.delimiter)


def _identified(rows: Iterator[list[Any]], store: Store) -> Iterator[list[Any]]:
    """Add a column with each end's identifiers, by which the user's own tables can be joined."""
    listed = store.entities(listings.identified(store.db), documents=False)
    known = {entity.id: "; ".join(identifiers(entity)) for entity in listed}
    header = next(rows)
    ends = header.index("subject_id"), header.index("object_id")
    yield [*header, "subject_identifiers", "object_identifiers"]
    yield from ([*row, *(known.get(row[end]) for end in ends)] for row in rows)


def _write_jsonl(store: Store, path: Path, options: ExportOptions) -> None:
    facts = store.facts(min_confidence=options.threshold(shows_doubt=True))
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for fact in marked(store, facts):
            file.write(json.dumps(fact_record(fact), ensure_ascii=False) + "\n")


def _write_graphml(store: Store, path: Path, options: ExportOptions) -> None:
    import networkx

    from kgbuild.export.network import to_networkx

    network = to_networkx(store, options)
    for own in (*network.nodes.values(), *network.edges.values()):
        del own["id" if "id" in own else "name"]  # GraphML's id, or a node's label, has it
        for key, value in own.items():
            if isinstance(value, str | list):
                own[key] = _NOT_XML.sub(" ", value if isinstance(value, str) else "; ".join(value))
    networkx.write_graphml(network, path)


_RDF = (".ttl", ".nt", ".nq", ".jsonld")
WRITERS: dict[str, Callable[[Store, Path, ExportOptions], None]] = {
    **dict.fromkeys(_RDF, write_rdf),
    ".csv": _write_csv,
    ".jsonl": _write_jsonl,
    ".graphml": _write_graphml,
    ".neo4j": neo4j_import.write_folder,
    ".html": write_page,
}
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
