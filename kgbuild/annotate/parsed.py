"""Reads CoNLL-U into a text and its sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException

from kgbuild.annotate.given import GivenToken, GivenWord, sentence_of
from kgbuild.errors import DocumentError
from kgbuild.types.annotation import Sentence

_BLOCK = re.compile(r"(?:^[^\S\n]*\S.*\n?)+", re.MULTILINE)
_COLUMNS = 10
_NAME_KEYS = ("NER", "ner", "NE", "name")  # in the last column


class GivenParse(NamedTuple):
    text: str
    sentences: tuple[Sentence, ...]
    comments: dict[str, str]  # the first of each key


def read_parse(parse: str, line: int = 1) -> GivenParse:
    """The text is made from the words. `line` is that of the file at which `parse` starts."""
    parts: list[str] = []
    sentences, comments = [], dict[str, str]()
    length = counted = 0
    for block in _BLOCK.finditer(parse):
        line += parse.count("\n", counted, block.start())
        counted = block.start()
        try:
            rows = _rows(block[0])
            comments.update({k: v for k, v in rows.metadata.items() if v and k not in comments})
            gap = "\n\n" if any(key.startswith("newpar") for key in rows.metadata) else " "
            tokens = []
            for text, words, misc in _tokens(rows):
                parts.append(gap * bool(parts) + text)
                length += len(parts[-1])
                tag = next(filter(None, map(misc.get, _NAME_KEYS)), "O")
                tokens.append(GivenToken(text, length - len(text), words, tag))
                gap = "" if misc.get("SpaceAfter") == "No" else " "
            if tokens:
                sentences.append(sentence_of(tokens))
        except DocumentError as error:
            raise DocumentError(f"{error} at line {line}") from None

    if not sentences:
        raise DocumentError("has no text")
    return GivenParse("".join(parts), tuple(sentences), comments)


def _rows(block: str) -> conllu.TokenList:
    rows = [line for line in block.split("\n") if line.strip() and not line.startswith("#")]
    if any(len(cells := row.split("\t")) != _COLUMNS or not cells[1].strip() for row in rows):
        raise DocumentError(f"has a sentence without {_COLUMNS} tab-separated columns")
    try:
        return conllu.parse_token_and_metadata(block)
    except (ParseException, ValueError):
        raise DocumentError("has a sentence that is not CoNLL-U") from None


def _tokens(rows: conllu.TokenList) -> Iterator[tuple[str, list[GivenWord], dict[str, str]]]:
    words = [row for row in rows if isinstance(row["id"], int)]
    ranges = {r["id"][0]: r for r in rows if isinstance(r["id"], tuple) and r["id"][1] == "-"}
    if [row["id"] for row in words] != list(range(1, len(words) + 1)):
        raise DocumentError("has a sentence whose words are not numbered in order")
    done = 0
    while done < len(words):
        token = ranges.get(done + 1)
        inside = words[done : max(token["id"][2], done + 1) if token else done + 1]
        token = token or inside[0]
        misc = (inside[0].get("misc") or {}) | (token.get("misc") or {})
        yield token["form"], [*map(_word, inside)], misc
        done += len(inside)


def _word(row: conllu.Token) -> GivenWord:
    features = {key: value for key, value in (row.get("feats") or {}).items() if value}
    lemma, pos, head, relation = map(row.get, ("lemma", "upos", "head", "deprel"))
    return GivenWord(row["form"], lemma, pos, features, head, relation)
