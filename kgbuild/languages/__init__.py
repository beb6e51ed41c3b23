"""Words that differ by language, as data: one folder a language, one file a topic."""

from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("de", "en", "sv")


def read_yaml(text: str | bytes) -> Any:
    """Parse YAML with every scalar a string, so that "on" and "no" stay words."""
    import yaml

    return yaml.load(text, yaml.CBaseLoader)


@cache
def word_lists(language: str, topic: str) -> dict[str, Any]:
    path = Path(__file__).parent / language / f"{topic}.yaml"
    return dict(read_yaml(path.read_text(encoding="utf-8")))
