"""Explain a fact: its sentences in context, the names that were resolved, and any denials."""

from collections.abc import Iterator, Mapping

from kgbuild.query.quotes import ends_of, marked
from kgbuild.store import Store, listings, lookup
from kgbuild.store.mentions import StatementContext, StatementEnd, statements
from kgbuild.store.sentences import between, up_to
from kgbuild.store.sql import document_key
from kgbuild.types.answers import Explanation, Passage, Resolution
from kgbuild.types.graph import Evidence, Fact

_REACH = 600  # characters on either side of a quote


def explain(store: Store, fact_id: str) -> Explanation:
    (fact,) = marked(store, store.facts([lookup.find_fact(store.db, fact_id)]))
    stated = statements(store.db, [fact.id])
    documents = {d.name: d for d in store.documents({e.document for e in fact.evidence})}
    reasons = {
        (merge.name, document): merge.reason
        for node in (fact.subject, fact.object)
        for merge in store.merges(node.id)
        for document in merge.documents
    }
    passages = []
    for evidence in sorted(fact.evidence, key=lambda evidence: -evidence.confidence):
        source = documents[evidence.document]
        said = stated[fact.id, evidence.document, evidence.start]
        resolved = _resolved(fact, evidence, said, reasons)
        around = _context(store, source.text, evidence)
        passages.append(Passage(evidence, *around, tuple(resolved), source.title, source.url))
    rivals = store.facts(listings.facts_like(store.db, fact.id))
    disputed = (other for other in rivals if other.status.asserted != fact.status.asserted)
    confirmed = listings.confirmation(store.db, fact.id)
    return Explanation(fact, tuple(passages), tuple(marked(store, disputed)), confirmed)


def _context(store: Store, text: str, evidence: Evidence) -> tuple[str, str]:
    """Give the text before and after a quote. It goes further back if the quote has a pronoun."""
    key, start, end = document_key(store.db, evidence.document), evidence.start, evidence.end
    before = up_to(store.db, key, start - 1, 3 if evidence.links else 1)
    first = min((each.start for each in before if each.end > start - _REACH), default=start)
    last = next((each.end for each in between(store.db, key, end, end + _REACH)), end)
    return text[first:start], text[end:last]


def _resolved(
    fact: Fact, evidence: Evidence, stated: StatementContext, reasons: Mapping[tuple[str, str], str]
) -> Iterator[Resolution]:
    links = dict.fromkeys(evidence.links)
    nodes = {"subject": fact.subject, "object": fact.object}
    for (part, node), end in zip(nodes.items(), ends_of(fact, stated), strict=True):
        local = end.name if end.name != node.name else None
        merged = local, reasons.get((local, evidence.document)) if local else None
        own = [link for link in links if link.referent in (end.name, node.name)]
        for link in own:
            del links[link]
            yield Resolution(link.mention, node.name, link.kind, link.confidence, *merged)
        written = _written(evidence, part, end) or node.name
        if not own and written != node.name and (end.name or node.type == "Time"):
            yield Resolution(written, node.name, "alias", None, *merged)
    for link in links:  # such as the owner in "her vineyard"
        yield Resolution(link.mention, link.referent, link.kind, link.confidence, None, None)


def _written(evidence: Evidence, part: str, end: StatementEnd) -> str:
    """Give the whole marked mention, which may hold the other end: "University of Umeå"."""
    for mark in (mark for mark in evidence.marks if mark.part == part):
        whole = (span for span in end.mentions if span[0] <= mark.start < span[1])
        start, stop = (offset - evidence.start for offset in next(whole, mark[:2]))
        return " ".join(evidence.quote[max(0, start) : stop].split())
    return ""
