"""A rule as a JSON object, which is how the graph and a file of corrections hold it.

Each field is a key, unless it has its default. The first field's key is the kind of the rule.
"""

import json
import re
from dataclasses import MISSING, Field, fields, replace
from typing import Any, get_args

from kgbuild.corrections import model
from kgbuild.corrections.model import EntityRef, Known, Rule, Shape, Split, Verdict
from kgbuild.identity.ids import content_id
from kgbuild.identity.profiles import UNNAMED
from kgbuild.types.graph import TYPE_NAME

_SHAPES = {shape.__name__.lower(): shape for shape in get_args(Rule)}
KINDS = ("merge", "split", "rename", "reject", "confirm", "dismiss")
_KEYS = {"documents": "in", "document": "in", "other": "with", "occupations": "fields"}
_OBJECTS = ("when", "dated", "identifiers")
_NO_TYPE = '"type" must be one of Person, Organization and the like'
_ID_LENGTH = 10
_KNOWN_ID_LENGTH = 20  # a list may have millions of rows


def _fields_by_key(shape: type) -> dict[str, Field[Any]]:
    first, *rest = fields(shape)
    kind = "name" if shape is EntityRef else shape.__name__.lower()
    return {kind: first} | {_KEYS.get(field.name, field.name): field for field in rest}


_FIELDS = {shape: _fields_by_key(shape) for shape in (EntityRef, *_SHAPES.values())}


def id_of(rule: Rule) -> str:
    """A hash of the rule, which is the same in every graph and whether or not it is redacted."""
    length = _KNOWN_ID_LENGTH if isinstance(rule, Known) else _ID_LENGTH
    return content_id(_record(model.reworded(rule, model.redact)))[:length]


def to_line(rule: Rule) -> str:
    return json.dumps(_record(rule), ensure_ascii=False)


def from_record(record: object) -> Rule:
    """Parse a JSON object as a rule. Raises ValueError, which says what is wrong."""
    if not (kinds := [kind for kind in _SHAPES if kind in _object(record)]):
        raise ValueError(f"expected one of the keys {', '.join(KINDS)}")
    rule: Rule = _parsed(_SHAPES[kinds[0]], _object(record))
    is_verdict = isinstance(rule, Verdict)
    for each in [rule] if isinstance(rule, Split | Known) else model.references(rule):
        if each.type in UNNAMED and not is_verdict:
            raise ValueError(_NO_TYPE)
        if isinstance(each, EntityRef) and each.pinned and (is_verdict or not each.documents):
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


def _parsed(shape: type[Shape], record: dict[str, Any]) -> Shape:
    values, expected = {}, _FIELDS[shape]
    for key, field in expected.items():
        if record.get(key) is not None:
            values[field.name] = _checked(key, record[key], field.type)
        elif field.default is MISSING:
            raise ValueError(f'the key "{key}" is missing')
    if strays := [key for key in record if key not in expected]:
        raise ValueError(f"the key {json.dumps(strays[0])} does not belong here")
    return shape(**values)


def _checked(key: str, value: Any, kind: object = str) -> Any:
    """A value of the JSON as a field of this type holds it."""
    if kind is EntityRef:
        return _parsed(EntityRef, {"name": value} if isinstance(value, str) else _object(value))
    if kind == tuple[str, ...]:
        listed = value if isinstance(value, list) else [value]
        return tuple(_checked(key, each) for each in listed)
    if kind is not str and key in _OBJECTS:
        if not isinstance(value, dict):
            raise ValueError(f'"{key}" must be an object in {{braces}}')
        return tuple((name, _checked(name, value[name])) for name in sorted(value))
    if kind is not str and key == "type" and not re.fullmatch(TYPE_NAME, str(value)):
        raise ValueError(_NO_TYPE)
    if kind is bool:
        is_right, expected = isinstance(value, bool), "true or false"
    elif kind is int:
        is_right, expected = type(value) is int and 0 <= value <= 9999, "a year"
    else:
        is_right = isinstance(value, str) and bool(value.strip()) and "\0" not in value
        expected = "text in quotation marks"
    if not is_right:
        raise ValueError(f"{json.dumps(key)} must be {expected}")
    return value


def _object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("expected an object in {braces}")
    return value
