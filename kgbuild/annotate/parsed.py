"""Another parser's words, from CoNLL-U or Stanza, in the shape that the rules expect."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import conllu

from kgbuild.annotate import MAX_SENTENCE
from kgbuild.errors import DocumentError
from kgbuild.types.annotation import Name, Sentence, Word
from kgbuild.types.graph import EntityType

_LABELS: dict[EntityType, str] = {
    "Person": "PER PERS PERSON PRS PERSNAME I_PER NEP",
    "Organization": "ORG ORGANIZATION ORGANISATION ORGNAME GPE_ORG NEO",
    "Location": "LOC LOCATION GPE GPE_LOC FAC PLACENAME GEOGNAME NEL",
    "Event": "EVENT EVT EVN",
    "Object": "OBJECT PRODUCT PROD PRO WORK_OF_ART LAW WRK OBJ",
    "Time": "TIME DATE TME",
}
_TYPES = {label: kind for kind, labels in _LABELS.items() for label in labels.split()}
_NAME_CONFIDENCE = 0.9  # other parsers give none
_NAME_KEYS = ("NER", "ner", "NE", "name")  # in the last column
_SUBTYPES = {"tmod": "unmarked", "npmod": "unmarked", "cleft": "relcl"}
_BLOCK = re.compile(r"(?:^[^\S\n]*\S.*\n?)+", re.MULTILINE)
_LINE = re.compile(r"#.*|[^\t]*\t[^\t]*\S[^\t]*(?:\t[^\t]*){8}")


class GivenToken(NamedTuple):
    """What is written as one word. French "du" holds two."""

    text: str
    start: int
    words: Sequence[Mapping[str, Any]]  # by the names of CoNLL-U's columns
    tag: str  # "B-PER", in the BIO or BIOES scheme


class GivenParse(NamedTuple):
    text: str
    sentences: tuple[Sentence, ...]
    comments: dict[str, str]  # the first of each key


def read_parse(parse: str, line: int = 1) -> GivenParse:
    """The text is made from the words. `line` is that of the file at which `parse` starts."""
    parts, sentences, comments, length = list[str](), [], dict[str, str](), 0
    for block in _BLOCK.finditer(parse):
        try:
            if not all(map(_LINE.fullmatch, block[0].rstrip("\n").split("\n"))):
                raise DocumentError("has a sentence without 10 tab-separated columns")
            rows, tokens = conllu.parse_token_and_metadata(block[0]), []
            comments |= {k: v for k, v in rows.metadata.items() if v and k not in comments}
            gap = "\n\n" if any(key.startswith("newpar") for key in rows.metadata) else " "
            for text, words, misc in _tokens(rows):
                parts.append(gap * bool(parts) + text)
                length += len(parts[-1])
                tag = next(filter(None, map(misc.get, _NAME_KEYS)), "O")
                tokens.append(GivenToken(text, length - len(text), words, tag))
                gap = "" if misc.get("SpaceAfter") == "No" else " "
            sentences += [sentence_of(tokens)] if tokens else []
        except (DocumentError, conllu.exceptions.ParseException, ValueError) as error:
            fault = error if type(error) is DocumentError else "has a sentence that is not CoNLL-U"
            line += parse.count("\n", 0, block.start())
            raise DocumentError(f"{fault} at line {line}") from None
    if not sentences:
        raise DocumentError("has no text")
    return GivenParse("".join(parts), tuple(sentences), comments)


def _tokens(rows: conllu.TokenList) -> Iterator[tuple[str, list[conllu.Token], dict[str, str]]]:
    words, done = [row for row in rows if isinstance(row["id"], int)], 0
    ranges = {r["id"][0]: r for r in rows if isinstance(r["id"], tuple) and r["id"][1] == "-"}
    if [row["id"] for row in words] != list(range(1, len(words) + 1)):
        raise DocumentError("has a sentence whose words are not numbered in order")
    while done < len(words):
        token = ranges.get(done + 1, words[done])
        inside = words[done : max(token["id"][2] if done + 1 in ranges else 0, done + 1)]
        yield token["form"], inside, (inside[0].get("misc") or {}) | (token.get("misc") or {})
        done += len(inside)


def sentence_of(tokens: Sequence[GivenToken]) -> Sentence:
    _check_tree([word.get("head") for token in tokens for word in token.words])
    words, names = list[Word](), list[Name]()
    for text, start, rows, tag in tokens:
        # The words share the token's offsets unless they spell it out, as "do" and "n't" do.
        first, is_spelled = len(words), "".join(row["form"] for row in rows) == text
        for row in rows:
            end = start + len(row["form"] if is_spelled else text)
            words.append(_word(row, len(words), start, end))
            start = end if is_spelled else start
        place, _, label = tag.upper().partition("-")
        if kind := _TYPES.get(label):
            if names and place in "IEL" and (names[-1].stop, names[-1].type) == (first, kind):
                first = names.pop().first
            names.append(Name(first, len(words), kind, _NAME_CONFIDENCE))
    return Sentence(tuple(words), tuple(names))


def _word(row: Mapping[str, Any], index: int, start: int, end: int) -> Word:
    relation, _, subtype = (row.get("deprel") or "dep").partition(":")
    given = (row.get("feats") or {}).items()  # a value may list several: "Int,Rel"
    features = frozenset(f"{k}={v}" for k, values in given if values for v in values.split(","))
    lemma = row["form"] if row.get("lemma") in (None, "", "_") else row["lemma"]
    arc = row["head"] - 1, relation, _SUBTYPES.get(subtype, subtype)
    return Word(index, row["form"], start, end, lemma, row.get("upos") or "X", features, *arc)


def _check_tree(heads: list[int | None]) -> None:
    if len(heads) > MAX_SENTENCE:
        raise DocumentError(f"has a sentence of over {MAX_SENTENCE:,} words")
    if None in heads:
        raise DocumentError("has a sentence that is not parsed")
    reached = [0]
    for number in reached:
        reached += [child for child, head in enumerate(heads, 1) if head == number]
    if len(reached) <= len(heads) or heads.count(0) != 1:
        raise DocumentError("has a sentence whose heads do not form one tree")
