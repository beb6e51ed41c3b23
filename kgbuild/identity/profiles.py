"""What identity needs to know of a named referent, and the block that it is compared within.

Referents with equal profiles are always one entity, so a name that a million documents use is a
handful of profiles, and is compared as a handful.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import orjson

from kgbuild.identity.cleaning import GENDERED_TITLES, split_title
from kgbuild.identity.countries import country_of, is_general
from kgbuild.identity.ids import content_id
from kgbuild.identity.spelling import person_name, thing_name
from kgbuild.identity.vocabulary import occupations
from kgbuild.schema import load_schema
from kgbuild.types.findings import Findings, Referent, Statement
from kgbuild.types.graph import EntityType

UNNAMED = ("Concept", "Time")
_SURE = 0.8


class Profile(NamedTuple):
    name: str
    type: EntityType
    key: str  # the folded name, translated where a rule can
    legal_form: str = ""
    sure: bool = True  # of the type
    short_names: tuple[str, ...] = ()  # one-word names that its document uses for a thing
    title: str = ""  # which list a Mr or Ms is in
    born: int = 0  # years; 0 is unknown
    died: int = 0
    first_active: int = 0
    last_active: int = 0
    occupations: tuple[str, ...] = ()
    ties: tuple[str, ...] = ()  # keys of a person's employers, relatives and works
    country: str = ""  # of a body with a general name
    apart: str = ""  # the ids of the corrections that split it off, with spaces between

    @property
    def id(self) -> str:
        return content_id("profile", self.stored())

    def stored(self) -> str:
        """The profile as JSON, without the fields that have their default."""
        defaults = self._field_defaults
        told = {k: v for k, v in zip(self._fields, self, strict=True) if v != defaults.get(k)}
        return orjson.dumps(told).decode()

    @property
    def block(self) -> str:
        """The blocking key: the first and last word.

        Equal names are compared only within a block.
        """
        if self.type == "Person":
            words = " ".join(person_name(self.name).words).replace("-", " ").split() or [self.key]
        else:
            words = self.key.split(" ")
        return words[0] if len(words) == 1 else f"{words[0]} {words[-1]}"


def stored_profile(text: str) -> Profile:
    fields = orjson.loads(text)
    for key in ("short_names", "occupations", "ties"):
        if key in fields:
            fields[key] = tuple(fields[key])
    return Profile(**fields)


def profiles(findings: Findings) -> dict[int, Profile]:
    """The profile of each named referent, by its index."""
    about: dict[int, list[Statement]] = defaultdict(list)
    relations = load_schema().relations
    for statement in findings.statements:
        if statement.relation in relations and statement.status.asserted:
            about[statement.subject].append(statement)
            if "Person" in relations[statement.relation].object:
                about[statement.object].append(statement)
    return {
        index: _person(index, about[index], findings)
        if referent.type == "Person"
        else _thing(referent, findings)
        for index, referent in enumerate(findings.referents)
        if referent.type not in UNNAMED
    }


def thing_key(name: str, language: str) -> str:
    return " ".join(thing_name(name, language).key)


def _thing(referent: Referent, findings: Findings) -> Profile:
    language = findings.language
    name = thing_name(referent.name, language)
    key = " ".join(name.key)
    short = {thing_key(form, language) for form in referent.forms} - {key}
    sure = bool(name.legal_form) or referent.type_confidence >= _SURE
    one_word = tuple(sorted(form for form in short if " " not in form))
    is_body = referent.type == "Organization" and is_general(key)
    country = country_of(referent, findings) if is_body else ""
    named = referent.name, referent.type, key, name.legal_form
    return Profile(*named, sure, one_word, country=country)


def _person(index: int, statements: list[Statement], findings: Findings) -> Profile:
    referent, language = findings.referents[index], findings.language
    key = thing_key(referent.name, language)
    titles = {split_title(alias)[0] for alias in referent.aliases}
    gendered = titles & GENDERED_TITLES
    title = gendered.pop() if len(gendered) == 1 else ""
    # Recognisers take company names for people, so a single word needs more than their say-so.
    sure = (
        (" " in key and referent.type_confidence >= _SURE)
        or any(titles)
        or any(s.subject == index and s.relation in _personal_relations() for s in statements)
    )
    if not statements:
        return Profile(referent.name, "Person", key, sure=sure, title=title)
    own = [statement for statement in statements if statement.subject == index]
    born, died = (_life_year(own, relation, findings) for relation in ("BORN_ON", "DIED_ON"))
    active = [y for y in _active_years(own, findings) if born <= y <= (died or y)]
    others = (findings.referents[s.object if s.subject == index else s.subject] for s in statements)
    ties = {thing_key(o.name, language) for o in others if o.type not in (*UNNAMED, "Location")}
    return Profile(
        name=referent.name,
        type="Person",
        key=key,
        sure=sure,
        title=title,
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
