"""Gathers a document's speech into quotations, each by a named speaker."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.coreference.linker import Linker
from kgbuild.syntax.clauses import conjuncts
from kgbuild.syntax.phrases import span_of
from kgbuild.syntax.tree import TreeNode
from kgbuild.types.findings import Attribution

# The least confidence in who "she" or "the firm" is: the last speaker, another person, a thing.
_GOES_ON, _PERSON, _OTHER = 0.5, 0.7, 0.9
_UNSTATED = 0.9  # that a quotation which stands alone is the last speaker's


def attributions(linker: Linker) -> Iterator[Attribution]:
    """Sentences that lean on one "she said" stay together, so that each quotation shows it."""
    last: list[Chain] = []
    for subject, sentences in groupby(linker.speech, attrgetter("speaker")):
        if subject is None:
            continue
        run, references = [*sentences], [*filter(None, map(linker.reference, _heads(subject)))]
        span = run[0].tree.sentence.start, run[-1].tree.sentence.end
        is_stated = all(each.cue or each.runs_on for each in run[1:])
        for reference in references:
            chain, confidence = reference.chain, reference.confidence
            least = _GOES_ON if chain in last else _PERSON if chain.type == "Person" else _OTHER
            if chain.group and confidence >= least and not _is_description(chain):
                mention = min(chain.mentions, key=lambda node: abs(node.start - subject.start))
                confidence = round(confidence * (1 if is_stated else _UNSTATED), 3)
                yield Attribution(*span, span_of(mention), any(s.quoted for s in run), confidence)
        last = [reference.chain for reference in references]


def _heads(subject: TreeNode) -> Iterator[TreeNode]:
    """Both of "Acme and Beta said", and the name in "her lawyer, Jo Berg, said"."""
    for head in conjuncts(subject):
        names = (node for node in (head, *head.each("appos", "flat")) if node.is_named)
        yield next(names, head)


def _is_description(chain: Chain) -> bool:
    """ "the Nobel winner" passes for a name, but stands for someone who has another."""
    is_bare = not (chain.mentions[1:] or chain.first.child("appos", "honorific"))
    return chain.type == "Person" and is_bare and chain.first.child("det") is not None
