"""A seeded graph of any size, with hubs, written through the store as hand-built findings.

.venv/bin/python -m benchmarks.generated [FILE]
"""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path

import click

from kgbuild import Graph
from kgbuild.store import StoreWriter
from kgbuild.types.document import Document
from kgbuild.types.findings import Attribution, Findings, Referent, Statement
from kgbuild.types.graph import EntityType, Evidence, Qualifiers, Status

Named = tuple[str, EntityType]
Said = tuple[Named, str, Named, Qualifiers, Status, float]

# What it takes to get 100,000 entities and 300,000 facts, since some are drawn twice or never.
ENTITIES, STATEMENTS = 102_000, 301_000
DEFAULT_PATH = "build/generated.db"

_FACTS_IN_A_DOCUMENT = 15
_SYLLABLES = [c + v for c in "bdfgklmnprtv" for v in "aeiou"]
_SHARES: dict[EntityType, float] = {"Person": 0.7, "Organization": 0.2, "Location": 0.1}
_RELATIONS: dict[tuple[EntityType, str, EntityType], int] = {
    ("Person", "WORKS_AT", "Organization"): 36,
    ("Person", "STUDIED_AT", "Organization"): 8,
    ("Person", "COLLEAGUE_OF", "Person"): 5,
    ("Person", "LIVES_IN", "Location"): 10,
    ("Person", "FOUNDED", "Organization"): 4,
    ("Organization", "HEADQUARTERED_IN", "Location"): 5,
    ("Organization", "ACQUIRED", "Organization"): 4,
    ("Person", "meet", "Person"): 12,
    ("Person", "object to", "Organization"): 8,
    ("Organization", "export to", "Location"): 8,
}
_DOUBTS = (Status(negated=True), Status(modality="possible"), Status(modality="denied"))
_FILLER = ", according to the annual report that was published in the spring of that year"


def findings(name: str, statements: list[Said]) -> Findings:
    """A document with one sentence for each statement."""
    referents = [*dict.fromkeys(end for said in statements for end in (said[0], said[2]))]
    text, stated = "", []
    mentions: dict[Named, list[tuple[int, int]]] = {referent: [] for referent in referents}
    for subject, relation, target, qualifiers, status, confidence in statements:
        quote = f"{subject[0]} {relation.lower()} {target[0]}{_FILLER}."
        span = (len(text), len(text) + len(quote))
        at = Evidence(name, *span, quote, relation, (subject[0], target[0]), ("rule",), confidence)
        ends = referents.index(subject), referents.index(target)
        stated.append(Statement(ends[0], relation, ends[1], status, qualifiers, at))
        for end, offset in ((subject, 0), (target, quote.rindex(target[0]))):
            mentions[end].append((span[0] + offset, span[0] + offset + len(end[0])))
        text += quote + "\n"
    named = tuple(
        Referent(n, kind, forms=(n,), aliases=(n,), mentions=tuple(mentions[n, kind]))
        for n, kind in referents
    )
    # Every fifth sentence is taken for the words of its object, so that hubs say most.
    quoted = ((s.evidence, named[s.object].mentions[0]) for s in stated[4::5])
    speech = tuple(Attribution(at.start, at.end, speaker, False, 1) for at, speaker in quoted)
    sentences = tuple((s.evidence.start, s.evidence.end) for s in stated)
    return Findings(Document(name, text), "en", named, tuple(stated), speech, sentences)


def write_graph(path: Path, entities: int, statements: int, seed: int = 0) -> None:
    said = random_statements(entities, seed)
    with StoreWriter(path) as store:
        for number in range(statements // _FACTS_IN_A_DOCUMENT):
            batch = [*itertools.islice(said, _FACTS_IN_A_DOCUMENT)]
            store.add(findings(f"news/{number}.txt", batch))


def generated_graph(path: str, scale: float = 1) -> Graph:
    """The benchmarks' graph, which is made if the file is not there."""
    graph = Graph(path)
    if not graph.path.exists():
        graph.path.parent.mkdir(parents=True, exist_ok=True)
        write_graph(graph.path, int(ENTITIES * scale), int(STATEMENTS * scale))
    with graph.open() as store:
        print(store.counts())
    return graph


def random_statements(entities: int, seed: int) -> Iterator[Said]:
    rng = random.Random(seed)

    def pick(kind: EntityType, skew: float) -> Named:
        return name_of(kind, int(entities * _SHARES[kind] * rng.random() ** skew)), kind

    while True:
        subject, relation, target = rng.choices([*_RELATIONS], [*_RELATIONS.values()])[0]
        qualifiers = _job(rng) if relation in ("WORKS_AT", "COLLEAGUE_OF") else {}
        status = rng.choice(_DOUBTS) if rng.random() < 0.1 else Status()
        confidence = round(rng.uniform(0.4, 1), 2)
        # The skew gives the first of 20,000 organisations about one job in fifty.
        yield pick(subject, 1), relation, pick(target, 2.5), qualifiers, status, confidence


def name_of(kind: EntityType, number: int) -> str:
    size = len(_SYLLABLES)
    word = "".join(_SYLLABLES[number // size**place % size] for place in range(3)).title()
    return {"Person": f"{word}n {word}berg", "Organization": f"{word}tek"}.get(kind, f"{word}holm")


HUB, SECOND_HUB = name_of("Organization", 0), name_of("Organization", 1)


def _job(rng: random.Random) -> Qualifiers:
    first, last = sorted(rng.choices(range(2008, 2018), k=2))
    start, end = (f"{first}{rng.choice(('', '-03'))}", f"{last}{rng.choice(('', '-03', '-09'))}")
    periods: list[Qualifiers] = [
        {},
        {"role": "engineer"},
        {"start": start},
        {"start": start, "end": end, "ended": True},
        {"start": start, "end": end, "ended": True, "role": "editor"},
        {"start": start, "ended": True},
        {"end": end, "ended": True},
        {"time": start, "ended": True},
        {"ended": True},
        {"future": True},
    ]
    return rng.choice(periods)


@click.command(help=__doc__)
@click.argument("file", default=DEFAULT_PATH)
def main(file: str) -> None:
    generated_graph(file)


if __name__ == "__main__":
    main()
