"""Lists the files worth reading under the paths that a user names."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kgbuild.read.formats import NOT_READ, READERS, kind_of, true_kind

_COMPANIONS = ("", "-wal", "-shm", "-lock", ".cache")


class PassedOver(NamedTuple):
    path: Path
    reason: str  # worded to follow the path: "is hidden"


class Found(NamedTuple):
    files: list[Path]
    passed_over: list[PassedOver]


def walk(paths: Iterable[Path], graph: Path | None = None) -> Found:
    """List files in a fixed order, each once however many paths lead to it.

    A path that was named outright, a broken link and a folder that cannot be listed all count as
    files, so that reading them says what is wrong. The `graph` file and its companions are ignored.
    """
    own = {f"{graph.resolve()}{end}" for end in _COMPANIONS} if graph else set()
    found, seen, pending = Found([], []), set(), list(paths)[::-1]
    named = set(pending)
    while pending:
        path = pending.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            children = sorted(c for c in path.iterdir() if f"{real}{os.sep}{c.name}" not in own)
        except OSError:
            found.files.append(path)
            continue
        reasons = {child: None if child in named else _reason_to_pass(child) for child in children}
        found.passed_over.extend(PassedOver(c, reason) for c, reason in reasons.items() if reason)
        pending.extend(child for child in reversed(children) if not reasons[child])
    return found


def _reason_to_pass(path: Path) -> str | None:
    if path.name.startswith("."):
        return "is hidden"
    if os.path.isdir(path):  # noqa: PTH112  Unlike Path's, it never raises.
        return None
    if path.name.startswith("~$"):
        return "is the lock file of an open Office document"
    is_special = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
    if (kind := kind_of(path)) == ".xml" and not is_special:  # many feeds are called so
        with suppress(OSError), path.open("rb") as file:
            kind = true_kind(kind, file.peek())
    if kind not in READERS:
        return NOT_READ.get(kind, "is not a kind of file that kgbuild reads")
    return "is a pipe or a device" if is_special else None
