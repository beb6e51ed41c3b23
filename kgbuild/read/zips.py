"""Opens zip files, which Word files, workbooks and e-books are too."""

import io
from zipfile import ZipFile

from kgbuild.errors import KgbuildError
from kgbuild.read.source import MB, InputFile, parsing

ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty one
_MAX_XML = 64 * MB
_MAIN_PARTS = {"word/document": ".docx", "xl/workbook": ".xlsx", "ppt/presentation": ".pptx"}
_MEDIA_TYPES = {
    b"application/epub+zip": ".epub",
    b"application/vnd.oasis.opendocument.text": ".odt",
    b"application/vnd.oasis.opendocument.spreadsheet": ".ods",
    b"application/vnd.oasis.opendocument.presentation": ".odp",
}


def package_kind(data: bytes) -> str | None:
    """The format of the document that a zip file is. None for a plain archive."""
    with parsing("a whole zip file"):
        package = ZipFile(io.BytesIO(data))
        names = package.namelist()
        if "mimetype" in names:
            return _MEDIA_TYPES.get(package.open("mimetype").read(100).strip())
    return next((k for part, k in _MAIN_PARTS.items() for n in names if n.startswith(part)), None)


def open_package(source: InputFile, data: bytes, limit: int = _MAX_XML) -> ZipFile:
    """Opens an Office file, unless its text is too large. Its pictures are never unpacked."""
    package = ZipFile(io.BytesIO(data))
    parts = (m for m in package.infolist() if m.filename.lower().endswith((".xml", ".rels")))
    # zipfile reads no more than the size that a member declares.
    if (size := sum(part.file_size for part in parts)) > limit:
        raise KgbuildError(f"unpacks to over {limit // MB} MB of text; split it")
    source.unpacking.count(size)
    return package
