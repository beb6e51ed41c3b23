"""Check that every required package has wheels for each platform, and a permissive licence.

python -m tools.check_dependencies
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import PackageMetadata, distributions
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
MACOS = "15.0"  # ladybug has no wheels for an older one
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
UNSUPPORTED = {("x86_64-apple-darwin", "3.14")}  # onnxruntime no longer builds for Intel Macs

_PERMISSIVE = re.compile(r"\b(MIT|0?BSD|Apache|ISC|PSF|Python|Zlib|CC0|Unlicense)\b")
_COPYLEFT = re.compile(r"GPL|General Public|MPL|Mozilla|EPL|EUPL|CC-BY-(SA|NC)")
# These are wholly or partly under the MPL, which asks nothing of a program that only imports them.
_MAY_BE_MPL = {"certifi", "orjson", "tqdm"}


def licence_of(package: PackageMetadata) -> str:
    """Read the licence from the most exact field that the package fills in."""
    classifiers = [each for each in package.get_all("Classifier", []) if each.startswith("License")]
    first_line = (package.get("License") or "").partition("\n")[0]
    return package.get("License-Expression") or " AND ".join(classifiers) or first_line


def is_permissive(name: str, licence: str) -> bool:
    """Every part must be permissive. A choice between a permissive one and another is refused."""
    if name in _MAY_BE_MPL:
        licence = re.sub("MPL|Mozilla", "MIT", licence)
    parts = licence.split(" AND ")
    return all(map(_PERMISSIVE.search, parts)) and not _COPYLEFT.search(licence)


def faults(project: Path, folder: Path) -> Iterator[str]:
    seen: set[str] = set()
    for platform, python in product(PLATFORMS, PYTHONS):
        if (platform, python) in UNSUPPORTED:
            continue
        target = ["--only-binary=:all:", "--python-platform", platform, "--python-version", python]
        resolved = _uv("compile", "--no-header", "--no-annotate", *target, project)
        if resolved.returncode:
            yield f"{platform}, Python {python}: {resolved.stderr}"
        elif new := {*resolved.stdout.split()} - seen:  # installed only to read their licences
            seen |= new
            into = folder / f"{platform}-{python}"
            _uv("install", "--no-deps", "--target", into, *target, *new).check_returncode()
            for package in distributions(path=[str(into)]):
                if not is_permissive(package.name, licence := licence_of(package.metadata)):
                    yield f"{package.name} {package.version} has the licence {licence!r}"


def _uv(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", *arguments, "--quiet", "--python", sys.executable]
    settings = os.environ | {"MACOSX_DEPLOYMENT_TARGET": MACOS}
    return subprocess.run(command, env=settings, capture_output=True, text=True, check=False)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        if found := [*faults(PROJECT, Path(scratch))]:
            sys.exit("\n".join(found))
    print("Every required package has wheels and a permissive licence.")
