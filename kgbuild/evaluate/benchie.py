"""BenchIE (Gashteovski et al. 2022): a triple counts if it is an accepted wording of a fact."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kgbuild.evaluate.curves import Point
from kgbuild.evaluate.rows import Row, read_fields, read_lines

_ARROW = " --> "
_SET_ASIDE = 50

Wording = tuple[str, ...]  # subject, relation, object; optional words are in square brackets


@dataclass(frozen=True, slots=True)
class GoldSentence:
    """One sentence, and for each of its facts the accepted wordings."""

    id: int
    sentence: str
    synsets: list[list[Wording]] = field(default_factory=list)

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
    for line in read_lines(path):
        if line.startswith("sent_id:"):
            number, sentence = line.removeprefix("sent_id:").split("\t", 1)
            sentences.append(GoldSentence(int(number), sentence))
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
    words = text.split(" ") if text else []
    reached = {0}
    for group, optional in _groups(slot):
        after = {at + len(group) for at in reached if words[at : at + len(group)] == group}
        reached = reached | after if optional else after
        if not reached:
            return False
    return len(words) in reached


def _groups(slot: str) -> Iterable[tuple[list[str], bool]]:
    words = slot.split(" ")
    at = 0
    while at < len(words):
        word, stop = words[at], at + 1
        if "[" in word:
            if close := next((n + 1 for n in range(at, len(words)) if "]" in words[n]), None):
                stop = close
                yield [w.replace("[", "").replace("]", "") for w in words[at:stop]], True
        elif "]" not in word:
            yield [word], False
        at = stop
