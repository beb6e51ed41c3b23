"""Export entities and asserted facts as a network, for Gephi and NetworkX."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.backends import property_graph as graph
from kgbuild.errors import KgbuildError
from kgbuild.store import Store
from kgbuild.types.export import ExportOptions

if TYPE_CHECKING:
    import networkx

_NODE_KEYS = {"label": str, "type": str, "aliases": list, "identifiers": list}
_EDGE_KEYS = {"label": str} | {
    k: kind for k, kind in graph.FACT_COLUMNS.items() if k not in ("id", "subject_id", "chunks")
}
_TYPES = {str: "string", list: "string", int: "int", float: "double", bool: "boolean"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_networkx(store: Store, options: ExportOptions) -> networkx.MultiDiGraph[str]:
    try:
        import networkx
    except ImportError:
        raise KgbuildError("to_networkx needs NetworkX: pip install networkx") from None

    network: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    network.add_nodes_from(_nodes(store, options))
    for source, target, values in _edges(store, options):
        network.add_edge(source, target, values["id"], **values)
    return network


def write_graphml(store: Store, path: Path, options: ExportOptions) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for owner, keys in (("node", _NODE_KEYS), ("edge", _EDGE_KEYS)):
            for key, kind in keys.items():
                attribute = f'attr.name="{key}" attr.type="{_TYPES[kind]}"'
                file.write(f'<key id="{owner}_{key}" for="{owner}" {attribute}/>\n')
        file.write('<graph edgedefault="directed">\n')
        for node, values in _nodes(store, options):
            file.write(f'<node id="{node}">{_data("node", _NODE_KEYS, values)}</node>\n')
        for source, target, values in _edges(store, options):
            ends = f'id="{values["id"]}" source="{source}" target="{target}"'
            file.write(f"<edge {ends}>{_data('edge', _EDGE_KEYS, values)}</edge>\n")
        file.write("</graph>\n</graphml>\n")


def _nodes(store: Store, options: ExportOptions) -> Iterator[tuple[str, dict[str, Any]]]:
    for entity in graph.exported_entities(store, True, options.threshold(False)):
        properties = graph.vertex(entity).properties
        yield properties.pop("id"), {"type": entity.type, "label": entity.name, **properties}


def _edges(store: Store, options: ExportOptions) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for fact in store.facts(asserted_only=True, min_confidence=options.threshold(False)):
        own = {k: v for k, v in graph.edge(fact).properties.items() if k in _EDGE_KEYS}
        yield fact.subject.id, fact.object.id, {"id": fact.id, **own, "label": fact.relation}


def _data(owner: str, keys: graph.Columns, values: dict[str, Any]) -> str:
    return "".join(
        f'<data key="{owner}_{key}">{_text(values[key])}</data>' for key in keys if key in values
    )


def _text(value: object) -> str:
    if isinstance(value, list):
        value = "; ".join(value)
    if not isinstance(value, str):
        return str(value).lower()
    return escape(_NOT_XML.sub(" ", value), quote=False)
