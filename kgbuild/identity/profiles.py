"""What identity needs to know of a named referent, and the block that it is compared within."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import orjson

from kgbuild.identity.bodies import UNKNOWN, body_named, is_famous, is_local, key_of
from kgbuild.identity.cleaning import GENDERED_TITLES, split_title
from kgbuild.identity.context import Context
from kgbuild.identity.ids import content_id
from kgbuild.identity.periods import DATES
from kgbuild.identity.places import Setting, is_known_place, likely_place
from kgbuild.identity.spelling import is_acronym, person_block, thing_block, thing_name
from kgbuild.identity.vocabulary import occupations
from kgbuild.languages.world import world_of
from kgbuild.schema import load_schema
from kgbuild.types.findings import Findings, Referent, Statement
from kgbuild.types.graph import EntityType

UNNAMED = ("Concept", "Time")
# Begins the id of a profile that is one document's own, of which a name can have any number.
SAMPLED = "p"  # it sorts last
_SURE = 0.8
_YEAR = re.compile(r"[0-9]{4}(?=-|$)")


class Profile(NamedTuple):
    """Referents with equal profiles are one entity. Most names of things have only a handful."""

    name: str
    type: EntityType
    key: str  # the folded name, translated where a rule or a table can
    legal_form: str = ""
    sure: bool = True  # of the type
    short_names: tuple[str, ...] = ()  # keys of the shorter names that its document has for it
    title: str = ""  # which list a Mr or Ms is in
    born: int = 0  # years; 0 is unknown
    died: int = 0
    first_active: int = 0
    last_active: int = 0
    occupations: tuple[str, ...] = ()
    ties: tuple[str, ...] = ()  # keys of a person's employers, offices, relatives and works
    country: str = ""  # the path of where a place lies, or of a body's jurisdiction
    apart: str = ""  # the ids of the corrections that split it off, with spaces between
    link: str = ""  # its identifier in a shipped table, such as "wikidata:Q34"
    former_names: tuple[str, ...] = ()
    namesake: str = ""  # if its document has several: that document's hash, a space and a number
    near: str = ""  # the context of what may be a person
    topic: str = ""

    @property
    def id(self) -> str:
        is_own = self.near or self.topic or self.namesake or self.country.startswith(f"{UNKNOWN} ")
        return SAMPLED * bool(is_own) + content_id("profile", self.stored())

    def stored(self) -> str:
        """The profile as JSON, without the fields that have their default."""
        told = {k: v for k, v in self._asdict().items() if v != self._field_defaults.get(k)}
        return orjson.dumps(told).decode()

    @property
    def block(self) -> str:
        """The sounds of the first and last word. Names are compared only within a block."""
        return person_block(self.name) if self.type == "Person" else thing_block(self.key)


def stored_profile(text: str) -> Profile:
    fields = orjson.loads(text)
    fields.update({key: tuple(value) for key, value in fields.items() if type(value) is list})
    return Profile(**fields)


def profiles(findings: Findings) -> dict[int, Profile]:
    """The profile of each named referent, by its index."""
    referents, language, relations = findings.referents, findings.language, load_schema().relations
    asserted = [s for s in findings.statements if s.relation in relations and s.status.asserted]
    about: dict[int, list[Statement]] = defaultdict(list)
    countries: dict[int, Counter[str]] = defaultdict(Counter)  # that someone belongs to, or governs
    for s in asserted:
        about[s.subject].append(s)
        about[s.object].append(s)
        is_national = s.relation in ("CITIZEN_OF", "HOLDS_OFFICE")
        if is_national and (place := likely_place(referents[s.object].name, language)):
            countries[s.subject][place.country] += 1
    members: dict[int, Counter[str]] = defaultdict(Counter)  # those of each body's people
    for s in asserted:
        if s.relation in ("WORKS_AT", "MEMBER_OF"):
            members[s.object] += countries[s.subject]
    staffed = set(members)
    setting, context = Setting(findings), Context(findings)
    text = content_id(findings.document.text)[:8]
    found = {
        index: _named(referent, members[index], setting, text)
        for index, referent in enumerate(referents)
        if referent.type not in UNNAMED
    }
    surnames = {p.key.split()[-1] for p in found.values() if p.type == "Person" and " " in p.key}
    for index, profile in found.items():
        if profile.type == "Person":
            profile = _with_life(index, about[index], findings, found)
        elif profile.type == "Organization" and index in staffed:  # though named like its town
            found[index] = profile = profile._replace(sure=True)
        if profile.type == "Person" or _may_be_surname(profile, language):
            near, topic = context.of(referents[index])
            if profile.key in surnames:  # the words beside it are as near to each of its bearers
                near, topic = "", f"{near} {topic}".strip()
            found[index] = profile._replace(near=near, topic=topic)
    return found


def _named(referent: Referent, members: Counter[str], setting: Setting, text: str) -> Profile:
    """What follows from a referent's names, and from where its document is set."""
    name, kind, language = referent.name, referent.type, setting.language
    _, legal_form, words = thing_name(name, language)
    key, within, link, forms = " ".join(words), "", "", referent.forms
    is_sure = bool(legal_form) or referent.type_confidence >= _SURE
    if kind == "Person":
        legal_form, forms = "", ()
    elif kind == "Location":
        if name.endswith(".") and (region := world_of(language).region(name)):
            name, key = region.name, key_of(region.name)  # "Calif."
        within, link = setting.place(name, referent.place)
    elif kind == "Organization":
        party = world_of(language).pointer(name)  # "Republican"
        famous = (form for form in forms if is_acronym(form) and is_famous(form, language))
        usual = party.name if party and party.type == kind else next(famous, name)
        key, within, link = body_named(usual, referent.place, members, setting)
        # Any town has police, and a text that names several countries may mean any one's army.
        if within == UNKNOWN and (is_local(key) or setting.countries):
            within = f"{UNKNOWN} {text}"
    keys = {" ".join(thing_name(form, language).key) for form in forms}
    short = tuple(sorted(each for each in keys if each.count(" ") < key.count(" ")))
    namesake = f"{text} {referent.namesake}" if referent.namesake else ""
    profile, former = Profile(name, kind, key, legal_form, is_sure, short), referent.former_names
    return profile._replace(country=within, link=link, former_names=former, namesake=namesake)


def _may_be_surname(thing: Profile, language: str) -> bool:
    """Recognisers often take a lone surname for a firm or a town."""
    is_word = thing.name.istitle() and " " not in thing.name + thing.key
    return is_word and not (thing.country or thing.link or is_known_place([thing.key], language))


def _with_life(
    index: int, statements: list[Statement], findings: Findings, named: dict[int, Profile]
) -> Profile:
    profile, relations = named[index], load_schema().relations
    titles = {split_title(alias)[0] for alias in findings.referents[index].aliases}
    # Recognisers take company names for people, so a single word needs more than their say-so.
    is_sure = any(titles) or (" " in profile.key and profile.sure)
    years: dict[str, set[int]] = defaultdict(set)  # by relation
    active, fields, ties = set[int](), set[str](), set[str]()
    for s in statements:
        other = named.get(s.object + s.subject - index)
        if other and (other.type != "Location" or s.relation == "HOLDS_OFFICE"):
            ties |= set() if is_local(other.key) else {other.key}
        if s.subject != index:
            continue
        said, target = s.qualifiers, findings.referents[s.object].name
        is_sure |= relations[s.relation].subject == ("Person",)
        years[s.relation] |= _years([target])
        if relations[s.relation].temporal:
            now = [] if said.get("ended") else [findings.document.date]
            active |= _years([said[key] for key in DATES if key in said] or now)
        if not (said.get("ended") or said.get("end")):
            role = target if s.relation == "IS_A" else str(said.get("role", ""))
            fields |= occupations(role, findings.language)
    # A document that gives two years of birth has been misread.
    born, died = (min(years[r]) if len(years[r]) == 1 else 0 for r in ("BORN_ON", "DIED_ON"))
    active = {year for year in active if born <= year <= (died or year)}
    return profile._replace(
        sure=is_sure,
        title=min(titles & GENDERED_TITLES) if len(titles & GENDERED_TITLES) == 1 else "",
        born=born,
        died=died,
        first_active=min(active, default=0),
        last_active=max(active, default=0),
        occupations=tuple(sorted(fields)),
        ties=tuple(sorted(ties)),
    )


def _years(dates: Iterable[object]) -> set[int]:
    return {int(year[0]) for date in dates if (year := _YEAR.match(str(date)))}
