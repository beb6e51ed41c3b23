"""A word as the encoder reads it: a fixed row of numbers that depends on that word alone."""

import unicodedata
import zlib
from collections.abc import Sequence

PAD, UNKNOWN = 0, 1
PIECES = 6  # a row holds the first piece, four inner ones and the last, then the ending and shape
ENDINGS = 4096
SHAPES = 16
WORD_START = "▁"
DOUBLE_QUOTES = frozenset({'"', "“", "”", "„", "«", "»", "``", "''"})
QUOTES = DOUBLE_QUOTES | {"'", "‘", "’"}  # the single ones may be apostrophes

_LONGEST_WORD = 64
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‘’‚‛‹›`´", "'"),
        **dict.fromkeys("‐‑−", "-"),
        **dict.fromkeys("—―", "–"),
        **dict.fromkeys("\u00ad\u200c\u200d\u2060\ufe0f"),
    }
)
_TYPED_MARKS = {"''": '"', "--": "–"}


def plain_form(word: str) -> str:
    """Undo typography: curly quotes, soft hyphens, ligatures and decomposed accents."""
    plain = unicodedata.normalize("NFKC", word.translate(_PLAIN))
    return _TYPED_MARKS.get(plain, plain) or word


class Speller:
    """Splits words into the pieces of a unigram vocabulary."""

    def __init__(self, pieces: Sequence[tuple[str, float]]) -> None:
        from tokenizers.models import Unigram

        self._model = Unigram(list(pieces), UNKNOWN, False)

    def spell(self, word: str) -> tuple[int, ...]:
        form = plain_form(word)
        first, *inner = self.pieces(form)
        last = inner.pop() if inner else PAD
        if len(inner) > PIECES - 2:
            inner = inner[:2] + inner[-2:]
        inner += [PAD] * (PIECES - 2 - len(inner))
        ending = zlib.crc32(form[-3:].lower().encode(errors="replace")) % ENDINGS
        return (first, *inner, last, ending, _shape(form))

    def pieces(self, form: str) -> list[int]:
        """A word in capitals is read in the case that the vocabulary knows best."""
        if len(form) > _LONGEST_WORD:
            form = form[: _LONGEST_WORD // 2] + form[-_LONGEST_WORD // 2 :]
        if len(form) > 1 and form.isupper():
            return min(map(self._split, (form.lower(), form.title(), form)), key=len)
        return self._split(form)

    def _split(self, form: str) -> list[int]:
        whole = form.encode(errors="replace").decode()  # lone surrogates cannot cross into Rust
        tokens = self._model.tokenize(WORD_START + whole.replace(" ", WORD_START))
        return [token.id for token in tokens if token.value != WORD_START] or [UNKNOWN]


def _shape(form: str) -> int:
    if form.isdigit():
        return 1 if len(form) == 4 else 2
    if form.isupper():
        case = 3 if len(form) <= 3 else 4
    elif form[0].isupper():
        case = 5
    elif form[0].islower():
        case = 6
    else:
        case = 7 if form[0].isdigit() else 0
    return case + 8 * ("-" in form)
