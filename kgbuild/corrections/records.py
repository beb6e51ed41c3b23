"""A rule as a JSON object, which is how the graph and a file of corrections hold it."""

import json
import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from kgbuild.corrections.model import (
    Dismiss,
    EntityRef,
    Known,
    Merge,
    Pairs,
    Rename,
    Rule,
    Split,
    SplitPart,
    Verdict,
    redact,
    reworded,
)
from kgbuild.identity.ids import content_id
from kgbuild.identity.profiles import UNNAMED
from kgbuild.types.graph import TYPE_NAME, EntityType

Record: TypeAlias = dict[str, Any]

KINDS = ("merge", "split", "rename", "reject", "confirm", "dismiss")
_ID_LENGTH = 10
_KNOWN_ID_LENGTH = 20  # a list may have millions of rows


def id_of(rule: Rule) -> str:
    """A hash of the rule, which is the same in every graph and whether or not it is redacted."""
    length = _KNOWN_ID_LENGTH if isinstance(rule, Known) else _ID_LENGTH
    return content_id(to_record(reworded(rule, redact)))[:length]


def to_line(rule: Rule) -> str:
    return json.dumps(to_record(rule), ensure_ascii=False)


def to_record(rule: Rule) -> Record:
    match rule:
        case Merge(kept, other):
            return {"merge": _referring(kept), "with": _referring(other)}
        case Split(name, part):
            said = {"names": part.names, "type": part.type, "in": part.documents, "ties": part.ties}
            return {"split": name} | _given(said | {"texts": part.texts})
        case Rename(entity, name, only):
            return {"rename": _referring(entity), "to": name} | _given({"only": only})
        case Dismiss(doubt, about):
            return {"dismiss": doubt, "about": about}
        case Known(name, kind, aliases, identifiers, document):
            row = {"type": kind, "aliases": aliases, "identifiers": dict(identifiers)}
            return {"known": name} | _given(row) | _given({"in": document})
    status = {"negated": rule.negated, "modality": rule.modality, "speaker": rule.speaker}
    return (
        {rule.kind: _referring(rule.subject), "relation": rule.relation}
        | {"object": _referring(rule.object)}
        | _given(status)
        | ({} if rule.when is None else {"when": dict(rule.when)})
        | _given({"dated": dict(rule.dated), "in": rule.documents})
    )


def _referring(r: EntityRef) -> Record:
    return _given(
        {"name": r.name, "also": r.names[1:], "type": r.type, "in": r.documents}
        | {"born": r.born, "died": r.died, "title": r.title, "fields": r.occupations}
        | {"country": r.country, "only": r.only, "pinned": r.pinned, "apart": r.apart}
    )


def _given(record: Mapping[str, object]) -> Record:
    return {key: value for key, value in record.items() if value}


def from_record(record: object) -> Rule:
    """Parse a JSON object as a rule. Raises ValueError, which says what is wrong."""
    with _Validator(record) as fields:
        if "merge" in fields:
            return Merge(_reference(fields, "merge"), _reference(fields, "with"))
        if "rename" in fields:
            return Rename(_reference(fields, "rename"), fields.text("to"), fields.flag("only"))
        if "dismiss" in fields:
            return Dismiss(fields.text("dismiss"), fields.texts("about"))
        if "split" in fields:
            name, names, documents = fields.text("split"), fields.texts("names"), fields.texts("in")
            if not (names or documents):
                raise ValueError('a split needs documents under "in", or aliases under "names"')
            ties, texts = fields.texts("ties"), fields.texts("texts")
            return Split(name, SplitPart(names or (name,), fields.type(), documents, ties, texts))
        if "known" in fields:
            name, identifiers = fields.text("known"), fields.pairs("identifiers") or ()
            return Known(
                name, fields.type(), fields.texts("aliases"), identifiers, fields.optional("in")
            )
        for kind in ("reject", "confirm"):
            if kind in fields:
                return Verdict(
                    kind,
                    _reference(fields, kind, may_be_unnamed=True),
                    fields.text("relation"),
                    _reference(fields, "object", may_be_unnamed=True),
                    fields.flag("negated"),
                    fields.optional("modality"),
                    fields.optional("speaker"),
                    fields.pairs("when"),
                    fields.texts("in"),
                    fields.pairs("dated") or (),
                )
        raise ValueError(f"expected one of the keys {', '.join(KINDS)}")


def _reference(outer: "_Validator", key: str, may_be_unnamed: bool = False) -> EntityRef:
    value = outer.needed(key)
    with _Validator({"name": value} if isinstance(value, str) else value) as fields:
        reference = EntityRef(
            (fields.text("name"), *fields.texts("also")),
            fields.type(may_be_unnamed),
            fields.texts("in"),
            fields.year("born"),
            fields.year("died"),
            fields.optional("title") or "",
            fields.texts("fields"),
            fields.optional("country") or "",
            fields.flag("only"),
            fields.flag("pinned"),
            fields.texts("apart"),
        )
    if reference.pinned and (may_be_unnamed or not reference.documents):
        raise ValueError('"pinned" is for a name to merge or rename, with documents under "in"')
    return reference


class _Validator:
    """Takes checked values out of an object. A key that nobody takes is a mistake."""

    def __init__(self, record: object) -> None:
        if not isinstance(record, dict):
            raise ValueError("expected an object in {braces}")
        self._left: Record = dict(record)

    def __enter__(self) -> "_Validator":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if self._left and not failure:
            raise ValueError(f"the key {json.dumps(next(iter(self._left)))} does not belong here")

    def __contains__(self, key: str) -> bool:
        return key in self._left

    def needed(self, key: str) -> object:
        if key not in self._left:
            raise ValueError(f'the key "{key}" is missing')
        return self._left.pop(key)

    def text(self, key: str) -> str:
        return _text(key, self.needed(key))

    def optional(self, key: str) -> str | None:
        return self.text(key) if key in self else None

    def texts(self, key: str) -> tuple[str, ...]:
        value = self._left.pop(key, [])
        return tuple(_text(key, each) for each in (value if isinstance(value, list) else [value]))

    def pairs(self, key: str) -> Pairs | None:
        value = self._left.pop(key, None)
        if value is not None and not isinstance(value, dict):
            raise ValueError(f'"{key}" must be an object in {{braces}}')
        return None if value is None else tuple((k, _text(k, value[k])) for k in sorted(value))

    def flag(self, key: str) -> bool:
        if not isinstance(value := self._left.pop(key, False), bool):
            raise ValueError(f'"{key}" must be true or false')
        return value

    def year(self, key: str) -> int:
        if type(value := self._left.pop(key, 0)) is not int or not 0 <= value <= 9999:
            raise ValueError(f'"{key}" must be a year')
        return value

    def type(self, may_be_unnamed: bool = False) -> EntityType | None:
        if (kind := self._left.pop("type", None)) is None:
            return None
        if not re.fullmatch(TYPE_NAME, str(kind)) or (kind in UNNAMED and not may_be_unnamed):
            raise ValueError('"type" must be one of Person, Organization and the like')
        return str(kind)


def _text(key: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise ValueError(f"{json.dumps(key)} must be text in quotation marks")
    return value
