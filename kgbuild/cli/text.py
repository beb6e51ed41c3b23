"""Text for the terminal: cleaned of control characters, and styled and wrapped by rich."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from rich.cells import cell_len

from kgbuild.types.graph import Evidence

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_SPACES = re.compile(r"\s+")
_MARKS = {"subject": "bold cyan", "object": "bold cyan", "predicate": "bold", "qualifier": "cyan"}
_WIDEST_PROSE = 120


@dataclass(frozen=True, slots=True)
class Styled:
    """Text in pieces, each with a style of rich's, and the same text for use without colour."""

    pieces: list[tuple[str, str]]
    plain: str


@dataclass
class Screen:
    """Where text goes. A pipe has no width, and its lines are never wrapped."""

    width: int | None
    colour: bool = False

    def prose(self, value: object, lead: str = "") -> list[str]:
        """Wrap a paragraph. Lines after the first are indented as far as `lead` reaches."""
        if not self.width:
            return [lead + text] if (text := plain(value)) else []
        lead = lead[: self.width // 2]
        indent = cell_len(lead)
        lines = self.wrapped(value, min(self.width, _WIDEST_PROSE) - indent)
        return [(" " * indent if number else lead) + line for number, line in enumerate(lines)]

    def wrapped(self, value: object, width: int) -> list[str]:
        pieces = value.pieces if self.colour and isinstance(value, Styled) else []
        if not (text := plain(value)) or (not pieces and cell_len(text) <= width):
            return [text] if text else []
        from rich.text import Text

        lines = (Text.assemble(*pieces) if pieces else Text(text)).wrap(
            self._console, width, overflow="fold"
        )
        for line in lines:
            line.rstrip()
        if not pieces:
            return [line.plain for line in lines]
        return [
            "".join(style.render(text) if style else text for text, style, _ in segments)
            for segments in (line.render(self._console) for line in lines)
        ]

    @cached_property
    def _console(self) -> Console:
        from rich.console import Console  # slow to import, and only wrapping needs it

        return Console()


def clean(text: str) -> str:
    """Replace control characters, so that a document cannot move the cursor or change colours."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def plain(value: object) -> str:
    """Write any value as one clean line without colour."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, Styled):
        return value.plain
    if isinstance(value, list | tuple):
        return "; ".join(map(plain, value))
    return "" if value is None else clean(json.dumps(value, ensure_ascii=False, default=str))


def quoted(evidence: Evidence, note: str = "") -> Styled:
    """Style a quote's marked words, and add the note in brackets.

    Without colour, marked words stand between asterisks, and the quote's own are escaped.
    """
    pieces = [
        (_SPACES.sub(" ", clean(text)), _MARKS.get(part or "", ""))
        for text, part in evidence.pieces()
    ]
    # Clean text has no NUL, so it can stand for an asterisk until adjacent marks are joined.
    marked = "".join(f"\0{text}\0" if style else text for text, style in pieces)
    marked = marked.replace("*", r"\*").replace("\0\0", "").replace("\0 \0", " ").replace("\0", "*")
    after = dimmed(note and f"({note})")
    closing = "” " if note else "”"
    return Styled(
        [("“", ""), *pieces, (closing, ""), *after.pieces], f"“{marked}{closing}{after.plain}"
    )


def dimmed(text: str) -> Styled:
    words = " ".join(clean(text).split())
    return Styled([(words, "dim")], words)
