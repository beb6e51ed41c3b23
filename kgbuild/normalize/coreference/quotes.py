"""Who is speaking inside quotation marks, or after a dash that opens a paragraph."""

from collections.abc import Iterator, Sequence

from kgbuild.annotate.spelling import DOUBLE_QUOTES, QUOTES
from kgbuild.syntax.clauses import is_passive, subject_of, verb_key
from kgbuild.syntax.tree import DASHES, Tree, TreeNode


def speakers_of(trees: Sequence[Tree], text: str) -> dict[TreeNode, TreeNode]:
    """For each quoted word, the subject of the nearest verb of speech in its paragraph."""
    speakers = {}
    for paragraph in _paragraphs(trees, text):
        dashed = paragraph[0].nodes[0].text in DASHES
        quoted = _between_marks(paragraph)
        if not dashed and not quoted:
            continue
        reports = [found for tree in paragraph for found in _reports(tree, quoted, dashed)]
        if dashed and reports:
            quoted = {node for tree in paragraph for node in tree.nodes}
            quoted -= {node for _, _, subject in reports for node in subject.subtree()}
        for tree in paragraph:
            own = [report for report in reports if report[0] is tree] or reports
            if own:
                here = tree.nodes[0].start
                *_, subject = min(own, key=lambda report: abs(report[1].start - here))
                speakers.update(dict.fromkeys(quoted.intersection(tree.nodes), subject))
    return speakers


def _paragraphs(trees: Sequence[Tree], text: str) -> Iterator[Sequence[Tree]]:
    first = 0
    for number in range(1, len(trees)):
        gap = text[trees[number - 1].sentence.end : trees[number].sentence.start]
        if gap.count("\n") > 1 or ("\n" in gap and trees[number].nodes[0].text in DASHES):
            yield trees[first:number]
            first = number
    if trees:
        yield trees[first:]


def _between_marks(paragraph: Sequence[Tree]) -> set[TreeNode]:
    quoted, inside = set(), False
    for tree in paragraph:
        for node in tree.nodes:
            if node.text in DOUBLE_QUOTES or (node.pos == "PUNCT" and node.text in QUOTES):
                inside = not inside
            elif inside:
                quoted.add(node)
    return quoted


def _reports(
    tree: Tree, quoted: set[TreeNode], dashed: bool
) -> Iterator[tuple[Tree, TreeNode, TreeNode]]:
    for verb in tree.nodes:
        if verb.pos != "VERB" or verb in quoted or is_passive(verb):
            continue
        if tree.lexicon.governors.get(verb_key(tree, verb)) in ("speech", "reported"):
            subject = subject_of(tree, verb)
            # After a dash, only the closing "säger Jo Berg" is outside the quote.
            if subject and (not dashed or subject.index > verb.index):
                yield tree, verb, subject
