"""Measures on the model-labelled articles in benchmarks/labels.

    python -m benchmarks.relations DATA --set set-aside|development [--write FOLDER]

It prints the labellers' agreement and the names' F1. `--write` instead writes each language's
articles with their facts, as JSON Lines for a scorer of whole graphs.
"""

import gzip
import json
import re
from pathlib import Path

import click

from benchmarks.annotator import f1
from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.languages import LANGUAGES
from kgbuild.schema import load_schema
from kgbuild.train.relations.labels import LABELS, read_labels
from kgbuild.types.document import Document

FOLDER = Path(__file__).with_name("labels")


def articles(data, chosen, language):
    if chosen == "set-aside":
        return list(read_labels(FOLDER / f"set-aside-{language}.jsonl", data))
    real = [t for t in read_labels(LABELS / f"{language}.jsonl", data) if t.is_development]
    return real + [*read_labels(FOLDER / "development-de.jsonl", data)] * (language == "de")


def graph_of(labelled):
    """Its entities, the facts that it asserts, and those on which readers may differ."""
    entities = [{"names": labelled.names_of(n) or ["?"]} for n in range(len(labelled.things))]

    def number(end):
        if end.thing is not None:
            return end.thing
        written = labelled.text[slice(*end.span)]
        year = re.search(r"\b[0-9]{4}\b", written)
        if (date := {"names": [year[0] if year else written]}) not in entities:
            entities.append(date)
        return entities.index(date)

    facts, may = [], []
    for fact in labelled.facts:
        if fact.flags.isdisjoint(("denied", "unsure", "alleged", "future")) or "may" in fact.flags:
            row = [number(fact.subject), fact.relation, number(fact.object)]
            # These articles have no date, so "on Monday" gives no year to compare.
            is_vague = fact.object.thing is None and not entities[row[2]]["names"][0].isdigit()
            (may if "may" in fact.flags or is_vague else facts).append(row)
    return {"text": labelled.text, "entities": entities, "facts": facts, "may": may}


def names_in(labelled):
    return {(thing.type, *span) for thing in labelled.things for span in thing.names}


def facts_in(labelled, doubtful):
    """Each by the start of its ends' first names, so that two labellers' can be compared."""

    def first(end):
        thing = labelled.things[end.thing] if end.thing is not None else None
        return min([*thing.names, *thing.pointers] or [(-1, -1)])[1] if thing else end.span[1]

    found = set()
    for fact in labelled.facts:
        if ("may" in fact.flags) == doubtful:
            ends = [first(fact.subject), first(fact.object)]
            ends = sorted(ends) if load_schema().relations[fact.relation].symmetric else ends
            found.add((fact.relation.replace("MEMBER_OF", "WORKS_AT"), *ends))
    return found


def agreement(data):
    texts = [*read_labels(LABELS, data), *read_labels(FOLDER / "development-de.jsonl", data)]
    firsts = {(text.id, text.text): text for text in texts}
    sets = {kind: (set(), set()) for kind in ("names", "facts")}
    for number, second in enumerate(read_labels(FOLDER / "second.jsonl", data)):
        if (second.id, second.text) not in firsts:  # its first labelling is no longer used
            continue
        both = firsts[second.id, second.text], second
        doubtful = facts_in(both[0], True) | facts_in(second, True)
        for side, labelled in enumerate(both):
            sets["names"][side].update((number, *name) for name in names_in(labelled))
            sets["facts"][side].update((number, *f) for f in facts_in(labelled, False) - doubtful)
    return {kind: f"{f1(*pair):.1f} (n={len(pair[0])})" for kind, pair in sets.items()}


def name_scores(texts):
    annotator, found, right = BuiltinAnnotator(), {"encoder": set(), "head": set()}, set()
    for number, labelled in enumerate(texts):
        document = Document("", labelled.text, labelled.language)
        pointers = {span for thing in labelled.things for span in thing.pointers}
        right |= {(number, *name) for name in names_in(labelled)}
        readings = annotator.encoded(document)[0], annotator.annotate(document)
        for own, annotation in zip(found.values(), readings, strict=True):
            for sentence in annotation.sentences:
                for name in sentence.names:
                    span = sentence.words[name.first].start, sentence.words[name.stop - 1].end
                    own |= set() if span in pointers else {(number, name.type, *span)}
    for kind in ("Person", "Organization", "Location"):
        wanted = {name for name in right if name[1] == kind}
        scores = (f1({n for n in own if n[1] == kind}, wanted) for own in found.values())
        yield "{} {:.1f} -> {:.1f}".format(kind, *scores)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--set", "chosen", type=click.Choice(["set-aside", "development"]), required=True)
@click.option("--write", type=click.Path(file_okay=False, path_type=Path))
def main(data, chosen, write):
    for language in LANGUAGES:
        texts = articles(data, chosen, language)
        if write:
            write.mkdir(parents=True, exist_ok=True)
            rows = ({"id": str(n), "language": language} | graph_of(t) for n, t in enumerate(texts))
            lines = "".join(json.dumps(row) + "\n" for row in rows)
            (write / f"{language}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
        else:
            click.echo(f"{language} names, encoder -> head: {', '.join(name_scores(texts))}")
    if not write:
        click.echo(f"F1 between two labellers: {agreement(data)}")


if __name__ == "__main__":
    main()
