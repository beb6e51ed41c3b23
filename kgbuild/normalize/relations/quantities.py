"""Reads sums of money and percentages as digits."""

import re
from decimal import Decimal
from functools import cache

from kgbuild.languages import word_lists

# Only codes that news uses, so that "3 BBC" is no sum.
_CODES = "AUD BRL CAD CHF CNY DKK EUR GBP INR JPY NOK NZD PLN RUB SEK USD"
_CODE = re.compile(rf"\b(?:{_CODES.replace(' ', '|')})\b")


def sum_of(text: str, language: str) -> dict[str, str]:
    """Read "$40 million" as 40000000 USD. An unknown currency is left out."""
    data, lower = word_lists(language, "world"), text.lower()
    found = _number(lower, language)
    if found is None:
        return {}
    number, rest = found
    if scale := re.match(rf"[ -]?({_choice(data['magnitudes'])})(?:s|e[rn]|n)?\b", rest):
        number = number.scaleb(int(data["magnitudes"][scale[1]]))
    named = re.search(rf"(?<![^\W\d])({_choice(data['currencies'])})s?(?![^\W\d])", lower)
    code = _CODE.search(text)
    currency = code[0] if code else named and data["currencies"][named[1]]
    if not scale and not currency and not any(letter.isdigit() for letter in text):
        return {}  # the "a" of "a fortune"
    return {"amount": _digits(number)} | ({"currency": currency} if currency else {})


def share_of(text: str, language: str) -> dict[str, str]:
    """ "12,5 procent" is the share 12.5."""
    found = _number(text.lower(), language)
    signs = tuple(word_lists(language, "world")["percent"])
    if found and found[1].lstrip(" -").startswith(signs) and found[0] <= 100:
        return {"share": _digits(found[0])}
    return {}


def _number(text: str, language: str) -> tuple[Decimal, str] | None:
    """The text's one number and what follows it. A range has none."""
    found = list(_pattern(language).finditer(text))
    if len(found) != 1:
        return None
    whole, fraction, word = found[0].groups()
    if word:
        return Decimal(_spelled(language)[word]), text[found[0].end() :]
    return Decimal(f"{re.sub('[^0-9]', '', whole)}.{fraction or 0}"), text[found[0].end() :]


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
