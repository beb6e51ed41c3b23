"""What identity needs to know of a named referent, and the block that it is compared within."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import orjson

from kgbuild.identity.bodies import UNKNOWN, body_named, is_local, key_of
from kgbuild.identity.cleaning import GENDERED_TITLES, split_title
from kgbuild.identity.context import Context
from kgbuild.identity.ids import content_id
from kgbuild.identity.places import Setting, is_known_place, likely_place
from kgbuild.identity.spelling import person_block, thing_block, thing_name
from kgbuild.identity.vocabulary import occupations
from kgbuild.languages.world import world_of
from kgbuild.schema import load_schema
from kgbuild.types.findings import Findings, Referent, Statement
from kgbuild.types.graph import EntityType

UNNAMED = ("Concept", "Time")
# Begins the id of a profile with a context, of which a name can have any number. It sorts last.
SAMPLED = "p"
_SURE = 0.8
_BELONGING, _NATIONAL = ("WORKS_AT", "MEMBER_OF"), ("CITIZEN_OF", "HOLDS_OFFICE")


class Profile(NamedTuple):
    """Referents with equal profiles are one entity. Most names of things have only a handful."""

    name: str
    type: EntityType
    key: str  # the folded name, translated where a rule or a table can
    legal_form: str = ""
    sure: bool = True  # of the type
    short_names: tuple[
        str, ...
    ] = ()  # keys of the shorter names that its document uses for a thing
    title: str = ""  # which list a Mr or Ms is in
    born: int = 0  # years; 0 is unknown
    died: int = 0
    first_active: int = 0
    last_active: int = 0
    occupations: tuple[str, ...] = ()
    ties: tuple[str, ...] = ()  # keys of a person's employers, relatives and works
    country: str = ""  # the path of where a place lies, or of a body's jurisdiction
    apart: str = ""  # the ids of the corrections that split it off, with spaces between
    link: str = ""  # its identifier in a shipped table, such as "wikidata:Q34"
    former_names: tuple[str, ...] = ()
    namesake: str = ""  # if its document has several: that document's hash, a space and a number
    near: str = ""  # the context of what may be a person
    topic: str = ""

    @property
    def id(self) -> str:
        return SAMPLED * bool(self.near or self.topic) + content_id("profile", self.stored())

    def stored(self) -> str:
        """The profile as JSON, without the fields that have their default."""
        defaults = self._field_defaults
        told = {k: v for k, v in zip(self._fields, self, strict=True) if v != defaults.get(k)}
        return orjson.dumps(told).decode()

    @property
    def block(self) -> str:
        """The sounds of the first and last word. Names are compared only within a block."""
        return person_block(self.name) if self.type == "Person" else thing_block(self.key)


def stored_profile(text: str) -> Profile:
    fields = orjson.loads(text)
    return Profile(**{k: tuple(v) if type(v) is list else v for k, v in fields.items()})


def profiles(findings: Findings) -> dict[int, Profile]:
    """The profile of each named referent, by its index."""
    about: dict[int, list[Statement]] = defaultdict(list)
    relations = load_schema().relations
    for statement in findings.statements:
        if statement.relation in relations and statement.status.asserted:
            about[statement.subject].append(statement)
            about[statement.object].append(statement)
    setting, context = Setting(findings), Context(findings)
    text = content_id(findings.document.text)[:8]
    found = {
        index: _named(referent, _members(index, about, findings), setting, text)
        for index, referent in enumerate(findings.referents)
        if referent.type not in UNNAMED
    }
    full_names = (p.key.split(" ") for p in found.values() if p.type == "Person" and " " in p.key)
    surnames = {words[-1] for words in full_names}
    for index, profile in found.items():
        referent = findings.referents[index]
        if profile.type == "Person":
            profile = _with_life(index, about[index], findings, found)
        elif profile.type == "Organization" and any(s.relation in _BELONGING for s in about[index]):
            found[index] = profile = profile._replace(
                sure=True
            )  # a club may be named like its town
        if profile.type == "Person" or _may_be_surname(profile, findings.language):
            near, topic = context.of(referent)
            if profile.key in surnames:  # the words beside it are as near to each of its bearers
                near, topic = "", f"{near} {topic}".strip()
            found[index] = profile._replace(near=near, topic=topic)
    return found


def _named(referent: Referent, members: Counter[str], setting: Setting, text: str) -> Profile:
    """What follows from a referent's names, and from where its document is set."""
    name, kind, language = referent.name, referent.type, setting.language
    thing = thing_name(name, language)
    key, within, link = " ".join(thing.key), "", ""
    if kind == "Location":
        if name.endswith(".") and (region := world_of(language).region(name)):
            name, key = region.name, key_of(region.name)  # "Calif."
        within, link = setting.place(name, referent.place)
    elif kind == "Organization":
        key, within, link = body_named(name, referent.place, members, setting)
        if within == UNKNOWN and is_local(key):  # any town has police, so none is shared
            within = f"{UNKNOWN} {text}"
    forms = () if kind == "Person" else referent.forms
    short = {" ".join(thing_name(form, language).key) for form in forms}
    return Profile(
        name,
        kind,
        key,
        "" if kind == "Person" else thing.legal_form,
        sure=bool(thing.legal_form) or referent.type_confidence >= _SURE,
        short_names=tuple(sorted(form for form in short if form.count(" ") < key.count(" "))),
        country=within,
        link=link,
        former_names=referent.former_names,
        namesake=f"{text} {referent.namesake}" if referent.namesake else "",
    )


def _members(index: int, about: dict[int, list[Statement]], findings: Findings) -> Counter[str]:
    """The countries that an organisation's people belong to, or govern."""
    people = {s.subject for s in about[index] if s.object == index and s.relation in _BELONGING}
    objects = (s.object for each in people for s in about[each] if s.relation in _NATIONAL)
    places = (likely_place(findings.referents[each].name, findings.language) for each in objects)
    return Counter(place.country for place in places if place)


def _may_be_surname(thing: Profile, language: str) -> bool:
    """Recognisers often take a lone surname for a firm or a town."""
    is_word = thing.name.istitle() and " " not in thing.name + thing.key
    return is_word and not (thing.country or thing.link or is_known_place([thing.key], language))


def _with_life(
    index: int, statements: list[Statement], findings: Findings, named: dict[int, Profile]
) -> Profile:
    profile = named[index]
    titles = {split_title(alias)[0] for alias in findings.referents[index].aliases}
    gendered = titles & GENDERED_TITLES
    own = [statement for statement in statements if statement.subject == index]
    # Recognisers take company names for people, so a single word needs more than their say-so.
    is_personal = any(titles) or any(s.relation in _personal_relations() for s in own)
    born, died = (_life_year(own, relation, findings) for relation in ("BORN_ON", "DIED_ON"))
    active = [y for y in _active_years(own, findings) if born <= y <= (died or y)]
    others = filter(None, (named.get(s.object + s.subject - index) for s in statements))
    ties = {o.key for o in others if o.type != "Location" and not is_local(o.key)}
    return profile._replace(
        sure=is_personal or (" " in profile.key and profile.sure),
        title=gendered.pop() if len(gendered) == 1 else "",
        born=born,
        died=died,
        first_active=min(active, default=0),
        last_active=max(active, default=0),
        occupations=tuple(sorted(set(_occupations(own, findings)))),
        ties=tuple(sorted(ties)),
    )


@cache
def _personal_relations() -> frozenset[str]:
    return frozenset(r.name for r in load_schema().relations.values() if r.subject == ("Person",))


def _year(date: object) -> int:
    year = date.partition("-")[0] if isinstance(date, str) else ""
    return int(year) if len(year) == 4 and year.isdecimal() else 0


def _life_year(statements: list[Statement], relation: str, findings: Findings) -> int:
    """The year of birth or death, or 0. A document that gives two has been misread."""
    dates = [findings.referents[s.object].name for s in statements if s.relation == relation]
    years = set(map(_year, dates)) - {0}
    return years.pop() if len(years) == 1 else 0


def _active_years(statements: list[Statement], findings: Findings) -> Iterator[int]:
    relations = load_schema().relations
    for statement in statements:
        if relations[statement.relation].temporal:
            said = statement.qualifiers
            dates = [said[key] for key in ("start", "end", "time") if key in said]
            now = [] if said.get("ended") else [findings.document.date]
            yield from filter(None, map(_year, dates or now))


def _occupations(statements: list[Statement], findings: Findings) -> Iterator[str]:
    """The fields of work of a person's present roles."""
    for statement in statements:
        said = statement.qualifiers
        if not (said.get("ended") or said.get("end")):
            is_class = statement.relation == "IS_A"
            role = findings.referents[statement.object].name if is_class else said.get("role")
            if isinstance(role, str):
                yield from occupations(role, findings.language)
