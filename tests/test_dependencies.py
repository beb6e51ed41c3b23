import tomllib
from email import message_from_string

import pytest

from tools.check_dependencies import PROJECT, is_permissive, licence_of


@pytest.mark.parametrize(
    ("metadata", "permissive"),
    [
        ("License-Expression: BSD-3-Clause AND (Apache-2.0 OR MIT)", True),
        ("Classifier: License :: OSI Approved :: MIT License", True),
        ("License: The MIT License\n  Copyright", True),
        ("License-Expression: MIT AND LGPL-2.1", False),
        ("License-Expression: MIT AND BUSL-1.1", False),
        ("License-Expression: MPL-2.0", False),
        ("License: MIT\nClassifier: License :: GNU General Public License v3 (GPLv3)", False),
        ("Name: silent", False),
    ],
)
def test_only_permissive_licences_pass(metadata, permissive):
    assert is_permissive("some", licence_of(message_from_string(metadata))) == permissive


def test_every_dependency_has_a_lower_bound():
    project = tomllib.loads(PROJECT.read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    del extras["lint"]  # these are always the newest
    required = [each for group in (project["dependencies"], *extras.values()) for each in group]
    assert [each for each in required if ">=" not in each and "kgbuild[" not in each] == []
