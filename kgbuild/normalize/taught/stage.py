"""The statements of the relations that are taught by example."""

from collections.abc import Iterator, Sequence

from kgbuild.extract.triples import Clause
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.dates import Period
from kgbuild.normalize.drafts import Attestation, Draft
from kgbuild.normalize.ends import End, Ends
from kgbuild.normalize.relations.marking import text_between
from kgbuild.normalize.relations.qualifiers import event_qualifiers, periods_of, worded_state
from kgbuild.normalize.taught.lessons import Found, Lessons, among_rivals, stance_between
from kgbuild.normalize.taught.members import backed
from kgbuild.normalize.taught.pairs import shortened
from kgbuild.schema import Phase
from kgbuild.syntax.phrases import span_of
from kgbuild.syntax.tree import Tree, TreeNode, by_position
from kgbuild.types.graph import BUILT_IN_TYPES, Mark, apart

_LEAST = 0.3  # a less likely statement is not stored


def taught_drafts(
    lessons: Lessons, trees: Sequence[Tree], clauses: Sequence[Sequence[Clause]], ends: Ends
) -> Iterator[Draft]:
    wanted = {kind for r in lessons.relations for kind in (*r.subject, *r.object)}
    if not (wanted and trees and trees[0].lexicon.has_words):
        return
    things = {tree: dict(_things(tree, ends, wanted)) for tree in trees}
    clauses_of = dict(zip(trees, clauses, strict=True))
    sentences = ((t, [(node, end.type) for node, end in own.items()]) for t, own in things.items())
    typed = {node: _typed(end) for own in things.values() for node, end in own.items()}
    found = (f.times(typed[f.path[0]] * typed[f.path[-1]]) for f in lessons.find(sentences))
    for each in among_rivals(f for f in found if f.probability >= _LEAST):
        subject, target = (things[each.tree][node] for node in (each.path[0], each.path[-1]))
        if each.probability >= _LEAST and subject.thing != target.thing:
            yield from _drafts(each, subject, target, clauses_of[each.tree])


def _typed(end: End) -> float:
    """The chance that a guessed type is right."""
    group = end.thing.group if isinstance(end.thing, Chain) else None
    return backed(group.confidence) if group and group.type not in BUILT_IN_TYPES else 1.0


def _things(tree: Tree, ends: Ends, wanted: set[str]) -> Iterator[tuple[TreeNode, End]]:
    for node in tree.nodes:
        if node.relation != "flat" and (node.name or node.pos in ("NOUN", "PRON", "DET")):
            end = ends.named(node)
            if end and not node.name and (not end.links or tree.antecedent(node)):
                continue  # "a drug" or "which" beside the name itself
            if not end and (node.name or ("Concept" in wanted and node.relation != "compound")):
                end = ends.any(tree, node)
            if end and end.type in wanted:
                yield node, end


def _drafts(found: Found, subject: End, target: End, clauses: Sequence[Clause]) -> Iterator[Draft]:
    tree, relation, path, certainty = found
    stance = stance_between(tree, path)
    words = sorted((node for node in shortened(path)[1:-1] if not node.name), key=by_position)
    marks = [Mark(*span_of(path[0]), "subject"), Mark(*span_of(path[-1]), "object")]
    marks += [Mark(node.start, node.end, "predicate") for node in words]
    arguments = tuple(text_between(tree, start, end) for start, end, _ in marks[:2])
    source = Attestation(" ".join(node.text for node in words), arguments, ("examples",))
    top = next(node for node in path if node.parent not in path)
    clause = next((c for c in clauses if c.head in words and not c.head.is_implied), None)
    times = [n for node in path for n in node.children if n.is_a("Time") and n not in path]
    phase: Phase | None = "holds" if relation.temporal else None
    for period in periods_of(clause, times) if clause else [Period()]:
        said: dict[str, str | bool] = {"ended": True} if stance.ceased else {}
        if clause and phase:
            said = worded_state(clause, phase, period, stance, times)
        elif clause:
            said = event_qualifiers(clause, period, stance)
        fact = subject, relation.name, target, stance, said, certainty, source
        yield Draft(tree, top, *fact, phase, apart(marks), frozenset(path))
