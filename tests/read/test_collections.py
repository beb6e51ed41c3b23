"""Files that hold many documents or other files, and formats that are refused."""

import datetime
import gzip
import io
import json
import zipfile

import openpyxl
import pytest

from kgbuild.errors import KgbuildError
from kgbuild.read import walk
from tests.read.samples import FILES, PARAGRAPHS, TEXT, mail, workbook, zipped

ONE, TWO = PARAGRAPHS
RECORDS = [{"id": 1, "text": ONE}, {"id": 2, "text": TWO}]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "download"])
@pytest.mark.parametrize(
    "written",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps(RECORDS, indent=0),
        json.dumps({"status": "ok", "page": {"size": 2}, "articles": RECORDS}),
        json.dumps({"response": {"docs": RECORDS}}, indent=1),
        "\n".join(map(json.dumps, RECORDS)),
    ],
)
def test_json_in_every_layout(read, name, written):
    found = [(document.name, document.text) for document in read(name, written)]
    assert found == [(f"{name}#1", ONE), (f"{name}#2", TWO)]


def test_json_strings_one_record_and_an_empty_one(texts, notes):
    assert texts("a.json", json.dumps(PARAGRAPHS)) == PARAGRAPHS
    assert texts("a.json", json.dumps(RECORDS[0], indent=1)) == [ONE]
    assert texts("a.json", json.dumps([{"text": ""}, {"text": None}, *RECORDS[:1]])) == [ONE]
    assert notes == ["has no text in 2 of its records"]


def test_a_workbook_keeps_its_dates_and_ids(read):
    rows = [["Export"], [], ["ID", "Date", "Text"]]
    rows += [[7, datetime.datetime(2024, 3, 13, 9), ONE], [8, 45364, TWO]]
    found = [(d.name, d.date, d.text) for d in read("a.xlsx", workbook(News=rows))]
    assert found == [("a.xlsx#7", "2024-03-13", ONE), ("a.xlsx#8", "2024-03-13", TWO)]


def test_each_visible_sheet_is_read(read, notes):
    sheets = {"A": [["text"], [ONE]], "B": [["text"], [TWO]], "Sums": [["n"], [1]], "Empty": []}
    book, data = (
        openpyxl.load_workbook(io.BytesIO(workbook(**sheets, Old=sheets["A"]))),
        io.BytesIO(),
    )
    book["Old"].sheet_state = "hidden"
    book.save(data)
    assert [d.name for d in read("a.xlsx", data.getvalue())] == ["a.xlsx#A#1", "a.xlsx#B#1"]
    assert '"Old"' in notes[0] and '"Sums", which has no obvious text' in notes[1]


def test_an_archive_is_read_as_a_folder(read, notes):
    inner = zipped({"c.docx": FILES["a.docx"]})
    files = {"x/a.txt": TEXT, "b.zip": inner, "__MACOSX/._a.txt": "\0", "x/": "", "p.png": "x"}
    found = [(d.name, d.text) for d in read("a.zip", zipped(files))]
    assert found == [("a.zip#b.zip#c.docx", TEXT), ("a.zip#x/a.txt", TEXT)]
    assert notes == ["has files of kinds that kgbuild does not read: p.png"]


def test_the_unpacking_limit_holds_through_archives_within_archives(read):
    part = gzip.compress(b" " * 999_999 + b"\n") * 40
    with pytest.raises(KgbuildError, match="unpacks to over 100 MB"):
        read("a.zip", zipped({f"{n}.jsonl.gz": part for n in range(3)}))


def mbox(*messages):
    return b"".join(b"From jo Mon Mar  4 10:00:00 2024\n" + bytes(m) + b"\n" for m in messages)


@pytest.mark.parametrize("name", ["a.mbox", "Inbox"])
def test_a_mailbox_has_a_dated_document_for_each_message(read, name):
    first, second = mail(ONE, cte="base64"), mail(">From here on, it is mine.\nFrom me, too.")
    first["Message-ID"] = "<1@example.org>"
    second.replace_header("Date", "Mon, 4 Feb 2019 10:00:00 +0100")
    assert [(d.name, d.date, d.text) for d in read(name, mbox(first, mail(""), second))] == [
        (f"{name}#1@example.org", "2024-03-13", ONE),
        (f"{name}#3", "2019-02-04", "From here on, it is mine.\nFrom me, too."),
    ]


RSS = f"""<?xml version="1.0"?><rss version="2.0"><channel><title>News</title>
<item><title>Sold</title><link>https://example.org/1</link><description>{ONE}</description>
<pubDate>Wed, 13 Mar 2024 23:30:00 -0500</pubDate></item>
<item xmlns:content="http://purl.org/rss/1.0/modules/content/"><description>In short.</description>
<content:encoded><![CDATA[<p>{TWO}</p>]]></content:encoded></item></channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Sold</title>
<link href="https://example.org/1"/><published>2024-03-13T23:30:00-05:00</published>
<summary>{ONE}</summary></entry><entry><updated>2025-01-01T00:00:00Z</updated>
<content type="html">&lt;p>{TWO}&lt;/p></content></entry></feed>"""


@pytest.mark.parametrize(("name", "feed"), [("a.rss", RSS), ("a.atom", ATOM), ("a.xml", RSS)])
def test_a_feed_has_a_document_for_each_item(read, notes, name, feed):
    found = [(d.text, d.date, d.title, d.url) for d in read(name, feed)]
    assert found == [(ONE, "2024-03-13", "Sold", "https://example.org/1"), (TWO, None, None, None)]
    assert notes == []


def test_a_folder_gives_its_feeds_and_names_other_formats(tmp_path):
    for name, text in {"feed.xml": RSS, "map.xml": "<urlset/>", "talk.pptx": ""}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    found = walk([tmp_path])
    assert [path.name for path in found.files] == ["feed.xml"]
    assert "XML" in found.passed_over[0].reason and "PowerPoint" in found.passed_over[1].reason


SRT = """1\n00:00:01,000 --> 00:00:02,000\n[door]\n- It is <i>not</i> true...\n
2\n00:00:02,000 --> 00:00:03,000\n...that Jo founded\nBolt & Co in\n
3\n00:00:03,000 --> 00:00:04,000\n2019.\n"""
VTT = """WEBVTT\n\n00:01.000 --> 00:02.000\n<v Al>It is not<00:00:01.500> true that\n
NOTE Kip owns it\n\nsecond\n00:02.000 --> 00:03.000\nIt is not true that\nJo founded Bolt &amp; Co\n
00:03.000 --> 00:04.000\nin 2019.\n"""


@pytest.mark.parametrize(("name", "cues"), [("a.srt", SRT), ("a.vtt", VTT), ("download", SRT)])
def test_a_sentence_runs_across_cues(texts, name, cues):
    assert texts(name, cues) == ["It is not true that Jo founded Bolt & Co in 2019."]


@pytest.mark.parametrize("suffix", ["", ".txt", ".docx"])
@pytest.mark.parametrize(
    ("data", "format"),
    [
        (zipped({"ppt/presentation.xml": ""}), "a PowerPoint presentation; save"),
        (zipped({"mimetype": "application/epub+zip"}), "an EPUB book; convert"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "OpenDocument text"),
        (b"WARC/1.0\r\nWARC-Type: response\r\n", "a WARC web archive"),
        (rb"{\rtf1 Hello.}", "an RTF file"),
    ],
    ids=["pptx", "epub", "odt", "warc", "rtf"],
)
def test_another_format_is_refused_by_its_name_whatever_the_suffix(read, suffix, data, format):
    with pytest.raises(KgbuildError, match=format):
        read(f"a{suffix}", data)


def far_corner():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "text", ONE
    book.save(data)
    return data.getvalue()


def locked():
    data = bytearray(zipped({"a.txt": ONE}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert zipfile.ZipFile(io.BytesIO(data)).infolist()[0].flag_bits & 1
    return bytes(data)


UNREADABLE = [
    ("a.json", lambda: '[\n\n{"text": "A."},,\n]', "not valid JSON: .* line 3"),
    ("a.json", lambda: '[{"text": "A."}, 3]', "record 2 is not a JSON object"),
    ("a.json", lambda: '{"name": "x"}', "no text under .* --text-column"),
    ("a.json", lambda: "[]", "is empty"),
    ("a.csv", lambda: "text\nA.\nB\0.", "line 3 has a NUL"),
    ("a.xlsx", lambda: "text\nHello.", "is not a workbook"),
    ("a.xlsx", lambda: workbook(A=[["name", "firm"], ["Jo", "Bolt"]]), "no obvious text"),
    ("a.xlsx", far_corner, "spans over"),
    ("a.zip", lambda: zipped({"a.txt": "", "b.txt": ONE}), "the file a.txt, which is empty"),
    ("a.zip", lambda: zipped({}), "holds no file"),
    ("a.zip", locked, "is encrypted"),
    ("a.mbox", lambda: ONE, "is not a mailbox"),
    ("a.rss", lambda: ONE, "is not an RSS or Atom feed"),
    ("a.srt", lambda: ONE, "is not a subtitle file"),
    ("a.xml", lambda: f"<doc>{ONE}</doc>", "XML other than a feed"),
    ("a.tex", lambda: ONE, "LaTeX"),
    ("scan", lambda: b"\x89PNG\r\n\x1a\n" + bytes(20), "image/png"),
]


@pytest.mark.parametrize(("name", "make", "cause"), UNREADABLE)
def test_an_unreadable_file_gives_its_cause(read, name, make, cause):
    with pytest.raises(KgbuildError, match=cause):
        read(name, make())


@pytest.mark.parametrize("save", [json.dumps, lambda records: "\n".join(map(json.dumps, records))])
def test_other_records_show_the_order_of_a_date_and_ids_are_whole(read, save):
    dates = {1.0: "01/02/2024", 2.0: "13/03/2024"}
    records = [{"id": key, "date": date, "text": ONE} for key, date in dates.items()]
    found = [(d.name, d.date) for d in read("a.json", save(records))]
    assert found == [("a.json#1", "2024-02-01"), ("a.json#2", "2024-03-13")]
