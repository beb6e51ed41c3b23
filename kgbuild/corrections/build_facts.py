"""Build a correction of facts: a verdict on one, an edit of it, or one of the user's own."""

import sqlite3
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import date
from difflib import get_close_matches
from typing import Any, TypeAlias, TypeVar

from kgbuild.corrections import build, stored
from kgbuild.corrections.apply.facts import occasion, occasions_of
from kgbuild.corrections.model import Add, Confirm, Edit, EntityRef, Rule, Verdict, fingerprint
from kgbuild.corrections.references import compatible_entities, of_entity, profiles_named
from kgbuild.errors import KgbuildError, NameLookupError
from kgbuild.identity.periods import DATES, before
from kgbuild.identity.profiles import UNNAMED
from kgbuild.identity.spelling import folded, fullness, thing_name
from kgbuild.store import Store, StoreWriter, mentions
from kgbuild.store.sql import exists, run
from kgbuild.types.graph import Fact, Node

_Given: TypeAlias = Mapping[str, str | None]  # by the names of `add`'s arguments
# The references made already, since a table may repeat a hub. A new name's is under that, folded.
_Known: TypeAlias = dict[Node | str, EntityRef]
_Kind = TypeVar("_Kind", bound=Verdict)

MAX_CITED = 20  # documents of a verdict
_ENDS, _QUALIFIERS = ("subject", "object"), ("role", "start", "end")
_EDITABLE = (*_ENDS, "relation", *_QUALIFIERS, "subject_type", "object_type")
_KEYS = (*_EDITABLE, "cite", "quote")
_SYNONYMS = {"document": "cite"} | dict.fromkeys(("title", "job_title", "position"), "role")
_SYNONYMS |= dict.fromkeys(("start_date", "date_from", "from", "since", "started"), "start")
_SYNONYMS |= dict.fromkeys(("end_date", "date_to", "to", "until"), "end")


def column(label: str) -> str:
    """The argument of `add` that a table's column gives. A misspelt one must not be lost."""
    key = _SYNONYMS.get(key := "_".join(label.replace("-", " ").split()), key)
    if key and key not in _KEYS and (meant := get_close_matches(key, _KEYS, 1, 0.75)):
        raise KgbuildError(f'has a column "{label}"; is that "{meant[0]}"?')
    return key if key in _KEYS else ""


def verdict(db: sqlite3.Connection, kind: type[_Kind], fact: Fact) -> _Kind:
    stated, status = occasions_of(db, fact.id), fact.status
    document, when = max(stated, key=lambda said: sum(key in DATES for key, _ in said[1]))
    documents = [*dict.fromkeys((document, *(name for name, _ in stated)))][:MAX_CITED]
    sibling = "SELECT 1 FROM statements WHERE fact >= ?1 AND fact < ?1 || '.' AND fact != ?2"
    is_whole = kind is not Confirm and not exists(db, sibling, fact.id.partition("-")[0], fact.id)
    return kind(
        _stated_end(db, fact, fact.subject),
        fact.relation,
        _stated_end(db, fact, fact.object),
        status.negated,
        status.modality,
        status.attributed_to if status.modality else None,
        None if is_whole else when,
        tuple(pair for pair in occasion(fact.qualifiers) if is_whole and pair[0] in DATES),
        tuple(sorted(documents)),
    )


def _stated_end(db: sqlite3.Connection, fact: Fact, entity: Node) -> EntityRef:
    if entity.type in UNNAMED:
        return EntityRef(entity.name, type=entity.type)
    stated = run(db, "SELECT subject, object FROM statements WHERE fact = ?", fact.id)
    ends, rows = {end for row in stated for end in row}, build.profiles_of(db, entity)
    stating = [each for each in rows if each.id in ends]
    names = [each.found.name for each in stating] + [each.profile.name for each in stating]
    own = [each for each in rows if each.found == stating[0].found]
    found = build.with_traits(own, sorted(names, key=fullness), limit=MAX_CITED)
    return replace(found, only=not compatible_entities(db, found) <= {each.found for each in rows})


def addition(store: StoreWriter, cells: Collection[tuple[str, str | None]], known: _Known) -> Add:
    given = dict(cells)
    if twice := [key for key, value in cells if given[key] != value]:
        raise KgbuildError(f"two columns give the {twice[0]}; rename one")
    if missing := [key for key in (*_ENDS, "relation") if not given.get(key)]:
        raise KgbuildError(f"the {missing[0]} is missing")
    qualifiers = tuple(pair for pair in sorted(_qualifiers(given, {}).items()) if pair[1])
    rule = Add(**_triple(store, given, known), qualifiers=qualifiers)
    cite, words = given.get("cite"), given.get("quote")
    if not (cite and words):
        if cite or words:
            raise KgbuildError("a citation needs both a document to cite and a quote from it")
        return rule
    named = [cite] if store.version_of(cite) else store.document_names()
    for name in (documents := build.documents_meant(store, cite, named)):
        if at := build.quoted(words, "".join(mentions.texts_of(store.db, [name]))):
            return replace(rule, document=name, passage=fingerprint(at[0]))
    lack = f'{cite} does not have the words "{words}"'
    raise KgbuildError(lack if documents else f"{store.path} has no document {cite}")


def edit(store: Store, fact: Fact, given: _Given, earlier: Iterable[Rule]) -> Add | Edit:
    """`earlier` are the corrections of that fact. If one has made it, that one is amended."""
    rule = next((each for each in earlier if isinstance(each, Add | Edit)), None)
    rule = rule or verdict(store.db, Edit, fact)
    prefix, qualifiers = "new_" * isinstance(rule, Edit), _qualifiers(given, fact.qualifiers)
    changes = {prefix + key: value for key, value in _triple(store, given, {}, fact).items()}
    if not (changes or qualifiers):
        raise KgbuildError("say what to change: the subject, relation, object, role, start or end")
    said = dict.fromkeys(getattr(rule, "cleared", ()), "") | dict(rule.qualifiers) | qualifiers
    if isinstance(rule, Edit):
        changes["cleared"] = tuple(key for key in sorted(said) if not said[key])
    return replace(rule, **changes, qualifiers=tuple(p for p in sorted(said.items()) if p[1]))


def _qualifiers(given: _Given, old: Mapping[str, object]) -> dict[str, str]:
    """Those that the user has given. An empty one is to be cleared."""
    said = {key: str(value) for key in _QUALIFIERS if (value := given.get(key)) is not None}
    said = {k: v and (_date(v) if k in DATES else build.printable(v)) for k, v in said.items()}
    start, end = (str({**old, **said}.get(key, "")) for key in ("start", "end"))
    if before(end, start):
        raise KgbuildError(f"the end, {end}, is before the start, {start}")
    past = {key for key in DATES if "" < said.get(key, "") <= date.today().isoformat()}
    if "end" in said:
        said["ended"] = "true" if "end" in past else ""
    if past and old.get("future"):
        said["future"] = ""
    return said


def _date(written: str) -> str:
    from kgbuild.read.metadata import iso_date

    try:
        return iso_date(written.strip()) or ""
    except KgbuildError as error:
        raise KgbuildError(f"the fact {error}") from None


def _triple(store: Store, given: _Given, known: _Known, old: Fact | None = None) -> dict[str, Any]:
    """The subject, relation and object, as far as they are given."""
    if strays := given.keys() - (_EDITABLE if old else _KEYS):
        raise TypeError(f"unexpected keyword argument {min(strays)!r}")
    found: dict[str, Any] = {}
    schema, words = store.relations(), build.printable(given.get("relation"))
    if words:
        name = words.upper().replace(" ", "_")
        if name not in schema and words.isupper():
            raise KgbuildError(
                f"unknown relation {words}; use small letters, or {', '.join(schema)}"
            )
        found["relation"] = name if name in schema else words
    relation = schema.get(found.get("relation") or (old.relation if old else ""))
    nodes = {end: getattr(old, end, None) for end in _ENDS}
    for end in (each for each in _ENDS if given.get(each) is not None):
        typed = build.printable(given[end]), given.get(f"{end}_type")
        nodes[end] = node = _end(store, *typed, getattr(relation, end, ()), known, end)
        if node not in known:
            is_stated = node.id and of_entity(store.db, node.id, 1)
            unseen = EntityRef(node.name, type=node.type)
            known[node] = build.reference(store.db, node) if is_stated else unseen
        if not node.id and node.type not in UNNAMED:
            known.setdefault(folded(node.name), known[node])
        found[end] = known[node]
    one, other = nodes.values()
    assert one and other
    if one == other:
        raise KgbuildError(f"the subject and the object are both {one.name}")
    for end, node in zip(_ENDS, (one, other), strict=True):
        fitting = getattr(relation, end, ()) if found.keys() & {end, "relation"} else ()
        if relation and fitting and node.type not in fitting:
            if other.type in relation.subject and one.type in relation.object:
                raise KgbuildError(f"{relation.name} reads the other way: put {other.name} first")
            problem = f"the {end} must be {' or '.join(fitting)}, and {node.name} is {node.type}"
            raise KgbuildError(f"{problem}; give another, or mend its type with `kgbuild retype`")
    return found


def _end(
    store: Store, name: str, given: str | None, fitting: tuple[str, ...], known: _Known, end: str
) -> Node:
    """The entity with this name, or else a new one, which has no id."""
    kind = store.type_named(given) if given else None
    is_phrase = name.islower() and "Concept" in (fitting or ("Concept",))
    sole = fitting[0] if len(fitting) == 1 else None
    default = kind or ("Concept" if is_phrase else sole)
    if default and (default == "Time" or kind == "Concept" or sole == "Concept"):
        return Node("", (default == "Time" and _date(name)) or name, default)
    if (new := known.get(folded(name))) and new.type and kind in (None, new.type):
        return Node("", new.name, new.type)
    rows = [each for each in profiles_named(store.db, name) if kind in (None, each.found.type)]
    is_used = rows or exists(store.db, "SELECT 1 FROM names WHERE folded = ?", folded(name))
    try:  # a full name is not guessed at, which takes long too
        found = store.find(name, kind) if is_used or " " not in name else None
        if found and (found.type not in UNNAMED or default in UNNAMED):
            return found
    except NameLookupError as error:
        likely = [each for each in error.candidates if error.ambiguous and each.type in fitting]
        if len(likely) == 1:
            return store.find(likely[0].id)
        if error.ambiguous and not is_phrase:
            raise
    for identifier, done in stored.bound_to(store.db, (each.found.id for each in rows)).items():
        if done == "discard" and not is_phrase:
            raise KgbuildError(f"{name} is discarded; `kgbuild undo {identifier}` brings it back")
    if not (default or thing_name(name, "").legal_form):
        raise KgbuildError(f"{name} is new to the graph, so give its type too (--{end}-type)")
    return Node("", name, default or "Organization")
