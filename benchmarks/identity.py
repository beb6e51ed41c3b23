"""Fit the pair score, and measure it on pseudo-namesakes: different people who are given one name.

    python -m benchmarks.identity fit DATA/text/en_wikinews.jsonl DATA/text/en_ntrex_news.jsonl
    python -m benchmarks.identity measure DATA/text/en_onestop_news.jsonl
    python -m benchmarks.identity growth 500 5000

No one labels anything. Two documents' people count as one person if they have the same rare name,
and as two if their surnames differ. A file's findings are kept in --cache.
"""

import gzip
import json
import pickle
import random
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from pathlib import Path
from statistics import mean

import click
import numpy as np

from kgbuild import Document, Graph
from kgbuild.identity import scoring
from kgbuild.identity.blocks import SAMPLE, Block
from kgbuild.identity.clustering import Member
from kgbuild.identity.context import Context
from kgbuild.identity.profiles import Profile, profiles
from kgbuild.identity.scoring import Traits
from kgbuild.identity.spelling import person_name
from kgbuild.pipeline import Pipeline
from kgbuild.types.findings import Findings
from tests.findings import doc, say, write

People = dict[str, list[tuple[str, Profile]]]  # by name, the document and profile of each mention

_RARE = 2e-6
_PAIRS_OF_ONE = 10  # so that the few who are in the news all the time do not set the weights
_OTHERS = 60_000
_POOLS, _IN_A_POOL = 40, 15

FILES = click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
CACHE = click.option("--cache", default=tempfile.gettempdir(), type=click.Path(path_type=Path))


def findings_of(file: Path, cache: Path) -> list[Findings]:
    kept = cache / f"{file.name.partition('.')[0]}.pkl"
    if not kept.exists():
        analyse, content = Pipeline().analyse, file.read_bytes()
        lines = (gzip.decompress(content) if file.suffix == ".gz" else content).splitlines()
        found = [analyse(Document(str(r["id"]), r["text"])) for r in map(json.loads, lines)]
        kept.write_bytes(pickle.dumps(found))
    return pickle.loads(kept.read_bytes())


def people_of(file: Path, cache: Path, notes: bool = False) -> People:
    """With `notes`, a document is only the sentence that first names the person."""
    people = defaultdict(list)
    for findings in findings_of(file, cache):
        for index, profile in profiles(findings).items():
            words = person_name(profile.name).words
            is_full = profile.type == "Person" and profile.sure and words[1:]
            if is_full and scoring.share_of(*words) < _RARE:
                own = as_note(findings, index, profile) if notes else profile
                people[f"{words[0]} {words[-1]}"].append((findings.document.name, own))
    return people


def as_note(findings: Findings, index: int, profile: Profile) -> Profile:
    referent, text = findings.referents[index], findings.document.text
    start, end = referent.mentions[0]
    before, after = (
        re.split(r"[a-z]\. |\n", text[:start])[-1],
        re.split(r"(?<=[a-z])\. |\n", text[end:])[0],
    )
    note = Findings(Document("", f"{before}{profile.name}{after}"), findings.language, (), ())
    near, topic = Context(note).of(replace(referent, mentions=((len(before), len(before)),)))
    return profile._replace(near=near, topic=topic)


def pairs_of(people: People, rng: random.Random) -> Iterator[tuple[Profile, Profile, bool]]:
    for own in people.values():
        pairs = [(a, b, True) for (one, a), (other, b) in combinations(own, 2) if one != other]
        yield from rng.sample(pairs, min(len(pairs), _PAIRS_OF_ONE))
    names = [*people]
    for _ in range(min(_OTHERS, 30 * len(names))):
        name, other_name = rng.sample(names, 2)
        (one, a), (other, b) = rng.choice(people[name]), rng.choice(people[other_name])
        if one != other and name.split()[-1] != other_name.split()[-1]:
            yield a, b, False


def features(one: Profile, other: Profile) -> tuple[float, ...]:
    words = scoring.context_features(Member("", one, 1).words, Member("", other, 1).words)
    return *words, *scoring.trait_features(Traits.of(one, "Person"), Traits.of(other, "Person"))


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@FILES
@CACHE
def fit(files: list[Path], cache: Path) -> None:
    """Print the weights: a logistic regression, in which both kinds of pair weigh the same."""
    rng = random.Random(0)
    corpora = (people_of(file, cache, notes) for file in files for notes in (False, True))
    pairs = [pair for people in corpora for pair in pairs_of(people, rng)]
    x = np.array([features(one, other) for one, other, _ in pairs])
    same = np.array([is_same for *_, is_same in pairs])
    counts = np.where(same, 1, same.sum() / (~same).sum())
    weights, ridge = np.zeros(x.shape[1]), 0.01 * np.eye(x.shape[1])
    for _ in range(30):  # Newton's method
        chance = 1 / (1 + np.exp(-x @ weights))
        curve = (x.T * counts * chance * (1 - chance)) @ x + ridge
        weights += np.linalg.solve(curve, x.T @ (counts * (same - chance)) - ridge @ weights)
    click.echo(f"{same.sum():,} pairs of one person, {(~same).sum():,} of two")
    context, traits = np.split(weights.round(2), [len(scoring.CONTEXT_WEIGHTS)])
    click.echo(f"CONTEXT_WEIGHTS = {(*context.tolist(),)}\nTRAIT_WEIGHTS = {(*traits.tolist(),)}")


@main.command()
@FILES
@CACHE
@click.option("--name", default="John Smith")
def measure(files: list[Path], cache: Path, name: str) -> None:
    """Print B-cubed precision and recall for pools of people who are all given one name."""
    for file in files:
        people, rng = people_of(file, cache), random.Random(0)
        recurring = [own for own in people.values() if own[1:]]
        single = [own for own in people.values() if not own[1:]]
        largest = sorted(recurring, key=len)[-20:]
        precision, recall = [], []
        for _ in range(_POOLS):
            third = _IN_A_POOL // 3
            pool = [own for kind in (largest, recurring, single) for own in rng.sample(kind, third)]
            # Namesakes seldom share a document.
            mentions = {document: (id(own), p) for own in pool for document, p in own}
            renamed = (
                (who, p._replace(name=name, key=name.lower())) for who, p in mentions.values()
            )
            truth = {profile.id: (who, profile) for who, profile in renamed}
            members = [Member(each, truth[each][1], 1) for each in sorted(truth)]
            block = Block(members[:SAMPLE], {}, None)
            placed = [*block.placements, *map(block.place, members[SAMPLE:])]
            found = [(truth[each.member.id][0], each.entity) for each in placed]
            both, whos, entities = Counter(found), *map(Counter, zip(*found, strict=True))
            precision.append(mean(both[pair] / entities[pair[1]] for pair in found))
            recall.append(mean(both[pair] / whos[pair[0]] for pair in found))
        click.echo(f"{file.name}: precision {mean(precision):.3f}, recall {mean(recall):.3f}")


def word(number: int) -> str:
    return "".join(
        "bdfgklmnprst"[int(digit)] + "aeiouaeiou"[at] for at, digit in enumerate(f"{number:05}")
    ).title()


def note(number: int, person: str, firm: str = "Acme") -> Findings:
    """A job, in words that few other documents have."""
    quote = f"{person} spoke of {word(number % 500)} and {word(number % 499)} {word(number)}."
    found = doc(str(number), say(f"P {person}", "WORKS_AT", f"O {firm}", quote=quote))
    speaker = replace(found.referents[0], mentions=((0, len(person)),))
    return replace(found, referents=(speaker, *found.referents[1:]))


def timed(what: str, call: Callable[..., object], *arguments: object) -> None:
    start = time.process_time()
    call(*arguments)
    click.echo(f"{what:60}{time.process_time() - start:8.2f} s")


def archives(size: int) -> Iterator[tuple[str, list[Findings]]]:
    def each(make: Callable[[int], Findings]) -> list[Findings]:
        return [*map(make, range(size + 10))]

    def day(number: int) -> str:
        return str(date(1950, 1, 1) + timedelta(5 * number))

    def chief(n: int) -> Findings:
        return doc(str(n), say(f"P Jo {word(n)}", "WORKS_AT", "O Acme", role="CEO"), date=day(n))

    yield "one person", each(lambda n: note(n, "Smith" if n % 10 == 0 else "John Smith"))
    yield "namesakes", each(lambda n: note(n, "John Smith", word(n)))
    yield "people of one surname", each(lambda n: note(n, f"{word(n)} Berg" if n % 10 else "Berg"))
    yield "the police", each(lambda n: note(n, f"Jo {word(n)}", "Police"))
    yield "holders of one post", each(chief)
    meeting = "P Jo Berg", "MET", "P Ann Ek"
    yield "meetings of one pair", each(lambda n: doc(str(n), say(*meeting, time=day(n))))


@main.command()
@click.argument("sizes", nargs=-1, type=int, required=True)
def growth(sizes: list[int]) -> None:
    """Print the CPU time of the work that must grow no faster than its size."""
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            for what, documents in archives(size):
                path, more = Path(folder, f"{what}.db"), documents[size:]
                timed(f"store {size:,} documents about {what}", write, path, *documents[:size])
                timed("  ten more, one by one", list, (write(path, each) for each in more))
            Graph(Path(folder, "warm.db")).ingest(Document("a", "Jo Berg is here."))
            for what, text in (
                ("people of one surname", "{} Berg works at Acme."),
                ("namesakes", "Another Jo Berg works at {} Ltd."),
            ):
                crowd = Document("a", " ".join(text.format(word(n)) for n in range(size)), "en")
                graph = Graph(Path(folder, f"crowd of {what}.db"))
                timed(f"ingest one document with {size:,} {what}", graph.ingest, crowd)


if __name__ == "__main__":
    main()
