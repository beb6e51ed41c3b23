"""Decide which jobs and offices make their holders colleagues: those of one team at one place."""

import re

from kgbuild.types.graph import EntityType

# Senators, ambassadors, judges and monarchs act for a place too, but share no workplace by that.
# A governor and a mayor have teams of their own, since a state and a city can share a name.
_GOVERNMENTS = {
    "cabinet": re.compile(
        r"(.* )?minister( (of|for|without) .*)?"
        r"|((acting|interim|deputy|vice|federal)[ -])*(president|chancellor|premier|taoiseach)"
        r"|(.* )?secretary( (of|for) .*)?"
        r"|(deputy )?attorney[ -]general|chancellor of the exchequer|head of government"
    ),
    "governor's office": re.compile(r"((acting|interim|deputy|vice|lieutenant)[ -])*governor"),
    "mayor's office": re.compile(r"((acting|interim|deputy|vice|lord|first|governing)[ -])*mayor"),
}
# "Shadow minister" and "first secretary" sound like a cabinet's posts and are not.
_OUTSIDE = re.compile(
    r"\b(shadow|opposition|party|elect|designate|embassy|plenipotentiary|senate"
    r"|(general|first|second|third|press|private|permanent) secretary)\b"
)


def team_of(relation: str, employer: EntityType, office: str) -> str | None:
    """Name the team that a fact puts its subject in, at its object. Most facts have none."""
    if relation == "WORKS_AT" and employer in ("Organization", "Person"):
        return "staff"
    if relation == "HOLDS_OFFICE" and employer == "Location" and not _OUTSIDE.search(office):
        return next((team for team, posts in _GOVERNMENTS.items() if posts.fullmatch(office)), None)
    return None
