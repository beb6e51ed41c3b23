import pytest

from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.types.document import Document


@pytest.fixture(scope="session")
def annotate():
    annotator = BuiltinAnnotator()

    def run(text, language=None, layout="text"):
        return annotator.annotate(Document("test", text, language), layout)

    return run
