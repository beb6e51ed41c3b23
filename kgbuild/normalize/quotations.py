"""Gathers a document's speech into quotations, each by a named speaker."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter

from kgbuild.normalize.coreference.chains import Chain, Reference
from kgbuild.normalize.coreference.linker import Linker
from kgbuild.syntax.clauses import conjuncts
from kgbuild.syntax.phrases import span_of
from kgbuild.syntax.tree import TreeNode, text_of
from kgbuild.types.findings import Attribution

# The least confidence in a speaker: the last one, another person behind a pronoun, anyone else.
_GOES_ON, _PRONOUN, _OTHER = 0.5, 0.7, 0.95
_AGE = re.compile(r"(?:the \d+-year-old|\d+-åringen|(?:der|die) \d+-jährige)(?:,|$)")
_BY_AGE = 0.96
_REACH = 2  # sentences
_UNSTATED = 0.9  # that a quotation which stands alone is the last speaker's


def attributions(linker: Linker) -> Iterator[Attribution]:
    """Sentences that lean on one "she said" stay together, so that each quotation shows it."""
    last: dict[Chain, bool] = {}  # the last speakers, and whether each was sure enough
    for subject, sentences in groupby(linker.speech, attrgetter("speaker")):
        if subject is None:
            continue
        run, earlier, last = [*sentences], last, {}
        span = run[0].tree.sentence.start, run[-1].tree.sentence.end
        is_stated = all(each.cue or each.runs_on for each in run[1:])
        for reference in filter(None, (_reference(linker, head) for head in _heads(subject))):
            chain, confidence = reference.chain, reference.confidence
            is_new_person = chain.type == "Person" and chain not in earlier
            least = _PRONOUN if is_new_person and subject.pos == "PRON" else _OTHER
            last[chain] = confidence >= (_GOES_ON if earlier.get(chain) else least)
            if last[chain] and chain.group and chain.type not in ("Object", "Event"):
                mention = min(chain.mentions, key=lambda node: abs(node.start - subject.start))
                confidence = round(confidence * (1 if is_stated else _UNSTATED), 3)
                yield Attribution(*span, span_of(mention), any(s.quoted for s in run), confidence)


def _reference(linker: Linker, head: TreeNode) -> Reference | None:
    """ "the 24-year-old", and a pronoun for that, is the last named person to be a subject."""
    reference = linker.reference(head)
    first = reference.chain.first if reference else head
    if not _AGE.match(text_of(first.subtree()).lower()):
        return reference
    earlier = (s.tree.nodes for s in reversed(linker.speech) if s.tree.sentence.end < first.start)
    for node in (node for nodes in islice(earlier, _REACH) for node in nodes):
        named = linker.reference(node) if node.relation == "nsubj" else None
        if named and named.chain.group and named.chain.type == "Person":
            return Reference(named.chain, named.confidence * _BY_AGE)
    return None


def _heads(subject: TreeNode) -> Iterator[TreeNode]:
    """Both of "Acme and Beta said", and the name in "her lawyer, Jo Berg, said"."""
    for head in conjuncts(subject):
        names = (node for node in (head, *head.each("appos", "flat")) if node.is_named)
        yield next(names, head)
