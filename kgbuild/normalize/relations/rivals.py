"""Settles between predictions about one subject that claim the same words of a sentence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kgbuild.normalize.relations.candidates import Topic
from kgbuild.normalize.relations.head import Prediction
from kgbuild.normalize.relations.marking import runs_of

_BORROWED = 0.2  # on the odds of a job whose title belongs to another
_MOST = 12  # more facts about one subject are a list, whose members share their words


def settled(predictions: Iterable[Prediction]) -> Iterator[Prediction]:
    groups: dict[object, dict[object, Prediction]] = defaultdict(dict)
    # Of "Jo said she worked there", the pair with the shorter path is kept.
    for found in sorted(predictions, key=lambda found: len(found.pair.path)):
        ends = found.pair.first, found.pair.second
        subject, target = ends if found.forward else ends[::-1]
        groups[found.tree, subject.chain].setdefault((found.relation, target), found)
    for group in groups.values():
        own = list(group.values())
        for found in own:
            others = [other for other in own if other.pair is not found.pair]
            yield _yielding(found, others) if 0 < len(others) < _MOST else found


def _yielding(found: Prediction, others: list[Prediction]) -> Prediction:
    tags, chance = list(found.tags), found.probability
    for tag, runs in runs_of(found).items():
        for run in runs:
            claims = [other for other in others if runs_of(other).get(tag) == [run]]
            if tag == "role":
                # "sworn in as governor of Ohio in the Supreme Court"
                holds = [each for each in claims if not set(run).isdisjoint(each.pair.path)]
                is_own = not set(run).isdisjoint(found.pair.path)
                is_lost = bool(holds) and not is_own and not _is_implied(holds)
                if is_lost and not runs[1:]:
                    chance = chance * _BORROWED / (chance * _BORROWED + 1 - chance)
            else:
                is_lost = bool(claims and runs[1:])  # "at Acme until 2009 and at Beta until 2015"
            for node in run if is_lost else ():
                tags[node.index] = ""
    return replace(found, tags=tags, probability=chance)


def _is_implied(predictions: list[Prediction]) -> bool:
    return all(isinstance(found.pair.second, Topic) for found in predictions)
