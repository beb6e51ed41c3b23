"""What readers give."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    """A text as it is stored. Every offset counts code points in `text`, end exclusive."""

    name: str
    text: str
    language: str | None = None  # ISO 639-1; detected when the source does not say
    title: str | None = None
    date: str | None = None  # ISO 8601: "2024", "2024-03" or "2024-03-05"
    url: str | None = None
    # When the file was made or last changed. The text may be older, so no date is reckoned from it.
    file_date: str | None = None
    pages: tuple[int, ...] = ()  # the offset at which each page starts
    parse: str | None = None  # CoNLL-U that came with the text
