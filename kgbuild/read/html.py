"""A web page: its article, without menus, banners and comments."""

import re
import warnings
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree

from kgbuild.read.decoding import body_text, one_line
from kgbuild.read.markup import parse_html, read_markup, text_of
from kgbuild.read.metadata import tagged_language
from kgbuild.read.source import Source, parsing
from kgbuild.types.document import Document

with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that we never make
    import trafilatura

# trafilatura falls back on the whole page when the article is short, so these go first.
_FURNITURE = etree.XPath(
    """//nav | //footer | //aside | //noscript | //dialog | //button
    | //header[not(ancestor::article or ancestor::main or .//h1)]
    | //*[@role = 'navigation' or @role = 'banner' or @role = 'contentinfo' or @role = 'dialog']
    | //div[contains(concat(@id, @class), 'cookie') and not(.//article or .//main or .//h1)]"""
)
_STATED_DATES = {"original_date": True, "extensive_search": False}
_SENTENCE = re.compile(r"^\S+ \S+ .*[.!?][\"”»]?$")


def read(source: Source) -> Iterator[Document]:
    markup = read_markup(source, "<", declares_encoding=True)
    with parsing("HTML"):
        about = trafilatura.extract_metadata(markup, date_config=dict(_STATED_DATES))
        page = parse_html(markup)
        for element in _FURNITURE(page):
            if element.getparent() is not None:
                element.drop_tree()
        language, body = page.get("lang"), page.find("body")
        everything = "" if body is None else text_of(body)
        article = trafilatura.bare_extraction(page, include_comments=False, favor_recall=True)
    found = text_of(article.body) if isinstance(article, trafilatura.settings.Document) else ""
    text = body_text(found or everything)
    others = _left_out(everything, text)
    if left := sum(len(line.split()) for line in others):
        source.note(f'has {left:,} words outside its article, left out: "{others[0][:40]}…"')
    yield Document(
        source.name,
        text,
        tagged_language(language, text),
        one_line(about.title),
        about.date,
        one_line(about.url),
    )


def _left_out(everything: str, article: str) -> list[str]:
    """The paragraphs of prose that the article lacks, wherever it may break its lines."""
    kept = set(pairwise(article.split()))
    prose = ((line, line.split()) for line in everything.splitlines() if _SENTENCE.search(line))
    return [
        line
        for line, words in prose
        if 2 * sum(pair in kept for pair in pairwise(words)) < len(words) - 1
    ]
