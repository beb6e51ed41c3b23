"""A rule as a JSON object, which is how the graph and a file of corrections hold it.

Each field is a key, unless it has its default. The first field's key is the kind of the rule.
"""

import json
import re
from dataclasses import MISSING, Field, fields, replace
from typing import Any, get_args

from kgbuild.corrections import model
from kgbuild.corrections.model import KINDS, Add, EntityRef, Known, Rule, Split, Verdict
from kgbuild.identity.ids import content_id
from kgbuild.identity.profiles import UNNAMED
from kgbuild.types.graph import TYPE_NAME

_SHAPES = {shape.__name__.lower(): shape for shape in get_args(Rule)}
_KEYS = {"documents": "in", "document": "in", "other": "with", "occupations": "fields"}
_KEYS |= {"as_type": "as"}
_NEEDED = {("rename", "to"), ("retype", "as")}  # though other kinds do without
_OBJECTS = ("when", "dated", "identifiers", "qualifiers")
_TYPE = "one of Person, Organization and the like"
_TEXT = r"\s*[^\s\0][^\0]*", "text in quotation marks"
_DATE = r"\d{4}(-(0[1-9]|1[0-2])(-[0-3]\d)?)?", "an ISO date"
_WORDED = ("role", "office", "place", "amount", "currency", "share", "about", "detail")
_PATTERNS = {
    **dict.fromkeys(("type", "as"), (TYPE_NAME, _TYPE)),
    **{f"qualifiers.{key}": _DATE for key in ("start", "end", "time")},
    **{f"qualifiers.{key}": ("true", '"true", or left out') for key in model.FLAGS},
    **dict.fromkeys(("passage", "passages"), (r"(?s).\d{1,9}:\w+", "as kgbuild wrote it")),
}


def _fields_by_key(shape: type) -> dict[str, Field[Any]]:
    first = next(field for field in fields(shape) if not field.kw_only)
    rest = {_KEYS.get(field.name, field.name): field for field in fields(shape) if field != first}
    return {"name" if shape is EntityRef else shape.__name__.lower(): first} | rest


_FIELDS = {shape: _fields_by_key(shape) for shape in (EntityRef, *_SHAPES.values())}


def id_of(rule: Rule) -> str:
    """A hash of the rule, which is the same in every graph and whether or not it is redacted."""
    length = 20 if isinstance(rule, Known) else 10  # a list may have millions of rows
    return content_id(_record(model.reworded(rule, model.redact)))[:length]


def to_line(rule: Rule) -> str:
    return json.dumps(_record(rule), ensure_ascii=False)


def from_record(record: object) -> Rule:
    """Parse a JSON object as a rule. Raises ValueError, which says what is wrong."""
    if not (kinds := [kind for kind in _SHAPES if kind in _object(record)]):
        raise ValueError(f"expected one of the keys {', '.join(KINDS)}")
    rule: Rule = _parsed(_SHAPES[kinds[0]], _object(record))
    references = [*model.references(rule).values()]
    types = (
        getattr(each, key, None) for each in (rule, *references) for key in ("type", "as_type")
    )
    if not isinstance(rule, Verdict | Add) and any(kind in UNNAMED for kind in types):
        raise ValueError(f'"type" must be {_TYPE}')
    if any(r.pinned and not (r.documents and kinds[0] in ("merge", "rename")) for r in references):
        raise ValueError('"pinned" is for a name to merge or rename, with documents under "in"')
    if isinstance(rule, Split) and not rule.names:
        if not rule.documents:
            raise ValueError('a split needs documents under "in", or aliases under "names"')
        return replace(rule, names=(rule.name,))
    return rule


def _record(shape: Rule | EntityRef) -> dict[str, Any]:
    record = {}
    for key, field in _FIELDS[type(shape)].items():
        if isinstance(value := getattr(shape, field.name), EntityRef):
            record[key] = _record(value)
        elif value != field.default:
            record[key] = dict(value) if key in _OBJECTS else value
    return record


def _parsed(shape: type, record: dict[str, Any]) -> Any:
    values, expected = {}, _FIELDS[shape]
    for key, field in expected.items():
        if record.get(key) is not None:
            values[field.name] = _checked(key, record[key], field.type)
        elif field.default is MISSING or (shape.__name__.lower(), key) in _NEEDED:
            raise ValueError(f'the key "{key}" is missing')
    if strays := [key for key in record if key not in expected]:
        raise ValueError(f"the key {json.dumps(strays[0])} does not belong here")
    return shape(**values)


def _checked(key: str, value: Any, kind: object) -> Any:
    """A value of the JSON as a field of this type holds it."""
    if kind in (EntityRef, EntityRef | None):
        return _parsed(EntityRef, {"name": value} if isinstance(value, str) else _object(value))
    if kind == tuple[str, ...]:
        return tuple(_checked(key, v, str) for v in (value if isinstance(value, list) else [value]))
    if key in _OBJECTS:
        pairs = sorted(_object(value).items())
        return tuple((name, _checked(f"{key}.{name}", each, str)) for name, each in pairs)
    if key.startswith("qualifiers.") and key not in _PATTERNS and key.split(".")[1] not in _WORDED:
        raise ValueError(f"the key {json.dumps(key)} does not belong here")
    pattern, expected = _PATTERNS.get(key, _TEXT)
    if kind is bool:
        is_right, expected = isinstance(value, bool), "true or false"
    elif kind is int:
        is_right, expected = type(value) is int and 0 <= value <= 9999, "a number up to 9999"
    else:
        is_right = isinstance(value, str) and bool(re.fullmatch(pattern, value))
    if not is_right:
        raise ValueError(f"{json.dumps(key)} must be {expected}")
    return value


def _object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("expected an object in {braces}")
    return value
