"""Gives an office one English name, whichever language and word order its title has."""

import re

from kgbuild.languages import word_lists

_ENDING = "(?:in|innen|e?[nrst])?"


def office_of(role: str, language: str) -> str | None:
    """Give "finance minister" for "Minister of Finance" and for "Bundesfinanzministerin"."""
    data = word_lists(language, "world")
    words = role.lower().replace(".", "").split()
    markers = {*data["scope_markers"], *data["portfolio_markers"]}
    cut = next((at for at, word in enumerate(words) if at and word in markers), len(words))
    title, (marker, *scope) = words[:cut], words[cut:] or [""]
    about = re.sub("^(state for )?(the )?", "", " ".join(scope))
    if marker not in data["portfolio_markers"]:
        about = ""
    if language == "en":
        return _english(title, about)
    stem = re.sub(rf"^(?:{'|'.join(data['prefixes'])})", "", title[-1])
    ranks = (own for word, own in data["deputies"].items() if word in " ".join(title))
    rank = next(ranks, "")
    for word in (title[-1], stem):
        if office := _entry(word, data["offices"]):
            return office if office.startswith("vice") else f"{rank} {office}".strip()
    for word, office in data["titles"].items():
        if found := re.fullmatch(rf"(.*?)-?{word}{_ENDING}", stem):
            portfolio = _entry(found[1] or about, data["portfolios"])
            return " ".join(filter(None, (rank, portfolio, office)))
    return None


def _english(title: list[str], about: str) -> str:
    data = word_lists("en", "world")
    if about and title[-1] in data["titles"] and about not in data["bodies"]:
        title = [*title[:-1], about, title[-1]]
    elif about in data["bodies"]:
        title = [*title, "of", about]  # "chief of staff", unlike "governor of Ohio"
    office = " ".join(data["offices"].get(word, word) for word in title)
    for written, plain in data["portfolios"].items():
        office = office.replace(written, plain)
    return office


def _entry(word: str, table: dict[str, str]) -> str | None:
    """The table's entry for the word, whatever its ending."""
    return next((table[own] for own in table if re.fullmatch(own + _ENDING, word)), None)
