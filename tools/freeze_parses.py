"""Runs tests, and adds the shipped model's parse of each text that tests/frozen/ lacks.

python -m tools.freeze_parses [PYTEST ARGUMENTS]

A parse that is there already is never replaced. To renew one, delete it first.
"""

import sys

import pytest

from kgbuild.languages import LANGUAGES
from tests import parses

if __name__ == "__main__":
    parses.FrozenPipeline.adds_missing = True
    status = pytest.main(sys.argv[1:])
    for language in LANGUAGES:
        parses.save(language)
    sys.exit(status)
