"""What real programs put in files, besides the text."""

import io
import json
import re
import zipfile

import pytest
from docx.enum.style import WD_STYLE_TYPE
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from kgbuild.errors import KgbuildError
from kgbuild.read import decoding
from tests.read.samples import FILES, PARAGRAPHS, TEXT, mail, table, word, zipped

ONE, TWO = PARAGRAPHS
LINKED = "<time>2011</time><sup><a href='#note'>[1]</a></sup>"


@pytest.mark.parametrize(
    "body",
    [
        f"<article><p>{ONE.replace('2011', LINKED)}</p><p>{TWO}</p></article>",
        f"<p>{ONE.replace('Merrow Glass', '<button>Merrow Glass</button>')}</p><p>{TWO}</p>",
        f"<div class='page cookie-bar-open'><p>{ONE}</p><p>{TWO}</p></div>",
        f"<table><tr><td><font>{ONE}<br><br>{TWO}</font></table>",
        f"<center>{ONE}</center><center>{TWO}</center>",
        f"<p>{ONE}</p></body></html><p>{TWO}</p>",
    ],
)
def test_a_page_keeps_its_words_and_paragraphs(texts, body):
    assert texts("a.html", f"<html><body>{body}</body></html>") == [TEXT]


def test_struck_out_and_hidden_text_is_not_read(texts, notes):
    def edit(document):
        paragraph = document.add_paragraph("Jo ")
        paragraph.add_run("works ").font.strike = True
        paragraph.add_run("never ").font.hidden = True
        paragraph.add_run("worked here.").font.strike = False

    assert texts("a.docx", word([], edit)) == ["Jo worked here."]
    assert texts("a.html", "<p>Jo <del>works</del> worked here.</p>") == ["Jo worked here."]
    assert texts("a.md", "Jo ~~works~~ worked here.") == ["Jo worked here."]
    assert ["struck-out" in note for note in notes] == [True] * 3


def test_latin_1_means_windows_1252(texts):
    said = "Jo O’Neil said “no” in Umeå."
    page = f"<html><head><meta charset='iso-8859-1'></head><body><p>{said}</p>"
    assert texts("a.html", page.encode("cp1252")) == [said]
    message = f"Content-Type: text/plain; charset=iso-8859-1\n\n{said}"
    assert texts("a.eml", message.encode("cp1252")) == [said]


def test_utf_8_may_begin_after_the_sample(texts, monkeypatch):
    monkeypatch.setattr(decoding, "_SAMPLE_BYTES", 64)
    assert texts("a.txt", f"{TWO} {ONE}") == [f"{TWO} {ONE}"]


def test_a_stub_gives_way_to_its_alternative_and_its_attachments(texts):
    message = mail("View this in a browser.")
    message.add_alternative(f"<p>{ONE}</p>", subtype="html")
    assert texts("a.eml", message.as_bytes()) == [ONE]
    message = mail(ONE)
    message.add_alternative(f"<p>{ONE}</p>", subtype="html")
    message.get_payload(1).add_attachment(word([TWO]), "application", "x", filename="b.docx")
    assert texts("a.eml", message.as_bytes()) == PARAGRAPHS


def test_flowed_mail_is_joined(texts):
    message = "Content-Type: text/plain; format=flowed; delsp=yes\r\n\r\nAt Mer \r\nrow  \r\nGlass."
    assert texts("a.eml", message) == ["At Merrow Glass."]


def test_markdown_from_blogs(read, texts):
    assert texts("a.md", f"---\npublished: true\n---\n{ONE}") == [ONE]
    (post,) = read("a.md", f'+++\ntitle = "Sold"\ndate = 2024-03-13T10:00:00Z\n+++\n{ONE}')
    assert (post.text, post.title, post.date) == (ONE, "Sold", "2024-03-13")
    assert texts("a.md", f"Use a <script> tag.\n\n{ONE}") == [f"Use a <script> tag.\n\n{ONE}"]


@pytest.mark.parametrize(
    ("written", "date"),
    [
        (1710288000000, "2024-03-13"),
        (1710288000, "2024-03-13"),
        (45364, "2024-03-13"),
        ("45364,75", "2024-03-13"),
        ("13 mars 2024", "2024-03-13"),
        ("13. März 2024", "2024-03-13"),
        ("2024-02-30", None),
        ("March 2024", "2024-03"),
        *((missing, None) for missing in (float("nan"), "N/A", "NULL", True)),
    ],
)
def test_dates_as_programs_write_them(read, written, date):
    (record,) = read("a.jsonl", json.dumps({"text": ONE, "date": written, "title": float("nan")}))
    assert (record.date, record.title) == (date, None)


def test_longer_text_under_another_key_is_reported(texts, notes):
    assert texts("a.jsonl", json.dumps({"text": "In short.", "body": ONE})) == ["In short."]
    assert len(notes) == 1 and 'under "body"' in notes[0]


def test_more_files_are_known_without_a_suffix(texts):
    for opening in (b"<!-- saved from url -->\n", b'<?xml version="1.0"?>\n'):
        assert texts("download", opening + FILES["a.html"]) == [TEXT]
    assert texts("download", FILES["a.eml"]) == [TEXT]
    assert texts("download", table(["id", "story"], [1, ONE]), text_column="story") == [ONE]
    with pytest.raises(KgbuildError, match="an RTF file"):
        texts("a.rtf", r"{\rtf1 Hello.}")


def test_a_footnote_mark_is_no_part_of_a_year(texts):
    data = io.BytesIO()
    text = (
        "In 2011<super>1</super>, the A4 had 90 m<super>2</super> in Hull.<super>12</super> Fine."
    )
    SimpleDocTemplate(data).build([Paragraph(text)])
    (found,) = texts("a.pdf", data.getvalue())
    assert " ".join(found.split()) == "In 2011, the A4 had 90 m² in Hull. Fine."


def test_the_fields_of_a_form_are_reported(texts, notes):
    data = io.BytesIO()
    canvas = Canvas(data)
    canvas.drawString(60, 700, ONE)
    canvas.acroForm.textfield(name="job", value=TWO)
    canvas.save()
    assert texts("a.pdf", data.getvalue()) == [ONE]
    assert notes == ["has form fields or comments, which were left out"]


def test_a_word_file_without_properties_has_no_title(read):
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(word())) as whole, zipfile.ZipFile(data, "w") as bare:
        for name in whole.namelist():
            bare.writestr(name.replace("core.xml", "unknown.xml"), whole.read(name))
    assert read("a.docx", data.getvalue())[0].title is None


def test_a_column_shows_whether_day_or_month_comes_first(read, notes):
    def dates(*written):
        rows = table(["Date", "Text"], *([date, ONE] for date in written))
        return [record.date for record in read("a.csv", rows)]

    assert dates("1/2/2024", "3/13/2024 10:00") == ["2024-01-02", "2024-03-13"]
    assert dates("01/02/2024", "13/03/2024") == ["2024-02-01", "2024-03-13"]
    for others in ([], ["13/3/2024", "3/13/2024"]):
        assert dates("1/2/2024", *others)[0] is None
        assert "line 2 has the unclear date '1/2/2024'" in notes.pop()


@pytest.mark.parametrize(
    "body",
    [
        f"<p>{ONE.replace('Merrow Glass', '<a href=/x>Merrow&#32;Glass</a>')}</p>\n<p>{TWO}</p>",
        f"{ONE.replace('Merrow Glass', '<b>Merrow Glass</b>')}\n\n{TWO}",
        f"{ONE}<br><br/>{TWO}",
    ],
)
def test_html_in_a_record_is_read_as_shown(texts, body):
    assert texts("a.jsonl", json.dumps({"text": body})) == [f"{ONE}\n\n{TWO}"]


def test_angle_brackets_in_a_record_stay(texts):
    text = "Write to <jo@example.org> if a < b & c > d."
    assert texts("a.jsonl", json.dumps({"text": text})) == [text]


def test_a_forwarded_message_keeps_its_own_date(read):
    older, message = mail(f"{TWO} Åse"), mail(ONE)
    older.replace_header("Date", "Mon, 4 Feb 2019 10:00:00 +0100")
    message.add_attachment(older)
    assert [(d.name, d.date, d.text) for d in read("a.eml", message.as_bytes())] == [
        ("a.eml", "2024-03-13", ONE),
        ("a.eml#forwarded.eml", "2019-02-04", f"{TWO} Åse"),
    ]


def test_messages_within_messages_have_a_limit(read, notes):
    message = mail(ONE)
    for _ in range(15):
        message, inner = mail(ONE), message
        message.add_attachment(inner)
    assert len(read("a.eml", message.as_bytes())) == 11
    assert "10 messages or archives deep" in notes[0]


@pytest.mark.parametrize(
    "hidden",
    [
        "<p style='color: red; DISPLAY: none'>{}</p>",
        "<div hidden><p>{}</p></div>",
        "<span style='font-size:0px'>{}</span>",
        "<p class='a gone'>{}</p>",
        "<p id='off'>{}</p>",
    ],
)
def test_hidden_html_is_left_out(texts, notes, hidden):
    css = "@media print {.a {display: none} .b {display: none}} .gone, #off {display:none}"
    css += " .tab {display: none} .tab.open {display: block} body {display: none}"
    body = f"<p class='b tab open'>{ONE}</p>{hidden.format(TWO)}"
    assert texts("a.html", f"<html><head><style>{css}</style></head><body>{body}") == [ONE]
    assert notes == ["has hidden or struck-out text, which was left out"]


def test_a_word_style_may_hide_text(texts, notes):
    def edit(document):
        document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
        base = document.styles.add_style("Draft", WD_STYLE_TYPE.PARAGRAPH)
        base.font.hidden = True
        document.styles.add_style("Later", WD_STYLE_TYPE.PARAGRAPH).base_style = base
        document.add_paragraph().add_run("Jo works here.", "Secret")
        document.add_paragraph("Al works here.", "Later").add_run(TWO).font.hidden = False

    assert texts("a.docx", word([ONE], edit)) == [TEXT]
    assert "hidden" in notes[0]


def test_a_strict_word_file_is_read(texts):
    usual = rb"http://schemas.openxmlformats.org/(wordprocessingml|officeDocument)/2006"
    with zipfile.ZipFile(io.BytesIO(word())) as whole:
        strict = rb"http://purl.oclc.org/ooxml/\1"
        parts = {name: re.sub(usual, strict, whole.read(name)) for name in whole.namelist()}
    assert texts("a.docx", zipped(parts)) == [TEXT]


@pytest.mark.parametrize(
    "changed",
    [
        '<meta property="article:modified_time" content="2024-05-05">',
        '<meta content="2024-05-05" http-equiv="last-modified">',
        '<script type="application/ld+json">{"dateModified": "2024-05-05T10:00:00Z"}</script>',
        '<time class="updated" datetime="2024-05-05">5 May 2024</time>',
        '<p class="date">Last updated: 2024-05-05</p>',
    ],
)
def test_the_last_change_is_not_a_pages_date(read, changed):
    published = '<meta property="article:published_time" content="2019-02-04">'
    for head, date in ((published, "2019-02-04"), ("", None)):
        assert read("a.html", f"<html><head>{head}{changed}<p>{ONE}</p>")[0].date == date


def test_mail_may_declare_any_encoding_or_a_meaningless_one(texts):
    message = mail("See this.")
    message.add_attachment("Michał Żak", charset="iso-8859-2", filename="b.txt")
    assert texts("a.eml", message.as_bytes()) == ["See this.", "Michał Żak\n"]
    unknown = f"Content-Type: text/plain; charset=unknown-8bit\n\n{ONE}"
    assert texts("a.eml", unknown) == texts("a.eml", unknown.encode("cp1252")) == [ONE]


@pytest.mark.parametrize(
    ("name", "form"), [("a.txt", "{}"), ("a.csv", "text\n{}"), ("a.html", "<p>{}</p>")]
)
def test_an_encoding_can_be_given(texts, notes, name, form):
    said = "Łucja Żak works with Jiří Dvořák."
    assert texts(name, form.format(said).encode("cp1250"), encoding="windows-1250") == [said]
    assert notes == []


def test_a_guessed_encoding_is_noted_and_an_unknown_one_refused(texts, notes):
    assert texts("a.txt", ONE.encode("cp1252")) == [ONE]
    assert "Windows-1252" in notes[0] and "--encoding" in notes[0]
    for name in ("klingon", "base64"):
        with pytest.raises(KgbuildError, match="is no encoding"):
            texts("a.txt", ONE, encoding=name)


def drawn(*rows, font="Helvetica"):
    data = io.BytesIO()
    canvas = Canvas(data)
    canvas.setFont(font, 9)
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            canvas.drawString(40 + 180 * column, 700 - 11 * number, text)
    canvas.save()
    return data.getvalue()


@pytest.mark.parametrize("count", [2, 3])
def test_columns_drawn_row_by_row_are_read_one_by_one(texts, count):
    heading = "A heading that is wide enough to run across more than one of the columns"
    columns = [[f"this is line {row} of column {n}" for row in range(4)] for n in range(count)]
    (found,) = texts("a.pdf", drawn([heading], *zip(*columns, strict=True)))
    assert found.split("\n") == [heading, *(line for column in columns for line in column)]


def test_typed_spaces_that_line_up_make_no_columns(texts):
    lines = [f"He came in at {hour}.  She had left by then." for hour in range(1, 5)]
    (found,) = texts("a.pdf", drawn(*([line] for line in lines), font="Courier"))
    assert found.split() == " ".join(lines).split()


def test_a_table_in_a_pdf_is_read_by_rows(texts):
    rows = [("Jo Berg", "Bolt"), ("Al Ek", "Acme"), ("Kip Sandor", "Merrow Glass")]
    assert texts("a.pdf", drawn(*rows)) == ["\n".join(map(" ".join, rows))]
