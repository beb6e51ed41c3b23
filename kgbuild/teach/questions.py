"""Teaches a relation by asking about the sentences that its classifier is least sure of."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kgbuild.annotate.network import Floats
from kgbuild.errors import KgbuildError
from kgbuild.extract.ssd_rl.entailment import EntailmentModel
from kgbuild.ingest.settings import as_stored, resolve, with_tables
from kgbuild.languages import LANGUAGES
from kgbuild.normalize.taught.lessons import Lessons, named_in
from kgbuild.normalize.taught.pairs import candidates, vectors
from kgbuild.parts import parts_of
from kgbuild.pipeline import Pipeline
from kgbuild.schema import Example, Relation, checked
from kgbuild.store import Store
from kgbuild.syntax.phrases import span_of
from kgbuild.syntax.shaping import trees_of
from kgbuild.teach.writing import add_example

Ask = Callable[[str], bool | None]

_MOST_WORDS, _MOST_PAIRS = 100_000, 5_000  # so that a question never takes long
_MEMBER = 0.25  # the chance of being of the type, for a term to be asked about
_YES, _NO = 0.9, 0.5  # between these, a model's answer is not taken


class Quality(NamedTuple):
    """How a relation does on its own examples, when each is judged by all the others."""

    examples: int
    precision: float
    recall: float


def teach(graph: Path, name: str, file: Path, ask: Ask | str) -> Iterator[Quality]:
    entries = with_tables(file)
    checked(name, sorted(entries.keys() - {"types"}), "relation")
    with Store(graph) as store:
        pipeline = Pipeline(replace(as_stored(store, resolve(graph, None)[0]), schema=entries))
        relation = pipeline.schema.relations[name]
        ask = judge(relation, EntailmentModel(ask)) if isinstance(ask, str) else ask
        pairs = dict(islice(_pairs(store, relation, pipeline), _MOST_PAIRS))
    if not pairs:
        raise KgbuildError(f"no sentence of the graph has two things of the types of {name}")
    for taught, quality in rounds(relation, pairs, pipeline.lessons, ask):
        if taught is not relation:
            add_example(file, name, (relation := taught).examples[-1])
        yield quality


def rounds(
    relation: Relation, pairs: Mapping[Example, Floats], lessons: Lessons, ask: Ask
) -> Iterator[tuple[Relation, Quality]]:
    """The relation as it stands before each question, and after the last."""
    questions, rows = [*pairs], np.array([*pairs.values()])
    # A symmetric relation is asked about one way round.
    marks = str.maketrans("{}", "[]" if relation.symmetric else "{}")
    keys = [str(pair).translate(marks) for pair in pairs]
    asked = {str(each).translate(marks) for each in relation.examples}
    while True:
        examples = relation.examples
        seed = () if any(each.holds for each in examples) else (claim_of(relation),)
        classifier, judged = lessons.learn(replace(relation, examples=seed + examples))
        holds, found = np.array(judged).T
        shares = (float((holds & found).sum() / max(each.sum(), 1)) for each in (found, holds))
        yield relation, Quality(len(examples), *shares)
        if not (left := [at for at, own in enumerate(keys) if own not in asked]):
            return
        at = left[abs(classifier(rows)[left] - 0.5).argmin()]
        asked.add(keys[at])
        if (answer := ask(question := str(questions[at]))) is not None:
            relation = replace(relation, examples=(*examples, Example.parse(question, answer)))


def claim_of(relation: Relation) -> Example:
    """The description as an example. "The drug treats the disease" names its ends by type."""
    text = relation.description
    ends = (relation.subject, "first|X|subject", "[]"), (relation.object, "second|Y|object", "{}")
    for types, words, marks in ends if "[" not in text else ():
        nouns = "|".join(types).replace("z", "[sz]")
        end = rf"(?i)\b(?:(?:the|an?|one|another) )?(?:(?:{words})(?: (?:{nouns}))?|{nouns})\b"
        text = re.sub(rf"{end}(?![^[]*])", rf"{marks[0]}\g<0>{marks[1]}", text, count=1)
    if not Example.is_valid(text):
        remedy = 'give it examples, or a description such as "[The seller] supplies {the buyer}."'
        raise KgbuildError(f"the ends of {relation.name} are not clear; {remedy}")
    return Example.parse(text)


def judge(relation: Relation, entails: EntailmentModel) -> Ask:
    """Answers whether a sentence entails the description, or None if the model cannot tell."""
    claim = str(claim_of(relation))

    def ask(marked: str) -> bool | None:
        pair = Example.parse(marked)
        ends = {"[": pair.text[slice(*pair.subject)], "{": pair.text[slice(*pair.object)]}
        (chance,) = entails([(pair.text, re.sub(r"\[.*?]|{.*?}", lambda e: ends[e[0][0]], claim))])
        return None if _NO < chance < _YES else chance >= _YES

    return ask


def _pairs(store: Store, relation: Relation, pipeline: Pipeline) -> Iterator[tuple[Example, Any]]:
    """From the documents that are richest in the examples' longer words."""
    lessons, words = pipeline.lessons, _MOST_WORDS
    said = " ".join([relation.description, *(e.text for e in relation.examples if e.holds)])
    stems = set(re.findall(r"\b\w{5}", said.lower()))
    texts = ((d.name, d.text.lower().split()) for d in store.documents() if d.language in LANGUAGES)
    ranked = sorted((-sum(w[:5] in stems for w in own) / (len(own) + 100), n) for n, own in texts)
    for part in (part for _, name in ranked for part in parts_of(*store.documents([name]))):
        for tree in trees_of(lessons.with_terms(pipeline.annotate(part), _MEMBER)):
            start, end = tree.sentence.start, tree.sentence.end
            for path, _ in candidates(named_in(tree), [relation]):
                one, other = ((a - start, b - start) for a, b in map(span_of, (path[0], path[-1])))
                pair = Example(part.text[start:end], one, other)
                # To a denial or a doubt, "no" would be no answer about the relation.
                if Example.is_valid(str(pair)) and lessons.stance(relation, tree, path).asserted:
                    yield pair, vectors(tree, [path])[0]
        if (words := words - len(part.text.split())) <= 0:
            return
