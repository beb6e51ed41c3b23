"""What is most worth checking in a graph. Each item asks one question."""

import shlex
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, combinations, product, zip_longest
from typing import NamedTuple

import orjson

from kgbuild.corrections import model, stored
from kgbuild.corrections.build_facts import MAX_CITED
from kgbuild.corrections.describe import described, in_words
from kgbuild.corrections.model import Dismiss, Known, names_of
from kgbuild.corrections.records import id_of
from kgbuild.corrections.references import known_profiles, of_entity
from kgbuild.errors import KgbuildError, counted
from kgbuild.identity.clustering import Cluster, Member
from kgbuild.identity.scoring import probability
from kgbuild.identity.spelling import folded, is_acronym
from kgbuild.store import Store, overrides
from kgbuild.store.sentences import up_to
from kgbuild.store.sql import column, exists, run
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Fact, Node

_SHOWN = 3  # documents, namesakes
_LEAST_DOUBT = 0.1  # the chance of a mistake that is worth a question
_WITH_JOBS = 2  # a mistake about somebody with a job, or about an employer, makes false colleagues
_IN_SCHEMA, _OPEN = 15, 1  # the weight of a contradiction
_OWN = 10  # that of a correction or a known entity, since the user has cared about it before
_MISREAD_YEARS = 2
_READ = 12  # profiles of an entity
_OPTIONS = {"documents": "--document", "aliases": "--alias"}
_UNSETTLED = f"""f.relation = c.relation AND NOT f.negated AND f.modality IS NULL
    AND c.confidence >= {DEFAULT_CONFIDENCE} AND f.confidence >= {DEFAULT_CONFIDENCE}
    AND NOT EXISTS (SELECT 1 FROM rulings WHERE fact IN (f.id, c.id))
    AND NOT instr(f.qualifiers || c.qualifiers, 'added_by')"""
_SUREST = "ORDER BY min(c.confidence, f.confidence) + (f.relation GLOB '[A-Z]*') DESC, 1, 2 LIMIT ?"
_INDEXED = ("BORN_", "DIED_")  # how the relations in facts_of_lives begin


class _Sized(NamedTuple):
    node: Node
    documents: int  # that mention it

    def largest_first(self) -> tuple[int, str]:
        return -self.documents, self.node.id


@dataclass(frozen=True, slots=True)
class Source:
    """A sentence to read, with what its document is known by."""

    document: str
    title: str | None
    date: str | None
    quote: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class ReviewItem:
    # "doubtful merge", "possible duplicate", "contradiction",
    # "restated", "dormant", "overruled" or "known entity"
    kind: str
    question: str
    description: str  # why it is asked
    action: str  # the method of `Graph` that puts it right, if the doubt proves to be founded
    arguments: Mapping[str, str | list[str]]
    weight: float  # about the number of documents and facts that it would mislead on
    about: tuple[str, ...]  # the names by which it is known again in a changed graph
    entities: tuple[Node, ...] = ()
    facts: tuple[str, ...] = ()  # ids
    documents: tuple[str, ...] = ()  # the one in doubt first
    correction: str | None = None  # its id
    sources: tuple[Source, ...] = ()  # a sentence of each of the first documents
    id: str = field(init=False)  # for `dismiss`
    answer: str = field(init=False)  # "yes" or "no": the one that calls for the action
    command: str = field(init=False)  # the action, for the shell

    def __post_init__(self) -> None:
        words = ["kgbuild", self.action.replace("_", "-")]
        for key, value in self.arguments.items():
            words += chain(*product([_OPTIONS[key]], value)) if key in _OPTIONS else [str(value)]
        object.__setattr__(self, "id", id_of(self.dismissal()))
        object.__setattr__(self, "answer", "yes" if self.action == "merge" else "no")
        object.__setattr__(self, "command", shlex.join(words))

    def dismissal(self) -> Dismiss:
        """That a name was rightly joined in some documents says nothing of later ones."""
        cleared = sorted(self.documents) if self.kind == "doubtful merge" else ()
        return Dismiss(self.kind, self.about, tuple(cleared))


def review(store: Store, limit: int) -> list[ReviewItem]:
    items = _ranked(store, limit)
    return [replace(item, sources=tuple(_sources(store.db, item))) for item in items]


def _sources(db: sqlite3.Connection, item: ReviewItem) -> Iterator[Source]:
    """The sentence of each first document that states its fact, or else names an entity."""
    query = """SELECT key, title, date, coalesce(
            (SELECT min(start) FROM statements WHERE document = key AND +fact = ?),
            (SELECT json_extract(mentions, '$[0][0]') FROM referents r
                CROSS JOIN profiles p ON p.id = r.profile
                WHERE document = key AND +entity IN ? ORDER BY doubt DESC, 1), 0)
        FROM documents WHERE name = ?"""
    for name, fact in zip_longest(item.documents[:_SHOWN], item.facts):
        for key, title, date, offset in run(db, query, fact, (e.id for e in item.entities), name):
            for each in up_to(db, key, offset, 1):
                yield Source(name, title, date, each.text, each.start, each.end)


def dismissal(store: Store, item_id: str) -> model.Rule:
    """What dismisses the item with this id, which is sought near the top first."""
    items = (item for limit in (20, 500, 50_000) for item in _ranked(store, limit))
    earlier = stored.load(store.db, [item_id], ["dismiss"]).values()
    for rule in chain(earlier, (item.dismissal() for item in items if item.id == item_id)):
        return rule
    raise KgbuildError(f"{item_id!r} is not the id of an item; `kgbuild review` lists them")


def _ranked(store: Store, limit: int) -> list[ReviewItem]:
    # Each source ranks its candidates cheaply, and looks closely at a few times the limit.
    sources = _upkeep, _unclear_rows, _contradictions, _guessed, _short_forms, _homonyms
    dismissed = stored.load(store.db, kinds=["dismiss"])
    depth = 40 + 2 * limit + len(dismissed)
    found = chain.from_iterable(source(store, depth) for source in sources)
    items = (item for item in found if item.id not in dismissed)
    return sorted(items, key=lambda item: (-item.weight, item.question, item.command))[:limit]


def _weight(db: sqlite3.Connection, at_stake: float, entity: Node) -> float:
    job = "SELECT 1 FROM facts WHERE (subject = ?1 OR object = ?1) AND relation = 'WORKS_AT'"
    return round(at_stake * (_WITH_JOBS if exists(db, job, entity.id) else 1), 2)


def _sized(db: sqlite3.Connection, condition: str, *values: object) -> dict[str, _Sized]:
    query = f"""SELECT id, name, type, (SELECT sum(documents) FROM profiles WHERE entity = e.id)
        FROM entities e WHERE {condition}"""
    return {node[0]: _Sized(Node(*node), count) for *node, count in run(db, query, *values)}


# Entities that may be two


def _guessed(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Mentions that were joined to an entity, though they may well be another's."""
    db, cleared = store.db, defaultdict[tuple[str, ...], set[str]](set)
    asked = set()  # one question at a time about a name
    for rule in stored.load(db, kinds=["dismiss"]).values():
        if isinstance(rule, Dismiss) and rule.doubt == "doubtful merge":
            cleared[rule.about].update(rule.documents)
            if not rule.documents:  # as in 0.2.0, which gave a name or a document in `about`
                asked.add(rule.about)
    # At stake in a document is the doubt, times the mention and its facts of the schema.
    # Each mention of a person is a case of its own.
    query = f"""SELECT e.id, e.name, e.type, json_extract(p.profile, '$.name'), reason,
            json_group_object(d.name, doubt * (1 + (SELECT count(*) FROM statements
                WHERE document = key AND p.id IN (subject, object) AND relation GLOB '[A-Z]*'
                    AND confidence >= {DEFAULT_CONFIDENCE}))) AS stakes
        FROM profiles p INDEXED BY profiles_doubted CROSS JOIN entities e ON e.id = entity
            CROSS JOIN referents r ON r.profile = p.id CROSS JOIN documents d ON d.key = r.document
        WHERE doubt >= 0.05 AND doubt >= ? GROUP BY 1, 4, 5, iif(e.type = 'Person', p.id, '')"""
    query = f"""SELECT * FROM ({query})
        ORDER BY (SELECT sum(value) FROM json_each(stakes)) DESC, 1, 4, stakes LIMIT ?"""
    for *entity, name, reason, by_document in run(db, query, _LEAST_DOUBT, depth).fetchall():
        ranked = sorted(orjson.loads(by_document).items(), key=lambda pair: (-pair[1], pair[0]))
        node, stakes = Node(*entity), dict(ranked)
        done, vouching = cleared[node.name, name], stored.about(db, node.id, "merge", "known")
        documents = [each for each in stakes if each not in done and (node.name, each) not in asked]
        vouched = {folded(each) for rule in vouching.values() for each in names_of(rule)}
        if not documents or (node.name, name) in asked or folded(name) in vouched:
            continue
        asked.add((node.name, name))
        is_general = node.type != "Person" and name != node.name and not done
        meant = f"the {name} of the other documents" if name == node.name else node.name
        others = f" It is read so in {counted(len(documents), 'document')}." * (len(documents) > 1)
        yield ReviewItem(
            "doubtful merge",
            f'Does "{name}" here mean {meant}?',
            f"Taken so because: {reason}.{others}",
            "split",
            {"name": node.id, "documents": [] if is_general else documents, "aliases": [name]},
            _weight(db, sum(stakes[each] for each in documents), node),
            (node.name, name),
            (node,),
            documents=tuple(documents),
        )


# Entities that may be one


def _short_forms(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Recurring short names that stand alone, though other documents have fuller ones for them."""
    db = store.db
    # The most used entity of each short name, and the documents of its possible hosts.
    query = """SELECT entity, block, max(uses) FROM (
            SELECT entity, block, sum(documents) AS uses FROM profiles WHERE block IN (
                SELECT block FROM short_name_keys WHERE NOT instr(block, ' '))
            AND NOT instr((SELECT name FROM entities WHERE id = entity), ' ')
            GROUP BY 1, 2 HAVING uses > 1)
        GROUP BY block ORDER BY 3 DESC, 1 LIMIT ?"""
    hosts = """SELECT entity, sum(documents) FROM short_name_keys k
        CROSS JOIN profiles p ON p.id = k.profile WHERE entity != ? AND k.block = ? GROUP BY 1"""
    for entity, block, _ in run(db, query, depth):
        uses = dict(run(db, hosts, entity, block))
        entities = _sized(db, "id IN ?", [entity, *uses])
        short = entities.pop(entity)
        name, is_letters = folded(short.node.name), is_acronym(short.node.name)
        fuller = [
            each
            for each in entities.values()
            if each.node.type == short.node.type
            and (name in folded(each.node.name).split()) != is_letters  # CNN Brasil is not CNN
        ]
        if fuller and " " not in name:
            best = min(fuller, key=lambda each: (-uses[each.node.id], each.largest_first()))
            share = uses[best.node.id] / sum(uses[each.node.id] for each in fuller)
            chance = share * min(1, best.documents / short.documents) / 2
            why = "One name may be short for the other."
            yield from _duplicate(db, best, short, _chance(db, short, best) and chance, why)


def _homonyms(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Entities that a type, a detail or the lack of anything in common has kept apart."""
    db, by_name = store.db, defaultdict(list)
    named = "type NOT IN ('Concept', 'Time')"
    shared = f"name IN (SELECT name FROM entities WHERE {named} GROUP BY name HAVING count(*) > 1)"
    for each in sorted(_sized(db, f"{named} AND {shared}").values(), key=_Sized.largest_first):
        if " " in each.node.name or each.node.type != "Person":
            by_name[each.node.name].append(each)
    pairs = (pair for same in by_name.values() for pair in combinations(same[:_SHOWN], 2))
    for one, other in sorted(pairs, key=lambda pair: pair[1].largest_first())[:depth]:
        yield from _duplicate(db, one, other, _chance(db, one, other), "They have the same name.")


def _chance(db: sqlite3.Connection, *pair: _Sized) -> float:
    """The chance that two entities of like names are one. It is 0 if the user has split them."""
    rows = [of_entity(db, each.node.id, _READ) for each in pair]
    if not all(rows) or any(row.profile.apart or row.profile.namesake for row in chain(*rows)):
        return 0
    one, other = (
        Cluster.of([Member(row.id, row.profile, 1) for row in own], each.node.type)
        for own, each in zip(rows, pair, strict=True)
    )
    if one.type != other.type:
        # A place lends its name to much, whereas a firm is often taken for its product.
        return 0.1 if "Location" in (one.type, other.type) else 0.5
    if abs(one.traits.year("born") - other.traits.year("born")) <= _MISREAD_YEARS:
        one.traits.single.pop("born", None)
    # Where nothing speaks against a merge, it was put off because a third fits as well.
    return min(probability(one.score(other)), 0.5)


def _duplicate(
    db: sqlite3.Connection, kept: _Sized, other: _Sized, chance: float, why: str
) -> Iterator[ReviewItem]:
    if chance < _LEAST_DOUBT:
        return
    nodes = kept.node, other.node
    query = """SELECT coalesce(min(name), '') FROM profiles CROSS JOIN referents r ON r.profile = id
        CROSS JOIN documents ON key = document WHERE entity = ?"""
    documents = [column(db, query, node.id)[0] for node in nodes]
    about = [(node.name, node.type) for node in nodes]
    told = [f"{name} ({kind})" if nodes[0].type != nodes[1].type else name for name, kind in about]
    question = f"Is {told[1]} the same as {told[0]}?"
    if about[0] == about[1]:
        question = f"Are these about the same {kept.node.name}?"
        about = [(kept.node.name, name) for name in documents]
    sizes = (
        f"The first is in {counted(other.documents, 'document')}, the second in {kept.documents:,}."
    )
    yield ReviewItem(
        "possible duplicate",
        question,
        f"{why} {sizes}",
        "merge",
        {"name": kept.node.id, "other": other.node.id},
        _weight(db, other.documents * chance, other.node),
        tuple(dict.fromkeys(chain.from_iterable(sorted(about)))),
        nodes,
        documents=tuple(dict.fromkeys(reversed(documents))),
    )


# Facts that cannot both be true. Rejecting or confirming one of them settles it.


def _contradictions(store: Store, depth: int) -> Iterator[ReviewItem]:
    """A fact and its denial, or two objects where a subject can have only one."""
    single = [name for name, relation in store.relations().items() if relation.single]
    denied = f"""SELECT f.id, c.id FROM facts c
            CROSS JOIN facts f ON (f.subject, f.object) = (c.subject, c.object) AND f.id != c.id
        WHERE (c.negated OR c.modality = 'denied') AND {_UNSETTLED}
            AND iif(c.negated, coalesce(c.modality, 'reported') = 'reported', 1) {_SUREST}"""
    is_indexed = all(name.startswith(_INDEXED) for name in single)
    rivals = f"""SELECT f.id, c.id FROM facts c
            CROSS JOIN facts f ON f.subject = c.subject AND f.object > c.object
        WHERE {f"substr(c.relation, 1, 5) IN {_INDEXED}" if is_indexed else 1}
            AND c.relation IN ? AND NOT c.negated AND c.modality IS NULL
            AND {_UNSETTLED} {_SUREST}"""
    pairs = [*run(store.db, denied, depth), *run(store.db, rivals, single, depth)]
    facts = {fact.id: fact for fact in store.facts(chain(*pairs))}
    for one, other in ((facts[first], facts[second]) for first, second in pairs):
        why = "It is also denied."
        if other.status.asserted:
            one, other = sorted((one, other), key=lambda fact: fact.confidence)
            why = f"Another sentence says {other.object.name}."
        # "No longer works there" agrees with a job that has ended.
        if _may_agree(one, other) if other.status.asserted else one.qualifiers.get("ended"):
            continue
        weight = _IN_SCHEMA if one.relation.isupper() else _OPEN
        yield ReviewItem(
            "contradiction",
            f"Is this true: {one.subject.name} {in_words(one.relation)} {one.object.name}?",
            why,
            "reject",
            {"fact_id": one.id},
            round(weight * min(one.confidence, other.confidence), 1),
            (one.subject.name, one.relation, *sorted({one.object.name, other.object.name})),
            tuple(dict.fromkeys((one.subject, one.object, other.object))),
            (one.id, other.id),
            (one.surest.document, other.surest.document),
        )


def _may_agree(one: Fact, other: Fact) -> bool:
    """Whether both can be true, as a year and a day in it, or a town and its country, can."""
    shorter, longer = sorted((folded(one.object.name), folded(other.object.name)), key=len)
    sentences = [{(each.document, each.start) for each in fact.evidence} for fact in (one, other)]
    return f" {shorter} " in f" {longer} " or not sentences[0].isdisjoint(sentences[1])


# Corrections and known entities that do not do what they were meant to


def _upkeep(store: Store, _: int) -> Iterator[ReviewItem]:
    """Corrections with no effect, and rejections of what further documents state."""
    rules = stored.manual(store.db)
    query = """SELECT d.name FROM rulings r CROSS JOIN statements s ON s.fact = r.fact
        CROSS JOIN documents d ON d.key = s.document WHERE r.correction = ?"""
    for each in described(store, rules):
        kind, documents, new = each.state, each.documents, tuple[str, ...]()
        why = "It matches nothing." if kind == "dormant" else "Another one overrules it."
        # One that cites as many documents as it can does not tell which are new.
        if kind == "applied" and each.kind in ("reject", "edit") and len(documents) < MAX_CITED:
            new = tuple(sorted({*column(store.db, query, each.id)} - {*documents}))
        if new:
            kind, documents = "restated", new
            why = f"It also overrides what {counted(len(new), 'later document')} came to say."
        if kind != "applied":
            yield ReviewItem(
                kind,
                f"Should this correction stay? {each.description}",
                why,
                "undo",
                {"id": each.id},
                1 if model.has_redacted_words(rules[each.id]) else _OWN + len(new),
                (each.id, *new),
                each.entities,
                documents=documents,
                correction=each.id,
            )


def _unclear_rows(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Rows of the list that the documents do name, but that were matched with nobody."""
    db = store.db
    query = f"""SELECT id FROM corrections c WHERE kind = 'known' AND NOT EXISTS (
            SELECT 1 FROM bindings b WHERE b.correction = c.id AND NOT {stored.OUTRANKED})
        AND EXISTS (SELECT 1 FROM anchors a CROSS JOIN profiles p ON p.block = a.key
            WHERE a.correction = c.id) LIMIT ?"""
    for row in stored.load(db, column(db, query, depth)).values():
        assert isinstance(row, Known)
        found = {each.found.id for name in names_of(row) for each in known_profiles(db, row, name)}
        if nodes := tuple(overrides.nodes(db, overrides.entities_made_of(db, found)).values()):
            pair = {"name": nodes[0].id, "other": nodes[1].id} if nodes[1:] else {}
            why = "several entities have that name" if pair else "another row fits as well"
            yield ReviewItem(
                "known entity",
                f"Is there only one {row.name}?" if pair else f"May {row.name} stay unmatched?",
                f"Its row is not used, as {why}. A column 'document' can tell which is meant.",
                "merge" if pair else "known_entities",
                pair,
                _OWN,
                (row.name,),
                nodes,
            )
