"""Proposes groups for kgbuild/languages/*/wordings.yaml, from a graph's open relations.

    python -m tools.group_wordings GRAPH LANGUAGE

As in GenerateIE, two wordings are alike when the cosine of their verbs' word vectors is high. But
opposites lie as near as synonyms do ("import", "export"), so each pair must be read before it is
added. The shipped groups are model-checked.
"""

from collections import Counter
from pathlib import Path

import click
import numpy as np

from kgbuild import Graph
from kgbuild.annotate.vectors import vectors_of
from kgbuild.languages import LANGUAGES

LEAST_LIKENESS = 0.6


def likeness(language: str, one: str, other: str) -> float:
    """The cosine of the two wordings' verbs, or 0 if one has no vector."""
    vectors = vectors_of(language)
    first, second = vectors[[vectors.row(wording.split()[0]) for wording in (one, other)]]
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) or 1))


@click.command()
@click.argument("graph", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("language", type=click.Choice(LANGUAGES))
def main(graph: Path, language: str) -> None:
    relations = (fact.relation for fact in Graph(graph).facts(all=True))
    counts = Counter(name.split()[0] for name in relations if not name.isupper())
    verbs = [verb for verb, _ in counts.most_common()]
    for rank, verb in enumerate(verbs[1:], 1):
        cosine, commoner = max((likeness(language, verb, other), other) for other in verbs[:rank])
        if cosine >= LEAST_LIKENESS:
            click.echo(f"{cosine:.2f}\t{commoner}\t{verb}")


if __name__ == "__main__":
    main()
