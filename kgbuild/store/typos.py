"""Which names someone may have meant. All names here are folded."""

from collections.abc import Sequence

_MOST = 40
_LONG_WORD = 6  # in a shorter one, another letter too often makes another name: Jon and Jan


def similar(text: str, names: Sequence[str]) -> list[str]:
    """The names a few letters off, or with the same words in another order, or a word less."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    def close(choices: Sequence[str], typed: str) -> list[int]:
        edits = min(3, (len(typed) + 2) // 5)
        found = process.extract(
            typed, choices, scorer=OSA.distance, score_cutoff=edits, limit=_MOST
        )
        return [index for _, _, index in found]

    words = text.split()
    found = [names[index] for index in close(names, text)]
    if len(words) == 1:
        surnames = [name.rpartition(" ")[2] for name in names]
        return found + [names[index] for index in close(surnames, text)]
    longest = max(words, key=len)
    sharing = [name for name in names if longest in name or words[-1] in name]
    found += [name for name in sharing if len({*name.split()} & {*words}) > 1][:_MOST]
    return found or [name for name in sharing if words[-1] in name.split()][:_MOST]


def differ_by_one(text: str, name: str) -> bool:
    """Whether one edit or swap of letters makes the text the name, or a lone word its surname."""
    from rapidfuzz.distance import OSA

    return OSA.distance(text, _compared(text, name), score_cutoff=1) == 1


def is_typo(text: str, name: str, names: Sequence[str], is_person: bool) -> bool:
    """Whether the text is a misspelling of the name, rather than a name of its own."""
    typed, right = text.split(), _compared(text, name).split()
    if len(typed) != len(right) or not differ_by_one(text, name):
        return False
    ((place, wrong, word),) = (
        (place, a, b) for place, (a, b) in enumerate(zip(typed, right, strict=True)) if a != b
    )
    # Daniel and Daniela, or Christian and Christina, are two people.
    if is_person and place < len(typed) - 1 and (wrong[0], wrong[-1]) != (word[0], word[-1]):
        return False
    is_a_name = any(wrong in other.split() for other in names if wrong in other)
    return len(word) >= _LONG_WORD and (wrong + word).isalpha() and not is_a_name


def _compared(text: str, name: str) -> str:
    return name if " " in text else name.rpartition(" ")[2]
