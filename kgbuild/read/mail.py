"""Reads e-mail. Each message, each older one that it quotes and each attachment is a document."""

import email.policy
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from itertools import starmap

from lxml import etree

from kgbuild.errors import KgbuildError
from kgbuild.read.decoding import decoded, is_encoding, one_line, stored_text
from kgbuild.read.faults import PartlyReadError
from kgbuild.read.files import InnerFile, read_members
from kgbuild.read.markup import parse_html, text_of
from kgbuild.read.replies import messages_in
from kgbuild.read.source import MB, InputFile, parsing
from kgbuild.types.document import Document

_MAX_MESSAGE = 100 * MB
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
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S* .*\d:\d\d")
_ESCAPED = re.compile(rb">+From ")


def read(source: InputFile) -> Iterator[Document]:
    data = source.whole(_MAX_MESSAGE).removeprefix(b"\xef\xbb\xbf")
    with parsing("an e-mail"):
        message = email.message_from_bytes(data, policy=_POLICY)
        if not message.keys():
            raise KgbuildError("is not an e-mail, since it has no headers")
        if message.get_content_type() in _ENCRYPTED:
            raise KgbuildError("is encrypted; save it decrypted")
        parts = _leaves(message, replace(source, note=lambda reason: None))
        text = "\n\n".join(_text(part, source) for part in parts if _is_body(part))
        attached = [_attachment(part) for part in parts if not _is_body(part)]
        sent, title = getattr(message["date"], "datetime", None), one_line(message["subject"])
    own, *older = messages_in(stored_text(text), sent.date().isoformat() if sent else None)
    older = [quoted for quoted in older if quoted.text]
    if own.text:
        yield Document(source.name, own.text, title=title, date=own.date)
    elif not (attached or older):
        if not source.depth:
            raise KgbuildError("has no text")
        source.note("has no text")
    for number, quoted in enumerate(older, 1):
        yield Document(f"{source.name}#quoted-{number}", quoted.text, title=title, date=quoted.date)
    try:
        yield from read_members(source, attached, "attachment")
    except PartlyReadError as faults:
        source.note(str(faults))


def read_mailbox(source: InputFile) -> Iterator[Document]:
    """One message at a time. Each is named by its Message-ID, or its position."""

    def member(position: int, data: bytes) -> InnerFile:
        written = str(BytesHeaderParser().parsebytes(data[:100_000]).get("message-id", ""))
        name = one_line(written[:200].strip().strip("<>")) or str(position)
        return InnerFile(name, lambda: data, kind=".eml")

    return read_members(source, starmap(member, enumerate(_messages(source), 1)), "message")


def _messages(source: InputFile) -> Iterator[bytes]:
    """The standard `mailbox` opens only files on disk, and not a pipe or an archive's member."""
    message, has_begun = bytearray(), False
    while line := source.stream.readline(_MAX_MESSAGE):
        if _SEPARATOR.match(line, 0, 300):
            if message:
                yield bytes(message)
            message, has_begun = bytearray(), True
        elif not has_begun and line.strip():
            raise KgbuildError('is not a mailbox, since it does not begin with a "From" line')
        elif has_begun and len(message) <= _MAX_MESSAGE:  # past that, `read` refuses it
            message += line[1:] if _ESCAPED.match(line) else line
    if not message:
        raise KgbuildError("is empty")
    yield bytes(message)


def _attachment(part: EmailMessage) -> InnerFile:
    name = one_line(part.get_filename())
    if part.get_content_type() == _MESSAGE:
        name = f"{(name or 'forwarded').removesuffix('.eml')}.eml"
    data = _bytes(part)
    return InnerFile(name or part.get_content_type(), lambda: data, _charset(part))


def _charset(part: EmailMessage) -> str | None:
    """The declared encoding, unless it says nothing, as "unknown-8bit" does."""
    charset = part.get_content_charset("")
    return charset if charset not in _DEFAULT_CHARSETS and is_encoding(charset) else None


def _leaves(part: EmailMessage, source: InputFile) -> list[EmailMessage]:
    """The parts with content. Of alternatives: the text of one, and the attachments of all."""
    # A forwarded message is a document of its own, since "last year" counts from its own date.
    if not part.is_multipart() or part.get_content_type() == _MESSAGE:
        return [part]
    branches = [_leaves(p, source) for p in part.get_payload() if isinstance(p, EmailMessage)]
    chosen = None
    if part.get_content_subtype() == "alternative":
        words = [sum(_words(p, source) for p in branch if _is_body(p)) for branch in branches]
        # The first and plainest, unless it is a stub such as "View this message in a browser".
        chosen = next((branches[at] for at, n in enumerate(words) if n > max(words) / 2), None)
    return [p for branch in branches for p in branch if chosen in (None, branch) or not _is_body(p)]


def _words(part: EmailMessage, source: InputFile) -> int:
    try:
        return len(_text(part, source).split())
    except (KgbuildError, UnicodeError):  # another alternative may be sound
        return 0


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.get_filename()


def _bytes(part: EmailMessage) -> bytes:
    is_message = part.get_content_type() == _MESSAGE
    return bytes(part.get_content() if is_message else part.get_payload(decode=True) or b"")


def _text(part: EmailMessage, source: InputFile) -> str:
    """As plain text, with ">" before quoted lines."""
    data, given = _bytes(part), source.options.encoding or _charset(part)
    text = (
        str(data, given, "replace")
        if given
        else decoded(io.BytesIO(data), None, source.note).read()
    )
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
