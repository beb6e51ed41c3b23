"""Reads sums of money and percentages as digits."""

import re
from decimal import Decimal
from functools import cache

from kgbuild.languages import word_lists

# Only codes that news uses, so that "3 BBC" is no sum.
_CODES = "AUD BRL CAD CHF CNY DKK EUR GBP INR JPY NOK NZD PLN RUB SEK USD"


def sum_of(text: str, language: str) -> dict[str, str]:
    """Read "$40 million" as 40000000 USD. A sum with a word that is not understood is left out."""
    data, lower = word_lists(language, "world"), text.lower()
    if (found := _number(lower, language)) is None:
        return {}
    number, before, after = found
    currencies = data["currencies"] | {code.lower(): code for code in _CODES.split()}
    magnitude, currency = _choice(data["magnitudes"]), _choice(currencies)
    scale = rf"(?:[ -]?({magnitude})(?:s|e[rn]|n)?\b\.?)?"
    rest = re.fullmatch(rf"{scale}{scale}[ -]?(?:u\.?s\.?[ -])?({currency})?s?", after)
    leading = re.search(rf"(?:^| )({currency}) ?$", before)
    # "mkr" is a magnitude and a currency at once.
    named = rest and ((leading[1] if leading else rest[3]) or rest[1])
    if not rest or named not in currencies:
        return {}
    power = sum(int(data["magnitudes"][word]) for word in rest.groups()[:2] if word)
    return {"amount": _digits(number.scaleb(power)), "currency": currencies[named]}


def share_of(text: str, language: str) -> dict[str, str]:
    """ "12,5 procent" is the share 12.5."""
    found = _number(text.lower(), language)
    signs = tuple(word_lists(language, "world")["percent"])
    if found and found[2].lstrip(" -").startswith(signs) and found[0] <= 100:
        return {"share": _digits(found[0])}
    return {}


def _number(text: str, language: str) -> tuple[Decimal, str, str] | None:
    """The text's one number, and what stands before and after it. A range has none."""
    found = list(_pattern(language).finditer(text))
    if len(found) != 1:
        return None
    whole, fraction, word = found[0].groups()
    digits = _spelled(language)[word] if word else f"{re.sub('[^0-9]', '', whole)}.{fraction or 0}"
    return Decimal(digits), text[: found[0].start()], text[found[0].end() :]


@cache
def _pattern(language: str) -> re.Pattern[str]:
    mark = word_lists(language, "world")["decimal_mark"]
    groups = r"[ \u00a0\u202f'" + ",.".replace(mark, "") + "]"
    digits = (
        rf"([0-9]{{1,3}}(?:{groups}[0-9]{{3}}){{1,5}}|[0-9]{{1,18}})(?:[{mark}]([0-9]{{1,6}}))?"
    )
    return re.compile(rf"{digits}|^({_choice(_spelled(language))})\b(?!.*[0-9])")


@cache
def _spelled(language: str) -> dict[str, int]:
    numbers = enumerate(word_lists(language, "time")["numbers"], 1)
    return {word: number for number, words in numbers for word in words}


def _choice(words: dict[str, str] | dict[str, int]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


def _digits(number: Decimal) -> str:
    return f"{number.normalize():f}"
