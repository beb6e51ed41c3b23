"""Feed damaged files to the readers, the date rules, the schema loader and the corrections.

    python -m benchmarks.fuzz [--cases 2000] [--seed 0]

A case passes if it gives a result or a KgbuildError, in time. Needs the `test` extra.
"""

import gzip
import io
import random
import re
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from kgbuild import Graph, KgbuildError
from kgbuild.normalize.dates import calendar_of
from kgbuild.pipeline import Pipeline
from kgbuild.read import read_documents
from kgbuild.read.metadata import iso_date
from kgbuild.schema import load_schema
from tests import findings, french
from tests.read import samples

Target = tuple[Callable[[random.Random], bytes], Callable[[Path], object]]

_SLOWEST = 10  # CPU-seconds
_SCRAPS = [
    *(bytes([mark]) for mark in b"\0\t\n\r\"',;<>&\\#-_|:[]{}*!=%\xff"),
    *(b"\xef\xbb\xbf", b"\xed\xa0\x80", b"\\ud800", b"&#xD800;", b"&#0;", b"=?utf-8?q?=ff?="),
    *(
        b"-1",
        b"0",
        b"9" * 30,
        b"1e999",
        b"null",
        b"1-2",
        b"1.1",
        b"\n\n",
        b"<p>",
        b"---\n",
        b"&a *a",
    ),
    *(text.encode() for text in ("²", "٣", "\u00a0", "\u2028", "🚢", "\u00ad", "İ")),
]
_WORD_PARTS = ("word/document.xml", "word/styles.xml", "docProps/core.xml")
_SHEET_PARTS = ("xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml")
_CUES = b"1\n00:00:01,000 --> 00:00:02,000\n<i>Jo</i>\n\n2\n00:00:02,000 --> 00:00:03,000\nis.\n"
_SCHEMA = b"""SUPPLIES:
  description: X supplies Y
  subject: [Organization, Person]
  object: Organization
  symmetric: false
  wikidata: [P1]
  wordings: {en: [X supply|serve Y, Y buy from X, X be <staff> at Y]}
"""
_CORRECTIONS = """{"merge": {"name": "Jo Berg", "type": "Person", "in": ["a"]}, "with": "Åsa Ek"}
{"split": "Jo Berg", "names": ["Jo Berg"], "in": ["b"], "ties": ["acme"]}
{"rename": {"name": "Berg", "born": 1950, "in": ["a"], "pinned": true}, "to": "Jo B"}
{"confirm": "Jo Berg", "relation": "WORKS_AT", "object": "Acme", "when": {"start": "2019"}}
{"reject": "Jo Berg", "relation": "own", "object": {"name": "yacht", "type": "Concept"}}
""".encode()
_KNOWN = 'name;aliases;type;lei\r\nAcme AB;"Acme; AC";company;L1\r\nÅsa Ek;Ek;person;\r\n'.encode()
_DATES = (
    *(
        "2024-03-13T10:00Z",
        "13.03.2024",
        "Wed, 13 Mar 2024 10:00:00 GMT",
        "1999–2004",
        "31 Feb 2023",
    ),
    *("from 4 March 2008 to June 2015", "two months ago", "för 9999 år sedan", "vor 3 Jahren"),
    *("mellan 2001 och 2004", "i går", "next month", "last Friday", "seit dem 29. Februar"),
)


def damaged(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice((1, 1, 2, 4, 12))):
        start = chance.randint(0, len(data))
        end = start + chance.choice((0, 1, 1, 3, 20, len(data)))
        scrap = chance.choice(_SCRAPS)
        fills = (b"", scrap, scrap, scrap * 300, chance.randbytes(1), data[start:end][:99] * 3)
        data = data[:start] + chance.choice(fills) + data[end if chance.random() < 0.7 else start :]
    return data


def _damaged_inside(data: bytes, parts: tuple[str, ...], chance: random.Random) -> bytes:
    """A sound archive with one damaged part."""
    packed, whole = io.BytesIO(), zipfile.ZipFile(io.BytesIO(data))
    victim = chance.choice((*parts, "_rels/.rels"))
    with zipfile.ZipFile(packed, "w") as archive:
        for name in whole.namelist():
            part = whole.read(name)
            archive.writestr(name, damaged(part, chance) if name == victim else part)
    return packed.getvalue()


def _read(path: Path, pipeline: Pipeline) -> None:
    for document in read_documents(path, path.name):
        assert document.text.strip() and not re.search("[\0\r]", document.text)
        for stored in (document.name, document.text, document.title, document.url):
            (stored or "").encode()
        if document.parse:  # the only trees that no parser of ours has made
            pipeline.analyse(document)


def _dates(path: Path) -> None:
    written = path.read_bytes().decode(errors="replace")
    for language in ("en", "sv", "de", "fr"):
        for today in (None, "0001-01-01", "2024", "2024-02", "9999-12-31"):
            calendar_of(language).period(written.split(), today, len(written) % 2 == 0)
    iso_date(written)


def _correct(path: Path) -> None:
    graph = Graph(path.with_name("graph.db"))
    if not graph.path.exists():
        job = findings.say("P Jo Berg", "WORKS_AT", "O Acme", start="2019")
        yacht = findings.say("P Jo Berg", "own", "C yacht")
        findings.write(
            graph.path, findings.doc("a", job, yacht, "P Åsa Ek"), findings.doc("b", job)
        )
    if path.suffix == ".csv":
        graph.set_known_entities(path)
    else:
        graph.read_corrections(path, replace=True)
        graph.write_corrections(path)
        assert not graph.read_corrections(path).added
    graph.review()
    assert all(entity.name.strip() for entity in graph.entities())


def targets() -> dict[str, Target]:
    message = samples.mail()
    message.add_alternative(samples.PAGE, subtype="html")
    message.add_attachment(samples.FILES["a.csv"], "text", "csv", filename="b.csv")
    reply = samples.mail("Yes.\n\nOn 4 Feb 2019, at 9:00, Jo wrote:\n> Is it so?")
    files = samples.FILES | {
        "a.pdf": samples.pdf(samples.PARAGRAPHS, ["A mem-", "ber."], header="H", pageCompression=0),
        "a.eml": message.as_bytes(),
        "a.mbox": b"From jo Mon Mar  4 10:00:00 2024\n" + bytes(reply),
        "a.zip": samples.zipped({"a.txt": samples.TEXT, "b.csv": samples.FILES["a.csv"]}),
        "a.srt": _CUES,
        "a.conllu": f"# language = fr\n{french.conllu()}".encode(),
        "a.txt.gz": gzip.compress(samples.TEXT.encode(), mtime=0),
    }
    read = partial(_read, pipeline=Pipeline())
    return {name: (partial(damaged, data), read) for name, data in files.items()} | {
        "parts.docx": (partial(_damaged_inside, files["a.docx"], _WORD_PARTS), read),
        "parts.xlsx": (partial(_damaged_inside, files["a.xlsx"], _SHEET_PARTS), read),
        "dates": (lambda chance: damaged(chance.choice(_DATES).encode(), chance), _dates),
        "schema.yaml": (partial(damaged, _SCHEMA), load_schema),
        "corrections": (partial(damaged, _CORRECTIONS), _correct),
        "known.csv": (partial(damaged, _KNOWN), _correct),
    }


def fuzz(name: str, target: Target, folder: Path, cases: int, seed: int) -> Iterator[str]:
    """The outcome of each case: "read", "refused", or else what went wrong."""
    make, run = target
    for case in range(cases):
        (path := folder / name).write_bytes(make(random.Random(f"{seed} {name} {case}")))
        began, outcome = time.process_time(), "read"
        try:
            run(path)
        except KgbuildError:
            outcome = "refused"
        except Exception as error:
            outcome = f"case {case}: {error!r:.200}"
        yield outcome if time.process_time() - began < _SLOWEST else f"case {case}: too slow"


@click.command(help=__doc__)
@click.option("--cases", default=2000, help="For each target. PDF and Word get a tenth.")
@click.option("--seed", default=0)
def main(cases: int, seed: int) -> None:
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, target in targets().items():
            own = cases // 10 if name.endswith((".pdf", ".docx")) else cases
            outcomes = Counter(fuzz(name, target, Path(folder), own, seed))
            faults += len(outcomes.keys() - {"read", "refused"})
            click.echo(f"{name:12} {dict(outcomes.most_common(8))}")
    click.get_current_context().exit(bool(faults))


if __name__ == "__main__":
    main()
