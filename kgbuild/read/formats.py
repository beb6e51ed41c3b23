"""Tells a file's format by its suffix or its first bytes, and names those that are not read."""

import io
import mimetypes
import re
from pathlib import PurePath
from zipfile import ZipFile

from kgbuild.read.source import parsing

_SUFFIXES = {
    "files.read_text": ".txt .text",
    "markdown": ".md .markdown",
    "html": ".html .htm .xhtml",
    "pdf": ".pdf",
    "docx": ".docx",
    "mail": ".eml",
    "mail.read_mailbox": ".mbox",
    "json": ".json .jsonl .ndjson",
    "tables": ".csv .tsv",
    "workbook": ".xlsx .xlsm .xls .ods",
    "feed": ".rss .atom",
    "subtitles": ".srt .vtt .ass .ssa",
    "conllu": ".conllu",
    "archive": ".zip",
}
# A module's `read`, or the function named, takes an InputFile and yields documents.
READERS = {kind: module for module, kinds in _SUFFIXES.items() for kind in kinds.split()}

_AS_WORD, _UNPACK = "save it as .docx or PDF", "unpack it first"
_NOT_READ = {
    ".pptx .ppt .ppsx": "a PowerPoint presentation; save it as PDF",
    ".odp": "an OpenDocument presentation; save it as PDF",
    ".odt .fodt": f"an OpenDocument text; {_AS_WORD}",
    ".doc": f"an old or encrypted Office file; {_AS_WORD}, with no password",
    ".rtf": f"an RTF file; {_AS_WORD}",
    ".pages .numbers .key": "an Apple iWork file; export it as .docx, .xlsx or PDF",
    ".epub": "an EPUB book; convert it to text or .docx, as pandoc does",
    ".mobi .azw3": "a Kindle book; convert it to text",
    ".tex .rst .adoc .org": "LaTeX or other markup; convert it to Markdown, as pandoc does",
    ".ps": "a PostScript file; convert it to PDF",
    ".warc .wacz": "a WARC web archive; extract its pages as HTML",
    ".mht .mhtml .webarchive": "a web page saved as an archive; save it as HTML",
    ".msg .pst .ost": "an Outlook file; export the mail as .eml or .mbox",
    ".xml": "XML other than a feed; convert it to JSON or CSV",
    ".yaml .yml .toml .ipynb": "YAML, TOML or a notebook; convert its text to JSON or CSV",
    ".parquet .feather .sqlite": "a Parquet, Feather or SQLite file; export its table as CSV",
    ".ttl .nt .nq .trig .jsonld .graphml .gexf": "a graph; ingest the documents behind it",
    ".ics .vcf": "a calendar or an address book; export it as CSV",
    ".ttml .sbv .sub .smi": "a kind of subtitles that is not read; convert it to .srt",
    ".tar .tgz .7z .rar .bz2 .xz .zst": f"an archive other than zip or gzip; {_UNPACK}",
}
NOT_READ = {kind: f"is {what}" for kinds, what in _NOT_READ.items() for kind in kinds.split()}

# These overrule a suffix, since no text begins so.
_SIGNATURES = {".pdf": rb"%PDF-\d", ".rtf": rb"\{\\rtf", ".warc": rb"WARC/\d\.\d+\r?\n"}
_PROLOGUE = rb"(?is)(?><\?.*?>\s*|<!--.*?-->\s*)*"
# For a pipe, and a file whose name says nothing.
_OPENINGS = {
    ".html": _PROLOGUE + rb"(?:<!doctype html|<html)",
    ".rss": _PROLOGUE + rb"<(?:rss|feed|rdf:RDF[^>]*purl\.org/rss)\b",
    ".xml": rb"<\?xml",
    ".doc": rb"\xd0\xcf\x11\xe0",
    ".ps": rb"%!PS",
    ".ics": rb"BEGIN:V(?:CALENDAR|CARD)",
    ".tex": rb"\\documentclass",
    ".mbox": rb"From \S+ .*\d.*\n[\w-]+:",
    ".eml": rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)+?(?:message-id|mime-version):",
    ".json": rb'(?:\[\s*)?\{\s*"',
    ".srt": rb"WEBVTT|\[Script Info\]|\d+\s+[\d:,.]+ --> ",
    ".conllu": rb"(?:#.*\n)*1(?:-\d)?(?:\t[^\t\n]+){9}\r?\n",
}
ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty one
# Documents that are zip files, by the name of their main part or the end of their media type.
_PACKAGES = {"word/document": ".docx", "xl/workbook": ".xlsx", "ppt/presentation": ".pptx"}
_MEDIA = {b"epub+zip": ".epub", b".text": ".odt", b".spreadsheet": ".ods", b".presentation": ".odp"}


def kind_of(path: PurePath, given: str | None = None) -> str:
    """The suffix that tells the format, unless one is given: ".txt" for "a.TXT.gz"."""
    name = f"a.{given.lstrip('.')}" if given else path.name
    return PurePath(name.lower().removesuffix(".gz")).suffix


def package_kind(data: bytes) -> str | None:
    """The format of the document that a zip file is. None for a plain archive."""
    with parsing("a whole zip file"):
        names = (package := ZipFile(io.BytesIO(data))).namelist()
        media = package.open("mimetype").read(100).strip() if "mimetype" in names else b""
    found = [kind for end, kind in _MEDIA.items() if media.endswith(end)]
    found += (kind for part, kind in _PACKAGES.items() for name in names if name.startswith(part))
    return next(iter(found), None)


def true_kind(kind: str, opening: bytes, otherwise: str = ".txt") -> str:
    """The format of a file that has this suffix and begins with these bytes."""
    opening = opening.removeprefix(b"\xef\xbb\xbf").lstrip()
    starts = _SIGNATURES
    if kind == ".xml":
        starts, otherwise = starts | {".rss": _OPENINGS[".rss"]}, kind
    elif kind in READERS or refusal(kind):
        otherwise = kind
    else:
        starts = starts | _OPENINGS
    return next((found for found, start in starts.items() if re.match(start, opening)), otherwise)


def refusal(kind: str) -> str | None:
    """What a known format that has no reader is, and what to do about it."""
    if kind in READERS or kind in NOT_READ:
        return NOT_READ.get(kind)
    # Python's own table, not the system's, so that every machine gives the same answer.
    is_text = mimetypes.MimeTypes().types_map[True].get(kind, "text/plain") == "text/plain"
    return None if is_text else f"is a {kind} file; kgbuild reads {', '.join(READERS)}"
