"""Recognise kgbuild's own output, which quotes documents and must never be read as a source.

It goes by content, so it also knows a copy, another graph's export and a redirected listing.
"""

import re
from contextlib import suppress
from pathlib import Path

from kgbuild.store import Store

_OPENING = 4096  # bytes
_ID = r"[0-9a-f]{20}(-\d+)?"
_STARTS = (
    # As JSON: facts and entities, answers, corrections, then `extract`, `annotate` and `documents`.
    rf'\[?\s*\{{\s*("fact": \{{)?"id": ?"{_ID}",\s*"(subject": ?\{{|name":.*"aliases":)',
    rf'\[\s*\{{(?=.*"quote": ).*"(fact|\w+_id)": "{_ID}"',
    rf'\[\s*\{{"step": 1, .*"id": "{_ID}"',
    r'\{"(merge|rename|retype|discard|reject|confirm|edit|add)": \{"name',
    r'\{"(split": "[^"]*", "(names|to|as)"|dismiss": "[^"]*", "about)',
    r'(\[\s*)?\{"(line": \d+, "predicate|document": .*"language": "[\w-]+", "chains)": ',
    r'\[\s*\{"name": .*"facts": \d+, "made_with": ',
    # As text: a table under its rule, or the heading of `about`, `colleagues`, `why` or `path`.
    r".*(conf +quotes|documents +id|words +facts|predicate +arguments .*)\s+-+  -",
    rf".*: \w+, in [\d,]+ documents?, id {_ID}\s",
    rf".*\n    “(?s:.*?); fact {_ID}[;)]",
    rf".*\n    status  (.*\n)+?    fact +{_ID}\s",
    r".* → .*\s+step +subject +relation ",
    r'<!doctype html>(?s:.*)content="no-referrer">\s*<title>kgbuild</title>',
)
_START = re.compile("|".join(_STARTS))
_PARSE = re.compile(r"# newdoc id = ([^#\0\r\n]+).*\s+# language = \S+\s+# sent_id = \S+-1\s")
_HEADERS = (
    {"quote", "document", "subject_id", "object_id"},
    {"quote", "document", "fact", "denied_elsewhere"},
    {"quote", "document", "before", "after", "extractors"},
    {"name", "aliases", "documents", "identifiers", "id"},
    {"name", "words", "facts", "made_with"},
    {"line", "predicate", "arguments", "confidence", "document"},
)


def is_export(path: Path, store: Store, is_named: bool) -> bool:
    """Whether kgbuild wrote a file. `is_named` says that it was not merely found in a folder."""
    if path.parent.suffix.lower() == ".neo4j" and (path.parent / "import.args").exists():
        return True
    data = b""
    with suppress(OSError):  # which reading it will report
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                data = file.read(_OPENING)
    # Windows PowerShell redirects output as UTF-16.
    opening = data.decode("utf-16" if data[:2] == b"\xff\xfe" else "utf-8-sig", "replace")
    if parse := _PARSE.match(opening):
        # Parses are corrected by hand and then ingested, so only a second copy is passed over.
        return not is_named and any(store.was_input(at / parse[1]) for at in (Path(), path.parent))
    columns = set(re.findall(r"\w+", opening.partition("\n")[0]))
    is_table = path.suffix.lower() in (".csv", ".tsv")
    return bool(_START.match(opening)) or (is_table and any(map(columns.issuperset, _HEADERS)))
