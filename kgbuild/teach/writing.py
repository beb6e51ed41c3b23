"""Writes schema files: one to start from, and a further example in one that exists."""

import json
import re
from collections import defaultdict
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from kgbuild.atomic import replacing
from kgbuild.errors import KgbuildError
from kgbuild.identity.profiles import UNNAMED
from kgbuild.identity.spelling import folded
from kgbuild.languages import read_yaml
from kgbuild.query.quotes import facts_by_id
from kgbuild.schema import RESERVED, Example, schema_entries
from kgbuild.store import Store
from kgbuild.types.graph import BUILT_IN_TYPES, DEFAULT_CONFIDENCE, Evidence, Fact

_yaml = partial(yaml.safe_dump, allow_unicode=True, sort_keys=False, width=10_000)
_EXAMPLES, _SURE_FACTS = 5, 15  # the shortest sentences of the surest facts


def suggested(store: Store, limit: int) -> str:
    """The graph's commonest open relations between named things, with examples."""
    groups: dict[tuple[str, str, str], list[Fact]] = defaultdict(list)
    for fact in store.facts(asserted_only=True, min_confidence=DEFAULT_CONFIDENCE, evidence=False):
        types = fact.subject.type, fact.object.type
        if not fact.relation.isupper() and {*types}.isdisjoint(UNNAMED):
            groups[fact.relation, *types].append(fact)
    commonest = sorted(groups, key=lambda group: (-len(groups[group]), group))[:limit]
    entries, taken = list[str](), {*RESERVED, *store.relations(), *map(str.upper, store.types())}
    if own := sorted({kind for group in commonest for kind in group[1:]} - {*BUILT_IN_TYPES}):
        known = (store.schema() or {}).get("types", {})
        entries.append(str(_yaml({"types": {kind: known.get(kind, {}) for kind in own}})))
    for words, subject, target in commonest:
        facts = sorted(groups[words, subject, target], key=lambda fact: -fact.confidence)
        surest = facts_by_id(store, (fact.id for fact in facts[:_SURE_FACTS])).values()
        examples = {quote.quote: _marked(quote) for fact in surest for quote in fact.evidence}
        name = "_".join(re.findall("[A-Z]+", folded(words).upper()))[:50] or "RELATION"
        name = next(n for at in count(1) if (n := f"{name}_{at}".removesuffix("_1")) not in taken)
        taken.add(name)
        if valid := sorted(filter(Example.is_valid, examples.values()), key=len):
            entry = {"subject": subject, "object": target, "examples": valid[:_EXAMPLES]}
            entries.append(f"# facts: {len(facts):,}\n{_yaml({name: entry})}")
    return "\n".join(entries).rstrip()


def _marked(quote: Evidence) -> str:
    spans = {part: (a - quote.start, b - quote.start) for a, b, part in reversed(quote.marks)}
    is_whole = spans.keys() >= {"subject", "object"}
    return str(Example(quote.quote, spans["subject"], spans["object"])) if is_whole else ""


def add_example(file: Path, relation: str, example: Example) -> None:
    """Leaves every other character of the file as it was."""
    key, wanted = "examples" if example.holds else "counterexamples", schema_entries(file)
    old = wanted[relation].get(key) or []
    new = [*(old if isinstance(old, list) else [old]), str(example)]
    wanted[relation] = wanted[relation] | {key: new}
    try:
        text = _with_last(file.read_bytes().decode(), relation, key, new)
        if read_yaml(text) != wanted:
            raise ValueError
    except (ValueError, yaml.YAMLError):
        remedy = f"write {relation} without anchors, and save the file as UTF-8"
        raise KgbuildError(f"cannot add to {file} without disturbing it; {remedy}") from None
    with replacing(file) as written:
        written.write_bytes(text.encode())


def _with_last(text: str, relation: str, key: str, examples: list[str]) -> str:
    root: Any = yaml.compose(text, yaml.BaseLoader)
    entry = {name.value: node for name, node in root.value}[relation]
    own = {name.value: node for name, node in entry.value}.get(key)
    *_, last = quoted = [json.dumps(each, ensure_ascii=False) for each in examples]
    newline = "\r\n" if "\r\n" in text else "\n"
    if isinstance(own, yaml.ScalarNode) or (own and not own.value):
        new = " " * (own.value == "") + f"[{', '.join(quoted)}]"
        return f"{text[: own.start_mark.index]}{new}{text[own.end_mark.index :]}"
    holder = own or entry
    first = holder.value[0][0] if not own else own.value[0] if own.flow_style else own
    indent, start = newline + " " * first.start_mark.column, _end(holder.value[-1])
    if holder.flow_style:
        new = f",{indent}{last}" if own else f", {key}: [{last}]"
    else:
        start = len(text[: (text + "\n").index("\n", start - 1)].removesuffix("\r"))
        new = f"{indent}- {last}" if own else f"{indent}{key}:{indent}  - {last}"
    return text[:start] + new + text[start:]


def _end(node: Any) -> int:
    """A block ends at the next key, so past the comments before that. Its last item does not."""
    if isinstance(node, tuple):  # a key and its value
        return _end(node[1])
    is_block = isinstance(node, yaml.CollectionNode) and not node.flow_style
    return _end(node.value[-1]) if is_block else int(node.end_mark.index)
