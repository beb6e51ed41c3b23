"""What a user's schema teaches, learned once and then applied to each document."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from kgbuild.annotate.language import detect_language
from kgbuild.annotate.network import Floats
from kgbuild.extract.triples import Clause
from kgbuild.languages import LANGUAGES
from kgbuild.normalize.dates import Period
from kgbuild.normalize.drafts import Draft, End, Ends
from kgbuild.normalize.relations.candidates import Pair, stance_along
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.normalize.relations.predicted import attestation_of
from kgbuild.normalize.relations.qualifiers import event_qualifiers, periods_of, worded_state
from kgbuild.normalize.taught import pairs, terms
from kgbuild.normalize.taught.pairs import Classifier, Path, Things
from kgbuild.normalize.taught.terms import Members, NameList, term_of, with_names
from kgbuild.schema import Example, Phase, Relation, Schema
from kgbuild.syntax.phrases import span_of
from kgbuild.syntax.shaping import trees_of
from kgbuild.syntax.stance import Stance
from kgbuild.syntax.tree import Tree, TreeNode, by_position, head_of, path_between
from kgbuild.types.annotation import Annotation, Name, Sentence
from kgbuild.types.document import Document
from kgbuild.types.graph import DEFAULT_CONFIDENCE, EntityType, Mark, apart

Reader = Callable[[Document], Annotation]  # takes the document as one sentence

_IT = ("it", "they", "es", "sie", "den", "det", "de")
_NARROW = 4.0  # in log-odds. A drug and a disease are oftener related than two names are.
_STORED = 0.3  # the least probability of a statement
_BACKING = 10  # how much likelier a member is than another term to stand where a relation needs one
_LIKELY = 0.7  # a term that is less surely of a type needs a likely fact as well


class Lessons:
    def __init__(self, schema: Schema, known: Iterable[tuple[str, str]], annotate: Reader) -> None:
        self._annotate, self._types, self.parse = annotate, schema.types, cache(self._parse)
        types = schema.types.items()
        self.relations = [r for r in schema.relations.values() if any(e.holds for e in r.examples)]
        self._classifiers = {relation: self.learn(relation)[0] for relation in self.relations}
        examples = {kind: [*t.examples, *self._ends(kind)] for kind, t in types if t.examples}
        read = cache(lambda text: annotate(Document("example", text, "en")).sentences[0])
        self._members = {kind: Members(kind, own, read) for kind, own in examples.items()}
        names = [(n, kind, row[0]) for kind, t in types for row in t.names for n in row]
        names += [(term, kind, term) for kind, own in examples.items() for term in own]
        names += [(name, kind, "") for name, kind in known]
        self._listed = NameList(names) if names else None

    def _ends(self, kind: EntityType) -> Iterator[str]:
        """The ends of a relation's examples are examples of their types too."""
        for relation, example in ((r, e) for r in self.relations for e in r.examples if e.holds):
            _, path, _ = self.parse(example)
            for kinds, end in ((relation.subject, path[0]), (relation.object, path[-1])):
                if kinds == (kind,) and end.name and end.word.pos != "PRON":
                    term = term_of([node.word for node in end.name.nodes if node.word.pos != "DET"])
                    if term.lower() not in ("", kind.lower()):
                        yield term

    def _parse(self, example: Example) -> tuple[Tree, Path, Floats]:
        """Its tree, the path between its ends, and that path's vectors, forward and backward."""
        language = seen if (seen := detect_language(example.text)) in LANGUAGES else "en"
        annotation = self._annotate(Document("example", example.text, language))
        sentence, ends = annotation.sentences[0], (example.subject, example.object)
        own = [[w.index for w in sentence.words if w.start < b and a < w.end] for a, b in ends]
        names = (Name(words[0], words[-1] + 1, "Object", 1.0) for words in own)
        (tree,) = trees_of(replace(annotation, sentences=(with_names(sentence, names),)))
        nodes = ([n for n in tree.nodes if n.start < b and a < n.end] for a, b in ends)
        path = path_between(*(head_of(each) or each[-1] for each in nodes))
        path = path if path[1:] else path * 2  # both ends are in one word
        return tree, path, pairs.vectors(tree, [path, path[::-1]])

    def learn(self, relation: Relation) -> tuple[Classifier, list[tuple[bool, bool]]]:
        """Also gives each example's answer, and the one that the other examples would give."""
        rows, turned = [], []
        for example in relation.examples:
            tree, path, (forward, backward) = self.parse(example)
            # "does not treat" is the relation with a status, and must not count against "treat".
            if example.holds or not self.stance(relation, tree, path).negated:
                rows.append((forward, example.holds))
            if relation.symmetric or (example.holds and {*relation.subject} & {*relation.object}):
                turned.append((backward, example.holds and relation.symmetric))
        vectors, answers = zip(*rows, *turned, strict=True)
        languages = {self.parse(each)[0].lexicon.language for each in relation.examples}
        ends = *relation.subject, *relation.object
        is_narrow = len({*ends} & self._types.keys()) == len(ends)
        classifier = Classifier(np.array(vectors), answers, languages, _NARROW * is_narrow)
        return classifier, [*zip(answers[: len(rows)], classifier.held_out.tolist(), strict=False)]

    def find(self, things: Mapping[Tree, Things]) -> Iterator[tuple[Tree, Relation, Path, float]]:
        """The likely pairs of one document, each with its probability."""
        fitting = defaultdict(list)
        for tree, own in things.items():
            if found := [*pairs.candidates(own, self.relations)]:
                vectors = pairs.vectors(tree, [path for path, _ in found])
                for (path, relations), row in zip(found, vectors, strict=True):
                    for relation in relations:
                        fitting[relation].append((tree, path, row))
        for relation, cases in fitting.items():
            trees, paths, rows = zip(*cases, strict=True)
            chances = self._classifiers[relation](np.array(rows), trees[0].lexicon.language)
            for tree, path, chance in zip(trees, paths, chances.tolist(), strict=True):
                for term in (n.name for n in (path[0], path[-1]) if n.name and n.name.entry):
                    chance /= 1 + (1 - term.confidence) / (_BACKING * term.confidence)
                if chance >= _STORED:
                    yield tree, relation, path, chance

    def stance(self, relation: Relation, tree: Tree, path: Path) -> Stance:
        """ "can cause" is no doubt about a relation whose examples say "can" too."""
        first, last = (Occurrence(end, end.start, end.end, "name") for end in (path[0], path[-1]))
        stance, modals = stance_along(tree, Pair(first, last, path)), _modals(tree, path)
        taught = (_modals(*self.parse(each)[:2]) for each in relation.examples if each.holds)
        is_plain = stance.modality == "possible" and modals and modals in taught
        return replace(stance, modality=None) if is_plain else stance

    def with_terms(self, annotation: Annotation, likely: float = _LIKELY) -> Annotation:
        """With the listed names, and the likely members of the user's types, among its names."""
        if not self._listed:
            return annotation
        listed = {s: [*self._listed.find(s, annotation.language)] for s in annotation.sentences}
        guessed = terms.guesses(annotation, self._members)

        def named(kinds: Mapping[str, EntityType]) -> Iterator[Sentence]:
            for each, sure in listed.items():
                own = [replace(n, type=kinds[n.entry]) for n in guessed[each] if n.entry in kinds]
                # "breast cancer" may take the place of "cancer", and nothing else of a listed name.
                starts = {(name.stop, name.type): name.first for name in sure}
                fuller = [n for n in own if n.first < starts.get((n.stop, n.type), 0)]
                yield with_names(each, fuller + sure + own)

        names = [name for own in guessed.values() for name in own]
        kept = {name.entry: name.type for name in names if name.confidence >= likely}
        every = named({name.entry: name.type for name in names}) if self.relations else ()
        some = tuple(each for each in every if any(name.entry for name in each.names))
        trees = trees_of(replace(annotation, sentences=some))
        found = self.find({tree: named_in(tree, open=True) for tree in trees})
        # A doubtful term is of the type that the likeliest fact needs, if the other end fits it.
        for _, relation, path, chance in sorted(found, key=lambda each: -each[-1]):
            ends = [(path[0], relation.subject), (path[-1], relation.object)]
            is_backed = chance >= DEFAULT_CONFIDENCE and any(n.is_a(*kinds) for n, kinds in ends)
            for end, kinds in ends:
                if is_backed and end.name and kinds[0] in self._members:
                    kept.setdefault(end.name.entry, end.name.type if end.is_a(*kinds) else kinds[0])
        return replace(annotation, sentences=tuple(terms.with_acronyms(named(kept))))

    def drafts(self, trees: Sequence[Tree], clauses: list[Clause], ends: Ends) -> Iterator[Draft]:
        wanted = {kind for r in self.relations for kind in (*r.subject, *r.object)}
        if not (wanted and trees and trees[0].lexicon.has_words):
            return
        end_of = {end.node: end for t in trees for end in _ends_in(t, ends, "Concept" in wanted)}
        things = {tree: {n: end_of[n].type for n in tree.nodes if n in end_of} for tree in trees}
        Clause = {clause.head: clause for clause in reversed(clauses)}
        for tree, relation, path, certainty in self.find(things):
            stance = self.stance(relation, tree, path)
            words = sorted((n for n in pairs.shortened(path)[1:-1] if not n.name), key=by_position)
            marks = [Mark(*span_of(path[0]), "subject"), Mark(*span_of(path[-1]), "object")]
            marks += [Mark(node.start, node.end, "predicate") for node in words]
            source = attestation_of(tree, tuple(marks))._replace(extractors=("examples",))
            top = next(node for node in path if node.parent not in path)
            clause = next(filter(None, map(Clause.get, words)), None)
            times = [n for node in path for n in node.children if n.is_a("Time") and n not in path]
            phase: Phase | None = "holds" if relation.temporal else None
            for period in periods_of(clause, times) if clause else [Period()]:
                said: dict[str, str | bool] = {"ended": True} if stance.ceased else {}
                if clause and phase:
                    said = worded_state(clause, phase, period, stance, times)
                elif clause:
                    said = event_qualifiers(clause, period, stance)
                fact = end_of[path[0]], relation.name, end_of[path[-1]], stance, said, certainty
                yield Draft(tree, top, *fact, source, phase, apart(marks), frozenset(path))


def _ends_in(tree: Tree, ends: Ends, concepts: bool) -> Iterator[End]:
    nouns = named_in(tree)
    for node in (n for n in tree.nodes if n in nouns or n.pos in ("PRON", "DET")):
        end = ends.any(tree, node) if node.name or concepts else ends.named(node)
        # Not "a drug" or "which" beside the name itself.
        if end and (node.name or not end.is_named or (end.links and not tree.antecedent(node))):
            yield end


def named_in(tree: Tree, open: bool = False) -> Things:
    """A sentence's things, as it alone tells. If `open`, "it" or a weak guess has any type."""
    things: dict[TreeNode, EntityType | None] = {}
    for node in tree.nodes:
        is_guess = node.name and node.name.entry and node.name.confidence < _LIKELY
        is_weak = is_guess and terms.is_rare(node.lemma, tree.lexicon.language)
        if open and (is_weak or (node.lower in _IT and node.relation == "nsubj")):
            things[node] = None
        elif node.name or (node.pos == "NOUN" and node.relation not in ("flat", "compound")):
            things[node] = node.name.type if node.name else "Concept"
    return things


def _modals(tree: Tree, path: Path) -> set[str]:
    words = (word.lemma for node in path for word in node.each("aux"))
    modals = (word for word in words if tree.lexicon.auxiliaries.get(word) == "possible")
    return {pairs.GLOSSES.get((tree.lexicon.language, word), word) for word in modals}
