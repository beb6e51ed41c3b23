"""Turns HTML into the text that a browser shows, a paragraph for each block."""

import re

from lxml import etree, html
from lxml.html import defs

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import Note
from kgbuild.read.source import MB

# A tree takes many times the room of its source.
MAX_MARKUP, MAX_MARKS = 20 * MB, 300_000

_BLOCKS = (defs.block_tags - {"ins", "noscript"}) | {
    *("article", "aside", "details", "figcaption", "figure", "footer", "head", "header", "main"),
    *("section", "summary", "title", "cell", "item", "list", "quote"),  # four are trafilatura's
}
_UNSEEN, _STRUCK_OUT = ("script", "style", "template"), ("del", "s", "strike")
# Browsers show what follows these, and libxml2 drops it.
_ENDS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_INVISIBLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_NO_SIZE = re.compile(r"font-size\s*:\s*0(?![.\d])", re.IGNORECASE)
_DISPLAY = re.compile(r"display\s*:|visibility\s*:", re.IGNORECASE)
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_CSS_NAME = re.compile(r"[.#][\w-]+")
_SPACES = re.compile(r"[ \t\n\r\f]+")


def within_limit(text: str, marks: str = "<") -> str:
    if sum(map(text.count, marks)) > MAX_MARKS:
        raise KgbuildError(f"has over {MAX_MARKS:,} tags or marks; split it")
    return text


def parse_html(text: str, note: Note) -> html.HtmlElement:
    """The tree, without scripts and without hidden or struck-out text."""
    # As bytes, since lxml refuses a string that declares an encoding.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    tree = etree.fromstring(_ENDS.sub("", within_limit(text)).encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # libxml2 stops there, and gives what it has
        raise KgbuildError("has HTML that is damaged or nested too deeply")
    if not isinstance(tree, html.HtmlElement):
        raise KgbuildError("has no text")
    unseen = [*tree.iter(*_STRUCK_OUT), *_hidden(tree)]
    etree.strip_elements(tree, *_UNSEEN, with_tail=False)
    if any(text.strip() for element in unseen for text in element.itertext()):
        note("has hidden or struck-out text, which was left out")
    for element in unseen:
        element.clear(keep_tail=True)
        element.tag = "span"
    return tree


def html_text(markup: str, note: Note) -> str:
    return text_of(parse_html(f"<body>{markup}", note))


def _hidden(tree: html.HtmlElement) -> list[html.HtmlElement]:
    """Not the whole page, which may be hidden only until a script has run."""
    by_rule = _hidden_names("".join(style.text or "" for style in tree.iter("style")))

    def is_hidden(element: html.HtmlElement) -> bool:
        style = element.get("style", "")
        names = {f"#{element.get('id')}", *(f".{c}" for c in element.get("class", "").split())}
        return bool(
            element.get("hidden", "until-found") != "until-found"
            or _INVISIBLE.search(style)
            or (_NO_SIZE.search(style) and not len(element))  # children may set their own size
            or (names & by_rule and not _DISPLAY.search(style))
        )

    return [*filter(is_hidden, tree.xpath("//body//*[@hidden or @style or @class or @id]"))]


def _hidden_names(css: str) -> set[str]:
    """The classes and ids that a page's own rules always hide: ".x" for ".x {display: none}"."""
    hidden, shown, depth = set[str](), set[str](), 0
    for rule in _CSS_COMMENT.sub("", css).split("}"):
        *heads, body = rule.split("{")
        depth = max(depth + len(heads), 1) - 1  # above 0 within @media
        selectors = heads[-1].rpartition(";")[2] if heads else ""
        if not _INVISIBLE.search(body):
            shown.update(_CSS_NAME.findall(selectors) if _DISPLAY.search(body) else ())
        elif not depth:
            hidden.update(filter(_CSS_NAME.fullmatch, map(str.strip, selectors.split(","))))
    return hidden - shown


def text_of(tree: etree._Element) -> str:
    parts = []
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        if element.tag in _BLOCKS:
            parts.append("\n\n")
        elif element.tag in ("br", "lb") and event == "start":
            parts.append("\n")
        parts.append(_SPACES.sub(" ", (element.text if event == "start" else element.tail) or ""))
    lines = (_SPACES.sub(" ", line).strip() for line in "".join(parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
