"""CoreNLP's KBP annotator behind three of kgbuild's commands, so that one scorer measures both.

    python -m benchmarks.kbp ingest PATH --graph FILE
    python -m benchmarks.kbp facts|entities --graph FILE

The last two print JSON as kgbuild does. An entity is a name, as KBP's coreference gives it.
"""

import json
import re
import subprocess
import tempfile
from pathlib import Path

import click

from benchmarks.speed.peers import KBP
from kgbuild.read import read_documents

# A pattern for KBP's name of a relation, and ours. With "^" ours runs the other way.
_RELATIONS = {
    "per:employee": "Person WORKS_AT Organization",
    "org:top_members": "Person ^WORKS_AT Organization",
    "per:schools": "Person STUDIED_AT Organization",
    "per:origin": "Person CITIZEN_OF Location",
    "per:.*_of_residence": "Person LIVES_IN Location",
    "per:date_of_birth": "Person BORN_ON Time",
    "per:date_of_death": "Person DIED_ON Time",
    "per:.*_of_birth": "Person BORN_IN Location",
    "per:.*_of_death": "Person DIED_IN Location",
    "per:spouse": "Person SPOUSE_OF Person",
    "per:siblings": "Person SIBLING_OF Person",
    "per:parents": "Person CHILD_OF Person",
    "per:children": "Person ^CHILD_OF Person",
    "per:other_family": "Person RELATIVE_OF Person",
    "org:founded_by": "Person ^FOUNDED Organization",
    "org:date_founded": "Organization FOUNDED_ON Time",
    "org:.*_of_headquarters": "Organization HEADQUARTERED_IN Location",
    "org:subsidiaries": "Organization OWNS Organization",
    "org:parents": "Organization ^OWNS Organization",
}
_LENIENT = {"ignore_unknown_options": True, "allow_extra_args": True}
_graph = click.option("--graph", type=Path, required=True)


def _end(document, part, kind, name, start, end):
    written = document.text[int(start) : int(end)]
    if kind == "Time":
        name = next(iter(re.findall("[0-9]{4}", written)), name)
    entity = {"id": f"{document.name} {name}", "name": name, "type": kind, "aliases": [written]}
    mark = {"part": part, "start": int(start), "end": int(end)}
    return entity | {"documents": [document.name]}, mark


def _facts(documents, lines):
    for number, theirs, *cells in (line.split("\t") for line in lines):
        if ours := next((own for key, own in _RELATIONS.items() if re.match(key, theirs)), None):
            first, relation, second = ours.split()
            one, other = (cells[3:], cells[:3]) if relation[0] == "^" else (cells[:3], cells[3:])
            document = documents[int(number)]
            ends = _end(document, "subject", first, *one), _end(document, "object", second, *other)
            yield {
                "subject": ends[0][0],
                "relation": relation.lstrip("^"),
                "object": ends[1][0],
                "asserted": True,
                "confidence": 1.0,
                "qualifiers": {},
                "evidence": [{"document": document.name, "marks": [end[1] for end in ends]}],
            }


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("path", type=Path)
@_graph
def ingest(path, graph):
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    documents = [document for file in files for document in read_documents(file, file.name)]
    with tempfile.TemporaryDirectory() as folder:
        texts = Path(folder, "texts")
        texts.write_text("\0".join(document.text for document in documents), encoding="utf-8")
        subprocess.run([*map(str, KBP.install()), KBP.argument, texts], check=True)
        lines = texts.with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    graph.write_text(json.dumps([*_facts(documents, lines)]))


@main.command(context_settings=_LENIENT)
@_graph
def facts(graph):
    click.echo(graph.read_text())


@main.command(context_settings=_LENIENT)
@_graph
def entities(graph):
    found = {}
    for end in (f[part] for f in json.loads(graph.read_text()) for part in ("subject", "object")):
        found.setdefault(end["id"], end)["aliases"] += end["aliases"][:1]
    click.echo(json.dumps([*found.values()]))


if __name__ == "__main__":
    main()
