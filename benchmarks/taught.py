"""Measures the types and relations that are taught by example.

    python -m benchmarks.taught DATA [core] [described] [languages] [drugs] [tuning-drugs] [speed]

Nothing here is a relation on which the learner's weights were fitted, except in `languages`' second
table, which compares translations of the same news. No shipped head has a say in any of it.
"""

import json
import random
import re
import time
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import permutations
from pathlib import Path

import click
import numpy as np

from kgbuild.cli.teach import JUDGE
from kgbuild.evaluate.rows import read_lines
from kgbuild.extract.ssd_rl.entailment import EntailmentModel
from kgbuild.normalize.taught.pairs import candidates
from kgbuild.pipeline import Pipeline, Settings
from kgbuild.schema import Example, load_schema, schema_entries
from kgbuild.teach.questions import judge, rounds
from kgbuild.train.relations.labels import LABELS, read_labels
from kgbuild.train.texts import read_texts
from kgbuild.types.document import Document

HERE = Path(__file__).parent
SCHEMA = schema_entries(HERE / "taught.yaml")
RELATIONS = load_schema(SCHEMA).relations
MEDICINE = schema_entries(HERE.parent / "docs/examples/medicine/schema.yaml")
PIPELINE = Pipeline()


def stored(data, name):
    return json.loads("".join(read_lines(data / f"relations/{name}.json.gz")))


def example(words, *ends):
    """Puts split words together again. `ends` are the first and last word of subject and object."""
    text, spans = "", []
    for word in ("".join(word.split()) or "-" for word in words):
        is_bound = re.fullmatch(r"[,.;:!?)%]|['’]s?|n't", word) or text[-1:] in "($"
        text += " " * (not is_bound) + word
        spans.append((len(text) - len(word), len(text)))
    ends = ((a, b - (b > a and words[b] in ",.;:")) for a, b in ends)
    return Example(text, *((spans[a][0], spans[b][1]) for a, b in ends))


def both_ways(pair, forward, backward=()):
    """Each direction with its vector and its labels. A pair that is no candidate has no vector."""
    _, path, (one, other) = PIPELINE.lessons.parse(pair)
    things = dict.fromkeys((path[0], path[-1]))
    if not any(candidates(things, [RELATIONS["CLIENT_OF"]])):
        one = other = None
    turned = pair._replace(subject=pair.object, object=pair.subject)
    return [(pair, one, set(forward)), (turned, other, set(backward))]


def scores(relation, rows, language="en"):
    """Precision, recall and F1 of what would be listed."""
    classifier, _ = PIPELINE.lessons.learn(relation)
    seen = [(vector, relation.name in labels) for _, vector, labels in rows if vector is not None]
    chances = classifier(np.array([vector for vector, _ in seen]), language)
    listed = [holds for (_, holds), chance in zip(seen, chances, strict=True) if chance >= 0.5]
    return measured(sum(listed), len(listed), sum(relation.name in row[2] for row in rows))


def measured(right, listed, true):
    return right / max(listed, 1), right / true, 2 * right / (listed + true)


def taught(relation, pool, seconds, ask=None):
    """The relation after 50 questions, which the labels or `ask` answer. Notes their times."""
    labels = {str(pair): relation.name in own for pair, _, own in pool}
    pairs = {pair: vector for pair, vector, _ in pool if vector is not None}
    steps = rounds(relation, pairs, PIPELINE.lessons, ask or labels.get)
    next(steps)
    for _ in range(50):
        began = time.process_time()
        relation, _ = next(steps)
        seconds.append(time.process_time() - began)
    return relation


def table(title, columns, rows):
    print(f"\n{title:28}", *(f"{column + ' (P, R, F1)':26}" for column in columns))
    for name, own in (*rows.items(), ("mean", np.mean([*rows.values()], 0))):
        print(f"{name:28}", *(f"{' '.join(f'{x:.2f}' for x in each):26}" for each in own))


@cache
def core_rows(data, part):
    rows = []
    for each in stored(data, f"core/{part}")[: 2000 if part == "train" else None]:
        ends = [(each[f"e{n}_start"], each[f"e{n}_end"]) for n in "12"]
        name = each["relation"].upper()
        pair = example(each["context"], *ends[:: -1 if each["invert_relation"] else 1])
        rows += both_ways(pair, [name], [name] * (name in SCHEMA and RELATIONS[name].symmetric))
    return rows


def core(data):
    """Every labelled pair of CORE's test set, both ways round, is a case for every relation."""
    pool, test, rows = core_rows(data, "train"), core_rows(data, "test"), {}
    seconds = []
    for name in SCHEMA:
        relation = RELATIONS[name]
        rows[name] = [scores(relation, test), scores(taught(relation, pool, seconds), test)]
    table("CORE", ["5 examples", "50 answers"], rows)
    print(f"The slowest question took {max(seconds):.2f} CPU-seconds.")


def described(data):
    """The same from a description alone, with 50 questions to an entailment model."""
    pool, test, rows = core_rows(data, "train"), core_rows(data, "test"), {}
    model, seconds = EntailmentModel(JUDGE), []
    for name in SCHEMA:
        relation = replace(RELATIONS[name], examples=())
        relation = taught(relation, pool, seconds, judge(relation, model))
        is_taught = any(each.holds for each in relation.examples)
        rows[name] = [scores(relation, test) if is_taught else (0, 0, 0)]
    table("CORE", ["description"], rows)
    print(f"A question took {np.mean(seconds):.2f} CPU-seconds.")


def across(title, pool, tests, names):
    """Five random English examples of each relation, drawn five times."""
    rows = {}
    for name in names:
        own = [pair for pair, vector, labels in pool if name in labels and vector is not None]
        draws = (tuple(random.Random(seed).sample(own, 5)) for seed in range(5))
        drawn = [replace(RELATIONS["CLIENT_OF"], name=name, examples=each) for each in draws]
        rows[name] = np.mean(
            [[scores(r, own, key) for key, own in tests.items()] for r in drawn], 0
        )
    table(title, tests, rows)


def languages(data):
    names = json.loads("".join(read_lines(data / "relations/fewrel/pid2name.json.gz")))
    chosen = ("P974", "P206", "P931", "P4552", "P84", "P1408", "P466", "P177")
    german, english = stored(data, "fewrel/fewrelde"), defaultdict(list)
    for file in ("wiki80-dev", "wiki80-train_0.1"):
        for each in map(json.loads, read_lines(data / f"relations/fewrel/{file}.jsonl.gz")):
            ends = ((each[end]["pos"][0], each[end]["pos"][1] - 1) for end in "ht")
            english[each["relation"]].append(example(each["token"], *ends))
    pool, tests = [], {"en": [], "de": []}
    for key in sorted(german.keys() & names.keys()):
        name = names[key][0]
        for each in german[key][:30]:
            ends = ((each[end][2][0][0], each[end][2][0][-1]) for end in "ht")
            tests["de"] += both_ways(example(each["tokens"], *ends), [name])
        for at, pair in enumerate(english[name][: 50 if key in chosen else 30]):
            (tests["en"] if at < 30 else pool).extend(both_ways(pair, [name]))
    across("FewRel", pool, tests, [names[key][0] for key in chosen])

    pool, tests = [], defaultdict(list)
    for language in ("en", "de", "sv"):
        for text in read_labels(LABELS / f"{language}.jsonl", data):
            if text.id.startswith("ntrex"):
                tests[language] += labelled_pairs(text)
            elif language == "en" and len(pool) < 900 and text.id.startswith("enwikinews"):
                pool += labelled_pairs(text, only_facts=True)
    across("NTREX", pool, tests, ["WORKS_AT", "MEMBER_OF", "HOLDS_OFFICE"])


def labelled_pairs(text, only_facts=False):
    """Each person with each organisation or place of its line, as NTREX has a sentence a line."""
    names = [(span, n, t.type) for n, t in enumerate(text.things) for span in t.names]
    for (one, a, kind), (other, b, second) in permutations(names, 2):
        first, last = sorted((one, other))
        is_fitting = kind == "Person" and second in ("Organization", "Location")
        if is_fitting and "\n" not in text.text[first[0] : last[1]]:
            own = {f.relation for f in text.facts if (f.subject.thing, f.object.thing) == (a, b)}
            here = {
                f.relation for f in text.facts if (f.subject.span, f.object.span) == (one, other)
            }
            start = (
                max(text.text.rfind(mark, 0, first[0]) for mark in ("\n", ". ")[: 1 + only_facts])
                + 1
            )
            line = text.text[start:].partition("\n")[0][: last[1] - start + 100]
            if here or not (own or only_facts):
                spans = ((begin - start, end - start) for begin, end in (one, other))
                yield both_ways(Example(line, *spans), here)[0]


def drugs(data, part="test"):
    """From raw articles to facts. An entity is right if a name of it has the labelled words."""
    pipeline = Pipeline(Settings(schema=MEDICINE))
    counts = {"listed": np.zeros(3), "of any status": np.zeros(3)}
    for record in map(json.loads, (HERE / "labels/treatments.jsonl").read_text().splitlines()):
        if record["part"] != part:
            continue
        text = read_texts(data, record["corpus"])[record["id"]]
        findings = pipeline.analyse(Document(record["id"], text, "en"))
        names = [" | ".join((r.name, *r.aliases)).lower() for r in findings.referents]
        true, arguable = (
            [[text[slice(*span)].lower() for span in pair] for pair in record[key]]
            for key in ("treats", "arguable")
        )
        likely = [s for s in findings.statements if s.evidence.confidence >= 0.5]
        for kind, own in counts.items():
            stated = (s for s in likely if s.status.asserted or kind != "listed")
            found = {(names[s.subject], names[s.object]) for s in stated if s.relation == "TREATS"}
            right = sum(any(a in x and b in y for x, y in found) for a, b in true)
            wrong = [
                f for f in found if not any(a in f[0] and b in f[1] for a, b in true + arguable)
            ]
            own += right, right + len(wrong), len(true)
    for kind, own in counts.items():
        print(f"Drugs, {kind}: P, R, F1", np.round(measured(*own), 2), f"of {own[2]:.0f} pairs")


def speed(data):
    """Ten relations between people, organisations and places, on 30,000 words of news."""
    ends = [
        ("Organization",) * 2,
        ("Person", "Organization"),
        ("Person",) * 2,
        ("Person", "Location"),
    ]
    entries = [*SCHEMA.values()] * 2
    schema = {
        f"OWN_{n}": entries[n]
        | {"subject": ends[n % 4][0], "object": ends[n % 4][1], "symmetric": "false"}
        for n in range(10)
    }
    texts = [*read_texts(data, "text/en_wikinews.jsonl").values()][:45]
    pipelines = {"none": Pipeline(), "ten": Pipeline(Settings(schema=schema))}
    seconds = dict.fromkeys(pipelines, 0.0)
    for number, text in enumerate(texts):
        for name in sorted(pipelines, reverse=number % 2):  # whichever is second finds warm caches
            began = time.process_time()
            pipelines[name].analyse(Document("news", text, "en"))
            seconds[name] += (time.process_time() - began) * (number > 0)
    print(f"Ten relations take {seconds['ten'] / seconds['none']:.2f} times as long.")


PARTS = {
    "core": core,
    "described": described,
    "languages": languages,
    "drugs": drugs,
    "tuning-drugs": lambda data: drugs(data, "tuning"),
    "speed": speed,
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(data, parts):
    for part in parts or PARTS:
        PARTS[part](data)


if __name__ == "__main__":
    main()
