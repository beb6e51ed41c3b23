"""Turns a graph's commonest open relations into a schema file to start from."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import count

from kgbuild.identity.profiles import UNNAMED
from kgbuild.identity.spelling import folded
from kgbuild.query.quotes import facts_by_id
from kgbuild.schema import RESERVED, Example
from kgbuild.store import Store
from kgbuild.types.graph import BUILT_IN_TYPES, DEFAULT_CONFIDENCE, Fact

_spelled = partial(json.dumps, ensure_ascii=False)  # JSON is YAML too
_EXAMPLES, _SURE_FACTS = 5, 15  # the shortest sentences of the surest facts


def suggested(store: Store, limit: int) -> str:
    groups: dict[tuple[str, str, str], list[Fact]] = defaultdict(list)
    for fact in store.facts(asserted_only=True, min_confidence=DEFAULT_CONFIDENCE, evidence=False):
        types = fact.subject.type, fact.object.type
        if not fact.relation.isupper() and {*types}.isdisjoint(UNNAMED):
            groups[fact.relation, *types].append(fact)
    commonest = sorted(groups, key=lambda group: (-len(groups[group]), group))[:limit]
    lines, taken = [], {*RESERVED, *store.relations(), *map(str.upper, store.types())}
    for words, subject, target in commonest:
        facts = sorted(groups[words, subject, target], key=lambda fact: -fact.confidence)
        surest = facts_by_id(store, (fact.id for fact in facts[:_SURE_FACTS])).values()
        examples = sorted(
            {e for f in surest for e in _examples(f) if Example.is_valid(e)},
            key=lambda e: (len(e), e),
        )
        name = "_".join(re.findall("[A-Z]+", folded(words).upper()))[:50] or "RELATION"
        name = next(n for at in count(1) if (n := f"{name}_{at}".removesuffix("_1")) not in taken)
        taken.add(name)
        if examples:
            lines += [f"\n{name}:  # facts: {len(facts):,}", f"  subject: {subject}"]
            lines += [f"  object: {target}", "  examples:"]
            lines += [f"    - {_spelled(example)}" for example in examples[:_EXAMPLES]]
    if own := {kind for group in commonest for kind in group[1:]} - {*BUILT_IN_TYPES}:
        known = (store.schema() or {}).get("types", {})
        lines[:0] = ["types:", *(f"  {t}: {_spelled(known.get(t, {}))}" for t in sorted(own))]
    return "\n".join(lines).lstrip()


def _examples(fact: Fact) -> Iterator[str]:
    for quote in fact.evidence:
        spans = {part: (a - quote.start, b - quote.start) for a, b, part in reversed(quote.marks)}
        if spans.keys() >= {"subject", "object"}:
            yield str(Example(quote.quote, spans["subject"], spans["object"]))
