"""Reads the article of a web page, without menus, banners and comments."""

import re
import warnings
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree

from kgbuild.languages import language_code
from kgbuild.read.decoding import body_text, one_line
from kgbuild.read.markup import MAX_MARKUP, parse_html, text_of, within_limit
from kgbuild.read.source import InputFile, parsing
from kgbuild.types.document import Document

with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that we never make
    import trafilatura

# trafilatura falls back on the whole page when the article is short, so these go first.
_FURNITURE = etree.XPath(
    """//nav | //footer | //noscript | //dialog | //button[not(ancestor::p)]
    | //aside[not(ancestor::article)] | //header[not(ancestor::article or ancestor::main or .//h1)]
    | //*[@role = 'navigation' or @role = 'banner' or @role = 'contentinfo' or @role = 'dialog']
    | //sup[.//a[starts-with(@href, '#')]]"""
)
# A page's wrapper may have such a class too, while the banner is open.
_COOKIE_BANNERS = etree.XPath(
    """//div[contains(concat(@id, @class), 'cookie') and not(.//article or .//main or .//h1)]
    [2 * string-length(normalize-space()) < $page
        or contains(., 'ookie') and string-length(normalize-space()) < 1000]"""
)
_STATED_DATES = {"original_date": True, "extensive_search": False}
# trafilatura falls back on the date of the last change, which says little about the text.
_CHANGE = "modifi|moddate|lastmod|lastdate|updat|revis|utime|uppdaterad|aktualisiert|geändert"
_CHANGE_TAG = re.compile(
    r"<(?:meta|time|abbr|span)\b(?![^<>]{0,500}publish)[^<>]{0,500}?"
    r"\b(?:name|property|itemprop|class|equiv)"
    rf"=[\"']?[\w:. -]{{0,80}}?(?:{_CHANGE}|copyrightyear)[^<>]{{0,500}}>[^<]{{0,40}}",
    re.IGNORECASE,
)
_CHANGE_TEXT = re.compile(
    rf"(?:{_CHANGE})\w{{0,12}}\"?:? ?(?:on |am |den )?"
    r"(?:<time[^<>]*>[^<]*|\"?[^<>\"]{0,14}\d[^<>\"]{0,30})",
    re.IGNORECASE,
)
_PROSE = re.compile(r"\S+\s\S+\s.*[.!?][\"”»]?(?:\s|$)", re.DOTALL)
_WORD = re.compile(r"\w+")
_ENOUGH_TO_DETECT = 60  # characters. The language tag of a longer page is often its template's.


def read(source: InputFile) -> Iterator[Document]:
    markup = within_limit(source.text(MAX_MARKUP, is_markup=True))
    with parsing("HTML"):
        about = trafilatura.extract_metadata(markup, date_config=dict(_STATED_DATES))
        published = about.date
        unchanged = _CHANGE_TEXT.sub("", _CHANGE_TAG.sub("", markup)) if published else markup
        if unchanged != markup:
            published = trafilatura.extract_metadata(unchanged, None, dict(_STATED_DATES)).date
        page = parse_html(markup, source.note)
        size = page.xpath("string-length(normalize-space(//body))")
        for element in (*_FURNITURE(page), *_COOKIE_BANNERS(page, page=size)):
            if element.getparent() is not None:
                element.drop_tree()
        tag, body = page.get("lang", ""), page.find("body")
        everything = "" if body is None else text_of(body)
        article = trafilatura.bare_extraction(page, include_comments=False, favor_recall=True)
    found = text_of(article.body) if isinstance(article, trafilatura.settings.Document) else ""
    kept, others = _sorted_out(everything.split("\n\n"), found)
    text = body_text("\n\n".join(kept) or everything)
    prose = [paragraph for paragraph in others if kept and _PROSE.match(paragraph)]
    if left := sum(len(paragraph.split()) for paragraph in prose):
        source.note(f'has {left:,} words outside its article, left out: "{prose[0][:40]}…"')
    language = language_code(tag) if len(text) < _ENOUGH_TO_DETECT else None
    title, url, changed = one_line(about.title), one_line(about.url), not published and about.date
    yield Document(source.name, text, language, title, published, url, file_date=changed or None)


def _sorted_out(paragraphs: list[str], article: str) -> tuple[list[str], list[str]]:
    """The page's paragraphs that are in the article, and the others.

    The article only chooses: its own text lacks inline dates, and may run paragraphs together.
    """
    pairs, lines = set(pairwise(_WORD.findall(article))), set(article.splitlines())
    kept, others = list[str](), list[str]()
    for paragraph in paragraphs:
        known = [pair in pairs for pair in pairwise(_WORD.findall(paragraph))]
        # A headline in a list of links may share most of its few words with the article.
        needed = len(known) / 2 if _PROSE.match(paragraph) else len(known) * 0.8
        is_kept = sum(known) >= needed if known else paragraph in lines
        (kept if is_kept else others).append(paragraph)
    return kept, others
