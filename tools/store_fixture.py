"""Write the small graph by which the tests know that this format stays readable.

    python -m tools.store_fixture

Run it once for each released format, and never again for that format.
"""

import gzip
import json
import tempfile
from pathlib import Path

from kgbuild import Document, Graph
from kgbuild.query.records import fact_record
from kgbuild.store.migrations import MIGRATIONS

FIXTURES = Path(__file__).parents[1] / "tests/store/fixtures"
_FIRST = "Ivo Sendrak joined Marl Optics as an engineer in 2019. "
DOCUMENTS = [
    Document("a.pdf", f"{_FIRST}He does not own Gullet Farm.", pages=(0, len(_FIRST))),
    Document(
        "b", "Åsa Öberg är vd på Marl Optics.", "sv", "Ny vd", "2024-03", "https://example.org"
    ),
]


def main() -> None:
    FIXTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        graph, name = Graph(Path(folder, "graph.db")), f"format-{len(MIGRATIONS)}"
        graph.ingest(DOCUMENTS)
        _keep(graph, name)
        facts = (
            json.dumps(fact_record(fact), ensure_ascii=False) for fact in graph.facts(all=True)
        )
        (FIXTURES / f"{name}.jsonl").write_text("\n".join(facts) + "\n", encoding="utf-8")
        _correct(graph, Path(folder, "known.csv"))
        _keep(graph, f"corrected-{len(MIGRATIONS)}")


def _correct(graph: Graph, known: Path) -> None:
    """One correction of each kind, and a list of known entities."""
    for fact in list(graph.facts(all=True, entity="Ivo Sendrak")):
        (graph.confirm if fact.status.asserted else graph.reject)(fact.id)
    graph.split("Marl Optics", "b")
    (first,) = (fact.object.id for fact in graph.facts(entity="Ivo Sendrak"))
    graph.rename(first, "Marl Lenses")
    graph.merge("Marl Lenses", "Gullet Farm")
    known.write_text("name,staff id\nÅsa Öberg,7\n", encoding="utf-8")
    graph.set_known_entities(known)


def _keep(graph: Graph, name: str) -> None:
    (FIXTURES / f"{name}.db.gz").write_bytes(gzip.compress(graph.path.read_bytes(), mtime=0))


if __name__ == "__main__":
    main()
