"""Each document's text as sentences, their full-text index, and who is quoted in them."""

import re
import sqlite3
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import orjson

from kgbuild.store.mentions import REFERENTS_OF
from kgbuild.store.sql import column, run, to_json
from kgbuild.types.document import Document
from kgbuild.types.findings import Attribution, Findings

_DOCUMENT = 1 << 32  # a sentence's id is so many times its document's key, plus its offset
_SHARED = 3  # letters by which the pairs of a word and its inflections are found
_MOST_RANKED = 50_000  # of the sentences that match, since ranking takes 4 µs for each
# Where no parser has found the sentences. "Dr." and "J." end none.
_BREAK = re.compile(
    r"""(?: (?<=[^\s.]{4}[.!?]) | (?<=\b[a-zåäöü]{3}\.) | (?<=\b[a-zåäöü]{2}\.)
          | (?<=[.!?]["”“’»]) ) \s+ (?![\sa-zåäöü\d])
        | \n\s*\n
        | \n(?=[^\n]{100}) | (?<=[^\n]{100})\n  # beside a line that no margin has wrapped""",
    re.VERBOSE,
)


class StoredSentence(NamedTuple):
    key: int  # of its document
    start: int
    text: str
    implied: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def add(db: sqlite3.Connection, key: int, findings: Findings) -> dict[int, str]:
    """Store and index a document's text. Returns its sentences by their offsets."""
    named = findings.referents
    implied = [(start, each.name) for each in named if each.forms for start, _ in each.mentions]
    for said in findings.statements:
        words = (named[said.subject].name, named[said.object].name, said.relation)
        office = str(said.qualifiers.get("office", ""))
        implied += ((said.evidence.start, each) for each in (*words, office))
    cited = [said.evidence.start for said in findings.statements]
    spans = findings.sentences or _guessed(findings.document.text, cited)
    lemmas = {(form.lower(), lemma.lower()) for form, lemma in findings.inflections}
    lemmas |= {(b, a) for a, b in lemmas if a[:_SHARED] != b[:_SHARED]}
    pairs = (f"{a}_{b}" for a, b in sorted(lemmas) if a != b and (a + b).isalpha())
    run(db, "INSERT INTO inflections (rowid, pairs) VALUES (?, ?)", key, " ".join(pairs))
    told = findings.attributions
    rows = [(key, q.start, q.end, to_json(q.speaker), q.direct, q.confidence) for q in told]
    db.executemany("INSERT OR IGNORE INTO quotations VALUES (?, ?, ?, ?, ?, ?)", rows)
    return _store(db, key, findings.document, spans, implied)


def fill(db: sqlite3.Connection) -> None:
    """Index a graph of an older format, which has kept neither sentences nor lemmas."""
    cited = "SELECT start, relation FROM statements WHERE document = ?"
    named = """SELECT json_extract(m.value, '$[0]'), json_extract(p.profile, '$.name')
        FROM referents r JOIN profiles p ON p.id = r.profile, json_each(mentions) m
        WHERE document = ?"""
    for key, about in sources(db, column(db, "SELECT key FROM documents")).items():
        ((text, parse),) = run(db, "SELECT text, parse FROM texts WHERE document = ?", key)
        relations = run(db, cited, key).fetchall()
        spans = _guessed(text, [start for start, _ in relations])
        implied = [*run(db, named, key), *relations]
        _store(db, key, replace(about, text=text, parse=parse), spans, implied)


def remove(db: sqlite3.Connection, key: int) -> None:
    """Delete a text, while `documents` still has the title that is indexed with it."""
    ids = key * _DOCUMENT, (key + 1) * _DOCUMENT
    db.execute("DELETE FROM search WHERE rowid >= ? AND rowid < ?", ids)
    db.execute("DELETE FROM sentences WHERE id >= ? AND id < ?", ids)
    run(db, "DELETE FROM remainders WHERE document = ?", key)
    run(db, "DELETE FROM inflections WHERE rowid = ?", key)
    run(db, "DELETE FROM quotations WHERE document = ?", key)


def _guessed(text: str, starts: Iterable[int]) -> list[tuple[int, int]]:
    cuts = sorted({0, *starts, *(match.end() for match in _BREAK.finditer(text)), len(text)})
    pieces = ((start, text[start:end]) for start, end in pairwise(cuts))
    return [(at + len(s) - len(s.lstrip()), at + len(s.rstrip())) for at, s in pieces if s.strip()]


def _store(
    db: sqlite3.Connection,
    key: int,
    document: Document,
    spans: Sequence[tuple[int, int]],
    implied: Iterable[tuple[int, str]],
) -> dict[int, str]:
    starts, words = [start for start, _ in spans], defaultdict(set)
    for offset, word in implied:
        words[bisect_right(starts, offset) - 1].add(word)
    head, *pieces = (document.text[a:b] for a, b in pairwise([0, *starts, len(document.text)]))
    rows = []
    for number, ((start, end), piece) in enumerate(zip(spans, pieces, strict=True)):
        text, gap = piece[: end - start], piece[end - start :]
        unwritten = sorted(word for word in words[number] if word not in text)
        rows.append((key * _DOCUMENT + start, text, gap, " ".join(unwritten)))
    rest = key, head, to_json(document.pages), document.parse
    db.execute("INSERT OR REPLACE INTO remainders VALUES (?, ?, ?, ?)", rest)
    db.executemany("INSERT INTO sentences VALUES (?, ?, ?, ?)", rows)
    db.executemany(
        "INSERT INTO search (rowid, text, implied, title) VALUES (?1, ?2, ?4, ?5)",
        [(*row, document.title or "") for row in rows],
    )
    return {number % _DOCUMENT: text for number, text, *_ in rows}


def words_from(db: sqlite3.Connection, prefix: str, table: str = "sentence_words") -> list[str]:
    """The indexed words that begin so."""
    query = f"SELECT term FROM {table} WHERE term >= ?1 AND term < ?1 || char(1114111)"
    return column(db, query, prefix)


def inflected(db: sqlite3.Connection, words: set[str]) -> set[str]:
    """The lemmas of these words, and the forms of those that are lemmas."""
    starts = {word[:_SHARED] for word in words}
    pairs = (p.split("_") for start in starts for p in words_from(db, start, "inflection_pairs"))
    return {word for pair in pairs if not words.isdisjoint(pair) for word in pair}


def matching(
    db: sqlite3.Connection, query: str, entity: str | None, in_sentence: bool = False
) -> Iterator[StoredSentence]:
    """The matches of an FTS5 query, the best first, in the documents or sentences of an entity."""
    near = f"AND rowid >> 32 IN (SELECT document FROM {REFERENTS_OF})"
    own = f"""AND +rowid IN (SELECT (SELECT max(id) FROM sentences
            WHERE id <= (document << 32) + json_extract(m.value, '$[0]'))
        FROM (SELECT document, mentions FROM {REFERENTS_OF}), json_each(mentions) m)"""
    among = "" if entity is None else own if in_sentence else near
    ids = db.execute(
        f"""SELECT id FROM (
            SELECT rowid AS id, bm25(search, 1, 0.7, 0.2) AS score FROM search
            WHERE search MATCH :query {among} ORDER BY rowid DESC LIMIT {_MOST_RANKED}
        ) CROSS JOIN documents ON key = id >> 32 ORDER BY score, name, id""",
        {"query": query, "entity": entity},
    )
    for (number,) in ids:
        yield from _read(db, "rowid = ?", number)


def between(db: sqlite3.Connection, key: int, start: int, end: int) -> list[StoredSentence]:
    """The sentences that begin in this part of a document."""
    return _read(db, "rowid >= ? AND rowid < ?", key * _DOCUMENT + start, key * _DOCUMENT + end)


def up_to(db: sqlite3.Connection, key: int, offset: int, count: int) -> list[StoredSentence]:
    """The sentence at an offset, and then those before it."""
    ids = key * _DOCUMENT, key * _DOCUMENT + offset
    return _read(db, "rowid >= ? AND rowid <= ? ORDER BY rowid DESC LIMIT ?", *ids, count)


def _read(db: sqlite3.Connection, condition: str, *values: int) -> list[StoredSentence]:
    rows = db.execute(f"SELECT rowid, text, implied FROM sentences WHERE {condition}", values)
    return [StoredSentence(*divmod(number, _DOCUMENT), *texts) for number, *texts in rows]


def facts_in(db: sqlite3.Connection, found: Sequence[StoredSentence]) -> Iterator[tuple[str, ...]]:
    """The ids of the facts that each of these sentences states."""
    query = """SELECT (document << 32) + start, (document << 32) + stop, fact
        FROM statements CROSS JOIN facts ON id = fact WHERE document IN ?
        ORDER BY 1, number"""
    stated = run(db, query, {each.key for each in found}).fetchall()
    longest = max((stop - start for start, stop, _ in stated), default=0)
    for each in found:
        at = each.key * _DOCUMENT + each.start
        first, last = (bisect_left(stated, (n,)) for n in (at - longest, at + len(each.text)))
        yield tuple(dict.fromkeys(fact for _, stop, fact in stated[first:last] if at < stop))


def sources(db: sqlite3.Connection, keys: Iterable[int]) -> dict[int, Document]:
    """These documents by their keys, without their text."""
    query = """SELECT key, name, title, date, url, pages
        FROM documents CROSS JOIN remainders ON document = key WHERE key IN ?"""
    return {
        key: Document(name, "", None, title, date, url, pages=tuple(orjson.loads(pages)))
        for key, name, title, date, url, pages in run(db, query, keys)
    }


def quotations(db: sqlite3.Connection, entity: str) -> Iterator[tuple[StoredSentence, Attribution]]:
    """An entity's quotations, each as one long sentence. The undated come last."""
    query = f"""SELECT q.* FROM (SELECT document, mentions FROM {REFERENTS_OF}) r
            CROSS JOIN quotations q ON q.document = r.document AND instr(mentions, speaker)
            CROSS JOIN documents ON key = q.document
        GROUP BY key, start ORDER BY date NULLS LAST, name, start"""
    joined = """SELECT substr(group_concat(text || gap, ''), ?1 - min(id) + 1, ?2 - ?1),
            group_concat(implied, ' ')
        FROM sentences WHERE id >= (SELECT max(id) FROM sentences WHERE id <= ?1) AND id < ?2"""
    for key, start, end, speaker, direct, confidence in db.execute(query, {"entity": entity}):
        texts = run(db, joined, key * _DOCUMENT + start, key * _DOCUMENT + end).fetchone()
        said = Attribution(start, end, tuple(orjson.loads(speaker)), bool(direct), confidence)
        yield StoredSentence(key, start, *texts), said
