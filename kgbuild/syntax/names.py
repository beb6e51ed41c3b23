"""Settles which words of a sentence are names, and makes each name one node."""

import re
import unicodedata
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import groupby, pairwise

from kgbuild.languages import word_lists
from kgbuild.languages.lexicon import PEOPLE, ROLES, Lexicon
from kgbuild.languages.tables import rows
from kgbuild.syntax.tree import DASHES, NameSpan, Tree, TreeNode, highest
from kgbuild.types.graph import EntityType

GUESSED = 0.3  # the confidence in the type of a name that the recogniser missed

_GUESSED_WHOLE = 0.5
_BODY = 0.9
_GENERAL = frozenset({"organization", "unit", "field", "place"})  # alone, these name nothing
_TAG = re.compile(r"[RD]-[A-Z][a-z]*\.")  # a party and a state, which are read as pointers
_BRACKETS = {"(": ")", "[": "]"}


def recognised_names(tree: Tree, organizations: set[str]) -> list[NameSpan]:
    """The annotator's names, mended. `organizations` has the first words of the document's."""
    spans = [
        NameSpan(tuple(tree.nodes[n.first : n.stop]), n.type, n.confidence, n.wholeness, n.entry)
        for n in tree.sentence.names
    ]
    if tree.lexicon.compounding:
        for node in list(tree.nodes):
            if node.pos in ("NOUN", "PROPN") and node.text[0].isupper():
                spans = _with_hidden_name(tree, node, spans, organizations)
    spans = _with_legal_forms(tree, _with_bracketed_towns(tree, _with_inverted(tree, spans)))
    spans = [part for span in spans for part in _side_by_side(tree, span)]
    mended = (_mended(tree, _trimmed(span, tree.lexicon)) for span in spans)
    return [span for span in mended if span.nodes]


def _with_inverted(tree: Tree, spans: list[NameSpan]) -> list[NameSpan]:
    """ "Berg, Jo" is one name where it opens a sentence or an entry, or has BERG in capitals."""
    for first, second in pairwise(list(spans)):
        surname, given = first.nodes[0], second.nodes[0]
        whole = tuple(tree.nodes[surname.index : second.nodes[-1].index + 1])
        is_personal = all(s.type == "Person" or s.confidence < 0.7 for s in (first, second))
        if not is_personal or given.index != surname.index + 2 or whole[1].text != ",":
            continue
        before, after = tree.before(surname), tree.nodes[whole[-1].index + 1 :][:2]
        is_list = after[1:] and after[0].pos in ("PUNCT", "CCONJ") and after[1].pos == "PROPN"
        opens = (not before or before.text in ";:•*-–") and not (is_list and after[0].text != ";")
        stands_out = surname.text.isupper() and not given.text.isupper() and first.type == "Person"
        if stands_out or (opens and _is_given(given) and not _is_given(surname)):
            person = NameSpan(whole, "Person", max(first.confidence, second.confidence))
            spans = [person if s is second else s for s in spans if s is not first]
    return spans


def _is_given(word: TreeNode) -> bool:
    """Whether a word is an initial, or more often a given name than a surname."""
    plain = _plain(word)
    shares = [(float(share), part) for part, people, share in rows("names", plain) if people]
    return len(plain.rstrip(".")) == 1 or max(shares, default=(0, ""))[1] == "given"


def _side_by_side(tree: Tree, span: NameSpan) -> list[NameSpan]:
    """In "Gestern traf Jo Berg Ek", the verb needs somebody besides its subject."""
    nodes, verb = span.nodes, tree.before(span.nodes[0])
    verbs = word_lists(tree.lexicon.language, "names")["personal_verbs"]
    if span.type != "Person" or len(nodes) < 3 or not verb or verb.lemma not in verbs:
        return [span]
    arguments = [node for node in verb.each("nsubj", "obj", "iobj") if node not in nodes]
    if any(node.pos != "NOUN" or tree.lexicon.classes(node.lemma) for node in arguments):
        return [span]
    at = -2 if nodes[3:] and _is_given(nodes[-2]) else -1
    nodes[at].attach(verb, "obj")
    return [replace(span, nodes=nodes[:at]), replace(span, nodes=nodes[at:])]


def _with_bracketed_towns(tree: Tree, spans: list[NameSpan]) -> list[NameSpan]:
    """ "Frankfurt (Oder)" is one name, since the table of places has it so."""
    for span in list(spans):
        first = span.nodes[0].index
        whole = tuple(tree.nodes[first : first + 4])
        is_bracketed = [node.text for node in whole[1::2]] == ["(", ")"]
        if is_bracketed and any(rows("places", " ".join(map(_plain, whole[::2])))):
            spans = [other for other in spans if other.nodes[0] not in whole]
            spans.append(NameSpan(whole, "Location", 1.0))
    return spans


def _plain(word: TreeNode) -> str:
    return unicodedata.normalize("NFKD", word.lower).encode("ascii", "ignore").decode()


def _with_legal_forms(tree: Tree, spans: list[NameSpan]) -> list[NameSpan]:
    """A legal form belongs to the name before it, also past a bracket: "Acme (UK) Ltd"."""
    nodes = tree.nodes
    for form in (node for node in nodes[1:] if node.text in tree.lexicon.legal_forms):
        stop = form.index
        if nodes[stop - 1].text == ")":
            stop = next((n.index for n in nodes[max(stop - 5, 0) : stop] if n.text == "("), 0)
        if own := next((span for span in spans if span.nodes[-1].index == stop - 1), None):
            whole = tuple(nodes[own.nodes[0].index : form.index + 1])
            if all(span.nodes[-1] in whole for span in spans if span.nodes[0] in whole):
                spans = [span for span in spans if span.nodes[0] not in whole]
                spans.append(NameSpan(whole, "Organization", own.confidence))
    return spans


def _with_hidden_name(
    tree: Tree, noun: TreeNode, spans: list[NameSpan], organizations: set[str]
) -> list[NameSpan]:
    """ "Acme-chefen" becomes the name "Acme" beneath the noun "chefen"."""
    length = _hidden_name_length(noun, tree.lexicon, organizations)
    span = next((span for span in spans if noun in span.nodes), None) if length else None
    is_inside = span and (span.nodes[-1] is not noun or (span.type == "Person" and span.nodes[1:]))
    if not length or is_inside:
        return spans
    name = _split_off(tree, noun, length)
    noun.pos = "NOUN"
    name.attach(noun, "compound")
    others = [other for other in spans if other is not span]
    nodes = (*(node for node in (span.nodes if span else ()) if node is not noun), name)
    for node in nodes[:-1]:
        if node not in name.ancestors():
            node.attach(name, "flat")
    if span and span.type != "Person":
        return [*others, replace(span, nodes=nodes)]
    kind: EntityType = "Organization" if nodes[0].text in organizations else "Object"
    return [*others, NameSpan(nodes, kind, GUESSED)]


def _hidden_name_length(noun: TreeNode, lexicon: Lexicon, organizations: set[str]) -> int:
    if not lexicon.classes(noun.lemma) & (PEOPLE | {"unit"}):
        return 0
    name = noun.text.rpartition("-")[0]
    if not name:  # "Volvochefen"
        name = noun.text[: max(noun.lemma.rfind(lexicon.known_noun(noun.lemma)), 0)]
        # Where nouns have no capital, one inside a sentence shows a name.
        is_place = name.endswith("s") or name.lower() in lexicon.places
        shows_name = noun.index > 0 and not lexicon.verb_final and not is_place
        if not (name in organizations or shows_name) or noun.text in organizations:
            return 0
    is_noun = lexicon.listed(name.lower()) and not name.isupper()  # "SPD" is listed as a party
    is_common = name.lower() in lexicon.not_names or is_noun
    return 0 if is_common or len(name) + 1 >= len(noun.text) else len(name)


def _split_off(tree: Tree, node: TreeNode, length: int) -> TreeNode:
    """Make the first letters of a word a node of their own, as yet unattached."""
    first = copy(node)
    first.parent, first.children, first.features = None, [], frozenset()
    first.text, node.text = node.text[:length], node.text[length:]
    first.end = node.start = node.offset(length)
    first.lemma = first.lower = first.text.lower()
    node.lower = node.text.lower().lstrip("-")
    node.lemma = node.lemma[length:].lstrip("-") or node.lower
    tree.nodes.insert(node.index, first)
    for index, other in enumerate(tree.nodes):
        other.index = index
    return first


def _trimmed(span: NameSpan, lexicon: Lexicon) -> NameSpan:
    """Without punctuation at its edges, a dangling "of the", or an unclosed bracket."""
    nodes = span.nodes
    texts = [node.text for node in nodes]
    for opening, closing in _BRACKETS.items():
        if (opening in texts) != (closing in texts):
            nodes = nodes[: texts.index(opening if opening in texts else closing)]
    while nodes and (nodes[0].pos in ("PUNCT", "CCONJ") or nodes[0].lower == "'"):
        nodes = nodes[1:]
    if nodes[1:] and nodes[0].text in lexicon.life_marks:  # "née Berg"
        nodes = nodes[1:]
    while nodes and _dangles(nodes[-1]):
        nodes = nodes[:-1]
    return span if len(nodes) == len(texts) else replace(span, nodes=nodes)


def _dangles(word: TreeNode) -> bool:
    if word.pos == "PUNCT":
        return word.text not in _BRACKETS.values()
    return word.pos in ("ADP", "DET", "CCONJ") and word.text.islower()


def _mended(tree: Tree, span: NameSpan) -> NameSpan:
    """As the first rule that applies has it. A span without words is no name."""
    if not span.nodes or span.type == "Time" or span.entry:
        return span
    is_title = all(is_honorific(tree, node) and not node.text.isalpha() for node in span.nodes)
    if is_title or _TAG.match(span.nodes[0].text):
        return replace(span, nodes=())
    if whole := _general_noun(tree, span):
        return whole
    _split_prefix(tree, span)
    return _without_rank(tree, span) or _with_number(tree, span)


def _general_noun(tree: Tree, span: NameSpan) -> NameSpan | None:
    """ "Klubben", "the Department", and the "State" of "Secretary of State"."""
    word = span.nodes[0]
    if span.nodes[1:] or span.type == "Person" or not tree.lexicon.listed(word.lemma) & _GENERAL:
        return None
    word.pos = "NOUN"
    return replace(span, nodes=())


def _split_prefix(tree: Tree, span: NameSpan) -> None:
    """The "ex-" of "ex-Acme chief" belongs to "chief"."""
    first = span.nodes[0]
    prefix = first.lower.partition("-")[0] + "-"
    if prefix in tree.lexicon.modifiers and first.text[len(prefix) :][:1].isupper():
        owned = next((node for node in first.ancestors() if node not in span.nodes), first)
        modifier = _split_off(tree, first, len(prefix))
        modifier.pos = "ADJ"
        modifier.attach(owned, "amod")


def _without_rank(tree: Tree, span: NameSpan) -> NameSpan | None:
    """ "Senate | Minority Leader"."""
    last = span.nodes[-1]
    if span.nodes[1:] and last.lower in tree.lexicon.ranks and _precedes_role(tree, last):
        last.pos = "NOUN"
        return replace(span, nodes=span.nodes[:-1])
    return None


def _with_number(tree: Tree, span: NameSpan) -> NameSpan:
    """ "Reactor 2", but not "beat Eskby 2-1" or "visited Eskby 2 times"."""
    number = tree.after(span.nodes[-1])
    if not number or span.type == "Person" or not re.fullmatch("[0-9]{1,3}[A-Z]?", number.text):
        return span
    after = tree.after(number)
    if after and (after.pos in ("NOUN", "NUM", "SYM", "ADJ") or after.text in {*DASHES, ":"}):
        return span
    is_own = number.parent in span.nodes or not after or after.text == "."
    is_own = is_own and any(node.pos == "VERB" for node in tree.nodes)  # a line of results has none
    is_free = not any(name.first <= number.word.index < name.stop for name in tree.sentence.names)
    return replace(span, nodes=(*span.nodes, number)) if is_own and is_free else span


def _precedes_role(tree: Tree, word: TreeNode) -> bool:
    after = tree.after(word)
    return after is not None and bool(tree.lexicon.classes(after.lemma) & ROLES)


def missed_names(tree: Tree, named: set[TreeNode]) -> Iterator[NameSpan]:
    """Dates, and runs of proper nouns, that the recogniser left out."""

    def kind(node: TreeNode) -> str:
        if node in named:
            return ""
        if "-" in node.text and node.lower.rpartition("-")[2] in tree.lexicon.months:
            return "date"  # "mid-September"
        if _is_public_body(tree, node):
            return "body"
        is_proper = node.pos == "PROPN" and not node.text.islower()
        return "proper" if is_proper and not is_honorific(tree, node) else ""

    for found, group in groupby(list(tree.nodes), kind):
        if found == "date":
            yield from (NameSpan((node,), "Time", 1.0) for node in group)
        elif found == "body":
            yield from (NameSpan((node,), "Organization", _BODY) for node in group)
        elif found:
            nodes = tuple(group)
            if _is_title(tree, nodes, named):
                nodes[-1].pos = "NOUN"
            elif nodes[1:] or len(nodes[0].text) > 1:
                yield _mended(tree, NameSpan(nodes, "Object", GUESSED, _GUESSED_WHOLE))


def _is_public_body(tree: Tree, noun: TreeNode) -> bool:
    """ "Innenministerium" names a body, and so does the "Polizei" of "Sprecherin der Polizei"."""
    if noun.pos not in ("NOUN", "PROPN") or not tree.lexicon.compounding or noun.is_plural:
        return False
    lists = word_lists(tree.lexicon.language, "names")
    word, owned = noun.lower.removesuffix("s"), noun.parent
    if word not in lists["ministries"] and word.endswith(tuple(lists["ministries"])):
        return True
    is_employer = owned and (owned.classes & ROLES or owned.lemma in lists["working"])
    return bool(is_employer) and noun.relation in ("nmod", "obl") and word in lists["public_bodies"]


def _is_title(tree: Tree, nodes: tuple[TreeNode, ...], named: set[TreeNode]) -> bool:
    """The "Vice" of "Vice Chairman", and the "Hurricane" of "Hurricane Dora"."""
    last, after, lexicon = nodes[-1], tree.after(nodes[-1]), tree.lexicon
    if _precedes_role(tree, last):
        is_common = last.lower in lexicon.title_words or last.lower in lexicon.ranks
        return (is_common and not nodes[1:]) or bool(lexicon.classes(last.lower))
    return after in named and last.lower in lexicon.name_openers


def is_honorific(tree: Tree, node: TreeNode) -> bool:
    return node.lower.partition(".-")[0].rstrip(".") in tree.lexicon.honorifics


def gather(span: NameSpan, lexicon: Lexicon) -> TreeNode:
    """Hang a name from its highest word, so that no rule can take it apart."""
    head = highest(span.nodes)
    for node in (node for node in span.nodes if node is not head):
        node.attach(head, "flat")
        for child in [child for child in node.children if child not in span.nodes]:
            child.attach(head)
    head.name = span
    head.classes = lexicon.classes(head.lemma) if span.type == "Time" else frozenset()
    if span.type != "Time" and head.pos != "ADJ":
        head.pos = "PROPN"
    return head
