"""Writes a file so that a failure leaves the earlier one whole."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kgbuild.errors import KgbuildError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path for a file or a folder, which takes the place of `path` once it is written."""
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".kgbuild-", dir=target.parent) as scratch:
            yield (written := Path(scratch, f"new{path.suffix.lower()}"))
            if target.exists():
                shutil.copymode(target, written)
            if target.is_dir() and written.is_dir():
                target.rename(Path(scratch, "replaced"))
            written.replace(target)
    except OSError as error:
        raise KgbuildError(f"cannot write {path}: {error.strerror or error}") from error
