"""Word files: the body with its tables, text boxes and notes, as it reads with changes accepted."""

import io
import zipfile
from collections.abc import Iterator

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn
from lxml import etree

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import body_text, one_line
from kgbuild.read.source import MAX_FILE, MB, Source, parsing
from kgbuild.types.document import Document

MAX_XML = 64 * MB
_OLE = b"\xd0\xcf\x11\xe0"  # the container of encrypted and of older Word files
_PARAGRAPH, _RUN = qn("w:p"), qn("w:r")
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NOT_SHOWN = (qn("w:del"), qn("w:moveFrom"), _FALLBACK)  # the last repeats each text box
_UNSEEN_RUNS = etree.XPath(
    """//w:r[w:t][w:rPr/*[self::w:strike or self::w:dstrike or self::w:vanish]
    [not(@w:val = '0' or @w:val = 'false' or @w:val = 'off')]]""",
    namespaces={"w": nsmap["w"]},
)


def read(source: Source) -> Iterator[Document]:
    data = source.whole()
    if data.startswith(_OLE):
        raise KgbuildError("is encrypted or an old .doc file; save it as .docx with no password")
    with parsing("a Word file"):
        _check_size(zipfile.ZipFile(io.BytesIO(data)).infolist())
        document = docx.Document(io.BytesIO(data))
        kinds = [(link.reltype.rpartition("/")[2], link) for link in document.part.rels.values()]
        notes = [link.target_part for kind, link in kinds if kind in ("footnotes", "endnotes")]
        trees = [document.element, *(parse_xml(part.blob) for part in notes)]
        if unseen := [run for tree in trees for run in _UNSEEN_RUNS(tree)]:
            source.note("has hidden or struck-out text, which was left out")
        for run in unseen:
            run.getparent().remove(run)
        text = "\n\n".join(paragraph for tree in trees for paragraph in _paragraphs(tree))
        has_properties = any(
            link.reltype.endswith("core-properties") for link in document.part.package.rels.values()
        )
        about = document.core_properties
        # Where a file has no properties, as from Google Docs, python-docx makes up a title.
        title, made = one_line(about.title if has_properties else None), about.created
    if any(kind in ("comments", "aFChunk", "oleObject", "package") for kind, _ in kinds):
        source.note("has comments or embedded files, which were left out")
    file_date = made.date().isoformat() if made else None
    yield Document(source.name, body_text(text), title=title, file_date=file_date)


def _check_size(members: list[zipfile.ZipInfo]) -> None:
    """zipfile reads no more than the size that a member declares."""
    xml = sum(m.file_size for m in members if m.filename.lower().endswith((".xml", ".rels")))
    if xml > MAX_XML or sum(member.file_size for member in members) > MAX_FILE:
        limits = f"{MAX_XML // MB} MB of text or {MAX_FILE // MB} MB in all"
        raise KgbuildError(f"unpacks to over {limits}; split it")


def _paragraphs(tree: etree._Element) -> Iterator[str]:
    """python-docx's own list misses insertions, text boxes, content controls and nested tables."""
    etree.strip_elements(tree, *_NOT_SHOWN)
    for paragraph in tree.iter(_PARAGRAPH):
        runs = (r for r in paragraph.iter(_RUN) if next(r.iterancestors(_PARAGRAPH)) is paragraph)
        if text := "".join(run.text or "" for run in runs).strip():
            yield text
