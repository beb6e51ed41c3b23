"""Reads Word files: the body with its tables, text boxes and notes, with changes accepted."""

import posixpath
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import body_text, one_line
from kgbuild.read.metadata import date_in
from kgbuild.read.source import InputFile, parsing
from kgbuild.read.zips import open_package
from kgbuild.types.document import Document

_OLE = b"\xd0\xcf\x11\xe0"  # the container of encrypted and of older Word files
# Tags are matched in any namespace, since the strict form of the standard has its own.
_NOT_SHOWN = ("{*}del", "{*}moveFrom", "{*}Fallback")  # the last repeats each text box
_UNSEEN = ("{*}strike", "{*}dstrike", "{*}vanish")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_EMBEDDED = {"comments", "aFChunk", "oleObject", "package"}

Element = etree._Element
Formatting = dict[str, bool]  # which of the properties that hide text are switched on or off


def read(source: InputFile) -> Iterator[Document]:
    data = source.whole()
    if data.startswith(_OLE):
        raise KgbuildError("is encrypted or an old .doc file; save it as .docx with no password")
    with parsing("a Word file"):
        package = open_package(source, data)
        top = _links(package, "")
        links = _links(package, top["officeDocument"])
        notes = [links[kind] for kind in ("footnotes", "endnotes") if kind in links]
        trees = [_part(package, name) for name in (top["officeDocument"], *notes)]
        styles = _styles(_part(package, links.get("styles")))
        about = _part(package, top.get("core-properties"))
        paragraphs = [runs for tree in trees for runs in _paragraphs(tree, styles)]
    if any(text.strip() and is_hidden for runs in paragraphs for text, is_hidden in runs):
        source.note("has hidden or struck-out text, which was left out")
    if _EMBEDDED & links.keys():
        source.note("has comments or embedded files, which were left out")
    shown = ("".join(text for text, hidden in runs if not hidden).strip() for runs in paragraphs)
    yield Document(
        source.name,
        body_text("\n\n".join(filter(None, shown))),
        title=one_line(about.findtext("{*}title")),
        file_date=date_in(about.findtext("{*}created", "")),
    )


def _part(package: ZipFile, name: str | None) -> Element:
    if not name or name not in package.namelist():
        return etree.Element("missing")
    if not name.lower().endswith((".xml", ".rels")):  # only the size of these was checked
        raise ValueError(name)
    return etree.fromstring(package.read(name), etree.XMLParser(resolve_entities=False))


def _links(package: ZipFile, name: str) -> dict[str, str]:
    """The parts that this one refers to, by their kind."""
    folder, file = posixpath.split(name)
    return {
        link.get("Type", "").rpartition("/")[2]: posixpath.normpath(
            posixpath.join("/", folder, link.get("Target", ""))
        ).lstrip("/")
        for link in _part(package, posixpath.join(folder, "_rels", f"{file}.rels"))
    }


def _attribute(element: Element | None, name: str = "val") -> str:
    return "" if element is None else element.get(f"{{{etree.QName(element).namespace}}}{name}", "")


def _formatting(owner: Element) -> Formatting:
    found = (each for tag in _UNSEEN for each in owner.iterfind(f"{{*}}rPr/{tag}"))
    return {str(each.tag): _attribute(each) not in ("0", "false", "off") for each in found}


def _styles(tree: Element) -> dict[str, Formatting]:
    """Each style's formatting, with what it inherits."""
    styles = {_attribute(style, "styleId"): style for style in tree.iterfind("{*}style")}
    resolved: dict[str, Formatting] = {}

    def resolve(name: str) -> Formatting:
        if name not in resolved and name in styles:
            resolved[name] = {}  # in case styles are based on each other
            base = resolve(_attribute(styles[name].find("{*}basedOn")))
            resolved[name] = base | _formatting(styles[name])
        return resolved.get(name, {})

    return {name: resolve(name) for name in styles}


def _paragraphs(tree: Element, styles: dict[str, Formatting]) -> Iterator[list[tuple[str, bool]]]:
    """The text of each run, and whether it is hidden."""
    etree.strip_elements(tree, *_NOT_SHOWN)
    for paragraph in tree.iter("{*}p"):
        inherited = styles.get(_attribute(paragraph.find("{*}pPr/{*}pStyle")), {})
        runs = []
        for run in paragraph.iter("{*}r"):
            if next(run.iterancestors("{*}p")) is paragraph:  # and not one in a text box
                style = styles.get(_attribute(run.find("{*}rPr/{*}rStyle")), {})
                runs.append((_text(run), any((inherited | style | _formatting(run)).values())))
        yield runs


def _text(run: Element) -> str:
    parts = ((etree.QName(part).localname, part) for part in run.iterchildren("{*}*"))
    return "".join(
        part.text or "" if tag == "t" else _CHARACTERS.get(tag, "") for tag, part in parts
    )
