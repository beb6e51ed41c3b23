"""Scores the built-in annotator, as it ships, on text that training never reads.

python -m benchmarks.annotator DATA [--model DIR] [--only syntax|names|...]
"""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import click
from conllu import TokenList

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.labels import FEATURES
from kgbuild.annotate.language import detect_language
from kgbuild.evaluate.rows import read_lines
from kgbuild.train.annotator.corpora import read_gap_examples, read_trees, spans
from kgbuild.train.texts import read_columns
from kgbuild.types.annotation import Annotation, Sentence, Word
from kgbuild.types.document import Document

Scores = Iterator[tuple[str, dict[str, float]]]

TREEBANKS = ("en_ewt", "en_gum", "sv_talbanken", "de_gsd")
NAME_CORPORA = ("en_wikigold.conll", "sv_webbnyheter-test.txt", "de_germeval2014-dev.tsv")
NAME_TYPES = {"PER": "Person", "ORG": "Organization", "LOC": "Location"}
NEWS = ("en_ntrex_news", "sv_ntrex_news", "de_ntrex_news")


def f1(found: set[object], right: set[object]) -> float:
    return 200 * len(found & right) / (len(found) + len(right))


def each_alone(
    annotator: BuiltinAnnotator, sentences: Iterable[Iterable[str]], language: str
) -> tuple[Sentence, ...]:
    lines = (" ".join(word.replace(" ", "_") for word in words) for words in sentences)
    return annotator.annotate(Document("", "\n".join(lines), language), "pretokenized").sentences


def dev_trees(data: Path, treebank: str) -> list[TokenList]:
    return list(read_trees(data / f"ud/{treebank}-ud-dev.conllu.gz"))


def syntax(annotator: BuiltinAnnotator, data: Path) -> Scores:
    """The treebank's own words, a sentence at a time. Punctuation counts; subtypes do not."""
    for treebank in TREEBANKS:
        trees = dev_trees(data, treebank)
        parsed = each_alone(annotator, ([w["form"] for w in t] for t in trees), treebank[:2])
        right: Counter[str] = Counter()
        for tree, sentence in zip(trees, parsed, strict=True):
            for gold, word in zip(tree, sentence.words, strict=True):
                features = {f"{k}={v}" for k, v in gold["feats"].items() if k in FEATURES}
                same_relation = gold["deprel"].partition(":")[0] == word.relation
                right["LAS"] += gold["head"] == word.head and same_relation
                right["UAS"] += gold["head"] == word.head
                right["POS"] += gold["upos"] == word.pos
                right["features"] += features == word.features
                right["lemma"] += gold["lemma"].lower() == word.lemma.lower()
        words = sum(len(tree) for tree in trees)
        yield treebank, {measure: 100 * count / words for measure, count in right.items()}


def names(annotator: BuiltinAnnotator, data: Path) -> Scores:
    """Exact bounds and type, against the corpus's tags as they stand, a sentence at a time."""
    for corpus in NAME_CORPORA:
        tagged = list(read_columns(data / f"ner/{corpus}.gz"))
        parsed = each_alone(annotator, ([word for word, _ in s] for s in tagged), corpus[:2])
        right = {
            (number, first, stop, NAME_TYPES[label])
            for number, sentence in enumerate(tagged)
            for first, stop, label in spans(sentence)
            if label in NAME_TYPES
        }
        found = {(n, x.first, x.stop, x.type) for n, s in enumerate(parsed) for x in s.names}
        groups = {"F1": set(NAME_TYPES.values())} | {kind: {kind} for kind in NAME_TYPES.values()}
        yield (
            corpus,
            {
                group: f1({x for x in found if x[3] in kinds}, {x for x in right if x[3] in kinds})
                for group, kinds in groups.items()
            },
        )


def segmentation(annotator: BuiltinAnnotator, data: Path) -> Scores:
    """Sentences joined by spaces, with a blank line only where the treebank has a paragraph."""
    for treebank in TREEBANKS:
        text, starts = "", set[object]()
        for tree in dev_trees(data, treebank):
            text += "\n\n" if any(key.startswith("new") for key in tree.metadata) else " "
            starts.add(len(text))
            text += tree.metadata.get("text", "")
        sentences = annotator.annotate(Document("", text, treebank[:2])).sentences
        yield treebank, {"sentence starts": f1({s.start for s in sentences}, starts)}


def coreference(annotator: BuiltinAnnotator, data: Path) -> Scores:
    """GAP from raw text, with the head's probabilities alone: no agreement or other rule."""
    found: set[object] = set()
    right: set[object] = set()
    examples = read_gap_examples(data / "coref/en_gap-validation.tsv.gz")
    for example, (text, (pronoun, *names)) in enumerate(examples):
        referents = likeliest_referents(annotator.annotate(Document("", text, "en")))
        meant = {referent for w, referent in referents.items() if w.start == pronoun[0]}
        for start, end, is_meant in names:
            if meant & {referent for w, referent in referents.items() if start <= w.start < end}:
                found.add((example, start))
            if is_meant:
                right.add((example, start))
    yield "gap-validation", {"F1": f1(found, right)}


def likeliest_referents(annotation: Annotation) -> dict[Word, Word]:
    """Each word joins the chain that holds most of its antecedents' probability, if any does."""
    first: dict[Word, Word] = {}
    for word in (word for sentence in annotation.sentences for word in sentence.words):
        chances: dict[Word, float] = defaultdict(float)
        for antecedent in annotation.antecedents.get(word, ()):
            chances[first[antecedent.word]] += antecedent.probability
        chances[word] = 1 - sum(chances.values())
        first[word] = max(chances, key=chances.__getitem__)
    return first


def news(data: Path, name: str) -> list[str]:
    return [json.loads(line)["text"] for line in read_lines(data / f"text/{name}.jsonl.gz")]


def language(_: BuiltinAnnotator, data: Path) -> Scores:
    for name in NEWS:
        texts = news(data, name)
        lines = [line for text in texts for line in text.splitlines()]
        openings = [" ".join(line.split()[:5]) for line in lines]
        samples: dict[str, Sequence[str]] = {
            "articles": texts,
            "sentences": lines,
            "five words": openings,
        }
        yield (
            name,
            {
                size: 100 * sum(detect_language(text) == name[:2] for text in sample) / len(sample)
                for size, sample in samples.items()
            },
        )


def speed(annotator: BuiltinAnnotator, data: Path) -> Scores:
    annotator.annotate(Document("", "Load the model."))
    for name in NEWS:
        texts = news(data, name)
        began = time.process_time()
        for text in texts:
            annotator.annotate(Document("", text))
        words = sum(len(text.split()) for text in texts)
        yield name, {"words per CPU-second": words / (time.process_time() - began)}


MEASURES: dict[str, Callable[[BuiltinAnnotator, Path], Scores]] = {
    measure.__name__: measure
    for measure in (syntax, names, segmentation, coreference, language, speed)
}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(list(MEASURES)), multiple=True)
def main(data: Path, model: Path | None, only: tuple[str, ...]) -> None:
    annotator = BuiltinAnnotator(model)
    for measure in only or MEASURES:
        for corpus, scores in MEASURES[measure](annotator, data):
            figures = "  ".join(f"{name} {score:.1f}" for name, score in scores.items())
            click.echo(f"{measure:13}{corpus:25}{figures}")


if __name__ == "__main__":
    main()
