"""Danish, Norwegian and Dutch: the built-in parser, language detection, and negation.

python -m benchmarks.other_languages DATA
"""

from collections import Counter
from pathlib import Path
from unittest import mock

import click

from benchmarks.annotator import each_alone
from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.language import detect_language
from kgbuild.annotate.parsed import read_parse
from kgbuild.evaluate.rows import read_lines
from kgbuild.extract.generateie import generateie
from kgbuild.extract.triples import Clause
from kgbuild.languages import LANGUAGES, other_languages
from kgbuild.syntax.shaping import trees_of
from kgbuild.types.annotation import Annotation
from kgbuild.types.document import Document

# The parts that training never reads.
HELD_OUT = {"da": "da_ddt-ud-dev", "nb": "no_bokmaal-ud-test", "nl": "nl_alpino-ud-test"}
BUILT_IN = {"en": "en_ewt-ud-test", "sv": "sv_talbanken-ud-test", "de": "de_gsd-ud-dev"}


def attachment(gold: Annotation) -> float:
    """LAS on the treebank's own words. The language given chooses only the lemmas."""
    words = ([word.text for word in sentence.words] for sentence in gold.sentences)
    right = [
        (one.head, one.relation) == (other.head, other.relation)
        for own, parsed in zip(
            gold.sentences, each_alone(BuiltinAnnotator(), words, "sv"), strict=True
        )
        for one, other in zip(own.words, parsed.words, strict=True)
    ]
    return 100 * sum(right) / len(right)


def misrouted(gold: Annotation, size: int) -> float:
    """The share of passages of `size` sentences that would go to the wrong annotator."""
    passages = [gold.sentences[at : at + size] for at in range(0, len(gold.sentences), size)]
    found = (detect_language(gold.document.text[p[0].start : p[-1].end]) for p in passages)
    wrong = sum((language in LANGUAGES) != (gold.language in LANGUAGES) for language in found)
    return 100 * wrong / len(passages)


def stances(gold: Annotation, negators: list[str]) -> Counter[str]:
    """In gold trees. A clause counts as negated if a negator hangs from its head or a child."""
    tally: Counter[str] = Counter()
    for tree in trees_of(gold):
        for clause in (Clause(tree, extraction) for extraction in generateie(tree)):
            near = [n for c in clause.head.children for n in (c, *c.each("det"))]
            is_negated = any(node.lemma in negators for node in near)
            tally["clauses"] += not clause.head.is_implied
            tally["asserted"] += clause.stance.asserted and not clause.head.is_implied
            tally["negated"] += is_negated
            tally["negated but asserted"] += is_negated and clause.stance.asserted
    return tally


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    for language, treebank in (HELD_OUT | BUILT_IN).items():
        lines = read_lines(data / f"ud/{treebank}.conllu.gz")
        text, sentences, _ = read_parse("\n".join(line.rstrip("\n") for line in lines))
        gold = Annotation(Document(treebank, text), language, sentences)
        shares = f"{misrouted(gold, 1):.1f}% of sentences, {misrouted(gold, 5):.1f}% of five"
        click.echo(f"{treebank}: misrouted {shares}")
        if language in HELD_OUT:
            negators = other_languages()["negators"][language]
            click.echo(f"  LAS {attachment(gold):.1f}\n  {dict(stances(gold, negators))}")
            with mock.patch.dict(other_languages()["negators"], clear=True):
                click.echo(f"  with no negators listed: {dict(stances(gold, negators))}")


if __name__ == "__main__":
    main()
