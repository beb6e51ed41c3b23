"""Each question on the generated graph, from start to exit, with a warm cache.

.venv/bin/python -m benchmarks.questions
"""

import itertools
import statistics
from collections.abc import Iterator

import click
import networkx

from benchmarks.generated import DEFAULT_PATH, HUB, SECOND_HUB, generated_graph, name_of
from benchmarks.measure import KGBUILD, measure
from kgbuild import Graph

_AT_A_TERMINAL = ("env", "COLUMNS=80")  # laying out a table costs more than one line a row
_MAY_FAIL = ("sh", "-c", '"$@" 2>&1 || [ $? = 1 ]', "sh")  # an unknown name exits with 1


def people(graph: Graph) -> tuple[str, str]:
    """One who works now at a middling organisation, and one at the largest."""
    middling = (name_of("Organization", number) for number in itertools.count(500))

    def present_staff(organization: str) -> list[str]:
        jobs = graph.facts(entity=organization, relation="WORKS_AT")
        return [job.subject.name for job in jobs if not job.qualifiers]

    return next(filter(None, map(present_staff, middling)))[0], present_staff(HUB)[0]


def cases(graph: Graph) -> Iterator[tuple[str, list[str]]]:
    typical, at_hub = people(graph)
    with graph.open() as store:
        facts = [*store.facts(asserted_only=True, min_confidence=0.5, evidence=False)]
        everyone = [e.name for e in store.entities(documents=False) if e.type == "Person"]
    network = networkx.Graph((fact.subject.name, fact.object.name) for fact in facts)
    employed = {fact.subject.name for fact in facts if fact.relation == "WORKS_AT"}
    alone = next(name for name in everyone if name not in network)
    jobless = next(name for name in everyone if name in network and name not in employed)
    distances = networkx.shortest_path_length(network, typical)
    far = max(distances, key=distances.__getitem__)
    at_8 = next(name for name, steps in distances.items() if steps == min(8, distances[far]))
    fact = next(graph.facts(entity=HUB)).id

    yield "colleagues", ["colleagues", typical]
    yield "colleagues, at the hub", ["colleagues", at_hub]
    yield (
        "the same, with former ones, as JSON",
        ["colleagues", at_hub, "--include-former", "--json"],
    )
    yield "colleagues, misspelt", ["colleagues", typical[:-1]]
    yield "colleagues, unknown name", ["colleagues", "Xerxes Quillfeather"]
    yield "colleagues, no job", ["colleagues", jobless]
    yield "colleagues, none that year at the hub", ["colleagues", at_hub, "--at", "1990"]
    yield "staff of the hub", ["staff", HUB]
    yield "the same, with former ones, as CSV", ["staff", HUB, "--include-former", "--csv"]
    yield "about a person", ["about", typical]
    yield "about the hub", ["about", HUB]
    yield "the same, as JSON", ["about", HUB, "--json"]
    yield "path between two hubs", ["path", HUB, SECOND_HUB]
    yield f"path of {distances[at_8]} steps", ["path", typical, at_8]
    yield (
        f"path to the farthest, {distances[far]} steps",
        ["path", typical, far, "--max-steps", "20"],
    )
    yield "path, unconnected", ["path", HUB, alone]
    yield "facts of the hub", ["facts", "--entity", HUB]
    yield "facts of a document", ["facts", "--document", "news/7.txt"]
    yield "facts, the first 20 jobs", ["facts", "--relation", "WORKS_AT", "--limit", "20"]
    yield "facts of an unknown relation", ["facts", "--relation", "mete"]
    yield "facts with words", ["facts", typical, "meets"]
    yield "facts with the hub's name", ["facts", HUB, "export"]
    yield "facts, the first 20 with a common word", ["facts", "meets", "--limit", "20"]
    yield "facts since 2017 at the hub", ["facts", "--since", "2017", "--entity", HUB]
    yield "facts that are new", ["facts", "--new", "--entity", typical]
    yield "facts, the first 20 new ones", ["facts", "--new", "--limit", "20"]
    yield "find a name", ["find", typical]
    yield "find the hub", ["find", HUB, "exported"]
    yield "find words of every sentence", ["find", "annual", "reports"]
    yield "the same, at the hub", ["find", "annual", "reports", "--entity", HUB]
    yield "said by a person", ["said", typical]
    yield "said by the hub", ["said", HUB]
    yield "said by the hub about a word", ["said", HUB, "--about", "studies"]
    yield "timeline of a person", ["timeline", typical]
    yield "timeline of the hub", ["timeline", HUB]
    yield "staff of the hub by role and year", ["staff", HUB, "--role", "editor", "--at", "2012"]
    yield "about a person with a title", ["about", f"President {typical}"]
    yield "why", ["why", fact]
    two = ["--param", f"name={at_hub}", "--param", f"other={typical}"]
    for name in ("path", "shared"):
        yield f"query {name}", ["query", name, *two]
    yield "query owners", ["query", "owners", "--param", f"name={name_of('Organization', 500)}"]
    for name in ("funding", "career", "alumni", "colleagues-of-colleagues"):
        yield f"query {name}", ["query", name, *two[:2]]
    place = f"name={name_of('Location', 0)}"
    yield "query office-holders", ["query", "office-holders", "--param", place]
    yield "query evidence", ["query", "evidence", "--param", f'fact="{fact}"']
    yield "query contradictions", ["query", "contradictions"]


@click.command(help=__doc__)
@click.option("--graph", "path", default=DEFAULT_PATH, help="Made if it is not there.")
@click.option("--runs", default=5, help="The median of so many is shown.")
@click.option("--only", default="", help="Only the cases with this in their name.")
def main(path: str, runs: int, only: str) -> None:
    graph = generated_graph(path)
    commands = {
        name: [*_AT_A_TERMINAL, *_MAY_FAIL, KGBUILD, *words, "--graph", graph.path]
        for name, words in cases(graph)
    }
    line = f"KGBUILD_LINE=kgbuild about --graph {graph.path} {HUB[0]}"
    commands["Tab after one letter"] = ["env", line, "_KGBUILD_COMPLETE=bash_complete", KGBUILD]
    for name, command in commands.items():
        if only in name:
            _, *costs = (measure(command) for _ in range(1 + runs))
            wall, cpu = (
                statistics.median(getattr(c, key) for c in costs) for key in ("wall", "cpu")
            )
            lines = costs[0].output.count("\n")
            assert "Traceback" not in costs[0].output, costs[0].output
            print(f"{name:42}{wall:5.2f} s {cpu:5.2f} CPU s {lines:7,} lines", flush=True)


if __name__ == "__main__":
    main()
