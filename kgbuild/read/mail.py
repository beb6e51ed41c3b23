"""E-mail: the message is one document, and each attachment that can be read is another."""

import email.policy
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.message import EmailMessage
from pathlib import Path

from lxml import etree

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import decoded, one_line, stored_text
from kgbuild.read.files import READERS, kind_of, read_source
from kgbuild.read.markup import parse_html, text_of
from kgbuild.read.source import MB, Source, listed, parsing
from kgbuild.types.document import Document

MAX_MESSAGE = 100 * MB
# The parser's memory grows with the square of a header's length.
_POLICY = email.policy.default.clone(
    header_factory=lambda name, value: email.policy.default.header_factory(name, value[:4000]),
    refold_source="none",
)
_MESSAGE = "message/rfc822"
_DEEPEST = 10
_QUOTING = re.compile(r"^(?:> ?)+", re.MULTILINE)
# Mail programs put these labels on Windows-1252 too.
_DEFAULT_CHARSETS = (None, "us-ascii", "iso-8859-1")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(source: Source) -> Iterator[Document]:
    data = source.whole(MAX_MESSAGE).removeprefix(b"\xef\xbb\xbf")
    with parsing("an e-mail"):
        message = email.message_from_bytes(data, policy=_POLICY)
        if not message.keys():
            raise KgbuildError("is not an e-mail, since it has no headers")
        if message.get_content_type() in _ENCRYPTED:
            raise KgbuildError("is encrypted; save it decrypted")
        parts = list(_leaves(message))
        text = "\n\n".join(_text(part, source.note) for part in parts if _is_body(part)).strip()
        attached = [(_file_name(part), _bytes(part)) for part in parts if not _is_body(part)]
        sent, title = getattr(message["date"], "datetime", None), one_line(message["subject"])
    if text:
        date = sent.date().isoformat() if sent else None
        yield Document(source.name, stored_text(text), title=title, date=date)
    elif not attached:
        raise KgbuildError("has no text")
    yield from _attachments(source, attached)


def _attachments(source: Source, attached: list[tuple[str, bytes]]) -> Iterator[Document]:
    unread, names = [], set()
    for number, (file, data) in enumerate(attached, 1):
        if (kind := kind_of(Path(file))) not in READERS:
            unread.append(file)
            continue
        name = f"{source.name}#{file}" if file not in names else f"{source.name}#{number}-{file}"
        names.add(file)

        def note(reason: object, file: str = file) -> None:
            source.note(f"has the attachment {file}, which {reason}")

        try:
            if name.count(".eml#") > _DEEPEST:
                raise KgbuildError(f"lies over {_DEEPEST} messages deep, and was left out")
            inner = replace(source, stream=io.BytesIO(data), name=name, note=note)
            yield from read_source(inner, kind, len(data))
        except KgbuildError as error:
            note(error)
    if unread:
        source.note(f"has attachments of kinds that kgbuild does not read: {listed(unread)}")


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """Of alternatives, which say the same, the text of one and the attachments of all."""
    # A forwarded message is a document of its own, since "last year" counts from its own date.
    if not part.is_multipart() or part.get_content_type() == _MESSAGE:
        yield part
        return
    inner = [child for child in part.get_payload() if isinstance(child, EmailMessage)]
    branches = [list(_leaves(child)) for child in inner]
    chosen = _fullest(branches) if part.get_content_subtype() == "alternative" else None
    for branch in branches:
        yield from (leaf for leaf in branch if chosen in (None, branch) or not _is_body(leaf))


def _fullest(alternatives: list[list[EmailMessage]]) -> list[EmailMessage] | None:
    """The first and plainest, unless it is a stub such as "View this message in a browser"."""
    words = [sum(_words(part) for part in parts if _is_body(part)) for parts in alternatives]
    enough = max(words, default=0) / 2
    return next((parts for parts, n in zip(alternatives, words, strict=True) if n > enough), None)


def _words(part: EmailMessage) -> int:
    try:
        return len(_text(part).split())
    except (KgbuildError, LookupError, UnicodeError):  # another alternative may be sound
        return 0


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.get_filename()


def _file_name(part: EmailMessage) -> str:
    name = one_line(part.get_filename())
    if part.get_content_type() == _MESSAGE:
        return f"{(name or 'forwarded').removesuffix('.eml')}.eml"
    return name or part.get_content_type()


def _bytes(part: EmailMessage) -> bytes:
    if part.get_content_type() == _MESSAGE:
        return bytes(part.get_content())
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _text(part: EmailMessage, note: Callable[[str], None] = lambda reason: None) -> str:
    declared = part.get_content_charset() not in _DEFAULT_CHARSETS
    text: str = part.get_content() if declared else decoded(io.BytesIO(_bytes(part))).read()
    if part.get_content_subtype() == "plain" or not text.strip():
        text = _QUOTING.sub("", text).strip()
        # RFC 3676: a space before the line end marks a wrap, which may fall inside a word.
        is_flowed = str(part.get_param("delsp")).lower() == "yes"
        return re.sub(r" \r?\n", "", text) if is_flowed else text
    page = parse_html(text, note)
    etree.strip_elements(page, "head")
    return text_of(page)
