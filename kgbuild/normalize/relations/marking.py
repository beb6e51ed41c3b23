"""The words of a sentence that a prediction rests on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from kgbuild.normalize.drafts import Attestation
from kgbuild.normalize.relations.candidates import Topic
from kgbuild.normalize.relations.head import Prediction
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.syntax import phrases
from kgbuild.syntax.tree import Tree, TreeNode, by_position, text_between
from kgbuild.types.graph import Mark, Part, apart

HEAD = "relation-head"  # as an extractor, of a fact that no tuple holds
_BORROWED = 0.2  # on the odds of a job whose title belongs to another

Runs = dict[str, list[list[TreeNode]]]  # the words of each qualifier


def settled(predictions: Iterable[Prediction]) -> Iterator[Prediction]:
    """Settle between those about one subject that claim the same words of a sentence."""
    groups: dict[object, dict[object, Prediction]] = defaultdict(dict)
    # Of "Jo said she worked there", the pair with the shorter path is kept.
    for found in sorted(predictions, key=lambda found: len(found.pair.path)):
        ends = found.pair.first, found.pair.second
        subject, target = ends if found.forward else ends[::-1]
        groups[found.tree, subject.chain].setdefault((found.relation, target), found)
    for group in groups.values():
        stated = (each for each in group.values() if not isinstance(each.pair.second, Topic))
        taken = {
            node for each in stated for node in each.pair.path if each.tags[node.index] == "role"
        }
        for found in group.values():
            # A title is its own path's: "sworn in as governor of Ohio in the Supreme Court".
            tags, chance, runs = list(found.tags), found.probability, runs_of(found).get("role", [])
            for run in runs:
                if not taken.isdisjoint(run) and set(run).isdisjoint(found.pair.path):
                    tags[run[0].index : run[-1].index + 1] = [""] * len(run)
                    odds = chance * (1 if runs[1:] else _BORROWED)
                    chance = odds / (odds + 1 - chance)
            yield replace(found, tags=tags, probability=chance)


def runs_of(found: Prediction) -> Runs:
    """A run takes in the whole of a date or a name that it touches."""
    nodes, tags = found.tree.nodes, list(found.tags)
    for name in (node.name for node in nodes if node.name and node.name.type == "Time"):
        own = [tags[node.index] for node in name.nodes]
        if len(kinds := set(own) - {""}) == 1:
            tags[name.nodes[0].index : name.nodes[-1].index + 1] = [kinds.pop()] * len(own)
    for node in reversed(nodes[:-1]):  # "vice" and "deputy" are never cut from a title
        is_rank = node.lower in found.tree.lexicon.title_words
        if is_rank and tags[node.index + 1] == "role" and node.relation != "flat" and not node.name:
            tags[node.index] = "role"
    runs: Runs = {}
    for tag, run in groupby(nodes, lambda node: tags[node.index]):
        if tag:
            runs.setdefault(tag, []).append(list(run))
    return runs


def marks_of(
    found: Prediction, subject: Occurrence | Topic, target: Occurrence | Topic, runs: Runs
) -> tuple[Mark, ...]:
    ends: tuple[tuple[Occurrence | Topic, Part], ...] = ((subject, "subject"), (target, "object"))
    marks = [Mark(end.start, end.end, part) for end, part in ends if isinstance(end, Occurrence)]
    for run in (run for own in runs.values() for run in own):
        # The role in "US-Präsident" begins after the end that shares its word.
        start = max([run[0].start, *(m.end for m in marks if m.start == run[0].start)])
        start += start < run[-1].end and text_between(found.tree, start, start + 1) == "-"
        marks += [Mark(start, run[-1].end, "qualifier")] if start < run[-1].end else []
    path = found.pair.path
    if isinstance(found.pair.second, Topic):
        path = [] if "role" in runs else [node for node in path if node.pos == "VERB"][:1]
    for node in sorted(path, key=by_position):
        is_passed = any(verb in path for verb in node.each("conj") if verb.pos == "VERB")
        if not node.name and not is_passed and node.pos in ("VERB", "NOUN", "ADJ"):
            words = phrases.relation(found.tree, node).nodes if node.pos == "VERB" else ()
            places = enumerate(sorted({node, *words}, key=by_position))
            for _, adjacent in groupby(places, lambda place: place[1].index - place[0]):
                own = [word for _, word in adjacent]
                marks.append(Mark(own[0].start, own[-1].end, "predicate"))
    return apart(marks)


def attestation_of(tree: Tree, marks: tuple[Mark, ...]) -> Attestation:
    def texts(part: Part) -> list[str]:
        return [text_between(tree, mark.start, mark.end) for mark in marks if mark.part == part]

    arguments = *texts("subject"), *texts("object"), *texts("qualifier")
    return Attestation(" ".join(texts("predicate") or texts("qualifier")[:1]), arguments, (HEAD,))
