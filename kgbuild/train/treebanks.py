"""Reads Universal Dependencies treebanks, and irons out where they disagree."""

from collections.abc import Collection, Iterator
from pathlib import Path

import conllu
from conllu import Token, TokenList
from conllu.parser import parse_dict_value

from kgbuild.annotate.labels import FEATURES, PARTS_OF_SPEECH, RELATIONS
from kgbuild.train.table import UNKNOWN, TrainingPassage, read_lines

_SAME_RELATION = {"obl:tmod": "obl:unmarked", "nmod:tmod": "nmod:unmarked"}
# German GSD leaves the first word of many a sentence with the relation "dep".
_UNLABELLED_OPENERS = {
    **{"DET": "det", "ADP": "case", "ADJ": "amod", "NUM": "nummod", "ADV": "advmod"},
    **{"PROPN": "nmod", "NOUN": "nmod", "SCONJ": "mark", "CCONJ": "cc"},
}
_SAME_VALUE = {"Ptan": "Plur", "Emp": "Prs"}
_COLUMNS = {
    "feats": lambda cells, at: parse_dict_value(cells[at]) or {},
    "head": lambda cells, at: int(cells[at].replace("_", "0")) - 1,  # from 0; -1 for the root
    "misc": lambda cells, at: cells[at],
}


def read_trees(path: Path) -> Iterator[TokenList]:
    """Sentences of syntactic words. The first word of a contraction has it as "written"."""
    for rows in conllu.parse("\n".join(read_lines(path)), field_parsers=_COLUMNS):
        words = [row for row in rows if isinstance(row["id"], int)]
        for row in rows:
            if isinstance(row["id"], tuple) and row["id"][1] == "-":
                words[row["id"][0] - 1]["written"] = row["form"]
        yield TokenList(words, rows.metadata)


def read_documents(path: Path) -> list[list[TokenList]]:
    documents: list[list[TokenList]] = []
    for tree in read_trees(path):
        if not documents or any(key.startswith("newdoc") for key in tree.metadata):
            documents.append([])
        documents[-1].append(tree)
    return documents


def read_treebank(
    path: Path, _language: str, features: Collection[str] = FEATURES.keys(), contract: bool = False
) -> Iterator[TrainingPassage]:
    """Read a treebank, trusting only these features. `contract` makes "in dem" into "im"."""
    for trees in read_documents(path):
        yield tree_passage([_contracted(tree) if contract else tree for tree in trees], features)


def tree_passage(
    trees: list[TokenList], features: Collection[str] = FEATURES.keys()
) -> TrainingPassage:
    passage = TrainingPassage.of_sentences([word["form"] for word in tree] for tree in trees)
    rows = []
    for tree in trees:
        _mark_relative_clauses(tree)
        badly_converted = tree.metadata.get("v1_mwe") == "yes"
        for index, word in enumerate(tree):
            values = [_value(word, name) if name in features else UNKNOWN for name in FEATURES]
            relation = UNKNOWN if badly_converted else _relation(word)
            head = 0 if word["head"] < 0 else word["head"] - index
            rows.append((PARTS_OF_SPEECH.index(word["upos"]), values, head, relation))
    columns = ("pos", "features", "head", "relation")
    for column, labels in zip(columns, zip(*rows, strict=True), strict=True):
        passage.words[column] = labels
    return passage


def _value(word: Token, feature: str) -> int:
    value = word["feats"].get(feature, "")
    value = _SAME_VALUE.get(value, value)
    if value in FEATURES[feature]:
        return FEATURES[feature].index(value)
    return UNKNOWN if "," in value else 0


def _relation(word: Token) -> int:
    label = word["deprel"]
    if label == "dep" and word["form"].istitle():
        label = _UNLABELLED_OPENERS.get(word["upos"], label)
    known = (_SAME_RELATION.get(label, label), label.partition(":")[0], "dep")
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
