"""Read a sentence's names, with the words beside them that say who or what is meant."""

import re
from collections.abc import Iterator, Sequence

from kgbuild.identity.bodies import general_name, is_local
from kgbuild.identity.cleaning import Cue, WrittenName
from kgbuild.identity.places import likely_place, places_named
from kgbuild.identity.spelling import is_acronym
from kgbuild.identity.vocabulary import classes, fold, listed, plain_key
from kgbuild.languages import word_lists
from kgbuild.syntax.tree import YEAR, Tree, TreeNode, text_of

_AGE = re.compile(rf"[,(] (?:(?:\S+ ){{0,4}}?({YEAR})(?= [-–]| ?[),;])|(?:aged? )?(\d\d) [,)])")
_METROPOLIS = 1_000_000  # inhabitants
_SPORT = 0.01  # the share of words that makes a text a report on a team sport
_LONGEST_LINK = 8  # words between a name and the next one for the same thing
_NO_WORD = re.compile(r"[,()\"“”„–—]|\d+")


def written_names(trees: Sequence[Tree]) -> Iterator[tuple[Tree, TreeNode, WrittenName]]:
    """Each name of a document, with its sentence and its head."""
    words, sport = [node.lemma for tree in trees for node in tree.nodes], listed("team_sport")
    is_sport = sum(word in sport for word in words) >= max(2, _SPORT * len(words))
    people = (_words(node) for tree in trees for node in tree.nodes if node.is_a("Person"))
    surnames = {own[-1].text for own in people if own[1:]}
    for number, tree in enumerate(trees):
        heads = [node for node in tree.nodes if node.is_named]
        for previous, head, later in zip([None, *heads], heads, [*heads[1:], None], strict=False):
            assert head.name
            nodes, kind, detail = head.name.nodes, head.name.type, ""
            cue = _renaming(tree, previous, head) if previous else ""
            if kind == "Person":
                cue, detail = cue or _namesake(tree, head), _age(tree, nodes[-1])
            elif kind == "Location":
                detail = _region(tree, head, later)
            elif kind == "Organization":
                detail = _seat(tree, previous, head, later)
            if is_sport and not detail and nodes[-1].text not in surnames:
                cue = cue or _club_or_town(tree, head)
            text = text_of((*head.each("honorific"), *nodes))
            genitive = "Case=Gen" in nodes[-1].features or head.subtype == "poss"
            name = WrittenName(text, kind, head.name.confidence, genitive, number, detail, cue)
            yield tree, head, name


def _club_or_town(tree: Tree, head: TreeNode) -> Cue:
    """In a report on sport, "Eskby won" is about a club, and "in Eskby" about its town."""
    language, preposition = tree.lexicon.language, head.first_conjunct.preposition
    places = places_named(plain_key(_text(head)), language)
    kinds = ("town", "region") if head.is_a("Organization") else ("town",)
    is_doubtful = head.name is not None and head.name.confidence < 0.8
    is_town = places[0].kind in kinds if places else head.is_a("Location")
    if not is_town or not (head.is_a("Location", "Organization") or is_doubtful):
        return ""
    if preposition in tree.lexicon.locatives[:1]:
        return "town" if head.is_a("Location") else ""
    acts = not preposition and head.first_conjunct.relation in ("nsubj", "obj", "nmod", "compound")
    return "club" if acts or preposition in listed("opposing") else ""


def _words(head: TreeNode) -> tuple[TreeNode, ...]:
    assert head.name
    return head.name.nodes


def _text(head: TreeNode) -> str:
    return text_of(_words(head))


def _between(tree: Tree, first: TreeNode, second: TreeNode) -> list[str]:
    nodes = tree.nodes[_words(first)[-1].index + 1 : _words(second)[0].index]
    return [node.lower for node in nodes]


def _renaming(tree: Tree, previous: TreeNode, head: TreeNode) -> Cue:
    """ "Halvex (formerly Bolt Ltd)", "Bolt changed its name to Halvex" and "Halvex Foods (HVF)"."""
    assert previous.name and head.name
    between, after = _between(tree, previous, head), tree.after(_words(head)[-1])
    if previous.is_a("Organization") and is_acronym(name := _text(head)):
        # One in brackets may be made of the name in another language. But "(UK)" is none.
        is_aside = between == ["("] and after and after.text == ")" and previous.name.nodes[1:]
        is_own = len(between) == 1 and head.relation == "appos" and name[0] == _text(previous)[0]
        if (is_aside or is_own) and not likely_place(name, tree.lexicon.language):
            return "short"
    is_alike = previous.name.type == head.name.type or head.name.confidence < 0.9
    if not (0 < len(between) <= _LONGEST_LINK and is_alike) or head.is_owner:
        return ""
    words = _NO_WORD.sub("", " ".join((*between, "_", after.lower if after else ""))).split()
    lists, link = word_lists(tree.lexicon.language, "names"), " ".join(words)
    if re.match("|".join(lists["earlier_name"]), link):
        return "earlier"
    return "later" if re.match("|".join(lists["later_name"]), link) else ""


def _namesake(tree: Tree, head: TreeNode) -> Cue:
    """ "another Jo Berg", "Jo Berg, no relation" and "his son Jo Berg"."""
    first, last = _words(head)[0].index, _words(head)[-1].index
    words = [node.text for node in tree.nodes[max(first - 2, 0) : first] if node.text != ","]
    before = [*map(plain_key, words[-1:])]
    after = " ".join(node.lower for node in tree.nodes[last + 2 : last + 4])
    if not listed("namesake_marks").isdisjoint((*before, after)):
        return "another"
    return "" if listed("namesake_kin").isdisjoint(before) else "kin"


def _age(tree: Tree, last: TreeNode) -> str:
    """ "Jo Berg (born 1931)", "Jo Berg (1931–2019)" and "Jo Berg, 67,", as a path is written."""
    after = [node.lower for node in tree.nodes[last.index + 1 : last.index + 9]]
    marks = (" ".join(fold(" ".join(after[:length]))) for length in (1, 2))
    if rank := next(filter(None, map(classes("seniority").get, marks)), None):
        return f"//{rank}"
    if not after or after[0] not in ",(" or not (found := _AGE.match(" ".join(after) + " ;")):
        return ""
    is_birth = tree.lexicon.life_marks.get(after[1]) == "birth" or "–" in after or "-" in after
    return f"/{found[2]}" if found[2] else found[1] * is_birth


def _region(tree: Tree, head: TreeNode, following: TreeNode | None) -> str:
    """The path of "Maine" in "Portland, Maine" or "Portland in Maine"."""
    language = tree.lexicon.language
    link = _between(tree, head, following) if following else []
    if not following or not (link in ([","], ["("]) or _is_located(tree, head, following)):
        return ""
    name, own = _text(following), places_named(plain_key(_text(head)), language)
    regions = (*places_named(plain_key(name), language), likely_place(name, language))
    paths = [region.path for region in regions if region and region.kind in ("country", "region")]
    for path in paths:
        if any(place.path.startswith(path) and place.kind != "country" for place in own):
            return path
    # "Texas, Ohio and Utah" is a list, and "a visit to Paris in Germany" is misread.
    is_list = link == [","] and (following.relation == "conj" or (own and own[0].kind != "town"))
    is_known = own and (own[0].kind == "country" or own[0].size > _METROPOLIS)
    return "" if not paths or is_list or (is_known and "/" not in paths[0]) else paths[0]


def _seat(tree: Tree, previous: TreeNode | None, head: TreeNode, following: TreeNode | None) -> str:
    """The jurisdiction of "Norway's Supreme Court", "the Danish Senate" or "the police in Hull"."""
    language, nodes = tree.lexicon.language, _words(head)
    body = general_name(text_of(nodes), language)
    if body.within if body else nodes[-1].lower not in listed("sites"):
        return ""
    before = tree.before(nodes[0])
    is_next = previous and _between(tree, previous, head) in ([], ["'s"], ["’s"], ["'"])
    is_owner = is_next and previous and (previous.is_owner or previous.parent is head)
    if previous and is_owner and previous.is_a("Location"):
        name, is_seat = _text(previous), False
    elif before and before.pos == "ADJ" and likely_place(before.text, language):
        name, is_seat = before.text, False
    elif following and following.is_a("Location") and _is_located(tree, head, following):
        name, is_seat = _text(following), True
    else:
        return ""
    place, is_own = likely_place(name, language), not body or is_local(body.key)
    if not place:
        return f"/{name}" if is_own else ""
    # A court or a ministry in a town is that of the country. So is one in Washington.
    is_town = any(each.kind == "town" for each in places_named(plain_key(name), language)[:2])
    return place.country if is_seat and is_town and not is_own else place.jurisdiction


def _is_located(tree: Tree, head: TreeNode, place: TreeNode) -> bool:
    words = [word for word in _between(tree, head, place) if word not in tree.lexicon.articles]
    return words in (tree.lexicon.locatives[:1], [tree.lexicon.of])
