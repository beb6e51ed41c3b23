"""Reads subtitles as one running text, since a sentence often goes on in the next cue."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

import pysubs2

from kgbuild.read.decoding import body_text
from kgbuild.read.markup import MAX_MARKUP
from kgbuild.read.source import InputFile, parsing
from kgbuild.types.document import Document

# Timings within a cue, sounds such as [music], and the dash that marks a new speaker.
_UNSPOKEN = re.compile(r"<[\d:.]+>|\[[^\[\]]*\]|♪|^(?:[-–]|>>)\s*(?!\d)")
# Dots at the end of one cue and the start of the next join a sentence.
_CARRIED_OVER = re.compile(r"(?:\.\.\.|…)\n(?:\.\.\.|…)? ?|\n(?:\.\.\.|…) ?|\n")


def read(source: InputFile) -> Iterator[Document]:
    text = source.text(MAX_MARKUP)
    with parsing("a subtitle file"):
        cues = pysubs2.SSAFile.from_string(text)
    # pysubs2 leaves WebVTT's comments and cue names in the cue before, after an empty line.
    shown = (cue.plaintext.strip().partition("\n\n")[0] for cue in sorted(cues) if cue.is_text)
    lines = (_UNSPOKEN.sub("", html.unescape(line)) for cue in shown for line in cue.splitlines())
    # Rolling captions show each line twice.
    spoken = (line for line, _ in groupby(filter(None, (" ".join(x.split()) for x in lines))))
    yield Document(source.name, body_text(_CARRIED_OVER.sub(" ", "\n".join(spoken))))
