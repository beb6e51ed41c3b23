"""Reads the corpora that corpora.yaml lists, and irons out where they disagree.

A corpus of names knows only some types, so each word gets the set of tags that it leaves possible.
Coreference is read as spans, which a parse later reduces to their head words.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import conllu
import yaml
from conllu import Token, TokenList
from conllu.parser import parse_dict_value

from kgbuild.annotate.boundaries import segment
from kgbuild.annotate.labels import FEATURES, PARTS_OF_SPEECH, RELATIONS
from kgbuild.evaluate.rows import read_lines
from kgbuild.languages import LANGUAGES
from kgbuild.train.annotator.table import OUTSIDE, UNKNOWN, Passage, name_bits, training_words
from kgbuild.train.texts import Tagged, read_columns, read_records

_TABLES = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
_TYPES = {n: (*own.split(),) for own, names in _TABLES["names"].items() for n in names.split()}
_DEMONYMS = tuple(_TABLES["demonym endings"])
_COLUMNS = {
    "feats": lambda cells, at: parse_dict_value(cells[at]) or {},
    "head": lambda cells, at: int(cells[at].replace("_", "0")) - 1,  # from 0; -1 for the root
    "misc": lambda cells, at: cells[at],
}


class CorpusSource(NamedTuple):
    language: str
    format: str
    files: list[str]  # under the data folder, without ".gz"
    shares: Sequence[float] = ()  # of the teacher's syntax, its coreference, and the student
    features: Collection[str] = FEATURES.keys()  # those of a treebank that can be trusted
    contract: bool = False  # makes "in dem" into "im"
    coreference: bool = False  # whether a treebank has it
    unmarked: Sequence[str] = ()  # types of name that it may leave untagged

    @property
    def word_lists(self) -> str:
        return self.language if self.language in LANGUAGES else "sv"

    def read(self, data: Path) -> Iterator[Passage]:
        names = {"columns": read_columns, "suc": _suc, "norne": _norne, "docred": _docred}
        others = {"treebank": _treebank, "gap": _gap, "litbank": _litbank, "text": _plain_text}
        for path in (data / f"{file}.gz" for file in self.files):
            if self.format in names:
                yield name_passage([*names[self.format](path)], self)
            else:
                yield from others[self.format](path, self)


SOURCES = {name: CorpusSource(**entry) for name, entry in _TABLES["corpora"].items()}


def read_trees(path: Path) -> Iterator[TokenList]:
    """Sentences of syntactic words. The first word of a contraction has it as "written"."""
    for rows in conllu.parse("\n".join(read_lines(path)), field_parsers=_COLUMNS):
        words = [row for row in rows if isinstance(row["id"], int)]
        for row in rows:
            if isinstance(row["id"], tuple) and row["id"][1] == "-":
                words[row["id"][0] - 1]["written"] = row["form"]
        yield TokenList(words, rows.metadata)


def _treebank(path: Path, source: CorpusSource) -> Iterator[Passage]:
    documents: list[list[TokenList]] = []
    for tree in read_trees(path):
        if not documents or any(key.startswith("newdoc") for key in tree.metadata):
            documents.append([])
        _mark_relative_clauses(tree)
        documents[-1].append(_contracted(tree) if source.contract else tree)
    for trees in documents:
        passage = Passage.of_sentences([word["form"] for word in tree] for tree in trees)
        rows = passage.words
        words = [(word, at, tree) for tree in trees for at, word in enumerate(tree)]
        rows["pos"] = [PARTS_OF_SPEECH.index(word["upos"]) for word, _, _ in words]
        rows["features"] = [[_value(word, n, source) for n in FEATURES] for word, _, _ in words]
        rows["head"] = [0 if word["head"] < 0 else word["head"] - at for word, at, _ in words]
        rows["relation"] = [_relation(word, tree) for word, _, tree in words]
        if source.coreference:
            cells = ("".join(re.findall(r"Entity=([^|]*)", word["misc"])) for word, _, _ in words)
            passage.mentions, rows["cluster"], rows["anaphor"] = list(_bracketed(cells)), 0, True
        yield passage


def _value(word: Token, feature: str, source: CorpusSource) -> int:
    value = word["feats"].get(feature, "")
    if "," in value or feature not in source.features:
        return UNKNOWN
    value = _TABLES["synonyms"].get(value, value)
    return FEATURES[feature].index(value) if value in FEATURES[feature] else 0


def _relation(word: Token, tree: TokenList) -> int:
    if tree.metadata.get("v1_mwe") == "yes":  # badly converted
        return UNKNOWN
    label = word["deprel"]
    if label == "dep" and word["form"].istitle():
        label = _TABLES["openers"].get(word["upos"], label)
    known = (_TABLES["synonyms"].get(label, label), label.partition(":")[0], "dep")
    return RELATIONS.index(next(name for name in known if name in RELATIONS))


def _mark_relative_clauses(tree: TokenList) -> None:
    """Mark relative clauses and pronouns, which German GSD does not tell from others."""
    for word in tree:
        kind = word["feats"].get("PronType", "")
        if kind.endswith(",Rel"):
            parent = tree[word["head"]]
            clauses = [w for w in (parent, tree[parent["head"]]) if w["deprel"].startswith("acl")]
            word["feats"]["PronType"] = "Rel" if clauses else kind.removesuffix(",Rel")
            if clauses:
                clauses[0]["deprel"] = "acl:relcl"


def _contracted(tree: TokenList) -> TokenList:
    articles = {word["id"] for word in tree if "written" in word}
    for word in tree:
        word["form"] = word.get("written", word["form"])
        word["head"] -= sum(article <= word["head"] for article in articles)
    return TokenList([word for at, word in enumerate(tree) if at not in articles], tree.metadata)


def _suc(path: Path) -> Iterator[Tagged]:
    """SUC calls a country that acts an institution; other corpora call it a place."""
    for manual, automatic in zip(read_columns(path), read_columns(path, tag=2), strict=True):
        yield [
            (word.replace("_", " "), "B-state" if (tag, guess) == ("B-inst", "B-LOC") else tag)
            for (word, tag), (_, guess) in zip(manual, automatic, strict=True)
        ]


def _norne(path: Path) -> Iterator[Tagged]:
    return ([(w["form"], w["misc"].rpartition("name=")[2]) for w in t] for t in read_trees(path))


def _docred(path: Path) -> Iterator[Tagged]:
    for document in read_records(path):
        sentences = [[(word, "O") for word in words] for words in document["sents"]]
        for mention in (mention for entity in document["vertexSet"] for mention in entity):
            sentence, (first, stop) = sentences[mention["sent_id"]], mention["pos"]
            kind = mention["type"]
            if kind == "LOC" and stop - first <= 2 and sentence[stop - 1][0].endswith(_DEMONYMS):
                kind = "demonym"
            for at in range(first, stop):
                sentence[at] = (sentence[at][0], f"{'I' if at > first else 'B'}-{kind}")
        yield from ([(word, tag) for word, tag in own if word.strip()] for own in sentences)


def spans(sentence: Tagged) -> list[tuple[int, int, str]]:
    """The names in BIO, IOB1 or unprefixed tags, as (first, stop, label)."""
    found: list[tuple[int, int, str]] = []
    for at, (_, tag) in enumerate(sentence):
        label = tag[2:] if tag[1:2] == "-" else tag
        if label not in _TYPES:
            continue
        if found and found[-1][1:] == (at, label) and not tag.startswith("B-"):
            found[-1] = (found[-1][0], at + 1, label)
        else:
            found.append((at, at + 1, label))
    return found


def name_passage(sentences: list[Tagged], source: CorpusSource) -> Passage:
    passage = Passage.of_sentences([word for word, _ in sentence] for sentence in sentences)
    plain, doubtful = name_bits((OUTSIDE, "Time")), name_bits((OUTSIDE, "Time", *source.unmarked))
    capitals = (at and word[0].isupper() for own in sentences for at, (word, _) in enumerate(own))
    passage.words["names"] = [doubtful if is_capital else plain for is_capital in capitals]
    titles, offset = training_words(source.word_lists)["titles"], 0
    for sentence in sentences:
        for first, stop, label in spans(sentence):
            words, types = [word for word, _ in sentence[first:stop]], _TYPES[label]
            if types == ("Time",) or not all(word.islower() for word in words):
                left_out = {"", *(titles if types == ("Person",) else ["the"])}
                while first + 1 < stop and sentence[first][0].lower().strip(".") in left_out:
                    first += 1
                passage.mark_name(offset + first, offset + stop, types)
        offset += len(sentence)
    return passage


def read_gap_examples(path: Path) -> Iterator[tuple[str, list[tuple[int, int, bool]]]]:
    """Each text, with the offsets of a pronoun and two names, and whether it means that one."""
    for line in read_lines(path)[1:]:
        _, text, pronoun, at, *cells = line.split("\t")
        mentions = (pronoun, at, "TRUE"), cells[:3], cells[3:6]
        yield text, [(int(n), int(n) + len(form), meant == "TRUE") for form, n, meant in mentions]


def _gap(path: Path, source: CorpusSource) -> Iterator[Passage]:
    """GAP labels three mentions of a snippet; all other words stay unknown."""
    for text, mentions in read_gap_examples(path):
        tokens, cues = segment(text, source.language)
        passage = Passage.unlabelled([token.text for token in tokens], cues)
        starts, ends = [token.start for token in tokens], [token.end for token in tokens]
        for start, end, meant in mentions:
            passage.mentions.append((bisect_right(ends, start), bisect_left(starts, end), meant))
        yield passage


def _litbank(path: Path, _: CorpusSource) -> Iterator[Passage]:
    """LitBank marks only people, places and the like, so most uses of "it" are open."""
    for document in "\n".join(read_lines(path)).split("#begin document")[1:]:
        blocks = (block.split("\n") for block in document.split("\n\n"))
        sentences = [[line.split("\t") for line in block if "\t" in line] for block in blocks]
        passage = Passage.of_sentences([cells[3] for cells in rows] for rows in sentences)
        passage.mentions = list(_bracketed(cells[-1] for rows in sentences for cells in rows))
        passage.words["cluster"] = 0
        yield passage


def _bracketed(cells: Iterable[str]) -> Iterator[tuple[int, int, int]]:
    opened: dict[str, list[int]] = defaultdict(list)
    for at, cell in enumerate(cells):
        for opens, cluster, closes in re.findall(r"(\()?(\d+)(\))?", cell):
            if opens:
                opened[cluster].append(at)
            if closes and opened[cluster]:
                yield opened[cluster].pop(), at + 1, int(cluster) + 1


def _plain_text(path: Path, source: CorpusSource) -> Iterator[Passage]:
    for tokens, cues in (segment(record["text"], source.language) for record in read_records(path)):
        yield Passage.unlabelled([token.text for token in tokens], cues)
