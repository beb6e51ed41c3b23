"""The words of three kinds of text, each with whether the text commits to it."""

import random
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from kgbuild.normalize.commitment import words_between
from kgbuild.syntax.clauses import tense_of
from kgbuild.syntax.stance import stance_of
from kgbuild.syntax.tree import Tree, TreeNode
from kgbuild.train.relations.labels import LABELS, read_labels
from kgbuild.train.texts import read_records

PAIRS = Path(__file__).with_name("pairs")

_SIGNS = "+-?~"  # in the order of EFFECTS
_DRAWS = 5  # of a line, for each of its choices
_SURELY = 0.9  # a UDS score, either way
_PLAIN_SHARE = 3  # of so many English texts with no doubted fact, one is used


class MarkedText(NamedTuple):
    """Statuses are places in EFFECTS, and words are given by an offset."""

    language: str
    text: str
    words: Mapping[int, int] = {}
    facts: tuple[tuple[int, int, int], ...] = ()  # two ends and a status
    is_written: bool = False

    def statuses(self, tree: Tree) -> dict[TreeNode, int]:
        """In a text with no doubted fact, what the rules assert is taken to be so."""
        is_tricky = self.is_written and any(status for *_, status in self.facts)
        clauses = [] if is_tricky or self.words else [n for n in tree.nodes if n.is_predicate]
        found = {node: 0 for node in clauses if stance_of(tree, node).asserted}
        nodes = {at: node for node in tree.nodes for at in range(node.start, node.end)}
        for node, status in ((nodes[at], s) for at, s in self.words.items() if at in nodes):
            # UDS takes futures and habits not to have happened, and here they are asserted.
            is_present = tense_of(tree, node) == "present" and stance_of(tree, node).asserted
            if self.is_written or not (status and is_present):
                found[node] = status
        for first, second, status in self.facts:
            if first in nodes and second in nodes:
                words = words_between(tree, nodes[first], nodes[second])
                # In "is tipped as head of Acme", the doubt is about the lowest word.
                words.sort(key=lambda word: -len([*word.ancestors()]))
                found |= dict.fromkeys(words[:1] if status else words, status)
        return {node: status for node, status in found.items() if not node.name}


def labelled_facts(data: Path) -> Iterator[MarkedText]:
    for number, text in enumerate(read_labels(LABELS, data)):
        ends = ((f.subject.span, f.object.span, f) for f in text.facts if "may" not in f.flags)
        facts = tuple((one[0], other[0], fact.status) for one, other, fact in ends if one and other)
        is_rare = text.is_written or text.language != "en" or any(fact[2] for fact in facts)
        if not text.is_development and (is_rare or number % _PLAIN_SHARE == 0):
            yield MarkedText(text.language, text.text, facts=facts, is_written=text.is_written)


def uds_events(data: Path) -> Iterator[MarkedText]:
    """The clear cases of It Happened, from the sentences in which something clearly did not."""
    for record in read_records(data / "factuality/uds-train.jsonl.gz"):
        words = record["words"]
        clear = ((at, score) for at, score in record["events"] if abs(score) >= _SURELY)
        events = {sum(map(len, words[:at])) + at: int(score < 0) for at, score in clear}
        if any(events.values()):
            yield MarkedText("en", " ".join(words), events)


def minimal_pairs(seed: int) -> Iterator[MarkedText]:
    """pairs/en.txt describes the format."""
    draw = random.Random(seed)
    for path in sorted(PAIRS.glob("*.txt")):
        source = re.sub(r"^#.*\n|\n(?= )", "", path.read_text(encoding="utf-8"), flags=re.M)
        lines = list(filter(None, source.splitlines()))
        lists = dict(line.split(" = ") for line in lines if " = " in line)
        for line in (line for line in lines if " = " not in line):
            for _ in range(_DRAWS * (line.count("|") + 1)):
                yield _drawn(path.stem, line, lists, draw)


def _drawn(language: str, line: str, lists: Mapping[str, str], draw: random.Random) -> MarkedText:
    status = 0
    while found := re.search(r"\{([^{}]*)\}|@\w+", line):
        choice = draw.choice(lists.get(found[0], found[1] or "").split("|")).strip()
        if choice and choice[0] in _SIGNS:
            status, choice = status or _SIGNS.index(choice[0]), choice[1:]
        line = line[: found.start()] + choice + line[found.end() :]
    text, words = "", {}
    for part in re.split(r"([*^])", re.sub(r"[ ,]+(?=[,.:?])", "", " ".join(line.split()))):
        if part in ("*", "^"):
            words[len(text)] = status if part == "*" else 0
        else:
            text += part
    return MarkedText(language, text[0].upper() + text[1:], words, is_written=True)
