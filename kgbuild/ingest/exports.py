"""Recognise kgbuild's own output, which quotes documents and must never be read as a source.

It goes by content, so it also knows a copy, another graph's export and a redirected listing.
"""

import re
from contextlib import suppress
from pathlib import Path

_OPENING = 4096  # bytes
_FACT_OR_ENTITY = r'\[?\s*\{\s*"id": ?"[0-9a-f]{20}(-\d+)?",\s*"(subject": ?\{|name":.*"aliases":)'
_ANSWER = r'\[\s*\{(?=.*"quote": ).*"(fact|\w+_id)": "[0-9a-f]{20}["-]'
_CORRECTION = (
    r'\{"((merge|rename|reject|confirm)": \{"name'
    r'|split": "[^"]*", "names|dismiss": "[^"]*", "about)'
)
_PAGE = r'<!doctype html>(?s:.*)content="no-referrer">\s*<title>kgbuild</title>'
_START = re.compile("|".join((_FACT_OR_ENTITY, _ANSWER, _CORRECTION, _PAGE)))
_HEADERS = (
    {"quote", "document", "subject_id", "object_id"},
    {"quote", "document", "fact", "denied_elsewhere"},
    {"quote", "document", "before", "after", "extractors"},
    {"name", "aliases", "documents", "identifiers", "id"},
)


def is_export(path: Path) -> bool:
    if path.parent.suffix.lower() == ".neo4j" and (path.parent / "import.args").exists():
        return True
    with suppress(OSError):  # which reading it will report
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                opening = file.read(_OPENING).decode("utf-8-sig", "replace")
            columns = set(re.findall(r"\w+", opening.partition("\n")[0]))
            is_table = path.suffix.lower() in (".csv", ".tsv")
            return bool(_START.match(opening)) or (
                is_table and any(map(columns.issuperset, _HEADERS))
            )
    return False
