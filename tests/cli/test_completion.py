"""Tab, pressed in real shells."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from tests.backends.graphs import job, said, write

AWKWARD = 'O\'Neil, "Jo" $(touch x)! & `Co`: a=b'
SHELLS = {
    "bash": ["--norc", "--noprofile", "-i"],
    "zsh": ["-f", "-i"],
    "fish": ["--no-config", "--private", "-i"],
}


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    people = [job("Åsa Öberg"), job("Jo Berg", "Kestrel Air"), job("Jo Lind", AWKWARD)]
    write(home / "kgbuild.db", news=[*people, said("Jo Berg", "object to", "Acme")])
    write(home / "other.db", news=[job("Zed Ek")])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {"HOME": str(home), "PATH": path, "TERM": "dumb", "LC_ALL": "C.UTF-8"}


def installed(name):
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    return name


@pytest.fixture(scope="module", params=SHELLS)
def press_tab(request, environment):
    """Types a line and Tab, and gives the words that the command would then get."""
    name = installed(request.param)
    shell = pexpect.spawn(
        name, SHELLS[name], cwd=environment["HOME"], env=environment, encoding="utf-8"
    )
    shell.setwinsize(24, 300)
    if name == "fish":
        shell.sendline("kgbuild completion fish | source")
    else:
        shell.sendline(f'eval "$(kgbuild completion {name})"')

    def press(line):
        # Ctrl-A goes to the start of the line, where printf then takes the command's place.
        shell.send(f"kgbuild {line}\t\x01printf '<%s>' \x05 END\r")
        shell.expect(r"<kgbuild><(.*?)><END>", timeout=12)
        return shell.match[1].split("><")

    yield press
    shell.close(force=True)


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("coll", "colleagues"),
        ("staff Acme --incl", "--include-former"),
        ("colleagues Ås", "Åsa Öberg"),
        ("colleagues Jo\\ B", "Jo Berg"),
        ('colleagues "Jo B', "Jo Berg"),
        ("path Acme 'kestrel", "Kestrel Air"),
        ("staff O", AWKWARD),
        ('staff "O', AWKWARD),
        ("staff 'O", AWKWARD),
        ("about Lin", "Jo Lind"),
        ("about --graph other.db Z", "Zed Ek"),
        ("facts --entity=Kes", "--entity=Kestrel Air"),
        ("facts --relation works", "WORKS_AT"),
        ("facts --relation obj", "object to"),
        ("facts --document ne", "news.txt"),
        ("query care", "career"),
        ("facts --graph oth", "other.db"),
        ("about --graph none.db Z", "Z"),
    ],
)
def test_tab_completes(press_tab, typed, last):
    assert press_tab(typed)[-1] == last


def offers(environment, line):
    asking = {"KGBUILD_LINE": f"kgbuild {line}", "_KGBUILD_COMPLETE": "zsh_complete"}
    printed = subprocess.check_output(
        ["kgbuild"], env=environment | asking, cwd=environment["HOME"]
    )
    return printed.decode().splitlines()


def test_only_names_of_the_right_kind_are_offered(environment):
    assert offers(environment, "colleagues ") == ["Jo Berg", "Jo Lind", "Åsa Öberg"]
    assert offers(environment, "colleagues asa") == ["Åsa Öberg"]
    assert offers(environment | {"KGBUILD_GRAPH": "other.db"}, "colleagues ") == ["Zed Ek"]
