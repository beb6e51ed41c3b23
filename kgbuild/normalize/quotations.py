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

# The least confidence in a speaker: the last one, another behind a pronoun, a described one.
_GOES_ON, _PRONOUN, _DESCRIBED = 0.5, 0.7, 0.91
_AGE = re.compile(r"(?:the \d+-year-old|\d+-åringen|(?:der|die) \d+-jährige)(?:,|$)")
_BY_AGE = 0.96
_REACH = 2  # sentences
_UNSTATED = 0.9  # that a quotation which stands alone is the last speaker's


def attributions(linker: Linker) -> Iterator[Attribution]:
    """Sentences that lean on one "she said" stay together, so that each quotation shows it."""
    last: list[Reference] = []  # those of the speech just before
    doubted: set[Chain] = set()  # a pronoun is no surer than the description that it follows
    for subject, sentences in groupby(linker.speech, attrgetter("speaker")):
        run = [*sentences]
        if subject is None:
            last = last if len(run) <= _REACH else []
            continue
        references = [*filter(None, (_reference(linker, head) for head in _heads(subject)))]
        earlier, last = [each.chain for each in last], []
        for each in references:
            least = _PRONOUN if subject.pos == "PRON" and each.chain not in doubted else _DESCRIBED
            if each.confidence >= (_GOES_ON if each.chain in earlier else least):
                doubted.discard(each.chain)
                last.append(each)
            elif subject.pos != "PRON":
                doubted.add(each.chain)
        span = run[0].tree.sentence.start, run[-1].tree.sentence.end
        is_stated = all(each.cue or each.runs_on for each in run[1:])
        for each in last:
            if each.chain.group and each.chain.type not in ("Object", "Event"):
                mention = min(each.chain.mentions, key=lambda node: abs(node.start - subject.start))
                confidence = round(each.confidence * (1 if is_stated else _UNSTATED), 3)
                yield Attribution(*span, span_of(mention), any(s.quoted for s in run), confidence)


def _reference(linker: Linker, head: TreeNode) -> Reference | None:
    """ "the 24-year-old", and a pronoun for that, is the last named person to be a subject."""
    reference = linker.references.get(head)
    first = reference.chain.first if reference else head
    if not _AGE.match(text_of(first.subtree()).lower()):
        return reference
    earlier = (s.tree.nodes for s in reversed(linker.speech) if s.tree.sentence.end < first.start)
    for node in (node for nodes in islice(earlier, _REACH) for node in nodes):
        named = linker.references.get(node) if node.relation == "nsubj" else None
        if named and named.chain.group and named.chain.type == "Person":
            return Reference(named.chain, named.confidence * _BY_AGE)
    return None


def _heads(subject: TreeNode) -> Iterator[TreeNode]:
    """Both of "Acme and Beta said", and the name in "her lawyer, Jo Berg, said"."""
    for head in conjuncts(subject):
        names = (node for node in (head, *head.each("appos", "flat")) if node.is_named)
        yield next(names, head)
