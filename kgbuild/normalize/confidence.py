"""The probability that a statement is true and meaningful as shown, and whether it is kept.

It is a logistic regression on how sure the parser, the extractors, the relation head and the linker
were, and on the statement's shape.
"""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from kgbuild.annotate.model_files import CONFIDENCE, own_or_shipped
from kgbuild.annotate.vectors import vectors_of
from kgbuild.extract.ensemble import logistic
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.drafts import Draft, End
from kgbuild.syntax import phrases
from kgbuild.syntax.tree import Tree, TreeNode
from kgbuild.types.graph import DEFAULT_CONFIDENCE

Features: TypeAlias = dict[str, float]  # one that is left out is 0
Rate: TypeAlias = Callable[[Draft], Draft | None]

# The probability that each kind needs to be listed. A false fact costs more than a missed one,
# and one about a concept is less missed than one between names.
LISTED = {
    "predicted": 0.7,
    "wording": DEFAULT_CONFIDENCE,
    "names": 0.75,
    "class": 0.8,
    "concept": 0.85,
}
_STORED = {True: 0.35, False: 0.2}  # by whether it is asserted: a denial may be all that is known
_LONG = 20  # words; a shorter sentence has less context that a fact could lack
_TELLING = frozenset({"NumType=Ord", "Degree=Sup", "Definite=Def", "Person=1", "Person=2"})


class Confidence:
    def __init__(self, model: Path | None) -> None:
        self._weights = json.loads(own_or_shipped(model, CONFIDENCE).read_bytes())

    def __call__(self, draft: Draft) -> Draft | None:
        """The statement with its confidence, or None if it is not worth storing."""
        kind = kind_of(draft)
        chance = logistic(self._weights[kind], features_of(draft))
        if chance < _STORED[draft.stance.asserted]:
            return None
        if draft.stance.asserted and chance < LISTED[kind]:
            chance *= (DEFAULT_CONFIDENCE - 0.01) / LISTED[kind]
        # The doubt about its ends is now part of its own.
        subject, target = (replace(end, certainty=1.0) for end in (draft.subject, draft.object))
        return replace(draft, subject=subject, object=target, certainty=chance)


def kind_of(draft: Draft) -> str:
    if draft.predicted:
        return "predicted"
    if draft.relation.isupper():
        return "class" if draft.relation == "IS_A" else "wording"
    return "names" if draft.subject.is_named and draft.object.is_named else "concept"


def features_of(draft: Draft) -> Features:
    tree, head, lexicon = draft.tree, draft.head, draft.tree.lexicon
    subject, target = draft.subject.node, draft.object.node
    path = {subject, *subject.ancestors()} ^ {target, *target.ancestors()}
    dependents = [child for child in head.children if child.relation != "punct"]
    detail = str(draft.qualifiers.get("detail", ""))
    found = {
        "path doubt": _doubt(*path),
        "head doubt": _doubt(head),
        "clause doubt": _doubt(*dependents),
        "sentence doubt": 5 * sum(1 - n.word.attachment for n in tree.nodes) / len(tree.nodes),
        "doubt from length": min(len(tree.nodes), _LONG) / _LONG,
        "extractor doubt": -math.log(max(draft.certainty, 0.05)),
        "depth": math.log1p(sum(node.is_predicate for node in head.ancestors())),
        "conjuncts": math.log1p(len(target.first_conjunct.each("conj"))) / 2,
        "distance": math.log1p(abs(subject.index - target.index)) / 2,
        "relation length": min(draft.relation.count(" "), 6) / 2,
        "details": min(detail.count(";"), 6) / 2,
        "detail length": math.log1p(detail.count(" ")) / 2,
    }
    shapes = [
        "bias",
        f"language={lexicon.language}",
        f"clause={head.lemma if head.is_implied else head.relation} {head.pos}",
        f"subject first={subject.index < target.index}",
        f"own subject={subject.parent is head} {head.is_implied}",
        f"owner={target.is_owner} {head.is_implied} {lexicon.language}",
        f"ends in a stop={tree.nodes[-1].pos == 'PUNCT'}",
        f"after a colon={any(node.text == ':' for node in tree.nodes[: target.index])}",
        f"personal={any('Person=1' in node.features for node in tree.nodes)}",
        f"asserted={draft.stance.asserted} {draft.stance.speaker is not None}",
        f"verb={head.lemma}",
        f"verb kind={lexicon.governors.get(head.lemma)} {head.lemma in lexicon.light_verbs}",
        f"preposition={target.preposition}",
        *(f"qualifier={key}" for key in draft.qualifiers),
        *(f"left out={child.relation}" for child in dependents if child not in draft.words),
        *(f"path={node.relation}" for node in path),
    ]
    if draft.predicted:
        found["head's odds"] = math.log(draft.predicted / (1.001 - draft.predicted))
        shapes += f"relation={draft.relation}", f"inferred={target is subject} {draft.relation}"
    for role, end in (("subject", draft.subject), ("object", draft.object)):
        for name, value in _end_features(tree, end):
            found[name] = found.get(name, 0) + value
            found[f"{role} {name}"] = value
    # The root tells a slight doubt from none.
    found |= {name: math.sqrt(max(value, 0)) for name, value in found.items() if "doubt" in name}
    return found | dict.fromkeys(shapes, 1.0)


def _doubt(*nodes: TreeNode) -> float:
    """The chance that the parser hung one of these words wrongly."""
    return 1 - math.prod([node.word.attachment for node in nodes])


def _is_definite(noun: TreeNode) -> bool:
    return any("Definite=Def" in word.features for word in (noun, *noun.each("det")))


def _end_features(tree: Tree, end: End) -> Iterator[tuple[str, float]]:
    node, chain = end.node, end.thing
    yield "attachment doubt", _doubt(node)
    yield "phrase doubt", _doubt(*node.children)
    yield "link doubt", 3 * (1 - end.certainty)
    traits = {f"type={end.type}", f"role={node.relation} {node.is_owner}"}
    traits.update(f"has={child.relation} {end.is_named}" for child in node.children)
    if end.links:
        traits |= {f"link={node.pos} {end.is_named}", f"link={node.lower}"}
    if isinstance(chain, Chain) and chain.group:
        names = (mention.name for mention in chain.mentions if mention.name)
        _, wholeness = max(((len(name.nodes), name.wholeness) for name in names), default=(0, 1))
        yield "name doubt", 0 if chain.is_country else 1 - wholeness
        yield "mention doubt", 1 - node.name.wholeness if node.name else 0
        yield "type doubt", 1 - chain.group.confidence
        yield "mentions", math.log(len(chain.mentions) or 1) / 2
        traits.add(f"name words={min(end.name.count(' '), 3)} {end.type == 'Person'}")
        is_word = tree.lexicon.has_words and end.name.lower() in vectors_of(tree.lexicon.language)
        traits.add(f"name is a word={is_word}")
    else:
        yield "concept length", math.log1p(end.name.count(" "))
        is_bare = not node.child("nmod", "compound", "nummod", "amod")
        traits.add(f"noun={node.pos} bare={is_bare} definite={_is_definite(node)}")
        traits.update([f"plural={node.is_plural}", *(f"class={kind}" for kind in node.classes)])
        traits.update(f"of={other.is_named} {_is_definite(other)}" for other in node.each("nmod"))
        for word in phrases.entity(node).nodes:
            is_pointer = not tree.lexicon.pointers.isdisjoint((word.lower, word.lemma))
            kind = "pointer" if is_pointer else "name" if word.is_named else word.pos
            traits.update(f"holds={each}" for each in (kind, *word.features & _TELLING))
    yield from ((trait, 1.0) for trait in sorted(traits))
