"""BenchIE (Gashteovski et al. 2022): a triple counts if it is an accepted wording of a fact."""

import random
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from kgbuild.evaluate.curves import Point
from kgbuild.evaluate.rows import Row, read_fields, read_lines

_ARROW = " --> "
_SET_ASIDE = 50
# The words from a "[" to a "]", or a plain word. One with a stray bracket counts for nothing.
_PARTS = re.compile(r"((?=[^ ]*\[)[^]]*][^ ]* )|([^][ ]* )|[^ ]* ")

Wording = tuple[str, ...]  # subject, relation, object; optional words are in square brackets


class GoldSentence(NamedTuple):
    """One sentence, and for each of its facts the accepted wordings."""

    id: int
    sentence: str
    synsets: list[list[Wording]]

    def synset_of(self, triple: Row) -> int | None:
        slots = (triple.arguments[0], triple.predicate, triple.arguments[1])
        for number, wordings in enumerate(self.synsets):
            if any(all(map(fits, wording, slots)) for wording in wordings):
                return number
        # The original scorer gives the last synset what fits only without a stray space.
        trimmed = (map(str.strip, wording) for synset in self.synsets for wording in synset)
        return len(self.synsets) - 1 if any(all(map(fits, w, slots)) for w in trimmed) else None


def read_facts(path: Path) -> list[GoldSentence]:
    sentences: list[GoldSentence] = []
    for line in map(str.strip, read_lines(path)):
        if line.startswith("sent_id:"):
            number, sentence = line.removeprefix("sent_id:").split("\t", 1)
            sentences.append(GoldSentence(int(number), sentence, []))
        elif _ARROW in line:
            sentences[-1].synsets[-1].append(tuple(line.split(_ARROW)))
        elif "Cluster" in line:
            sentences[-1].synsets.append([])
    return sentences


def read_triples(path: Path, gold: Sequence[GoldSentence]) -> list[Row]:
    sentences = {str(facts.id): facts.sentence for facts in gold}
    padded = ((*fields, "", "")[:4] for fields in read_fields(path))
    return [Row(sentences[n], verb, (s, o)) for n, s, verb, o in padded if n in sentences]


def set_aside(gold: Sequence[GoldSentence]) -> frozenset[int]:
    """The sentences that nothing is tuned on. A translation has the id of its original."""
    return frozenset(random.Random(0).sample(sorted(facts.id for facts in gold), _SET_ASIDE))


def benchie(gold: Sequence[GoldSentence], triples: Iterable[Row]) -> Point:
    known = {facts.sentence: facts for facts in gold}
    hits = [(t.sentence, known[t.sentence].synset_of(t)) for t in triples if t.sentence in known]
    found = len({hit for hit in hits if hit[1] is not None})
    if not found:
        return Point(0.0, 0.0)
    wrong = sum(synset is None for _, synset in hits)
    return Point(found / (found + wrong), found / sum(len(facts.synsets) for facts in gold))


def fits(slot: str, text: str) -> bool:
    """Whether `text` can be had by leaving out some of the slot's bracketed groups."""
    rests = {text and f"{text} "}
    for optional, word in _PARTS.findall(f"{slot} "):
        part = optional.replace("[", "").replace("]", "") or word
        after = {rest.removeprefix(part) for rest in rests if rest.startswith(part)}
        rests = rests | after if optional else after
    return "" in rests
