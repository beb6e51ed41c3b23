"""The text of an HTML tree, a paragraph for each block."""

import io
import re
from collections.abc import Callable

from lxml import etree, html

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import check_text, decoded
from kgbuild.read.source import MB, Source

# A tree takes many times the room of its source.
MAX_MARKUP, MAX_MARKS = 20 * MB, 300_000

# HTML's, and those that trafilatura renames them to.
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "cell", "dd", "div", "dt"),
    *("figcaption", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "head", "header", "hr", "item"),
    *("li", "list", "ol", "p", "pre", "section", "summary", "table", "td", "th", "title", "ul"),
    *("center", "details", "dl", "fieldset", "figure", "form", "main", "option", "quote", "tr"),
}
_LINE_BREAKS = ("br", "lb")
_UNSEEN = ("script", "style", "template")
_STRUCK_OUT = ("del", "s", "strike")
# Browsers show what follows these, and libxml2 drops it.
_ENDS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\n\r\f]+")


def read_markup(source: Source, marks: str, declares_encoding: bool = False) -> str:
    text = decoded(io.BytesIO(source.whole(MAX_MARKUP)), declares_encoding).read()
    check_text(text)
    _check_marks(text, marks)
    return text


def _check_marks(text: str, marks: str) -> None:
    if sum(map(text.count, marks)) > MAX_MARKS:
        raise KgbuildError(f"has over {MAX_MARKS:,} tags or marks; split it")


def parse_html(text: str, note: Callable[[str], None]) -> html.HtmlElement:
    """What a reader sees, and is meant to read."""
    _check_marks(text, "<")
    # As bytes, since lxml refuses a string that declares an encoding.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    tree = etree.fromstring(_ENDS.sub("", text).encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # libxml2 stops there, and gives what it has
        raise KgbuildError("has HTML that is damaged or nested too deeply")
    if not isinstance(tree, html.HtmlElement):
        raise KgbuildError("has no text")
    if any(element.text_content().strip() for element in tree.iter(*_STRUCK_OUT)):
        note("has struck-out text, which was left out")
    etree.strip_elements(tree, *_UNSEEN, *_STRUCK_OUT, with_tail=False)
    return tree


def text_of(tree: etree._Element) -> str:
    parts = []
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        if element.tag in _BLOCKS:
            parts.append("\n\n")
        elif element.tag in _LINE_BREAKS and event == "start":
            parts.append("\n")
        parts.append(_SPACES.sub(" ", (element.text if event == "start" else element.tail) or ""))
    lines = (_SPACES.sub(" ", line).strip() for line in "".join(parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
