"""Which of one document's names denote the same thing.

Equal spellings are gathered first. Then, from the longest name to the shortest, each joins the one
fuller name that it can stand for. Where two fit, it stays alone.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kgbuild.identity.bodies import is_famous, is_general
from kgbuild.identity.cleaning import GENDERED_TITLES, CleanName, WrittenName, clean
from kgbuild.identity.places import are_apart, is_known_place
from kgbuild.identity.spelling import (
    PersonName,
    ThingName,
    acronyms,
    fullness,
    is_acronym,
    is_institution,
    is_oblique,
    may_abbreviate,
    only_designators,
    person_name,
    same_given_name,
    thing_name,
    usual_form,
)
from kgbuild.identity.vocabulary import Words
from kgbuild.types.graph import EntityType

__all__ = ["NameGroup", "WrittenName", "group_names"]

# From here up, the recogniser's type outweighs the likeness to a fuller name of another type.
_SURE = 0.95
_MAX_SHORT_WORDS = 5


@dataclass(frozen=True, slots=True)
class NameGroup:
    name: str  # the fullest form
    type: EntityType
    confidence: float  # in the type
    forms: tuple[str, ...]  # without titles and genitives, fullest first
    members: tuple[int, ...]  # indexes of the mentions
    place: str = ""  # these three are as in a Referent
    namesake: int = 0
    former_names: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class _Group:
    """Mentions of one thing, and the spelling that it was first known by."""

    type: EntityType
    person: PersonName
    thing: ThingName
    mentions: list[CleanName]
    first: CleanName  # of that spelling
    titles: set[str] = field(default_factory=set)
    namesake: int = 0
    former: set[str] = field(default_factory=set)


def group_names(names: Sequence[WrittenName], language: str) -> list[NameGroup]:
    """Group mentions, given in text order. Each is in exactly one group."""
    spellings: dict[object, list[CleanName]] = defaultdict(list)
    clubs = {thing_name(name.text, language).key for name in names if name.cue == "club"}
    for mention in clean(names, language):
        thing = thing_name(mention.text, language)
        is_town = names[mention.index].cue == "town" and thing.key in clubs
        spellings[thing.key, thing.legal_form, mention.type == "Time", is_town].append(mention)
    document = _NameIndex(language)
    people = [name.text for name in names if name.type == "Person"]
    for mentions in sorted(spellings.values(), key=lambda same: _length(same[0].text, language)):
        first, *others = _namesakes(mentions, names, people)
        if not others:
            document.place(first)
        for number, own in enumerate((first, *others) if others else (), 1):
            document.add(_vote(own), own).namesake = number
    groups = _renamed(document.groups, names)
    return sorted((_finish(group, names) for group in groups), key=lambda group: group.members)


def _namesakes(
    mentions: list[CleanName], names: Sequence[WrittenName], people: list[str]
) -> list[list[CleanName]]:
    """Divide the mentions of one spelling by their details. One without any means the latest."""
    found: dict[str, list[CleanName]] = {}
    latest = ""
    for mention in mentions:
        name = names[mention.index]
        # "His son Jo Berg" is another only if nobody else can be the father.
        is_kin = name.cue == "kin" and len(mentions) > 1 and people[:2] == [mention.text] * 2
        if (
            found
            and " " in mention.text
            and (name.cue == "another" or (is_kin and len(found) == 1))
        ):
            latest = f"{name.detail or mention.index}/another"
        elif name.detail and are_apart(name.detail, latest):
            latest = name.detail
        elif name.detail and latest not in found.keys() - {""}:
            found[latest := name.detail] = found.pop("", [])
        found.setdefault(latest, []).append(mention)
    return [*found.values()]


def _renamed(groups: list[_Group], names: Sequence[WrittenName]) -> list[_Group]:
    """Join the group of each former name to that of the present one."""
    group_of = {mention.index: group for group in groups for mention in group.mentions}
    for index, name in enumerate(names):
        if index and name.cue in ("earlier", "later"):
            old, new = (group_of[index], group_of[index - 1])[:: 1 if name.cue == "earlier" else -1]
            if old is not new:
                new.former |= old.former | {old.first.text}
                new.type = new.type if " " in new.first.text else old.type
                new.mentions += old.mentions
                group_of.update((mention.index, new) for mention in old.mentions)
    return [*dict.fromkeys(group_of.values())]


def _length(text: str, language: str) -> tuple[int, int, int]:
    thing = thing_name(text, language)
    return -len(thing.words), -len(thing.legal_form), -len(text)


def _vote(mentions: Sequence[CleanName]) -> EntityType:
    votes: dict[EntityType, float] = defaultdict(float)
    for mention in [m for m in mentions if m.certain] or mentions:
        votes[mention.type] += mention.confidence
    return max(votes, key=votes.__getitem__)


def _finish(group: _Group, names: Sequence[WrittenName]) -> NameGroup:
    mentions = group.mentions
    forms = tuple(sorted({mention.text for mention in mentions}, key=fullness))
    name = group.first.text if group.former else forms[0]
    if is_oblique(name):
        alike = (form for form in forms if len(form.split()) == len(name.split()))
        name = min(alike, key=is_oblique)
    agreeing = [1.0 if m.certain else m.confidence for m in mentions if m.type == group.type]
    best = max(agreeing, default=0.5)
    confidence = best if best == 1 else best * (1 + len(agreeing) / len(mentions)) / 2
    members = tuple(sorted(mention.index for mention in mentions))
    places = (names[index].detail for index in members if names[index].type != "Person")
    place, former = max(places, key=len, default=""), tuple(sorted(group.former))
    return NameGroup(name, group.type, confidence, forms, members, place, group.namesake, former)


class _NameIndex:
    """The groups so far, indexed by the short names that could stand for them."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.groups: list[_Group] = []
        self.people: dict[str, list[_Group]] = defaultdict(list)  # by first and last word
        self.things: dict[Words, list[_Group]] = defaultdict(list)  # by beginning
        self.acronyms: dict[str, list[_Group]] = defaultdict(list)
        self.first_at: dict[int, _Group] = {}  # organisations, by their first mention

    def place(self, mentions: list[CleanName]) -> None:
        """Give each mention of one spelling a group."""
        voted = _vote(mentions)
        fuller = [] if voted == "Time" else self._fuller_names(mentions, voted)
        types = {group.type for group in fuller}
        sure = Counter(m.type for m in mentions if m.certain or m.confidence >= _SURE)
        couple = {mention.title for mention in mentions} >= GENDERED_TITLES
        left: dict[tuple[EntityType, str], list[CleanName]] = defaultdict(list)
        candidates: dict[tuple[EntityType, str], list[_Group]] = {}
        for mention in mentions:
            kind = _type_among(mention, types, voted, sure[mention.type] / len(mentions))
            title = mention.title if couple and mention.title in GENDERED_TITLES else ""
            if (kind, title) not in candidates:
                fits = [g for g in fuller if g.type == kind and (not couple or title in g.titles)]
                candidates[kind, title] = sorted(fits, key=lambda group: group.first.index)[:2]
            fits = candidates[kind, title]
            # A rival that the text has yet to introduce cannot be meant.
            fits = [group for group in fits if group.first.index < mention.index] or fits
            if len(fits) == 1:
                fits[0].mentions.append(mention)
            else:
                left[kind, title].append(mention)
        for (kind, _), alone in left.items():
            self.add(kind, alone, ambiguous=kind in types)

    def add(self, kind: EntityType, mentions: list[CleanName], ambiguous: bool = False) -> _Group:
        text = mentions[0].text
        person, thing = person_name(text), thing_name(text, self.language)
        titles = {mention.title for mention in mentions} & GENDERED_TITLES
        group = _Group(kind, person, thing, mentions, mentions[0], titles)
        self.groups.append(group)
        if kind == "Person" and not ambiguous:
            *given, surname = person.words
            # By each given name too, so that a crowd of one surname need not be searched.
            forms = {form for word in given for form in (usual_form(word), f"{word[0]}.")}
            for key in {person.words[0], surname, *(f"{form} {surname}" for form in forms)}:
                self.people[key].append(group)
        elif kind != "Time" and not ambiguous:
            for letters in acronyms(thing):
                self.acronyms[letters].append(group)
            if kind == "Organization":
                self.first_at[group.first.index] = group
                for short in _short_forms(thing.words):
                    self.things[short].append(group)
        return group

    def _fuller_names(self, mentions: list[CleanName], voted: EntityType) -> list[_Group]:
        first = mentions[0]
        person, thing = person_name(first.text), thing_name(first.text, self.language)
        if thing.legal_form:
            return []
        *given, surname = person.words
        forms = [
            f"{w}." if len(w) == 1 else form for w in given[:1] for form in (usual_form(w), w[0])
        ]
        keys = [f"{form} {surname}" for form in forms] or [surname]
        found = [g for k in keys for g in self.people.get(k, ()) if _is_called(g, person, first)]
        if is_acronym(first.text) and len(thing.words) == 1:
            found += self.acronyms.get(thing.words[0]) or self._defined_by(first, thing.words[0])
        fuller = self.things.get(thing.words, ())
        shortened = [
            g for g in fuller if _is_shortened_to(g, thing.words, mentions, voted, self.language)
        ]
        # Beside Halvex AB, a bare Halvex is not Halvex Foods AB.
        found += [g for g in shortened if g.thing.words == thing.words] or shortened
        return list(dict.fromkeys(found))

    def _defined_by(self, acronym: CleanName, letters: str) -> list[_Group]:
        """The group whose name a loose acronym directly follows: "Sveriges Television (SVT)"."""
        group = self.first_at.get(acronym.index - 1)
        defined = group and group.first.sentence == acronym.sentence
        return [group] if group and defined and may_abbreviate(letters, group.thing) else []


def _short_forms(words: Words) -> set[Words]:
    """The beginnings of a name, and the town in "FC Eskby" or "Viking Eskby"."""
    forms = {words[:stop] for stop in range(1, _MAX_SHORT_WORDS + 1)} | {words}
    forms |= {words[1:]} if only_designators(words[:1]) else set()
    return forms | {words[-1:]} if len(words) == 2 else forms


def _type_among(
    mention: CleanName, types: set[EntityType], voted: EntityType, sure_share: float
) -> EntityType:
    """The type of a mention that could be short for names of the given types."""
    if not types:
        return voted
    if mention.certain or mention.type in types:
        return mention.type
    # Washington the city beside George Washington. But firms and people are taken for each other.
    if (
        mention.type != "Person"
        and sure_share >= 0.5
        and (mention.type == "Location" or "Person" not in types)
    ):
        return mention.type
    return voted if voted in types else min(types)


def _is_called(group: _Group, short: PersonName, mention: CleanName) -> bool:
    """Whether a short name fits a person: Jo Ann Berg is Berg, Jo, J. Berg and later Ann Berg."""
    full = group.person
    if len(short.words) == 1:
        return True
    if short.words[-1] != full.words[-1] or short.generation != full.generation:
        return False
    given, all_given = short.words[:-1], full.words[:-1]
    # George W. Bush is not George H. W. Bush, so only leading names may be left out.
    starts = range(len(all_given) - len(given) + 1) if mention.index > group.first.index else (0,)
    return any(all(map(same_given_name, given, all_given[start:])) for start in starts)


def _is_shortened_to(
    group: _Group, short: Words, mentions: list[CleanName], voted: EntityType, language: str
) -> bool:
    """Whether a short name fits a thing. Halvex fits Halvex Foods, unless it is the parent."""
    words = group.thing.words
    rest = words[len(short) :] if words[: len(short)] == short else words[:1]
    if not rest:
        return True
    if is_general(" ".join(short)) and not is_general(
        " ".join(words)
    ):  # the Senate is no committee
        return False
    if voted == "Organization" and any(m.certain for m in mentions):  # a club, or a famous name
        return not (is_institution(rest) or is_famous(mentions[0].text, language))
    if words[: len(short)] != short and not only_designators(rest):
        return False
    if any(is_known_place(part, language) for part in (short, rest, rest[-1:])):
        return False
    if voted in ("Location", "Person") and len(short) > 1 and not only_designators(rest):
        return False
    if is_institution(rest):
        return all(m.type == "Organization" and m.confidence >= _SURE for m in mentions)
    if only_designators(rest):
        return True
    first, full = mentions[0], group.first
    if is_acronym(first.text) and not full.text.isupper():  # the BBC is more than BBC News
        return False
    if not group.thing.legal_form and all(
        m.type == "Person" and m.confidence >= _SURE for m in mentions
    ):
        return False  # Berg is not the Berg Foundation
    if first.sentence is not None and first.sentence == full.sentence:
        return False
    # Only a headline uses the short name before the full one.
    earlier = [mention for mention in mentions if mention.index < full.index]
    return len(earlier) <= 1 and not any(mention.sentence for mention in earlier)
