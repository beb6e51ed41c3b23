"""The entities and asserted facts as a NetworkX graph."""

from __future__ import annotations

import networkx

from kgbuild.backends import property_graph as graph
from kgbuild.store import Store
from kgbuild.types.export import ExportOptions


def to_networkx(store: Store, options: ExportOptions) -> networkx.MultiDiGraph[str]:
    network: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    least = options.threshold(shows_doubt=False)
    for entity in graph.exported_entities(store, True, least):
        own = graph.vertex(entity).properties
        network.add_node(own.pop("id"), type=entity.type, label=entity.name, **own)
    for fact in store.facts(asserted_only=True, min_confidence=least):
        _, own, (source, target), _ = graph.edge(fact)
        del own["subject_id"], own["chunks"]
        network.add_edge(source, target, fact.id, **own, label=fact.relation)
    return network
