"""Reads Word files: the body with its tables, text boxes and notes, with changes accepted."""

import re
from collections.abc import Iterator

from lxml import etree

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import body_text, one_line
from kgbuild.read.metadata import date_in
from kgbuild.read.source import MB, InputFile, parsing
from kgbuild.types.document import Document

_MAX_XML = 64 * MB
_OLE = b"\xd0\xcf\x11\xe0"  # the container of encrypted and of older Word files
_PART = re.compile(r"(?:word|docProps)/(document|footnotes|endnotes|styles|core)\d*\.xml")
_EMBEDDED = re.compile(r"word/(?:comments\d*\.xml|embeddings/.|afchunk)", re.IGNORECASE)
# Tags are matched in any namespace, since the strict form of the standard has its own.
_NOT_SHOWN = ("{*}del", "{*}moveFrom", "{*}Fallback")  # the last repeats each text box
_UNSEEN = ("{*}strike", "{*}dstrike", "{*}vanish")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DEEPEST_STYLE = 20  # since styles may be based on each other

Element = etree._Element
Styles = dict[str, Element]


def read(source: InputFile) -> Iterator[Document]:
    if (data := source.whole()).startswith(_OLE):
        raise KgbuildError("is encrypted or an old .doc file; save it as .docx with no password")
    with parsing("a Word file"):
        package, parser = source.package(data, _MAX_XML), etree.XMLParser(resolve_entities=False)
        found = filter(None, map(_PART.fullmatch, package.namelist()))
        parts = {name[1]: etree.fromstring(package.read(name[0]), parser) for name in found}
        about, listed = (parts.get(name, etree.Element(name)) for name in ("core", "styles"))
        styles = {_attribute(style, "styleId"): style for style in listed.iterfind("{*}style")}
        trees = [parts["document"], *(parts[n] for n in ("footnotes", "endnotes") if n in parts)]
        paragraphs = [runs for tree in trees for runs in _paragraphs(tree, styles)]
    if any(text.strip() and is_hidden for runs in paragraphs for text, is_hidden in runs):
        source.note("has hidden or struck-out text, which was left out")
    if any(map(_EMBEDDED.match, package.namelist())):
        source.note("has comments or embedded files, which were left out")
    shown = ("".join(text for text, hidden in runs if not hidden).strip() for runs in paragraphs)
    title, made = one_line(about.findtext("{*}title")), date_in(about.findtext("{*}created", ""))
    text = body_text("\n\n".join(filter(None, shown)))
    yield Document(source.name, text, title=title, file_date=made)


def _attribute(element: Element, name: str = "val") -> str:
    return element.get(f"{{{etree.QName(element).namespace}}}{name}", "")


def _hiding(owner: Element, link: str, styles: Styles, depth: int = 0) -> dict[object, bool]:
    """Which of the properties that hide text are on or off, here or in the linked style."""
    named, inherited = owner.find(link), {}
    if named is not None and _attribute(named) in styles and depth < _DEEPEST_STYLE:
        inherited = _hiding(styles[_attribute(named)], "{*}basedOn", styles, depth + 1)
    own = (each for tag in _UNSEEN for each in owner.iterfind(f"{{*}}rPr/{tag}"))
    return inherited | {each.tag: _attribute(each) not in ("0", "false", "off") for each in own}


def _paragraphs(tree: Element, styles: Styles) -> Iterator[list[tuple[str, bool]]]:
    """The text of each run, and whether it is hidden."""
    etree.strip_elements(tree, *_NOT_SHOWN)
    for paragraph in tree.iter("{*}p"):
        inherited, runs = _hiding(paragraph, "{*}pPr/{*}pStyle", styles), []
        for run in paragraph.iter("{*}r"):
            if next(run.iterancestors("{*}p")) is paragraph:  # and not one in a text box
                hiding = inherited | _hiding(run, "{*}rPr/{*}rStyle", styles)
                runs.append(("".join(map(_text, run.iterchildren("{*}*"))), any(hiding.values())))
        yield runs


def _text(part: Element) -> str:
    tag = etree.QName(part).localname
    return part.text or "" if tag == "t" else _CHARACTERS.get(tag, "")
