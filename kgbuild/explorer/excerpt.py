"""Choose what an exported page holds: facts with their sentences, and no more of any document."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePosixPath

from kgbuild.errors import KgbuildError
from kgbuild.explorer import assets, payloads
from kgbuild.explorer.payloads import Json
from kgbuild.identity.profiles import UNNAMED
from kgbuild.query.questions import Questions
from kgbuild.query.quotes import facts_by_id
from kgbuild.query.records import node_record, record
from kgbuild.store import Counts, Store, listings
from kgbuild.types.answers import Explanation
from kgbuild.types.document import Document
from kgbuild.types.export import ExportOptions
from kgbuild.types.graph import DEFAULT_CONFIDENCE, Entity, Fact, Node

MOST_FACTS = 10_000
MOST_OF_A_NEIGHBOUR = 100  # facts, so that a large employer does not fill a person's page
MOST_COLLEAGUE_LISTS = 100  # each costs a query
MOST_COLLEAGUES = 2_000  # in all those lists, which grow as the square of a staff


def write_page(store: Store, path: Path, options: ExportOptions) -> None:
    centres = [store.find(name) for name in options.around]
    ids, whole = _chosen(store, centres, options)
    facts = facts_by_id(store, ids)
    title = "Around " + ", ".join(each.name for each in centres) if centres else "Knowledge graph"
    content, entities = _content(store, title, facts, [each.id for each in centres], whole)
    content["colleagues"] = dict(_colleagues(store, [*centres, *entities], facts))
    content["start"] = node_record(centres[0]) if centres else None
    path.write_text(assets.standalone(content), encoding="utf-8")


def board(store: Store, title: str, places: dict[str, str], fact_ids: list[str]) -> Json:
    """Give a page's content for just these facts, and these entities at their places."""
    content, _ = _content(store, title, facts_by_id(store, fact_ids), places, set())
    return content | {"places": places}


def _content(
    store: Store, title: str, facts: Mapping[str, Fact], centres: Iterable[str], whole: set[str]
) -> tuple[Json, list[Entity]]:
    cited = {evidence.document for fact in facts.values() for evidence in fact.evidence}
    sources = _without_paths(store.documents(cited, text=False))
    entities = _entities(store, facts.values(), centres, sources)
    named = [(each, len(each.documents)) for each in entities if each.type not in UNNAMED]
    counts = Counts(len(sources), len(entities), len(facts))
    explained = (_explained(store, fact, facts, sources) for fact in facts.values())
    return {
        "status": payloads.STATUS,
        "overview": payloads.overview(title, counts, len(named), named[: payloads.PROMINENT]),
        "entities": [record(each) | {"partial": each.id not in whole} for each in entities],
        "facts": [payloads.explanation(store, each) for each in explained],
    }, entities


def _chosen(store: Store, centres: list[Node], options: ExportOptions) -> tuple[set[str], set[str]]:
    """Choose the page's facts. Also returns the entities that have all of theirs among them."""
    least = options.threshold(shows_doubt=True)
    ids: set[str] = set()
    whole: set[str] = set()

    def taken(entity: str | None, most: int) -> Iterator[Node]:
        found = store.facts(min_confidence=least, entity=entity, evidence=False)
        best = sorted(islice(found, None if entity else most), key=_weakness)
        ids.update(fact.id for fact in best[:most])
        if len(ids) > MOST_FACTS:
            raise _too_many(options)
        whole.update([entity] if entity and len(best) <= most else [])
        return (end for fact in best[:most] for end in (fact.subject, fact.object))

    if not centres:
        return ids, {end.id for end in taken(None, MOST_FACTS + 1)}
    seen = reached = {centre.id for centre in centres}
    for step in range(options.depth):
        most = MOST_OF_A_NEIGHBOUR if step else MOST_FACTS + 1
        # A shared date or noun is no tie.
        ends = (end for each in reached for end in taken(each, most) if end.type not in UNNAMED)
        reached = {end.id for end in ends} - seen
        seen = seen | reached
    return ids, whole


def _weakness(fact: Fact) -> tuple[bool, bool, float]:
    return not fact.relation.isupper(), bool(fact.qualifiers.get("ended")), -fact.confidence


def _too_many(options: ExportOptions) -> KgbuildError:
    if not options.around:
        remedy = "choose a part with --around NAME"
    elif options.depth > 1:
        remedy = f"try --depth {options.depth - 1}"
    else:
        remedy = "raise --min-confidence"
    problem = f"a page holds at most {MOST_FACTS:,} facts, and this one would have more"
    return KgbuildError(f"{problem}; {remedy}, or browse it all with `kgbuild serve`")


def _without_paths(documents: Iterable[Document]) -> dict[str, Document]:
    """Rename each document to its file's name, without folders. The keys are the stored names."""
    seen: Counter[str] = Counter()
    renamed = {}
    for document in documents:
        name = PurePosixPath(document.name.replace("\\", "/")).name
        seen[name] += 1
        public = (document.url or "").startswith(("http://", "https://"))
        renamed[document.name] = replace(
            document,
            name=name if seen[name] == 1 else f"{name} ({seen[name]})",
            url=document.url if public else None,
        )
    return renamed


def _entities(
    store: Store, facts: Iterable[Fact], centres: Iterable[str], sources: Mapping[str, Document]
) -> list[Entity]:
    """List the page's entities, the most cited first, with only the documents that it quotes."""
    cited: dict[str, set[str]] = defaultdict(set, {centre: set() for centre in centres})
    for fact in facts:
        for end in (fact.subject, fact.object):
            cited[end.id].update(sources[evidence.document].name for evidence in fact.evidence)
    entities = store.entities(cited, documents=False)
    listed = (replace(each, documents=tuple(sorted(cited[each.id]))) for each in entities)
    return sorted(listed, key=lambda entity: -len(entity.documents))


def _explained(
    store: Store, fact: Fact, facts: Mapping[str, Fact], sources: Mapping[str, Document]
) -> Explanation:
    """Explain a fact as `why` does, but without the sentences around each quote."""
    quotes = sorted(fact.evidence, key=lambda evidence: -evidence.confidence)
    rivals = (facts[each] for each in listings.facts_like(store.db, fact.id) if each in facts)
    return Explanation(
        fact,
        tuple(payloads.bare(evidence, sources[evidence.document]) for evidence in quotes),
        tuple(rival for rival in rivals if rival.status.asserted != fact.status.asserted),
        listings.confirmation(store.db, fact.id),
    )


def _colleagues(
    store: Store, entities: Sequence[Node], facts: Mapping[str, Fact]
) -> Iterator[tuple[str, list[Json]]]:
    """List the first people's colleagues, as far as the page holds the facts that show them."""
    ties = [f for f in facts.values() if f.team or f.relation == "COLLEAGUE_OF"]
    shared = Counter(fact.object.id for fact in ties)
    ties = [f for f in ties if f.relation == "COLLEAGUE_OF" or shared[f.object.id] > 1]
    tied = {end.id for fact in ties for end in (fact.subject, fact.object)}
    people = dict.fromkeys(each.id for each in entities if each.type == "Person")
    yield from ((person, []) for person in people if person not in tied)
    questions, room = Questions(store, None, DEFAULT_CONFIDENCE), MOST_COLLEAGUES
    for person in [each for each in people if each in tied][:MOST_COLLEAGUE_LISTS]:
        rows = questions.colleague_rows(person)
        shown = [r for r in rows if all(job["fact"] in facts for job in r["theirs"] + r["own"])]
        yield person, [payloads.colleague(row, facts) for row in shown]
        if (room := room - len(shown)) < 0:
            return
