"""The files under kgbuild/languages/ and the loader that holds them to shapes.yaml."""

import shutil
from pathlib import Path

import pytest

from kgbuild import languages
from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES, read_yaml, word_lists
from kgbuild.languages.lexicon import Lexicon
from kgbuild.languages.world import world_of

FOLDER = Path(languages.__file__).parent
SHAPES = read_yaml((FOLDER / "shapes.yaml").read_bytes())


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads a text as if it were a Swedish file."""
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(languages, "_FOLDER", tmp_path)
    monkeypatch.setattr(languages, "_read", languages._read.__wrapped__)

    def loaded(topic, text):
        (tmp_path / "sv" / f"{topic}.yaml").write_text(text, encoding="utf-8")
        return word_lists.__wrapped__("sv", topic)

    return loaded


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_file_is_declared_and_loads(language):
    assert {path.stem for path in (FOLDER / language).glob("*.yaml")} == set(SHAPES)
    for topic, shapes in SHAPES.items():
        declared = [key for keys in shapes.values() for key in keys]
        assert sorted(word_lists(language, topic)) == sorted(declared)


@pytest.mark.parametrize("topic", SHAPES)
def test_every_key_has_words_in_some_language(topic):
    files = [word_lists(language, topic) for language in LANGUAGES]
    assert [key for key in files[0] if not any(file[key] for file in files)] == []


@pytest.mark.parametrize("written", ["[no, New York]", "no New_York", ">\n  no\n  New_York"])
def test_words_are_a_list_however_they_are_written(load, written):
    assert load("learned", f"places: {written}")["places"] == ["no", "New York"]


def test_rows_and_tables_hold_lists(load):
    lists = load("time", "months: [maj, juni jun]\nmarkers: {end: till tills}")
    assert lists["months"] == [["maj"], ["juni", "jun"]]
    assert lists["markers"] == {"end": ["till", "tills"]}


def test_a_missing_key_is_empty(load):
    lists = load("names", "compounds: true")
    keys = ("compounds", "bare_genitive", "home_country", "titles", "occupations")
    assert [lists[key] for key in keys] == [True, False, "", [], {}]


@pytest.mark.parametrize(
    ("topic", "text", "message"),
    [
        ("grammar", "negaters: [inte]", "sv/grammar.yaml has the key 'negaters'"),
        ("grammar", "copula: [vara]", "'copula' in sv/grammar.yaml .* word$"),
        ("grammar", "compounding: ja", "'compounding' .* flag"),
        ("grammar", "negators: [[inte]]", "'negators' .* words"),
        ("grammar", "governors: [säga]", "'governors' .* table"),
        ("time", "months: maj", "'months' .* rows"),
        ("world", "currencies: {kr: [SEK]}", "'currencies' .* mapping"),
    ],
)
def test_a_wrong_key_or_shape_is_refused(load, topic, text, message):
    with pytest.raises(KgbuildError, match=message):
        load(topic, text)


def test_a_language_without_a_folder_has_only_what_the_rules_need():
    lexicon = Lexicon("fr")
    assert not lexicon.negators
    assert lexicon.genitive("Acme") == "Acme's"
    assert word_lists("fr", "world")["currencies"]["€"] == "EUR"


@pytest.mark.parametrize(
    ("language", "word", "country"),
    [
        ("de", "nigerianische", "Nigeria"),
        ("de", "nigrischen", "Niger"),
        ("de", "neuseeländischer", "New Zealand"),
        ("sv", "senegalesiska", "Senegal"),
        ("en", "South Sudanese", "South Sudan"),
    ],
)
def test_a_nationality_points_to_its_country(language, word, country):
    assert world_of(language).pointer(word).name == country
