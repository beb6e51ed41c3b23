"""Reads Universal Dependencies treebanks, and irons out where they disagree."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from kgbuild.annotate.labels import FEATURES, PARTS_OF_SPEECH, RELATIONS
from kgbuild.train.table import UNKNOWN, TrainingPassage, read_lines

_SAME_RELATION = {"obl:tmod": "obl:unmarked", "nmod:tmod": "nmod:unmarked"}
# German GSD leaves the first word of many a sentence with the relation "dep".
_UNLABELLED_OPENERS = {
    **{"DET": "det", "ADP": "case", "ADJ": "amod", "NUM": "nummod", "ADV": "advmod"},
    **{"PROPN": "nmod", "NOUN": "nmod", "SCONJ": "mark", "CCONJ": "cc"},
}
_SAME_VALUE = {"Ptan": "Plur", "Emp": "Prs"}


@dataclass
class TreeWord:
    form: str
    lemma: str
    pos: str
    features: dict[str, str]
    head: int  # -1 for the root
    relation: str
    misc: str


@dataclass
class GoldTree:
    words: list[TreeWord] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    contractions: dict[int, str] = field(default_factory=dict)  # by the index of their first word

    def comment(self, key: str) -> str | None:
        found = (line for line in self.comments if line.startswith(f"# {key}"))
        return next((line.partition("=")[2].strip() for line in found), None)


def read_trees(path: Path) -> Iterator[GoldTree]:
    tree = GoldTree()
    for line in (*read_lines(path), ""):
        if line.startswith("#"):
            tree.comments.append(line)
        elif line:
            number, form, lemma, pos, _, features, head, relation, _, misc = line.split("\t")
            if number.isdigit():
                values = dict(pair.split("=") for pair in features.split("|") if "=" in pair)
                tree.words.append(TreeWord(form, lemma, pos, values, int(head) - 1, relation, misc))
            elif "-" in number:
                tree.contractions[len(tree.words)] = form
        elif tree.words:
            yield tree
            tree = GoldTree()


def read_documents(path: Path) -> list[list[GoldTree]]:
    documents: list[list[GoldTree]] = []
    for tree in read_trees(path):
        if not documents or tree.comment("newdoc") is not None:
            documents.append([])
        documents[-1].append(tree)
    return documents


def read_treebank(
    path: Path, features: Collection[str] = FEATURES.keys(), contract: bool = False
) -> Iterator[TrainingPassage]:
    """Read a treebank, trusting only these features. `contract` makes "in dem" into "im"."""
    for trees in read_documents(path):
        yield tree_passage([_contracted(tree) if contract else tree for tree in trees], features)


def tree_passage(
    trees: list[GoldTree], features: Collection[str] = FEATURES.keys()
) -> TrainingPassage:
    passage = TrainingPassage.of_sentences([word.form for word in tree.words] for tree in trees)
    rows = []
    for tree in trees:
        _mark_relative_clauses(tree)
        badly_converted = tree.comment("v1_mwe") == "yes"
        for index, word in enumerate(tree.words):
            values = [_value(word, name) if name in features else UNKNOWN for name in FEATURES]
            relation = UNKNOWN if badly_converted else _relation(word)
            head = 0 if word.head < 0 else word.head - index
            rows.append((PARTS_OF_SPEECH.index(word.pos), values, head, relation))
    columns = ("pos", "features", "head", "relation")
    for column, labels in zip(columns, zip(*rows, strict=True), strict=True):
        passage.words[column] = labels
    return passage


def _value(word: TreeWord, feature: str) -> int:
    value = word.features.get(feature, "")
    value = _SAME_VALUE.get(value, value)
    if value in FEATURES[feature]:
        return FEATURES[feature].index(value)
    return UNKNOWN if "," in value else 0


def _relation(word: TreeWord) -> int:
    label = word.relation
    if label == "dep" and word.form.istitle():
        label = _UNLABELLED_OPENERS.get(word.pos, label)
    known = (_SAME_RELATION.get(label, label), label.partition(":")[0], "dep")
    return RELATIONS.index(next(name for name in known if name in RELATIONS))


def _mark_relative_clauses(tree: GoldTree) -> None:
    """Mark relative clauses and pronouns, which German GSD does not tell from others."""
    for word in tree.words:
        kind = word.features.get("PronType", "")
        if kind.endswith(",Rel"):
            parent = tree.words[word.head]
            clauses = [w for w in (parent, tree.words[parent.head]) if w.relation.startswith("acl")]
            word.features["PronType"] = "Rel" if clauses else kind.removesuffix(",Rel")
            if clauses:
                clauses[0].relation = "acl:relcl"


def _contracted(tree: GoldTree) -> GoldTree:
    articles = {first + 1 for first in tree.contractions}
    for first, form in tree.contractions.items():
        tree.words[first].form = form
    for word in tree.words:
        word.head -= sum(article <= word.head for article in articles)
    return GoldTree(
        [word for at, word in enumerate(tree.words) if at not in articles], tree.comments
    )
