"""Find entities by name, whatever its case, accents and typos, and facts by their ids."""

import re
import sqlite3
from collections.abc import Sequence

from kgbuild.errors import KgbuildError, NameLookupError, listed
from kgbuild.identity import vocabulary
from kgbuild.identity.cleaning import split_title
from kgbuild.identity.spelling import folded, person_name
from kgbuild.store.mentions import REFERENTS_OF
from kgbuild.store.sql import column, exists, run, storable
from kgbuild.types.graph import Candidate, EntityType, Node

_SHOWN = 8
_SHORTEST_ID, _LONGEST_HEX_WORD = 6, 11
_ID = re.compile(r"([0-9a-f]{4,})(-\d+)?")
_MATCHING = """
    SELECT e.id, e.name, e.type
    FROM ({names}) n CROSS JOIN profiles p ON p.id = n.profile
        CROSS JOIN entities e ON e.id = p.entity
    WHERE e.type = coalesce(:type, e.type)
    GROUP BY e.id ORDER BY max(n.folded = :text) DESC, sum(n.documents) DESC, e.name, e.id
    LIMIT :limit
"""
_EQUAL = "SELECT * FROM names WHERE folded = :text"
_WHOLE_WORDS = """SELECT * FROM names WHERE folded IN (SELECT folded FROM names
    WHERE instr(folded, :text) AND instr(' ' || folded || ' ', ' ' || :text || ' '))"""
_WORD_START = """SELECT * FROM names WHERE instr(folded, :text)
    AND (instr(folded, :text) = 1 OR instr(folded, ' ' || :text))"""
# Only the commonest names are followed to their entities, since one letter begins thousands.
_COMMONEST = """ ORDER BY folded = :text DESC, documents DESC, folded
    LIMIT iif(:limit < 0, -1, 200 + 20 * :limit)"""
# By an identifier from the user's list, such as "Q42" or "wikidata:Q42".
_IDENTIFIED = "id IN (SELECT entity FROM identifiers WHERE ?1 IN (value, scheme || ':' || value))"
_MOST = 40  # similar names
_LONG_WORD = 6  # in a shorter one, another letter too often makes another name: Jon and Jan


def find_fact(db: sqlite3.Connection, text: str) -> str:
    """The whole id of the one fact whose id begins so. A "-2" at its end must be given."""
    text = text.strip().lower()
    found = by_id(db, "facts", text)
    if len(found) == 1:
        return found[0]
    if found:
        raise KgbuildError(f"several facts have an id that begins with {text}: {listed(found)}")
    if len(ruled := by_id(db, "rulings", text, "fact")) == 1:
        correction = column(db, "SELECT correction FROM rulings WHERE fact = ?", *ruled)[0]
        raise KgbuildError(f"fact {text} is rejected; `kgbuild undo {correction}` restores it")
    if by_id(db, "entities", text):
        raise KgbuildError(f"{text} is an entity's id; `kgbuild about {text}` lists its facts")
    raise KgbuildError(f"the graph has no fact {text!r}; `kgbuild facts` lists them with their ids")


def search(db: sqlite3.Connection, text: str, kind: EntityType | None, limit: int) -> list[Node]:
    """The entities with a word that begins with the text, or else those that `find` would take."""
    if found := _begun(db, text, kind, limit):
        return found
    return _people(db, text)[: None if limit < 0 else limit] if kind in (None, "Person") else []


def suggested(db: sqlite3.Connection, text: str, limit: int) -> list[Node]:
    """What `search` gives, or else the names that are spelt almost alike."""
    return [*(search(db, text, None, limit) or _unknown(db, text, None, "").candidates)][:limit]


def find(db: sqlite3.Connection, name: str, kind: EntityType | None) -> Node:
    name = storable(name)
    found = named(db, name, kind)
    if len(found) == 1:
        return found[0]
    if found:
        several = "people" if kind == "Person" else f"{kind.lower()}s" if kind else "entities"
        problem = f'"{name}" is ambiguous: {len(found):,} {several} have that name'
        raise NameLookupError(name, problem, _candidates(db, found), ambiguous=True)
    problem = f'the graph has no {(kind or "entity").lower()} "{name}"'
    if kind and (others := _matching(db, _EQUAL, folded(name), None)):
        kinds = " and ".join(sorted({node.type for node in others}))
        problem = f'the graph has "{name}" as {kinds}, not as {kind}'
        raise NameLookupError(name, problem, _candidates(db, others))
    raise _unknown(db, name, kind, problem)


def find_employer(db: sqlite3.Connection, name: str) -> Node:
    """Look up an organisation or a place. A place with office holders goes first.

    Otherwise "Sweden" would be taken as short for Sweden Democrats.
    """
    name = storable(name)
    places = named(db, name, "Location")
    governed = "SELECT 1 FROM facts WHERE object = ? AND relation = 'HOLDS_OFFICE'"
    has_offices = any(exists(db, governed, place.id) for place in places)
    is_place = has_offices or (places and not named(db, name, "Organization"))
    return find(db, name, "Location" if is_place else "Organization")


def named(db: sqlite3.Connection, name: str, kind: EntityType | None) -> list[Node]:
    """The entities that a name or an id may mean."""
    if len(name) >= _SHORTEST_ID and (ids := by_id(db, "entities", name)):
        nodes = [node for each in ids for node in _entities(db, "id = ?1", each, kind)]
        # "decade" is a word before it is the start of an id.
        if nodes and (len(name) > _LONGEST_HEX_WORD or re.search(r"\d", name)):
            return nodes
    text = folded(name)
    found = _matching(db, _EQUAL, text, kind) or _entities(db, _IDENTIFIED, name, kind)
    # A bare surname may mean anybody who has it, whichever of them the documents call by it.
    if " " not in text and any(node.type == "Person" for node in found):
        return [*dict.fromkeys(found + _matching(db, _WHOLE_WORDS, text, "Person"))]
    # Concepts and dates have no other spellings.
    found = found or _entities(db, "name = ?1", name, kind) or _shortened(db, text, kind)
    found = found or (_people(db, name) if kind in (None, "Person") else [])
    # An entity's own name beats another's alias.
    own = [node for node in found if folded(node.name) == text]
    exact = [node for node in own if node.name.casefold() == name.casefold()]
    # "President Berg" is Jo Berg rather than a Berg whom no document names in full.
    return exact or own or [n for n in found if n.type != "Person" or " " in n.name] or found


def _people(db: sqlite3.Connection, typed: str) -> list[Node]:
    """The people meant by "Berg, Jo", "Minister Berg", and "Jo Berg" for Jo A. Berg."""
    *before, surname = person_name(storable(typed)).words
    query = f"""SELECT e.id, e.name, e.type, n.name FROM ({_WHOLE_WORDS}) n
        CROSS JOIN profiles p ON p.id = n.profile CROSS JOIN entities e ON e.id = p.entity
        WHERE e.type = 'Person' GROUP BY e.id, n.name ORDER BY sum(n.documents) DESC, e.id"""
    titles, sure, possible = vocabulary.listed("titles"), [], []
    titles |= vocabulary.listed("male_titles") | vocabulary.listed("female_titles")
    for *node, written in db.execute(query, {"text": folded(surname)}) if before else ():
        *given, last = person_name(split_title(written)[1]).words
        # What was typed before the given names must be a title.
        cut = next(n for n in range(len(before) + 1) if _are_given(before[n:], given))
        if last == surname and (not cut or before[cut - 1] in _role_words(db, node[0])):
            sure.append(Node(*node))
        elif last == surname and before[cut - 1] in titles:
            possible.append(Node(*node))
    return [*dict.fromkeys(sure or possible)]


def _are_given(typed: Sequence[str], given: Sequence[str]) -> bool:
    """Whether these are the given names, or initials, perhaps without the later ones."""
    return len(typed) <= len(given) and all(
        one in (other, other[0]) or (n and one[0] == other)
        for n, (one, other) in enumerate(zip(typed, given, strict=False))
    )


def _role_words(db: sqlite3.Connection, person: str) -> list[str]:
    query = """SELECT iif(relation = 'IS_A', name, json_extract(qualifiers, '$.role'))
        FROM facts CROSS JOIN entities e ON e.id = object
        WHERE subject = ? AND NOT negated AND modality IS NULL"""
    return folded(" ".join(filter(None, column(db, query, person)))).split()


def _shortened(db: sqlite3.Connection, text: str, kind: EntityType | None) -> list[Node]:
    """The entities with these words in a name. A lone one counts only if they are short for it."""
    found = _matching(db, _WHOLE_WORDS, text, kind)
    if len(found) != 1:
        return found
    (node,) = found
    before = folded(node.name).partition(text)[0].split()
    words = node.name.split()
    if node.type == "Person":  # Martin Luther is not Martin Luther King, nor is Paris a Hilton
        particle = words[len(before) :][:1] and words[len(before)].islower()
        is_surname = folded(node.name).endswith(text) and (" " not in text or particle)
        return found if is_surname or (kind and " " not in text) else []
    # Sudan is not South Sudan, nor is Sweden the Bank of Sweden.
    return [] if node.type == "Location" or any(map(str.islower, words[: len(before)])) else found


def _unknown(db: sqlite3.Connection, name: str, kind: str | None, problem: str) -> NameLookupError:
    from rapidfuzz.distance import OSA

    if not name.strip():
        return NameLookupError(name, problem)
    text = folded(name)
    known = column(db, "SELECT DISTINCT folded FROM names")
    near = {each: _matching(db, _EQUAL, each, kind) for each in _similar(text, known)}
    pairs = [(each, node) for each, nodes in near.items() for node in nodes]
    one_edit = {node: to for to, node in pairs if OSA.distance(text, _compared(text, to)) == 1}
    meant = next(iter(one_edit)) if len(one_edit) == 1 else None
    if meant and not _is_typo(text, one_edit[meant], known, meant.type == "Person"):
        meant = None
    begins_a_word = not meant and any(f" {text}" in f" {each}" for each in known if text in each)
    longer = _begun(db, name, kind, _SHOWN // 2) if begins_a_word else []
    nodes = [*dict.fromkeys(longer + [node for _, node in pairs])]
    return NameLookupError(name, problem, _candidates(db, nodes), meant=meant)


def _begun(db: sqlite3.Connection, text: str, kind: EntityType | None, limit: int) -> list[Node]:
    text = folded(storable(text)) if text.strip() else ""
    found = _matching(db, _WORD_START + _COMMONEST, text, kind, limit)
    # The commonest names may all be of other types.
    return _matching(db, _WORD_START, text, kind, limit) if kind and len(found) < limit else found


def by_id(db: sqlite3.Connection, table: str, text: str, key: str = "id") -> list[str]:
    match = _ID.fullmatch(text)
    if not match:
        return []
    query = f"SELECT DISTINCT {key} FROM {table} WHERE {key} >= ?1 AND {key} < ?1 || 'g'"
    return [i for i in column(db, query, match[1]) if i.partition("-")[2] == (match[2] or "")[1:]]


def _matching(
    db: sqlite3.Connection, names: str, text: str, kind: EntityType | None, limit: int = -1
) -> list[Node]:
    parameters = {"text": text, "type": kind, "limit": limit}
    return [Node(*row) for row in db.execute(_MATCHING.format(names=names), parameters)]


def _entities(db: sqlite3.Connection, test: str, text: str, kind: EntityType | None) -> list[Node]:
    query = f"SELECT id, name, type FROM entities WHERE {test} AND type = coalesce(?2, type)"
    return [Node(*row) for row in run(db, query, text, kind)]


def _candidates(db: sqlite3.Connection, nodes: Sequence[Node]) -> list[Candidate]:
    query = f"""SELECT count(DISTINCT key), min(name) FROM documents
        WHERE key IN (SELECT document FROM {REFERENTS_OF})"""
    found = ((node, db.execute(query, {"entity": node.id}).fetchone()) for node in nodes[:_SHOWN])
    return [Candidate(node.id, node.name, node.type, *where) for node, where in found]


def _similar(text: str, names: Sequence[str]) -> list[str]:
    """The folded names a few letters off, or with the words in another order, or one less."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    def close(choices: Sequence[str]) -> list[str]:
        edits = min(3, (len(text) + 2) // 5)
        near = process.extract(text, choices, scorer=OSA.distance, score_cutoff=edits, limit=_MOST)
        return [names[index] for _, _, index in near]

    words, found = text.split(), close(names)
    if len(words) == 1:
        return found + close([name.rpartition(" ")[2] for name in names])
    longest = max(words, key=len)
    sharing = [name for name in names if longest in name or words[-1] in name]
    found += [name for name in sharing if len({*name.split()} & {*words}) > 1][:_MOST]
    return found or [name for name in sharing if words[-1] in name.split()][:_MOST]


def _is_typo(text: str, name: str, names: Sequence[str], is_person: bool) -> bool:
    """Whether the text, which is one edit from the name, is a slip rather than another name."""
    typed, right = text.split(), _compared(text, name).split()
    if len(typed) != len(right):
        return False
    place = next(n for n, word in enumerate(right) if word != typed[n])
    wrong, word = typed[place], right[place]
    # Daniel and Daniela, or Christian and Christina, are two people.
    if is_person and place < len(typed) - 1 and (wrong[0], wrong[-1]) != (word[0], word[-1]):
        return False
    is_a_name = any(wrong in other.split() for other in names if wrong in other)
    return len(word) >= _LONG_WORD and (wrong + word).isalpha() and not is_a_name


def _compared(text: str, name: str) -> str:
    """A lone word is compared with a name's last one."""
    return name if " " in text else name.rpartition(" ")[2]
