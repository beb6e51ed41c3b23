"""Text for the terminal: cleaned of control characters, and styled and wrapped by rich."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from rich.cells import cell_len

from kgbuild.query.rows import Quote

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_NARROW = re.compile("[ -\u02ff\u2010-\u2027]*")  # characters that take one cell each
_SPACES = re.compile(r"\s+")
_MARKS = {"subject": "bold cyan", "object": "bold cyan", "predicate": "bold", "qualifier": "cyan"}
_MARKS["match"] = "bold yellow"
_WIDEST_PROSE = 120


class Aside(str):
    """Text that is dimmed."""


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
        pieces = _pieces(value) if self.colour else []
        text = plain(value)
        if not pieces and len(text) <= width and text.isascii():
            return [text] if text else []
        if not pieces and _NARROW.fullmatch(text):  # rich would take seconds for a long listing
            lines = re.findall(rf"\S.{{0,{width - 1}}}(?=\s|$)|\S{{{width}}}", text)
            return [*map(str.rstrip, lines)]
        from rich.text import Text

        cut = Text.assemble(*pieces or [(text, "")]).wrap(self._console, width, overflow="fold")
        for line in cut:
            line.rstrip()
        return [
            "".join(style.render(text) if style else text for text, style, _ in segments)
            for segments in (line.render(self._console) for line in cut)
        ]

    @cached_property
    def _console(self) -> Console:
        from rich.console import Console  # slow to import, and only wrapping needs it

        return Console()


def clean(text: str) -> str:
    """Replace control characters, so that a document cannot move the cursor or change colours."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def plain(value: object) -> str:
    """Write any value as one clean line. Marked words stand between asterisks."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, Quote):
        # Clean text has no NUL, so it can stand for an asterisk until adjacent marks are joined.
        pieces = ((text, style not in ("", "dim")) for text, style in _pieces(value))
        text = "".join(f"\0{text}\0" if is_marked else text for text, is_marked in pieces)
        return text.replace("*", r"\*").replace("\0\0", "").replace("\0 \0", " ").replace("\0", "*")
    if isinstance(value, list | tuple):
        return "; ".join(map(plain, value))
    return "" if value is None else clean(json.dumps(value, ensure_ascii=False, default=str))


def _pieces(value: object) -> list[tuple[str, str]]:
    """Cut a quote into pieces, each with a style of rich's."""
    if isinstance(value, Aside):
        return [(plain(value), "dim")]
    if not isinstance(value, Quote):
        return []
    pieces = value.evidence.pieces()
    inner = [(_SPACES.sub(" ", clean(text)), _MARKS.get(part or "", "")) for text, part in pieces]
    return [("“", ""), *inner, ("”", ""), (value.note and f" ({clean(value.note)})", "dim")]
