"""The stance of a clause in a language that has no word lists.

Its "never", "allegedly", "might" and "denied" are unknown words, and treebanks mark few of them.
So a clause is asserted only when it has no word in any place where such a word could stand.
"""

from collections.abc import Iterator

from kgbuild.languages import other_languages
from kgbuild.syntax.tree import Tree, TreeNode

UNCHECKED = "unchecked"  # the modality of a clause that a word of unknown meaning may change

_MOODS = {"Mood=Ind": None, "Mood=Cnd": "conditional", "Mood=Imp": "intended"}
_NEGATIVE = frozenset({"Polarity=Neg", "PronType=Neg", "Connegative=Yes"})
_POINTING = frozenset(
    {"Definite=Def", "Poss=Yes", *(f"PronType={kind}" for kind in ("Art", "Dem", "Prs", "Rel"))}
)
_PARTICIPLES = frozenset({"VerbForm=Part", "VerbForm=Sup"})
_CLAUSES = ("ccomp", "xcomp", "csubj", "advcl", "parataxis")
_QUESTION_MARKS = frozenset("?¿？؟")


def effects_on(tree: Tree, head: TreeNode) -> Iterator[str | None]:
    """As `Stance.under` takes them."""
    if any(node.text[0] in _QUESTION_MARKS for node in tree.nodes):
        yield "question"
    for verb in (head, *head.each("aux", "cop")):
        moods = (feature for feature in verb.features if feature.startswith("Mood="))
        yield from (_MOODS.get(mood, "possible") for mood in sorted(moods))
        yield "future" if "Tense=Fut" in verb.features else None
    near = [head, *(n for c in head.children if not c.is_predicate for n in (c, *c.each("det")))]
    if any(_is_negative(tree, node) for node in near):
        yield "negated"
    elif any(_is_negative(tree, node) for node in tree.nodes) or not _is_plain(tree, head):
        yield UNCHECKED


def _is_negative(tree: Tree, node: TreeNode) -> bool:
    listed = other_languages()["negators"].get(tree.lexicon.language, ())
    is_listed = node.lemma in listed or node.lower in listed
    return is_listed or not node.features.isdisjoint(_NEGATIVE)


def _is_plain(tree: Tree, head: TreeNode) -> bool:
    """The clause, and each one above it, is a bare statement."""
    for node in (head, *head.ancestors()):
        is_content = node.relation == "acl" and node.subtype != "relcl"  # "the rumour that"
        if node.relation in _CLAUSES or is_content:
            return False
        is_infinitive = "VerbForm=Inf" in node.features
        if is_infinitive or any(_may_change(tree, part) for part in _parts(node)):
            return False
    return True


def _parts(head: TreeNode) -> Iterator[TreeNode]:
    """All that depends on a word, but the insides of other clauses and of adjectives."""
    pending = list(head.children)
    for node in pending:
        yield node
        is_clause = node.relation in (*_CLAUSES, "acl", "conj") and node.is_predicate
        pending += node.each("cc") if is_clause or node.relation == "amod" else node.children


def _may_change(tree: Tree, node: TreeNode) -> bool:
    if node.relation in ("advmod", "mark", "discourse", "dep", "advcl", "parataxis"):
        return "PronType=Rel" not in node.features
    if node.relation == "aux":  # perfects and passives have participles; modals do not
        is_tense = node.parent is not None and not node.parent.features.isdisjoint(_PARTICIPLES)
        is_alone = node.parent is not None and len(node.parent.each("aux")) == 1
        return not (node.subtype == "pass" or (is_tense and is_alone))
    if node.relation == "cc":
        return node.lower not in other_languages()["additions"]
    if node.pos in ("DET", "PRON"):  # "no", "nobody"
        is_known = tree.lexicon.language in other_languages()["negators"]
        return not is_known and node.features.isdisjoint(_POINTING)
    return node.pos in ("PART", "ADV") and node.relation not in ("case", "compound", "flat")
