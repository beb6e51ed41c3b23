"""What is most worth checking in a graph. Each item asks one question."""

import shlex
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, combinations, product, zip_longest

from kgbuild.corrections import model, stored
from kgbuild.corrections.build_facts import MAX_CITED
from kgbuild.corrections.describe import described, in_words
from kgbuild.corrections.model import Dismiss, Known, names_of
from kgbuild.corrections.records import id_of
from kgbuild.corrections.references import known_profiles
from kgbuild.errors import KgbuildError, counted
from kgbuild.identity.clustering import Cluster, Member
from kgbuild.identity.scoring import probability
from kgbuild.identity.spelling import folded, is_acronym
from kgbuild.store import Store, overrides, profiles
from kgbuild.store import corrections as table
from kgbuild.store import review as candidates
from kgbuild.store.review import Sized, Source, sized
from kgbuild.types.graph import Fact, Node

_SHOWN = 3  # documents, namesakes
_LEAST_DOUBT = 0.1  # the chance of a mistake that is worth a question
_WITH_JOBS = 2  # a mistake about somebody with a job, or about an employer, makes false colleagues
_IN_SCHEMA, _OPEN = 15, 1  # the weight of a contradiction
_OWN = 10  # that of a correction or a known entity, since the user has cared about it before
_MISREAD_YEARS = 2
_READ = 12  # profiles of an entity
_OPTIONS = {"documents": "--document", "aliases": "--alias"}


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
    db, found = store.db, []
    for item in _ranked(store, limit):
        entities = [each.id for each in item.entities]
        places = zip_longest(item.documents[:_SHOWN], item.facts)
        sources = (candidates.source(db, name, fact, entities) for name, fact in places)
        found.append(replace(item, sources=tuple(filter(None, sources))))
    return found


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
    dismissed = table.in_force(store.db, kinds=["dismiss"])
    depth = 40 + 2 * limit + len(dismissed)
    found = chain.from_iterable(source(store, depth) for source in sources)
    items = (item for item in found if item.id not in dismissed)
    return sorted(items, key=lambda item: (-item.weight, item.question, item.command))[:limit]


def _weight(db: sqlite3.Connection, at_stake: float, entity: Node) -> float:
    return round(at_stake * (_WITH_JOBS if candidates.has_jobs(db, entity.id) else 1), 2)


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
    for node, name, reason, stakes in candidates.doubted(db, _LEAST_DOUBT, depth):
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
    for entity, uses in candidates.short_names(db, depth):
        entities = sized(db, [entity, *uses])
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
            if _chance(db, short, best):
                chance = share * min(1, best.documents / short.documents) / 2
                yield from _duplicate(
                    db, best, short, chance, "One name may be short for the other."
                )


def _homonyms(store: Store, depth: int) -> Iterator[ReviewItem]:
    """Entities that a type, a detail or the lack of anything in common has kept apart."""
    db, by_name = store.db, defaultdict(list)
    for each in sorted(sized(db, candidates.homonyms(db)).values(), key=Sized.largest_first):
        if " " in each.node.name or each.node.type != "Person":
            by_name[each.node.name].append(each)
    pairs = (pair for same in by_name.values() for pair in combinations(same[:_SHOWN], 2))
    for one, other in sorted(pairs, key=lambda pair: pair[1].largest_first())[:depth]:
        yield from _duplicate(db, one, other, _chance(db, one, other), "They have the same name.")


def _chance(db: sqlite3.Connection, *pair: Sized) -> float:
    """The chance that two entities of like names are one. It is 0 if the user has split them."""
    rows = [profiles.of_entity(db, each.node.id, _READ) for each in pair]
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
    db: sqlite3.Connection, kept: Sized, other: Sized, chance: float, why: str
) -> Iterator[ReviewItem]:
    if chance < _LEAST_DOUBT:
        return
    nodes = kept.node, other.node
    documents = [candidates.first_document(db, node.id) for node in nodes]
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
    pairs = candidates.contradictions(store.db, single, depth)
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
    for each in described(store, rules):
        kind, documents, new = each.state, each.documents, tuple[str, ...]()
        why = "It matches nothing." if kind == "dormant" else "Another one overrules it."
        # One that cites as many documents as it can does not tell which are new.
        if kind == "applied" and each.kind in ("reject", "edit") and len(documents) < MAX_CITED:
            ruled = candidates.documents_ruled_by(store.db, each.id)
            if new := tuple(sorted(ruled.difference(documents))):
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
    for row in stored.load(db, table.losers(db, depth)).values():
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
