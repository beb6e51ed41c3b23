"""Answer with the documents' own sentences: `find`, `said`, and those that mention a name."""

import re
import sqlite3
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from os.path import commonprefix

import Stemmer  # type: ignore[import-not-found]

from kgbuild.errors import KgbuildError
from kgbuild.languages import word_lists
from kgbuild.query.answer import Answer
from kgbuild.query.quotes import facts_by_id
from kgbuild.store import Store, listings, lookup, mentions
from kgbuild.store import sentences as index
from kgbuild.store.sentences import StoredSentence, facts_in, inflected, matching, words_from
from kgbuild.store.sql import storable
from kgbuild.types.answers import Hit, NoAnswer, Quotation
from kgbuild.types.graph import Evidence, Fact, Mark, Node, Part, apart

_MOST = 32
_TYPED = re.compile(r'["“”„]([^"“”„]+)["“”]|(\S+)')
_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
SHOWN = 5  # facts and sentences, in place of an answer
OWN = "{text implied}:"  # the columns of the index that are about one sentence


class Terms:
    """A word stands for all its forms, "klimat*" for all that begin so, and a phrase for itself."""

    def __init__(self, db: sqlite3.Connection, typed: str) -> None:
        languages = listings.languages(db) if typed else []
        self._db, self._stemmers = db, [*_stemmers(languages)]
        stops = {word for each in languages for word in word_lists(each, "search")["stop_words"]}
        parts = [*dict.fromkeys(_TYPED.findall(typed))]
        needed = [p for p in parts if p[1].isupper() or p[1].lower() not in stops]
        # The alternatives of each term, as the index spells them, with spaces inside a phrase.
        self._terms: list[set[str]] = []
        for phrase, word in needed or parts:
            if len(self._terms) == _MOST:
                raise KgbuildError(f"a search takes up to {_MOST} words")
            match _words(phrase or re.sub(r"['’]s\W*$", "", word)):
                case [one] if word.endswith("*"):
                    self._terms.append({one, *words_from(db, one)})
                case [one] if word:
                    self._terms.append(self._forms(one))
                case [*several] if several:
                    self._terms.append({" ".join(several)})

    def __len__(self) -> int:
        return len(self._terms)

    def query(self, joined_by: str = "AND") -> str:
        """Write an FTS5 query. It has only letters and digits of what was typed, all in quotes."""
        alternatives = ('" OR "'.join(sorted(term)) for term in self._terms or [{""}])
        return "(" + f" {joined_by} ".join(f'("{each}")' for each in alternatives) + ")"

    def count_in(self, text: str) -> int:
        """Count the terms that a text has."""
        words = _words(text)
        line = f" {' '.join(words)} "
        return sum(not t.isdisjoint(words) or f" {min(t)} " in line for t in self._terms)

    def marks(self, text: str, offset: int) -> list[Mark]:
        found = [*_WORD.finditer(text)] if self._terms else []
        words, spans = [_folded(word[0]) for word in found], set()
        for term in self._terms:
            size = min(term).count(" ") + 1
            starts = (n for n in range(len(words)) if " ".join(words[n : n + size]) in term)
            spans |= {(found[n].start(), found[n + size - 1].end()) for n in starts}
        return [Mark(offset + start, offset + end, "match") for start, end in sorted(spans)]

    def _forms(self, word: str) -> set[str]:
        """Stems find "pardons" from "pardoned", and the documents' lemmas "sold" from "sells"."""
        forms, stems = {word}, {word}
        for stemmer in self._stemmers:
            stems.add(stem := stemmer.stemWord(word))
            start = commonprefix([word, stem])  # noqa: RUF071 (words, not paths)
            similar = words_from(self._db, start[: max(3, len(start) - 1)]) if start[2:] else []
            forms |= {each for each in similar if stemmer.stemWord(each) == stem}
        return forms | inflected(self._db, forms | inflected(self._db, stems))


def _stemmers(languages: list[str]) -> Iterator[Stemmer.Stemmer]:
    for language in languages:
        with suppress(KeyError):  # Snowball lacks it
            yield Stemmer.Stemmer(language)


def _words(text: str) -> list[str]:
    return _WORD.findall(_folded(text))


def _folded(text: str) -> str:
    """Drop case and the accents of Latin letters, as the index does."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
    return unicodedata.normalize("NFC", text)


class Mentions:
    """Where the documents mention an entity, as marks of one kind."""

    def __init__(self, store: Store, entity: Node | None, part: Part = "match") -> None:
        self.by_document: dict[int, list[Mark]] = defaultdict(list)
        for key, _, start, end in sorted(mentions.of_entity(store.db, entity.id)) if entity else ():
            self.by_document[key].append(Mark(start, end, part))

    def within(self, sentence: StoredSentence) -> list[Mark]:
        marks = self.by_document.get(sentence.key, [])
        return marks[bisect_left(marks, (sentence.start,)) : bisect_left(marks, (sentence.end,))]


def cited(store: Store, found: Iterable[tuple[StoredSentence, list[Mark]]]) -> Iterator[Evidence]:
    """Give each text its source and marks. They state no fact."""
    found = [*found]
    documents = index.sources(store.db, {sentence.key for sentence, _ in found})
    for (key, start, text, _), marks in found:
        source, end = documents[key], start + len(text)
        page = bisect_right(source.pages, start) or None
        inside = apart(mark for mark in marks if start <= mark.start and mark.end <= end)
        yield Evidence(source.name, start, end, text, "", (), (), 1, (), page, inside, source.date)


def sentences(
    store: Store, places: Iterable[mentions.Place], limit: int, beside: Node | None = None
) -> list[Evidence]:
    """Give the sentence around each place, with that marked. It must also mention `beside`."""
    others, found = Mentions(store, beside, "object"), dict[StoredSentence, list[Mark]]()
    for key, _, start, end in (p for p in places if not beside or p.key in others.by_document):
        if len(found) >= limit:
            break
        for sentence in index.up_to(store.db, key, start, 1):
            marks = apart([Mark(start, end, "subject"), *others.within(sentence)])
            if not beside or len(marks) > 1:
                found.setdefault(sentence, [*marks])
    return [*cited(store, found.items())]


def find(store: Store, words: str, entity: Node | None, limit: int | None) -> Answer[Hit]:
    terms = Terms(store.db, words)
    every, some = terms.query(), terms.query("OR")

    def ranked(query: str) -> Iterator[StoredSentence]:
        return matching(store.db, query, entity.id if entity else None, in_sentence=True)

    def explain() -> NoAnswer:
        where = f" that mentions {entity.name}" if entity else ""
        reason = f"No sentence{where} has {'all those words' if len(terms) > 1 else 'that word'}."
        return NoAnswer(reason, [], _marked(store, terms, islice(ranked(OWN + some), SHOWN)))

    # A headline may supply words that its sentences take for granted.
    queries = (OWN + every, f"{every} AND {OWN}{some} NOT {OWN}{every}")[: len(terms)]
    found = [*islice(chain.from_iterable(map(ranked, queries)), limit)]
    pairs = zip(_marked(store, terms, found), facts_in(store.db, found), strict=True)
    return Answer(Hit, (Hit(*_place(quote), ids) for quote, ids in pairs), entity, explain)


def said(store: Store, speaker: Node, about: str | None) -> Answer[Quotation]:
    every, terms = [*index.quotations(store.db, speaker.id)], Terms(store.db, about or "")
    meant = lookup.named(store.db, storable(about), None) if about else []
    topic = Mentions(store, meant[0] if len(meant) == 1 else None)

    def explain() -> NoAnswer:
        if not every:
            reason = f"No sentence was found that quotes {speaker.name}."
            if store.count_outdated():
                reason += " Older rules may have kept no quotations; `kgbuild rebuild` finds them."
            return no_answer(store, reason, [], speaker)
        # What was said in an article on the matter may be about it, though in other words.
        articles = {each.key for each in matching(store.db, terms.query(), speaker.id)}
        near = islice((quote for quote, _ in every if quote.key in articles), SHOWN)
        reason = f'No quotation of {speaker.name} has "{about}". In all there are {len(every):,}.'
        return NoAnswer(reason, [], _marked(store, terms, near))

    wanted, attributions = [], []
    for quote, told in every:
        marks = topic.within(quote)
        words = f"{quote.text} {quote.implied}"
        if not about or marks or 0 < len(terms) == terms.count_in(words):
            marks += terms.marks(quote.text, quote.start)
            wanted.append((quote, [Mark(*told.speaker, "subject"), *marks]))
            attributions.append((speaker.name, told.direct, told.confidence))
    pairs = zip(cited(store, wanted), attributions, strict=True)
    return Answer(Quotation, (Quotation(*_place(q), *told) for q, told in pairs), speaker, explain)


def _marked(store: Store, terms: Terms, found: Iterable[StoredSentence]) -> list[Evidence]:
    return [*cited(store, ((each, terms.marks(each.text, each.start)) for each in found))]


def _place(at: Evidence) -> tuple[str, str, int, int, int | None, str | None, tuple[Mark, ...]]:
    return at.quote, at.document, at.start, at.end, at.page, at.date, at.marks


def no_answer(store: Store, reason: str, near: Sequence[Fact], *names: Node) -> NoAnswer:
    """Add the first facts that came close, and other sentences that have the names."""
    facts = [*facts_by_id(store, (fact.id for fact in near[:SHOWN])).values()]
    cited = {(fact.surest.document, fact.surest.start) for fact in facts}
    found = []
    for entity in names:
        every = sentences(store, mentions.of_entity(store.db, entity.id), 2 * SHOWN)
        found += [e for e in every if (e.document, e.start) not in cited][: SHOWN // len(names)]
    return NoAnswer(reason, facts, found)
