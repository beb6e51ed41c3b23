"""Reads e-mail. The message, each older one that it quotes and each attachment is a document."""

import email.policy
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email.message import EmailMessage
from functools import partial

from lxml import etree

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import checked_encoding, decoded, one_line, stored_text
from kgbuild.read.markup import parse_html, text_of
from kgbuild.read.members import InnerFile, read_members
from kgbuild.read.replies import messages_in
from kgbuild.read.source import MB, InputFile, parsing
from kgbuild.types.document import Document

MAX_MESSAGE = 100 * MB
# The parser's memory grows with the square of a header's length.
_POLICY = email.policy.default.clone(
    header_factory=lambda name, value: email.policy.default.header_factory(name, value[:4000]),
    refold_source="none",
)
_MESSAGE = "message/rfc822"
# Mail programs put these labels on other encodings too.
_DEFAULT_CHARSETS = ("us-ascii", "iso-8859-1")
# While HTML becomes text, these stand for the start and the end of a <blockquote>.
_OPEN, _CLOSE = "\ue000", "\ue001"
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(source: InputFile) -> Iterator[Document]:
    data = source.whole(MAX_MESSAGE).removeprefix(b"\xef\xbb\xbf")
    with parsing("an e-mail"):
        message = email.message_from_bytes(data, policy=_POLICY)
        if not message.keys():
            raise KgbuildError("is not an e-mail, since it has no headers")
        if message.get_content_type() in _ENCRYPTED:
            raise KgbuildError("is encrypted; save it decrypted")
        parts = list(_leaves(message, replace(source, note=lambda reason: None)))
        text = "\n\n".join(_text(part, source) for part in parts if _is_body(part))
        attached = [_attachment(part) for part in parts if not _is_body(part)]
        sent, title = getattr(message["date"], "datetime", None), one_line(message["subject"])
    own, *older = messages_in(stored_text(text), sent.date().isoformat() if sent else None)
    older = [quoted for quoted in older if quoted.text]
    if own.text:
        yield Document(source.name, own.text, title=title, date=own.date)
    elif not (attached or older) and source.depth:
        source.note("has no text")
    elif not (attached or older):
        raise KgbuildError("has no text")
    for number, quoted in enumerate(older, 1):
        yield Document(f"{source.name}#quoted-{number}", quoted.text, title=title, date=quoted.date)
    yield from read_members(source, attached, "attachment", source.note)


def _attachment(part: EmailMessage) -> InnerFile:
    return InnerFile(_file_name(part), partial(io.BytesIO, _bytes(part)), _charset(part))


def _charset(part: EmailMessage) -> str | None:
    """The declared encoding, unless it says nothing, as "unknown-8bit" does."""
    if (charset := part.get_content_charset()) and charset not in _DEFAULT_CHARSETS:
        with suppress(KgbuildError):
            return checked_encoding(charset)
    return None


def _leaves(part: EmailMessage, source: InputFile) -> Iterator[EmailMessage]:
    """The parts with content. Of alternatives: the text of one, and the attachments of all."""
    # A forwarded message is a document of its own, since "last year" counts from its own date.
    if not part.is_multipart() or part.get_content_type() == _MESSAGE:
        yield part
        return
    inner = [child for child in part.get_payload() if isinstance(child, EmailMessage)]
    branches = [list(_leaves(child, source)) for child in inner]
    chosen = _fullest(branches, source) if part.get_content_subtype() == "alternative" else None
    for branch in branches:
        yield from (leaf for leaf in branch if chosen in (None, branch) or not _is_body(leaf))


def _fullest(
    alternatives: list[list[EmailMessage]], source: InputFile
) -> list[EmailMessage] | None:
    """The first and plainest, unless it is a stub such as "View this message in a browser"."""
    words = [sum(_words(p, source) for p in parts if _is_body(p)) for parts in alternatives]
    enough = max(words, default=0) / 2
    return next((parts for parts, n in zip(alternatives, words, strict=True) if n > enough), None)


def _words(part: EmailMessage, source: InputFile) -> int:
    try:
        return len(_text(part, source).split())
    except (KgbuildError, UnicodeError):  # another alternative may be sound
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


def _text(part: EmailMessage, source: InputFile) -> str:
    """As plain text, with ">" before quoted lines."""
    data = _bytes(part)
    if encoding := source.options.encoding or _charset(part):
        text = data.decode(encoding, "replace")
    else:
        text = decoded(io.BytesIO(data), note=source.note).read()
    if part.get_content_subtype() == "plain" or not text.strip():
        # RFC 3676: a space before the line end marks a wrap, which may fall inside a word.
        is_flowed = str(part.get_param("delsp")).lower() == "yes"
        return re.sub(r"(?<=[^>\n]) \r?\n(?:>+ ?)?", "", text) if is_flowed else text
    page = parse_html(text.replace(_OPEN, "").replace(_CLOSE, ""), source.note)
    etree.strip_elements(page, "head")
    for quote in page.iter("blockquote"):
        quote.text, quote.tail = _OPEN + (quote.text or ""), _CLOSE + (quote.tail or "")
    lines, depth = [], 0
    for line in text_of(page).split("\n"):
        depth += line.count(_OPEN) - line.count(_CLOSE)
        lines.append("> " * min(depth, 50) + line.strip(_OPEN + _CLOSE + " "))
    return "\n".join(lines)
