"""A web page: its article, without menus, banners and comments."""

import io
import warnings
from collections.abc import Iterator

from lxml import etree

from kgbuild.read.decoding import body_text, check_text, decoded, one_line
from kgbuild.read.markup import parse_html, text_of
from kgbuild.read.metadata import tagged_language
from kgbuild.read.source import MAX_MARKUP, Source, parsing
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
_MOSTLY = 0.5


def read(source: Source) -> Iterator[Document]:
    markup = decoded(io.BytesIO(source.whole(MAX_MARKUP)), declares_encoding=True).read()
    check_text(markup)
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
    if len(text) < _MOSTLY * len(everything):
        left = len(everything.split()) - len(text.split())
        source.note(f"has {left:,} words outside its article, which were left out")
    yield Document(
        source.name,
        text,
        tagged_language(language, text),
        one_line(about.title),
        about.date,
        one_line(about.url),
    )
