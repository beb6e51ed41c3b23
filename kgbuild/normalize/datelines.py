"""Finds the date at which each sentence speaks, which resolves its "last year" and its present."""

from collections.abc import Sequence

from kgbuild.identity.periods import before
from kgbuild.languages import word_lists
from kgbuild.normalize.dates import calendar_of
from kgbuild.normalize.speech import Speech
from kgbuild.syntax.clauses import is_report
from kgbuild.syntax.tree import Tree, TreeNode


def date_sentences(trees: Sequence[Tree], today: str | None, speech: Sequence[Speech]) -> None:
    """Set each tree's `today`: the document's date or its dateline, or that of a quoted source."""
    if not trees:
        return
    today = today or calendar_of(trees[0].lexicon.language).dateline(trees)
    source, quoted = None, {node for said in speech for node in said.quoted}
    for tree in trees:
        own = [node for node in tree.nodes if node not in quoted]
        is_quote = any(node.is_predicate for node in quoted.intersection(tree.nodes))
        if dated := _source_date(tree, own, today, is_quote):
            source = dated
        elif not is_quote or any(node.is_a("Person") and node.relation == "nsubj" for node in own):
            source = None  # the quotation is over, or someone else speaks
        tree.today = (is_quote and source) or today


def _source_date(tree: Tree, own: list[TreeNode], today: str | None, is_quote: bool) -> str | None:
    """The date of "a letter written in 1974", or of the "she wrote in 1974" beside a quotation."""
    language = tree.lexicon.language
    for node in (node for node in own if node.name and node.is_a("Time")):
        assert node.name
        date = calendar_of(language).date([word.text for word in node.name.nodes], None)
        if not date or (today and not before(date[:4], today)):
            continue
        sources = tuple(word_lists(language, "time")["sources"])
        above = [*node.ancestors()][:3]
        subjects = [subject for verb in above[:2] for subject in verb.each("nsubj")]
        if any(word.lemma.endswith(sources) and word.pos != "VERB" for word in above + subjects):
            return date
        if (
            is_quote
            and above
            and (is_report(tree, above[0]) or above[0].child("ccomp", "parataxis"))
        ):
            return date
    return None
