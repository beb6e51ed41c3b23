"""Which of one document's names denote the same thing.

Equal spellings are gathered first. Then, from the longest name to the shortest, each joins the one
fuller name that it can stand for. Where two fit, it stays alone.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import chain

from kgbuild.identity import spelling
from kgbuild.identity.bodies import general_name, is_body, is_famous
from kgbuild.identity.cleaning import GENDERED_TITLES, WrittenName, clean
from kgbuild.identity.places import are_apart, is_known_place
from kgbuild.identity.spelling import is_acronym, only_designators, person_name, thing_name
from kgbuild.identity.vocabulary import Words, listed
from kgbuild.types.graph import EntityType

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
    type: EntityType
    first: WrittenName  # of the spelling that it was first known by
    mentions: list[WrittenName]
    namesake: int = 0
    former: set[str] = field(default_factory=set)

    def finish(self) -> NameGroup:
        mentions = self.mentions
        forms = tuple(sorted({mention.text for mention in mentions}, key=spelling.fullness))
        alike = (form for form in forms if form.count(" ") == forms[0].count(" "))
        name = self.first.text if self.former else min(alike, key=spelling.is_oblique)
        agreeing = [1.0 if m.certain else m.confidence for m in mentions if m.type == self.type]
        best = max(agreeing, default=0.5)
        sureness = best if best == 1 else best * (1 + len(agreeing) / len(mentions)) / 2
        members = tuple(sorted(mention.index for mention in mentions))
        place = max((m.detail for m in mentions if m.type != "Person"), key=len, default="")
        former = tuple(sorted(self.former))
        return NameGroup(name, self.type, sureness, forms, members, place, self.namesake, former)


def group_names(written: Sequence[WrittenName], language: str) -> list[NameGroup]:
    """Group mentions, given in text order. Each is in exactly one group."""

    def length(same: list[WrittenName]) -> tuple[int, int, int]:
        words, legal_form, _ = thing_name(same[0].text, language)
        return len(words), len(legal_form), len(same[0].text)

    names, document = clean(written, language), _NameIndex(language)
    clubs = {thing_name(name.text, language).key for name in names if name.cue == "club"}
    spellings: dict[object, list[WrittenName]] = defaultdict(list)
    for name in names:
        _, legal_form, key = thing_name(name.text, language)
        is_town = name.cue == "town" and key in clubs
        spellings[key, legal_form, name.type == "Time", is_town].append(name)
    first_people = [name.text for name in names if name.type == "Person"][:2]
    for same in sorted(spellings.values(), key=length, reverse=True):
        if len(namesakes := _namesakes(same, first_people)) == 1:
            document.place(same)
        else:
            for number, own in enumerate(namesakes, 1):
                document.add(_Group(_vote(own), own[0], own, number))
    group_of = {mention.index: group for group in document.groups for mention in group.mentions}
    for name in (name for name in names[1:] if name.cue in ("earlier", "later", "short")):
        pair = group_of[name.index], group_of[name.index - 1]
        old, new = reversed(pair) if name.cue == "later" else pair
        if old is not new and (name.cue != "short" or is_acronym(old.first.text)):
            if name.cue != "short":
                new.former |= old.former | {old.first.text}
                new.type = new.type if " " in new.first.text else old.type
            new.mentions += old.mentions
            group_of.update((mention.index, new) for mention in old.mentions)
    return sorted(map(_Group.finish, set(group_of.values())), key=lambda group: group.members)


def _namesakes(mentions: list[WrittenName], first_people: list[str]) -> list[list[WrittenName]]:
    """Divide the mentions of one spelling by their details. One without any means the latest."""
    found: dict[str, list[WrittenName]] = {}
    latest = ""
    for name in mentions:
        # "His son Jo Berg" is another only if nobody else can be the father.
        is_kin = name.cue == "kin" and len(found) == 1 and first_people == [name.text] * 2
        if found and " " in name.text and (name.cue == "another" or is_kin):
            latest = f"{name.detail or name.index}/another"
        elif name.detail and are_apart(name.detail, latest):
            latest = name.detail
        elif name.detail and not latest:
            found[latest := name.detail] = found.pop("", [])
        found.setdefault(latest, []).append(name)
    return [*found.values()]


def _vote(mentions: Sequence[WrittenName]) -> EntityType:
    voters = [mention for mention in mentions if mention.certain] or mentions
    kinds = dict.fromkeys(mention.type for mention in voters)
    return max(kinds, key=lambda kind: sum(m.confidence for m in voters if m.type == kind))


class _NameIndex:
    """The groups so far, indexed by the short names that could stand for them."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.groups: list[_Group] = []
        self.people: dict[str, list[_Group]] = defaultdict(list)  # by first and last word
        self.middle: dict[str, list[_Group]] = defaultdict(list)  # by the first of two surnames
        self.things: dict[Words, list[_Group]] = defaultdict(list)  # by beginning
        self.acronyms: dict[str, list[_Group]] = defaultdict(list)

    def place(self, mentions: list[WrittenName]) -> None:
        """Give each mention of one spelling a group."""
        voted = _vote(mentions)
        fuller = self._fuller_names(mentions, voted)
        types = {group.type for group in fuller}
        sure = Counter(m.type for m in mentions if m.certain or m.confidence >= _SURE)
        is_couple = {mention.title for mention in mentions} >= GENDERED_TITLES
        alike: dict[tuple[EntityType, str], list[WrittenName]] = defaultdict(list)
        for mention in mentions:
            kind = _type_among(mention, types, voted, sure[mention.type] / len(mentions))
            title = mention.title if is_couple and mention.title in GENDERED_TITLES else ""
            alike[kind, title].append(mention)
        for (kind, title), own in alike.items():
            fitting = [group for group in fuller if group.type == kind]
            if is_couple:
                fitting = [g for g in fitting if title and title in (m.title for m in g.mentions)]
            earliest = nsmallest(2, fitting, key=lambda group: group.first.index)
            left: list[WrittenName] = []
            for mention in own:
                # A rival that the text has yet to introduce cannot be meant.
                fits = [g for g in earliest if g.first.index < mention.index] or earliest
                (fits[0].mentions if len(fits) == 1 else left).append(mention)
            if left:  # a name that may stand for several attracts no shorter one
                (self.groups.append if kind in types else self.add)(_Group(kind, left[0], left))

    def add(self, group: _Group) -> None:
        self.groups.append(group)
        thing = thing_name(group.first.text, self.language)
        if group.type == "Person":
            *given, surname = words = person_name(group.first.text).words
            # By each given name too, so that a crowd of one surname need not be searched.
            forms = {form for word in given for form in (spelling.usual_form(word), f"{word[0]}.")}
            for key in {words[0], surname, *(f"{form} {surname}" for form in forms)}:
                self.people[key].append(group)
            self.middle[given[-1] if given[1:] else ""].append(group)
        elif group.type != "Time":
            for letters in spelling.acronyms(thing):
                self.acronyms[letters].append(group)
        if group.type == "Organization":
            words = thing.words
            forms_of_it = {words[:stop] for stop in range(1, _MAX_SHORT_WORDS + 1)} | {words}
            if len(words) == 2 or only_designators(words[:1]):  # "Viking Eskby", "FC Eskby"
                forms_of_it.add(words[1:])
            for short in forms_of_it:
                self.things[short].append(group)

    def _fuller_names(self, mentions: list[WrittenName], voted: EntityType) -> list[_Group]:
        first, language = mentions[0], self.language
        words, legal_form, _ = thing_name(first.text, language)
        if legal_form or voted == "Time":
            return []
        *given, surname = person_name(first.text).words
        forms = [(spelling.usual_form(w), w[0]) if w[1:] else (f"{w}.",) for w in given[:1]]
        keys = [f"{form} {surname}" for form in chain(*forms)] or [surname]
        found = [g for key in keys for g in self.people.get(key, ()) if _is_called(g.first, first)]
        found += self.acronyms.get(" ".join(words), ()) if is_acronym(first.text) else ()
        # Beside Halvex AB, a bare Halvex is not Halvex Foods AB.
        fuller = self.things.get(words, ())
        same = [group for group in fuller if thing_name(group.first.text, language).words == words]
        found += same or [g for g in fuller if _is_shortened(g.first, mentions, voted, language)]
        is_surname = voted == "Person" and not given and surname[1:]
        return [*dict.fromkeys(found or (self.middle.get(surname, []) if is_surname else []))]


def _type_among(
    mention: WrittenName, types: set[EntityType], voted: EntityType, sure_share: float
) -> EntityType:
    """The type of a mention that could be short for names of the given types."""
    # Washington the city beside George Washington. But firms and people are taken for each other.
    is_unlike = mention.type == "Location" or "Person" not in {*types, mention.type}
    if types and (mention.certain or mention.type in types or (is_unlike and sure_share >= 0.5)):
        return mention.type
    return voted if voted in types else min(types, default=voted)


def _is_called(full: WrittenName, short: WrittenName) -> bool:
    """Whether a short name fits a person: Jo Ann Berg is Berg, Jo, J. Berg and later Ann Berg."""
    (*all_given, _), generation = person_name(full.text)
    (*given, _), own_generation = person_name(short.text)
    # George W. Bush is not George H. W. Bush, so only leading names may be left out.
    starts = range(len(all_given) - len(given) + 1) if short.index > full.index else (0,)
    fits = any(all(map(spelling.same_given_name, given, all_given[start:])) for start in starts)
    return not given or (fits and generation == own_generation)


def _is_shortened(
    full: WrittenName, mentions: list[WrittenName], voted: EntityType, language: str
) -> bool:
    """Whether a short name fits a thing. Halvex fits Halvex Foods, unless it is the parent."""
    first, sure_as = mentions[0], {m.type if m.confidence >= _SURE else "" for m in mentions}
    short = thing_name(first.text, language).words
    words, legal_form, _ = thing_name(full.text, language)
    begins = words[: len(short)] == short
    rest = words[len(short) :] if begins else words[:1]
    is_institution = not listed("institutions").isdisjoint(rest)
    if general_name(first.text, language):  # the Senate is no committee of its own
        return False
    if voted == "Organization" and any(m.certain for m in mentions):  # a club, or a famous name
        return not (is_institution or is_famous(first.text, language))
    if any(is_known_place(part, language) for part in (short, rest, rest[-1:])):
        return False
    if only_designators(rest):
        return True
    if not begins or (voted in ("Location", "Person") and len(short) > 1):
        return False
    if is_institution:  # the House of Commons is not its library
        return sure_as == {"Organization"} and not any(map(is_body, short))
    if is_acronym(first.text) and not full.text.isupper():  # the BBC is more than BBC News
        return False
    if sure_as == {"Person"} and not legal_form:  # Berg is not the Berg Foundation
        return False
    # Only a headline uses the short name before the full one.
    earlier = [mention.sentence for mention in mentions if mention.index < full.index]
    is_beside = first.sentence is not None and first.sentence == full.sentence
    return not is_beside and len(earlier) <= 1 and not any(earlier)
