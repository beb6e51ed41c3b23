"""Splits the text of an e-mail into what its sender wrote and the older messages that it quotes."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from kgbuild.read.metadata import date_in

_DEEPEST = 50
_QUOTED = re.compile(r" ?> ?")
# "On 4 Feb 2019, Jo wrote:", which mail programs may wrap once.
_ATTRIBUTION = re.compile(
    r"^(?:(?:On|Den|Am|Le|El|Op|Il) .{0,30}\d{4}.{0,170}(?<![.!?])\n)?.{0,200}"
    r"\b(?:wrote|skrev|schrieb|a écrit|escribió|schreef|ha scritto)\b.{0,120}(?:\n.{0,80})?:\s*\Z",
    re.MULTILINE,
)
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|\w@\w|^(?:On|Den|Am) .*\d{4}")
_RULE = re.compile(
    r"[-_ ]{2,}(?:original|forwarded|ursprung|ursprüng|vidarebefordra|weitergeleitet).{0,30}[-_]{2}"
    r"|(?:begin forwarded message|vidarebefordrat \w+|anfang der weitergeleiteten nachricht):",
    re.IGNORECASE,
)
_SENDER, _SENT = "from|från|von|fra|van|de", "sent|date|skickat|datum|gesendet|sendt|dato|envoyé"
_OTHERS = "to|cc|bcc|reply-to|subject|till|kopia|ämne|an|betreff|til|emne|aan|onderwerp|à|objet"
_HEADER = re.compile(rf"\*?(?:({_SENDER})|({_SENT})|{_OTHERS}) ?:", re.IGNORECASE)


class Message(NamedTuple):
    text: str
    date: str | None


def messages_in(text: str, date: str | None, depth: int = 0) -> Iterator[Message]:
    """The sender's own words first, even if there are none, and then each older message.

    An older one has the date in the line or the headers above it, or else none.
    """
    lines = text.splitlines()
    if depth >= _DEEPEST:
        yield Message("\n".join(line.lstrip("> ") for line in lines), None)
        return
    for part, sent in _sections(lines, date):
        words: list[str] = []
        quoted: list[tuple[list[str], str | None]] = []
        for is_quoted, run in groupby(part, lambda line: bool(_QUOTED.match(line))):
            if not is_quoted:
                words.append("\n".join(run).strip())
                continue
            attribution = _take_attribution(words)
            # Answers between the lines of one older message cut it into several runs.
            if attribution or not quoted:
                quoted.append(([], date_in(attribution)))
            quoted[-1][0].extend([*(_QUOTED.sub("", line, 1) for line in run), ""])
        yield Message("\n\n".join(filter(None, words)), sent)
        for older, written in quoted:
            yield from messages_in("\n".join(older), written, depth + 1)


def _take_attribution(words: list[str]) -> str:
    """Removes and returns the line that introduces a quotation."""
    if not (words and (found := _ATTRIBUTION.search(tail := words[-1][-600:]))):
        return ""
    if not _TIME_OR_ADDRESS.search(found[0]):
        return found[0]  # perhaps the sender's own sentence, so it stays
    words[-1] = words[-1][: len(words[-1]) - len(tail) + found.start()].rstrip()
    return found[0]


def _sections(lines: list[str], date: str | None) -> Iterator[tuple[list[str], str | None]]:
    """Cuts where an older message follows unmarked, under a rule, its headers or an attribution."""
    first = at = 0
    while at < len(lines):
        if (end := _end_of_heading(lines, at)) > at:
            yield lines[first:at], date
            heading = [line for line in lines[at:end] if not (h := _HEADER.match(line)) or h[2]]
            first, date = end, date_in("\n".join(heading))
        at = max(end, at + 1)
    yield lines[first:], date


def _end_of_heading(lines: list[str], at: int) -> int:
    """Where the heading of an older message ends, if one starts here. Otherwise `at` itself."""
    line = lines[at].strip()
    if _RULE.fullmatch(line):
        return at + 1
    if (header := _HEADER.match(line)) and header[1]:
        end, is_dated = at + 1, False
        for number, following in enumerate(lines[at + 1 : at + 16], at + 2):
            if (header := _HEADER.match(following)) and not header[1]:
                end, is_dated = number, is_dated or bool(header[2])
            # A list of recipients may be wrapped, and HTML may set each header apart.
            elif header or (not re.search("[@;]", following) if following.strip() else is_dated):
                break
        return end if is_dated or end > at + 2 else at
    if line.endswith(":") and _TIME_OR_ADDRESS.search(line) and _ATTRIBUTION.match(line[:600]):
        following = next(filter(str.strip, lines[at + 1 : at + 4]), "")
        return at if _QUOTED.match(following) else at + 1
    return at
