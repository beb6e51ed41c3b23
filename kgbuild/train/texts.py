"""Reads the public corpora's files, and the labels that point into them."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from kgbuild.evaluate.rows import read_lines

Tagged = list[tuple[str, str]]  # a sentence, as words with the corpus's own tags


def read_records(path: Path) -> list[Any]:
    """JSON Lines, or one JSON array."""
    lines = read_lines(path)
    return [*map(json.loads, lines)] if ".jsonl" in path.suffixes else json.loads("".join(lines))


def read_columns(path: Path, tag: int = 1) -> Iterator[Tagged]:
    """A file with one word a line, and a blank line after each sentence."""
    is_numbered = ".tsv" in path.suffixes or ".iob2" in path.suffixes
    lines = ("" if ln.startswith(("# ", "#\t", "-DOCSTART-")) else ln for ln in read_lines(path))
    rows = ((line.split("\t") if "\t" in line else line.split())[is_numbered:] for line in lines)
    for are_words, sentence in groupby(rows, lambda cells: len(cells) > tag):
        if are_words:
            yield [(cells[0], cells[tag]) for cells in sentence]


@cache
def read_texts(data: Path, corpus: str) -> dict[str, str]:
    """Each text of a corpus by its id. Outside text/, the id is its number in the file."""
    path = data / f"{corpus}.gz"
    if corpus.startswith("text/"):
        return {record["id"]: record["text"] for record in read_records(path)}
    if ".json" in corpus:
        return {str(n): _text_of(record) for n, record in enumerate(read_records(path))}
    sentences = (" ".join(word for word, _ in sentence) for sentence in read_columns(path))
    return {str(n): sentence.replace("_", " ") for n, sentence in enumerate(sentences)}


def _text_of(record: dict[str, Any]) -> str:
    """SmartData has a text. FewRel, CORE and Re-DocRED each have their own key for the words."""
    if "text" in record:
        return str(record["text"]["string"])
    words = record.get("token") or record.get("context") or chain.from_iterable(record["sents"])
    return " ".join(filter(str.strip, words))


def read_verdicts(path: Path) -> dict[tuple[str, ...], dict[str, bool]]:
    """A table whose last two columns say what was judged and if it is right, by the others."""
    verdicts: dict[tuple[str, ...], dict[str, bool]] = defaultdict(dict)
    _, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    for *document, judged, right in rows:
        verdicts[*document][judged] = right == "1"
    return verdicts
