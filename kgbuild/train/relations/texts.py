"""The public texts that the labels point into."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from kgbuild.train.name_corpora import Columns
from kgbuild.train.table import read_lines


@cache
def read_texts(data: Path, corpus: str) -> dict[str, str]:
    """Each text of a corpus by its id. Outside text/, the id is its number in the file."""
    path = data / f"{corpus}.gz"
    if corpus.startswith("text/"):
        return {record["id"]: record["text"] for record in map(json.loads, read_lines(path))}
    return {str(number): text for number, text in enumerate(_texts(path))}


def _texts(path: Path) -> Iterator[str]:
    if path.suffixes[0] in (".txt", ".tsv"):
        columns = Columns(word=1, tag=2) if ".tsv" in path.suffixes else Columns()
        for sentence in columns(path):
            yield " ".join(word.replace("_", " ") for word, _ in sentence)
    elif ".jsonl" in path.suffixes:  # SmartData and FewRel
        for record in map(json.loads, read_lines(path)):
            yield record["text"]["string"] if "text" in record else _joined(record["token"])
    else:  # CORE and Re-DocRED
        for record in json.loads("".join(read_lines(path))):
            yield _joined(record.get("context") or chain.from_iterable(record["sents"]))


def _joined(words: Iterable[str]) -> str:
    return " ".join(filter(str.strip, words))
