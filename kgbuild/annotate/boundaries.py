"""Where sentences may start. Rules settle the clear cases, and the network decides the rest."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from kgbuild.annotate.labels import WINDOW
from kgbuild.annotate.spelling import QUOTES
from kgbuild.annotate.words import Token, split_words
from kgbuild.languages import LANGUAGES, word_lists

NO, MAYBE, SURE = range(3)

LINE = re.compile(r"([^\n\r\x85\u2028\u2029]*)(?:\r\n|[\n\r\x85\u2028\u2029]|\Z)")
_BULLET = re.compile(r"\s*[-–—*•·▪◦‣●■>#|]+\s")
_NUMBERING = re.compile(r"\s*(?:\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\d{1,2}(?:\.\d{1,2})*\.)(?=\s)")
_MAY_BE_SHORT_FORM = re.compile(r"[A-ZÀ-Þ][a-zß-ÿ]{0,3}|\d{1,3}")
_FULL_LINE = 0.75  # of the longest line, since proportional type wraps at uneven lengths
_WIDEST_WRAP = 160
_CAPITALISED = r"[A-ZÀ-Þ][\w.'’-]{0,30}"
_PLACE = rf"{_CAPITALISED}(?:[\s/](?:{_CAPITALISED}|am|upon|de)){{0,3}}"
_DATE = r"""
    (?:den\s)?\d\d?\w{0,2}\.?\s\w{3,9}\.?(?:\s\d{4})?
  | [A-Z]\w{2,8}\.?\s\d\d?(?:,\s\d{4})?
  | \d{1,4}[.-]\d\d?[.-]\d{1,4}
"""
_DASH = r"(?:\s[-–]\s|\s?(?:—|--)\s?)"
_ASIDE_END = re.compile(rf"[^.!?]{{0,300}}?{_DASH}")


def segment(text: str, language: str) -> tuple[list[Token], list[int]]:
    """The words of a text, and for each a cue that says whether it starts a sentence."""
    tokens, cues = list[Token](), list[int]()
    for is_paragraph, lines in groupby(LINE.finditer(text), lambda line: bool(line[1].strip())):
        if is_paragraph:
            words, own = _segment_paragraph(text, [line.span(1) for line in lines], language)
            tokens += words
            cues += own
    return tokens, cues


def windows(forms: Sequence[str], cues: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Cut words into ranges that fit the encoder, between sentences wherever that can be done."""
    first = 0
    while len(cues) - first > WINDOW:
        ends = range(first + WINDOW, first, -1)
        stop = next((end for end in ends if cues[end] == SURE), None) or max(
            ends[: WINDOW * 3 // 4],
            key=lambda end: (cues[end] == MAYBE, forms[end - 1] == ";", forms[end - 1] == ","),
        )
        yield first, stop
        first = stop
    if first < len(cues):
        yield first, len(cues)


def _segment_paragraph(
    text: str, lines: list[tuple[int, int]], language: str
) -> tuple[list[Token], list[int]]:
    width, lists = max(end - start for start, end in lines), word_lists(language, "segmentation")
    tokens, layout, numbers, last_length = list[Token](), {0: SURE}, [], 0
    for start, end in lines:
        if not (words := split_words(text, language, start, end)):
            continue
        if tokens:
            room = last_length + 1 + len(text[words[0].start : end].split(maxsplit=1)[0])
            wrapped = width <= _WIDEST_WRAP and room > _FULL_LINE * width
            if _BULLET.match(text, start, end) or _NUMBERING.match(text, start, end):
                layout[len(tokens)] = MAYBE if wrapped and words[0].text in "–—" else SURE
            elif not words[0].text[0].islower():
                dangling = tokens[-1].text in lists["never_last"]
                layout[len(tokens)] = MAYBE if wrapped or dangling else SURE
        if number := _NUMBERING.match(text, start, end):
            numbers.append((len(tokens), len(tokens) + sum(w.end <= number.end() for w in words)))
        if layout.get(len(tokens), NO) and (story := _dateline_end(text, start, end)):
            layout[len(tokens) + sum(word.start < story for word in words)] = SURE
        tokens += words
        last_length = end - start
    cues = _punctuation_cues(tokens, lists)
    for index, cue in layout.items():
        if index < len(cues):
            cues[index] = max(cues[index], cue)
    # The number of a list item is no part of its sentence, but the "4." of "4. März" is.
    for first, stop in numbers:
        if stop < len(tokens) and tokens[stop].text in lists["after_ordinals"]:
            cues[first], cues[stop] = min(cues[first], MAYBE) if first else SURE, NO
        elif stop < len(tokens):
            cues[stop] = SURE
    return tokens, cues


def _punctuation_cues(tokens: list[Token], lists: dict[str, list[str]]) -> list[int]:
    cues = [NO] * len(tokens)
    quoting = False
    for index, (word, _, _) in enumerate(tokens):
        if word in QUOTES:
            quoting ^= word not in "'’"
        elif word[-1] in ".!?…":
            after = index + 1
            while after < len(tokens) and _closes(tokens, after, quoting and after == index + 1):
                after += 1
            if after < len(tokens):
                before = tokens[index - 1].text if index else ""
                cues[after] = _cue(before, word, tokens[after].text, lists)
    return cues


def _closes(tokens: list[Token], index: int, quoting: bool) -> bool:
    word, start, end = tokens[index]
    if word not in QUOTES:
        return word in ")]"
    if start == tokens[index - 1].end:
        return True
    return quoting and (index + 1 == len(tokens) or tokens[index + 1].start > end)


def _cue(before: str, mark: str, after: str, lists: dict[str, list[str]]) -> int:
    if after[0] in ",;:.!?":
        return NO
    if mark[0].isalnum():
        continues = after[0].islower() or after in lists["after_ordinals"]
        return NO if continues or mark[:-1].capitalize() in lists["titles"] else MAYBE
    if mark != "." or after[0].islower() or after[0].isdigit() or after in "([":
        return MAYBE
    return MAYBE if _MAY_BE_SHORT_FORM.fullmatch(before) else SURE


def _dateline_end(text: str, start: int, end: int) -> int | None:
    """Where the story begins, if the line opens as "OSLO, 12 May (Reuters) –" does."""
    match = _dateline().match(text, start, end)
    if match is None or text[match.end()].islower():
        return None
    if match["agency"] or match["date"]:
        return match.end()
    # Neither "Jo Berg – Head of Sales" nor "IBM – Armonk's main employer – said" is one.
    place = match["place"]
    is_place = place and (place.isupper() or " " not in place)
    return match.end() if is_place and not _ASIDE_END.match(text, match.end(), end) else None


@cache
def _dateline() -> re.Pattern[str]:
    agencies = [name for code in LANGUAGES for name in word_lists(code, "segmentation")["agencies"]]
    return re.compile(
        rf"""\s*(?:(?P<place>{_PLACE})(?:,\s{_PLACE}){{0,2}}(?P<date>,\s(?:{_DATE}))?)?
        (?P<agency>(?:\s?|--)[(/](?i:{"|".join(map(re.escape, agencies))})(?:/\w+)?[)/])?
        (?:{_DASH}|(?(agency)[\s.:]+|(?!)))(?=\S)""",
        re.VERBOSE,
    )
