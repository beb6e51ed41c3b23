"""Reads KnowledgeNet as labelled texts. Fold 3 is left for measuring."""

import json
from collections.abc import Iterator
from pathlib import Path

from kgbuild.train.relations.labels import LabelledEnd, LabelledFact, LabelledText
from kgbuild.train.table import read_lines

_FOLDS = (1, 2)
# A property's relation, and whether it is the whole of that relation. "^" turns it round.
_PROPERTIES = {
    "EMPLOYEE_OR_MEMBER_OF": ("WORKS_AT", False), "POLITICAL_AFFILIATION": ("MEMBER_OF", False),
    "CEO": ("^WORKS_AT", False), "PLACE_OF_RESIDENCE": ("LIVES_IN", True),
    "PLACE_OF_BIRTH": ("BORN_IN", True), "NATIONALITY": ("CITIZEN_OF", True),
    "DATE_OF_BIRTH": ("BORN_ON", True), "DATE_OF_DEATH": ("DIED_ON", True),
    "EDUCATED_AT": ("STUDIED_AT", True), "SPOUSE": ("SPOUSE_OF", True),
    "CHILD_OF": ("CHILD_OF", True), "HEADQUARTERS": ("HEADQUARTERED_IN", True),
    "FOUNDED_BY": ("^FOUNDED", True), "DATE_FOUNDED": ("FOUNDED_ON", True),
}  # fmt: skip


def read_knowledgenet(data: Path) -> Iterator[LabelledText]:
    for document in map(json.loads, read_lines(data / "relations/knowledgenet.jsonl.gz")):
        if document["fold"] not in _FOLDS:
            continue
        text, facts, partial = "", [], []
        for passage in document["passages"]:
            shift = len(text) - passage["passageStart"]
            asked = [each["propertyName"] for each in passage["exhaustivelyAnnotatedProperties"]]
            whole = (_PROPERTIES[name] for name in asked if name in _PROPERTIES)
            known = frozenset(relation.lstrip("^") for relation, is_whole in whole if is_whole)
            partial.append(((len(text), len(text) + len(passage["passageText"])), known))
            text += passage["passageText"] + "\n\n"
            for fact in passage["facts"]:
                if relation := _PROPERTIES.get(fact["propertyName"], ("",))[0]:
                    ends = [
                        LabelledEnd(None, (fact[f"{end}Start"] + shift, fact[f"{end}End"] + shift))
                        for end in ("subject", "object")
                    ]
                    subject, target = ends[::-1] if relation[0] == "^" else ends
                    facts.append(LabelledFact(subject, relation.lstrip("^"), target))
        if partial:
            yield LabelledText(f"kn{document['documentId']}", "en", text, [], facts, partial)
