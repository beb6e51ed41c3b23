"""The text of an HTML tree, a paragraph for each block."""

import re

from lxml import etree, html

from kgbuild.errors import KgbuildError

# HTML's, and those that trafilatura renames them to.
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "cell", "dd", "div", "dt"),
    *("figcaption", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "head", "header", "hr", "item"),
    *("li", "list", "ol", "p", "pre", "section", "summary", "table", "td", "th", "title", "ul"),
    "quote",
}
_LINE_BREAKS = ("br", "lb")
_UNSEEN = ("script", "style", "template")
_SPACES = re.compile(r"[ \t\n\r\f]+")


def parse_html(text: str) -> html.HtmlElement:
    # As bytes, since lxml refuses a string that declares an encoding.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    tree = etree.fromstring(text.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # libxml2 stops there, and gives what it has
        raise KgbuildError("has HTML that is damaged or nested too deeply")
    if not isinstance(tree, html.HtmlElement):
        raise KgbuildError("has no text")
    etree.strip_elements(tree, *_UNSEEN, with_tail=False)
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
