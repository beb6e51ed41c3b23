"""Where sentences may start. Rules settle the clear cases, and the network decides the rest."""

import re
from collections.abc import Iterator, Sequence

from kgbuild.annotate.datelines import dateline_end
from kgbuild.annotate.labels import WINDOW
from kgbuild.annotate.spelling import QUOTES
from kgbuild.annotate.words import Token, split_words
from kgbuild.languages import word_lists

NO, MAYBE, SURE = range(3)

LINE = re.compile(r"([^\n\r\x85\u2028\u2029]*)(?:\r\n|[\n\r\x85\u2028\u2029]|\Z)")
_BULLET = re.compile(r"\s*[-–—*•·▪◦‣●■>#|]+\s")
_NUMBERING = re.compile(r"\s*(?:\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\d{1,2}(?:\.\d{1,2})*\.)(?=\s)")
_MAY_BE_SHORT_FORM = re.compile(r"[A-ZÀ-Þ][a-zß-ÿ]{0,3}|\d{1,3}")
_FULL_LINE = 0.75  # of the longest line, since proportional type wraps at uneven lengths
_WIDEST_WRAP = 160


def segment(text: str, language: str) -> tuple[list[Token], list[int]]:
    """The words of a text, and for each a cue that says whether it starts a sentence."""
    tokens: list[Token] = []
    cues: list[int] = []
    for lines in _paragraphs(text):
        words, word_cues = _segment_paragraph(text, lines, language)
        tokens += words
        cues += word_cues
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


def _paragraphs(text: str) -> Iterator[list[tuple[int, int]]]:
    lines: list[tuple[int, int]] = []
    for line in LINE.finditer(text):
        if line[1].strip():
            lines.append(line.span(1))
        elif lines:
            yield lines
            lines = []


def _segment_paragraph(
    text: str, lines: list[tuple[int, int]], language: str
) -> tuple[list[Token], list[int]]:
    width = max(end - start for start, end in lines)
    tokens: list[Token] = []
    layout = {0: SURE}
    numbers = []
    last_length = 0
    for start, end in lines:
        words = split_words(text, language, start, end)
        if not words:
            continue
        if tokens:
            room = last_length + 1 + len(text[words[0].start : end].split(maxsplit=1)[0])
            wrapped = width <= _WIDEST_WRAP and room > _FULL_LINE * width
            if _BULLET.match(text, start, end) or _NUMBERING.match(text, start, end):
                layout[len(tokens)] = MAYBE if wrapped and words[0].text in "–—" else SURE
            elif not words[0].text[0].islower():
                dangling = tokens[-1].text in word_lists(language, "segmentation")["never_last"]
                layout[len(tokens)] = MAYBE if wrapped or dangling else SURE
        if number := _NUMBERING.match(text, start, end):
            numbers.append((len(tokens), sum(word.end <= number.end() for word in words)))
        if layout.get(len(tokens), NO) and (story := dateline_end(text, start, end)):
            layout[len(tokens) + sum(word.start < story for word in words)] = SURE
        tokens += words
        last_length = end - start
    cues = _punctuation_cues(tokens, language)
    for index, cue in layout.items():
        if index < len(cues):
            cues[index] = max(cues[index], cue)
    for index, length in numbers:
        _set_number_apart(tokens, cues, index, index + length, language)
    return tokens, cues


def _set_number_apart(
    tokens: list[Token], cues: list[int], first: int, stop: int, language: str
) -> None:
    """The number of a list item is no part of its sentence, but the "4." of "4. März" is."""
    if stop == len(tokens):
        return
    if tokens[stop].text in word_lists(language, "segmentation")["after_ordinals"]:
        cues[first] = min(cues[first], MAYBE) if first else SURE
        cues[stop] = NO
    else:
        cues[stop] = SURE


def _punctuation_cues(tokens: list[Token], language: str) -> list[int]:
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
                cues[after] = _cue(before, word, tokens[after].text, language)
    return cues


def _closes(tokens: list[Token], index: int, quoting: bool) -> bool:
    word, start, end = tokens[index]
    if word not in QUOTES:
        return word in ")]"
    if start == tokens[index - 1].end:
        return True
    return quoting and (index + 1 == len(tokens) or tokens[index + 1].start > end)


def _cue(before: str, mark: str, after: str, language: str) -> int:
    if after[0] in ",;:.!?":
        return NO
    if mark[0].isalnum():
        is_title = mark[:-1].capitalize() in word_lists(language, "segmentation")["titles"]
        continues = (
            after[0].islower() or after in word_lists(language, "segmentation")["after_ordinals"]
        )
        return NO if is_title or continues else MAYBE
    if mark != "." or after[0].islower() or after[0].isdigit() or after in "([":
        return MAYBE
    return MAYBE if _MAY_BE_SHORT_FORM.fullmatch(before) else SURE
