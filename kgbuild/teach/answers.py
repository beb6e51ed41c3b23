"""Adds an example to a schema file, and leaves every other character of it as it was."""

import json
from pathlib import Path
from typing import Any

import yaml

from kgbuild.atomic import replacing
from kgbuild.errors import KgbuildError
from kgbuild.languages import read_yaml
from kgbuild.schema import Example, schema_entries


def add_example(file: Path, relation: str, example: Example) -> None:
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
    if own is None and entry.flow_style:
        start, new = _end(entry.value[-1][1]), f", {key}: [{last}]"
    elif own is None:
        indent = newline + " " * entry.value[0][0].start_mark.column
        start, new = _line_end(text, entry), f"{indent}{key}:{indent}  - {last}"
    elif isinstance(own, yaml.ScalarNode) or not own.value:
        new = " " * (own.value == "") + f"[{', '.join(quoted)}]"
        return f"{text[: own.start_mark.index]}{new}{text[own.end_mark.index :]}"
    else:
        indent = newline + " " * (own.value[0] if own.flow_style else own).start_mark.column
        start, new = _line_end(text, own), f"{indent}- {last}"
        if own.flow_style:
            start, new = _end(own.value[-1]), f",{indent}{last}"
    return text[:start] + new + text[start:]


def _end(node: yaml.Node) -> int:
    """A block ends at the next key, so past the comments before that. Its last item does not."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return int(node.end_mark.index)


def _line_end(text: str, node: yaml.Node) -> int:
    return len(text[: (text + "\n").index("\n", _end(node) - 1)].removesuffix("\r"))
