"""Gives an office one English name, whichever language and word order its title has."""

import re

from kgbuild.languages import word_lists


def office_of(role: str, language: str) -> str | None:
    """Give "finance minister" for "Minister of Finance" and for "Bundesfinanzministerin"."""
    data = word_lists(language, "world")
    words = role.lower().replace(".", "").split()
    if " ".join(words) in data["offices"]:
        return str(data["offices"][" ".join(words)])
    markers = {*data["scope_markers"], *data["portfolio_markers"]}
    cut = next((at for at, word in enumerate(words) if at and word in markers), len(words))
    title, (marker, *scope) = " ".join(words[:cut]), words[cut:] or [""]
    rank = next((own for word, own in data["deputies"].items() if title.startswith(word)), "")
    if language == "en":
        return _english(title, marker, scope)
    if any(body in title for body in data["assemblies"]):
        return None  # the president of a parliament is not the country's
    if office := _last_part(title, data["offices"]):
        return office if office.startswith("vice") else f"{rank} {office}".strip()
    if office := _last_part(title, data["titles"]):
        about = " ".join(scope) if marker in data["portfolio_markers"] else title
        known = (word for word in data["portfolios"] if word in about)
        portfolio = data["portfolios"].get(max(known, key=len, default=""), "")
        return " ".join(filter(None, (rank, portfolio, office)))
    return None


def _english(title: str, marker: str, scope: list[str]) -> str:
    data = word_lists("en", "world")
    *before, last = title.split()
    if last in data["titles"] and marker in data["portfolio_markers"]:
        portfolio = re.sub("^(state for )?(the )?", "", " ".join(scope))
        title = " ".join([*before, portfolio, last])
    for written, plain in data["portfolios"].items():
        title = title.replace(written, plain)
    return " ".join(data["offices"].get(word, word) for word in title.split())


def _last_part(title: str, table: dict[str, str]) -> str | None:
    """The entry that the title ends with, but for an ending such as "-in" or "-en"."""
    found = (word for word in table if re.search(rf"{word}(in|innen|e?[nrst])?$", title))
    return table.get(max(found, key=len, default=""))
