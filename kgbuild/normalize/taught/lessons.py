"""What a user's schema teaches, learned once and then applied to each document."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import repeat
from math import prod
from typing import NamedTuple

import numpy as np

from kgbuild.annotate.language import detect_language
from kgbuild.annotate.network import Floats
from kgbuild.languages import LANGUAGES
from kgbuild.normalize.relations.along import stance_along
from kgbuild.normalize.relations.candidates import Pair
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.normalize.taught import pairs
from kgbuild.normalize.taught.listed import Listed, NameList, with_acronyms, with_names
from kgbuild.normalize.taught.members import Chances, Members, backed, guesses, term_of
from kgbuild.normalize.taught.pairs import Classifier, Path, Things
from kgbuild.schema import Example, Relation, Schema
from kgbuild.syntax.shaping import trees_of
from kgbuild.syntax.stance import Stance
from kgbuild.syntax.tree import Tree, TreeNode, head_of
from kgbuild.types.annotation import Annotation, Name
from kgbuild.types.document import Document
from kgbuild.types.graph import DEFAULT_CONFIDENCE, EntityType

_IT = ("it", "they", "es", "sie", "den", "det", "de")
_NARROW = 4.0  # in log-odds. A drug and a disease are oftener related than two names are.
_LIKELY = 0.7  # a term that is less surely of a type needs a likely fact as well


class Found(NamedTuple):
    tree: Tree
    relation: Relation
    path: Path
    probability: float

    def times(self, factor: float) -> "Found":
        return self._replace(probability=self.probability * factor)


class Lessons:
    def __init__(
        self,
        schema: Schema,
        known: Iterable[tuple[str, EntityType]],
        annotate: Callable[[Document], Annotation],
    ) -> None:
        """`annotate` reads a document as one sentence."""
        self._schema, self._known, self._annotate = schema, [*known], annotate
        self.relations = [r for r in schema.relations.values() if any(e.holds for e in r.examples)]
        self.parse = cache(self._parse)

    def _parse(self, example: Example) -> tuple[Tree, Path, Floats]:
        """Its tree, the path between its ends, and that path's vectors, forward and backward."""
        language = detect_language(example.text)
        language = language if language in LANGUAGES else "en"
        annotation = self._annotate(Document("example", example.text, language))
        sentence, ends = annotation.sentences[0], (example.subject, example.object)
        own = [[w.index for w in sentence.words if w.start < b and a < w.end] for a, b in ends]
        names = (Name(words[0], words[-1] + 1, "Object", 1.0) for words in own)
        (tree,) = trees_of(replace(annotation, sentences=(with_names(sentence, names),)))
        nodes = ([n for n in tree.nodes if n.start < b and a < n.end] for a, b in ends)
        path = pairs.path_between(*(head_of(each) or each[-1] for each in nodes))
        path = path if path[1:] else path * 2  # both ends are in one word
        return tree, path, pairs.vectors(tree, [path, path[::-1]])

    def learn(self, relation: Relation) -> tuple[Classifier, list[tuple[bool, bool]]]:
        """Also gives each example's answer, and the one that the other examples would give."""
        rows, turned = [], []
        for example in relation.examples:
            tree, path, (forward, backward) = self.parse(example)
            # "does not treat" is the relation with a status, and must not count against "treat".
            if example.holds or not stance_between(tree, path).negated:
                rows.append((forward, example.holds))
            if relation.symmetric or (example.holds and {*relation.subject} & {*relation.object}):
                turned.append((backward, example.holds and relation.symmetric))
        vectors, answers = zip(*rows, *turned, strict=True)
        languages = {self.parse(each)[0].lexicon.language for each in relation.examples}
        ends = *relation.subject, *relation.object
        is_narrow = len({*ends} & self._schema.types.keys()) == len(ends)
        classifier = Classifier(np.array(vectors), answers, languages, _NARROW * is_narrow)
        return classifier, [*zip(answers[: len(rows)], classifier.held_out.tolist(), strict=False)]

    @cached_property
    def _classifiers(self) -> dict[Relation, Classifier]:
        return {relation: self.learn(relation)[0] for relation in self.relations}

    def find(self, sentences: Iterable[tuple[Tree, Things]]) -> Iterator[Found]:
        """Each pair of one document, with each relation that its types fit."""
        fitting = defaultdict(list)
        for tree, things in sentences:
            if own := [*pairs.candidates(things, self.relations)]:
                paths, fits = zip(*own, strict=True)
                for path, row, relations in zip(
                    paths, pairs.vectors(tree, paths), fits, strict=True
                ):
                    for relation in relations:
                        fitting[relation].append((tree, path, row))
        for relation, found in fitting.items():
            trees, paths, rows = zip(*found, strict=True)
            chances = self._classifiers[relation](np.array(rows), trees[0].lexicon.language)
            yield from map(Found, trees, repeat(relation), paths, chances)

    @cached_property
    def _examples(self) -> dict[EntityType, list[str]]:
        """The ends of a relation's examples are examples of their types too."""
        examples = {kind: [*own.examples] for kind, own in self._schema.types.items()}
        for relation, example in ((r, e) for r in self.relations for e in r.examples if e.holds):
            _, path, _ = self.parse(example)
            for (kind, *others), end in ((relation.subject, path[0]), (relation.object, path[-1])):
                if examples.get(kind) and not others and end.name and end.word.pos != "PRON":
                    term = term_of([node.word for node in end.name.nodes if node.word.pos != "DET"])
                    examples[kind] += [term] if term.lower() not in ("", kind.lower()) else []
        return {kind: own for kind, own in examples.items() if own}

    @cached_property
    def _listed(self) -> NameList:
        types = self._schema.types.items()
        names = (Listed(form, kind, row[0]) for kind, t in types for row in t.names for form in row)
        examples = (Listed(e, kind, e) for kind, own in self._examples.items() for e in own)
        return NameList((*names, *examples, *(Listed(*row) for row in self._known)))

    @cached_property
    def _members(self) -> dict[EntityType, Members]:
        read = cache(lambda text: self._annotate(Document("example", text, "en")).sentences[0])
        return {kind: Members(kind, own, read) for kind, own in self._examples.items()}

    def with_terms(self, annotation: Annotation, likely: float = _LIKELY) -> Annotation:
        """With the listed names, and the likely members of the user's types, among its names."""
        if not (self._known or self._schema.types):
            return annotation
        listed = {s: [*self._listed.find(s, annotation.language)] for s in annotation.sentences}
        places, chances = guesses(annotation, self._members)

        def named(kinds: dict[str, EntityType]) -> Annotation:
            guessed = defaultdict(list)
            for term in sorted(kinds, key=len, reverse=True):
                guess = kinds[term], chances[term][kinds[term]], 1.0, places[term][0][1].entry
                for sentence, span in places[term]:
                    name = Name(span.first, span.stop, *guess)
                    if all(_may_stand(name, other) for other in listed[sentence]):
                        guessed[sentence].append(name)
            own = (with_names(each, guessed[each] + listed[each]) for each in listed)
            return replace(annotation, sentences=tuple(own))

        best = {term: max(own, key=own.__getitem__) for term, own in chances.items()}
        sure = {term: kind for term, kind in best.items() if chances[term][kind] >= likely}
        kinds = sure | self._backed(named(best), chances) if best else {}
        return with_acronyms(named(kinds))

    def _backed(self, annotation: Annotation, chances: Chances) -> dict[str, EntityType]:
        """A doubtful term is of the type that the likeliest fact about it needs."""

        def typed(found: Found) -> Iterator[tuple[float, str, EntityType]]:
            ends = (found.path[0], found.relation.subject), (found.path[-1], found.relation.object)
            for end, kinds in ends:
                if end.name and _is_guess(end):
                    own = chances[term := end.name.entry.lower()]
                    yield max((backed(own.get(kind, 0)), term, kind) for kind in kinds)

        some = tuple(s for s in annotation.sentences if any(name.entry for name in s.names))
        trees = trees_of(replace(annotation, sentences=some)) if self.relations else []
        found = self.find((tree, named_in(tree, open=True)) for tree in trees)
        likely = among_rivals(f.times(prod(c for c, *_ in typed(f))) for f in found)
        listed = (each for each in likely if each.probability >= DEFAULT_CONFIDENCE)
        return {term: kind for each in listed for _, term, kind in typed(each)}


def among_rivals(found: Iterable[Found]) -> list[Found]:
    """A word ties a thing to one other, or to one list: "causes nausea | in some patients"."""
    ranked = []
    best: dict[tuple[object, TreeNode, object], TreeNode] = {}
    for each in sorted(found, key=lambda each: -each.probability):
        first, *inner, last = pairs.shortened(each.path)
        word = min(inner or [first, last], key=lambda node: len([*node.ancestors()]))
        slots = {(first, word, each.relation): last, (each.relation, word, last): first}
        lists = {slot: pairs.first_of_list(end) for slot, end in slots.items()}
        is_beaten = any(best.get(slot, own) is not own for slot, own in lists.items())
        best.update({} if is_beaten else lists)
        ranked.append(each.times(0.5) if is_beaten else each)
    return ranked


def _is_guess(node: TreeNode) -> bool:
    return bool(node.name and node.name.entry and node.name.confidence < 1)


def _may_stand(guess: Name, listed: Name) -> bool:
    """ "breast cancer" may take the place of "cancer", and nothing else that of a listed name."""
    is_fuller = guess.first < listed.first and guess.stop == listed.stop
    is_apart = guess.stop <= listed.first or listed.stop <= guess.first
    return is_apart or (is_fuller and guess.type == listed.type)


def named_in(tree: Tree, open: bool = False) -> Things:
    """A sentence's things, as far as it alone tells. If `open`, a guess or "it" has any type."""
    things: list[tuple[TreeNode, EntityType | None]] = []
    for node in tree.nodes:
        if open and (_is_guess(node) or (node.lower in _IT and node.relation == "nsubj")):
            things.append((node, None))
        elif node.name or (node.pos == "NOUN" and node.relation not in ("flat", "compound")):
            things.append((node, node.name.type if node.name else "Concept"))
    return things


def stance_between(tree: Tree, path: Path) -> Stance:
    first, last = (Occurrence(end, end.start, end.end, "name") for end in (path[0], path[-1]))
    return stance_along(tree, Pair(first, last, path), ())
