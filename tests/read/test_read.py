import gzip
import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.errors import KgbuildError
from kgbuild.read import read_documents, walk
from kgbuild.types.document import Document

TEXT = "Nytt från Umeå\n\nÅsa Öberg är vd på Müller’s Café – sedan 2019.\n"
SAVED = {
    "plain": TEXT.encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 without a mark": TEXT.encode("utf-16-le"),
    "windows-1252": TEXT.encode("cp1252"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "decomposed": unicodedata.normalize("NFD", TEXT).encode(),
}


def read(folder, name, data):
    (folder / name).write_bytes(data)
    return read_documents(folder / name, name)


def lines(*records):
    return "\n".join(r if isinstance(r, str) else json.dumps(r) for r in records).encode()


@pytest.mark.parametrize("form", SAVED)
def test_a_text_is_the_same_however_it_was_saved(tmp_path, form):
    assert list(read(tmp_path, "a.txt", SAVED[form])) == [Document("a.txt", TEXT)]
    assert next(read(tmp_path, "a.TXT.gz", gzip.compress(SAVED[form]))).text == TEXT


def test_control_characters_do_not_make_a_text_binary(tmp_path):
    text = "Gwen Tolliver\x0c founded\x02 Marsh Audio."
    assert next(read(tmp_path, "a.txt", text.encode())).text == text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b" \r\n\t", "is empty"),
        ("a.jsonl", b"\n\n", "is empty"),
        ("a.txt", bytes(range(256)), "binary"),
        ("a.txt", b"PK\x03\x04\x00\x00\x01", "zip file"),
        ("a.txt.gz", b"plain", "gzip"),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:-9], "gzip"),
        ("a.png", b"Hello", "is a .png file"),
    ],
)
def test_an_unreadable_file_gives_its_cause(tmp_path, name, data, cause):
    with pytest.raises(KgbuildError, match=cause):
        list(read(tmp_path, name, data))


def test_a_small_archive_cannot_fill_memory(tmp_path):
    with pytest.raises(KgbuildError, match="split it"):
        list(read(tmp_path, "a.txt.gz", gzip.compress(b"word " * 200_000) * 60))


def test_records_keep_their_provenance(tmp_path):
    url = "https://example.org/7"
    full = {"ID": 7, "Text": "A\r\nB", "title": "T", "date": "2024-3-5T10:00Z", "lang": "sv-SE"}
    data = lines(full | {"source": url}, "", {"body": "C\ud83d", "date": 2024})
    assert list(read(tmp_path, "n.jsonl", data)) == [
        Document("n.jsonl#7", "A\nB", "sv", "T", "2024-03-05", url),
        Document("n.jsonl#2", "C\ufffd", date="2024"),
    ]


@pytest.mark.parametrize(
    "date", ["13/03/2024", "3/13/2024", "13.03.2024", "Wed, 13 Mar 2024 10:00:00 GMT"]
)
def test_a_date_with_one_reading_is_taken(tmp_path, date):
    assert next(read(tmp_path, "n.jsonl", lines({"text": "A", "date": date}))).date == "2024-03-13"


def test_bad_records_do_not_cost_the_good_ones(tmp_path):
    data = lines({"id": "a", "text": "A"}, "{oops", {"id": "a", "text": "B"}, {"text": "C"})
    documents = read(tmp_path, "n.jsonl", data)
    assert [next(documents).text, next(documents).text] == ["A", "C"]
    with pytest.raises(KgbuildError, match="line 2 is not valid JSON; line 3 repeats the id"):
        next(documents)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.binary() | st.text().map(lambda text: lines({"text": text, "date": text[:4]})))
def test_any_bytes_give_storable_text_or_a_cause(tmp_path_factory, data):
    for name in ("a.txt", "a.jsonl"):
        try:
            for document in read(tmp_path_factory.getbasetemp(), name, data):
                assert unicodedata.is_normalized("NFC", document.text)
                assert b"\r" not in document.text.encode()
        except KgbuildError as error:
            assert "\n" not in str(error)


def test_folders_are_walked_once_and_in_order(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("b.txt", "sub/a.jsonl.gz", "photo.jpg", ".notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    found = walk([tmp_path, tmp_path / "sub/../b.txt", tmp_path / "gone.txt"])
    assert [path.name for path in found.files] == ["b.txt", "a.jsonl.gz", "gone.txt"]
    assert [passed.path.name for passed in found.passed_over] == [".notes.txt", "photo.jpg"]
    with pytest.raises(KgbuildError, match="does not exist"):
        next(read_documents(found.files[-1], "gone.txt"))
