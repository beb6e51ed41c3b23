"""Reads Markdown as it is shown, with the front matter as provenance."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress

import yaml
from lxml import etree
from markdown_it import MarkdownIt

from kgbuild.languages import read_yaml
from kgbuild.read.decoding import body_text
from kgbuild.read.markup import MAX_MARKUP, parse_html, text_of, within_limit
from kgbuild.read.records import Fields
from kgbuild.read.source import InputFile, parsing
from kgbuild.types.document import Document

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{1,10000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_TOML_MATTER = re.compile(r"\+\+\+\n(.{1,10000}?)\n\+\+\+(?:\n|\Z)", re.DOTALL)
# A tag that prose only mentions, and never closes, would hide all that follows it.
_HIDING = re.compile(r"<(iframe|script|style|template|textarea|title)>")
# An indented paragraph is prose more often than code. Past the nesting limit, text would vanish.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 10**6}).enable(["table", "strikethrough"])
_PARSER.disable("code")


def read(source: InputFile) -> Iterator[Document]:
    about, written = _split(within_limit(source.text(MAX_MARKUP), "\n*_[|<`>-"))
    with parsing("Markdown"):
        markup = _PARSER.render(written)
        for tag in set(_HIDING.findall(markup)):
            if f"</{tag}>" not in markup.lower():
                markup = markup.replace(f"<{tag}>", f"&lt;{tag}&gt;")
        page = parse_html(f"<body>{markup}", source.note)
    if page.xpath("//pre"):
        source.note("has code blocks, which were left out")
        etree.strip_elements(page, "pre", with_tail=False)
    fields = Fields({"title": page.xpath("string(//h1)")} | about)
    yield fields.document(source.name, body_text(text_of(page)), source.note)


def _split(written: str) -> tuple[dict[str, object], str]:
    with suppress(yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
        if (match := _FRONT_MATTER.match(written)) and isinstance(own := read_yaml(match[1]), dict):
            return own, written[match.end() :]
        if match := _TOML_MATTER.match(written):
            return {k: str(v) for k, v in tomllib.loads(match[1]).items()}, written[match.end() :]
    return {}, written
