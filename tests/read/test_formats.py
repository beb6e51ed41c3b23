import gzip
import io
import zipfile
import zlib

import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from kgbuild.errors import KgbuildError
from kgbuild.read import read_documents
from tests import french
from tests.read.samples import FILES, PAGE, PARAGRAPHS, TEXT, TITLE, URL, mail, pdf, table, word

ONE, TWO = PARAGRAPHS


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_text(read, texts, notes, name):
    (document,) = read(name, FILES[name])
    assert (document.text, notes) == (TEXT, [])
    assert document.title == (None if name == "a.txt" else TITLE)
    assert document.date == (None if name in ("a.txt", "a.pdf", "a.docx") else "2024-03-13")
    assert document.url == (None if name in ("a.txt", "a.pdf", "a.docx", "a.eml") else URL)
    assert bool(document.file_date) == (name in ("a.pdf", "a.docx"))
    assert texts(f"{name.upper()}.gz", gzip.compress(FILES[name])) == [TEXT]


@pytest.mark.parametrize("name", ["a.html", "a.pdf", "a.docx", "a.jsonl"])
def test_a_file_without_a_suffix_is_known_by_its_opening(texts, name):
    assert texts("download", FILES[name]) == [TEXT]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.md", "a.html", "a.csv", "a.tsv"])
def test_encodings_and_line_ends(texts, name, encoding):
    written = FILES[name].decode().replace("\r\n", "\n").replace("\n", "\r\n")
    written = written.replace('<meta charset="utf-8">', "")
    assert texts(name, written.encode(encoding)) == [TEXT]


def test_a_page_may_declare_any_encoding(texts):
    sentence = "Иван Петров работает в Газпроме."
    page = f'<html><head><meta charset="koi8-r"></head><body><p>{sentence}</p></body></html>'
    assert texts("a.html", page.encode("koi8-r")) == [sentence]


def test_a_language_tag_counts_only_for_a_short_page(read):
    assert read("a.html", PAGE)[0].language is None
    assert read("a.html", '<html lang="sv-SE"><body><p>Hej.</p>')[0].language == "sv"


def test_markdown_blocks_stay_apart(texts, notes):
    written = "# News\n- one\n- two\n\n    Indented prose.\n\n"
    written += "| a | b |\n|-|-|\n| c | d |\n```\nx = 1\n```"
    assert texts("a.md", written) == ["News\n\none\n\ntwo\n\nIndented prose.\n\na\n\nb\n\nc\n\nd"]
    assert "code blocks" in notes[0]


def test_pdf_pages_headers_and_hyphens(read):
    pages = (
        [
            "Petra Os-",
            "karn joined Rolls-",
            "Royce, a Derby-",
            "based firm, for short-",
            "and long",
        ],
        ["spells. She has since been a mem-"],
        ["ber of the board.", "", "She lives in Hull."],
    )
    (document,) = read("a.pdf", pdf(*pages, header="Annual report 2023"))
    assert document.text == (
        "Petra Oskarn joined Rolls-Royce, a Derby-based firm, for short-\nand long\n"
        "spells. She has since been a member of the board.\n\nShe lives in Hull."
    )
    assert [document.text[at : at + 3] for at in document.pages] == ["Pet", "spe", "ber"]


def test_a_header_that_changes_with_the_chapter_is_known_by_its_page_number(texts):
    pages = [["", word] for word in ("one", "two", "three", "four")]
    headers = iter(["Roots 7", "Roots 8", "9 Leaves", "Fruit 10"])
    assert texts("a.pdf", pdf(*pages, header=headers)) == ["one\ntwo\nthree\nfour"]


def test_sentences_outside_an_article_are_reported(texts, notes):
    comments = '<div id="comments"><p>Tilda Wren leads Ashby Mutual.</p></div><footer>'
    longer = PAGE.replace("</article>", f"<p>{ONE * 4}</p></article>")
    assert "Tilda" not in texts("a.html", longer.replace("<footer>", comments))[0]
    assert notes == ['has 5 words outside its article, left out: "Tilda Wren leads Ashby Mutual.…"']


def test_scanned_pages_are_named(read, notes):
    (document,) = read("a.pdf", pdf([None], [ONE], [], [TWO]))
    assert document.pages == (0, 0, len(ONE) + 1, len(ONE) + 1)
    assert notes == ["may be a scan: it has pictures but hardly any text on page 1"]


def test_word_reads_as_with_changes_accepted(texts):
    def edit(document):
        changed = f"""<w:p {nsdecls("w")}><w:r><w:t xml:space="preserve">Jo works at </w:t></w:r>
            <w:del><w:r><w:delText>Acme</w:delText></w:r></w:del>
            <w:ins><w:r><w:t>Bolt.</w:t></w:r></w:ins></w:p>"""
        document.element.body.insert(0, parse_xml(changed))
        document.add_table(1, 1).cell(0, 0).add_table(1, 1).cell(0, 0).text = "In a table."
        note = "<w:footnote><w:p><w:r><w:t>In a note.</w:t></w:r></w:p></w:footnote>"
        notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes, document.part.package)
        kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"
        document.part.relate_to(part, kind)

    assert texts("a.docx", word([], edit)) == ["Jo works at Bolt.\n\nIn a table.\n\nIn a note."]


def test_mail_with_alternatives_quotes_and_attachments(read, texts, notes):
    message = mail(f"> {ONE[:25]}\n> {ONE[25:]}", charset="iso-8859-1", cte="quoted-printable")
    message.add_alternative(f"<p>{ONE}</p>", subtype="html")
    for name, data in {"b.docx": word([TWO]), "c.docx": b"", "d.png": b"x"}.items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    body, attached = read("a.eml", message.as_bytes())
    assert (body.text, attached.name, attached.text) == (
        f"{ONE[:25]}\n{ONE[25:]}",
        "a.eml#b.docx",
        TWO,
    )
    assert "c.docx, which is empty" in notes[-1] and "d.png" in notes[-2]
    assert texts("a.eml", mail(f"<p>{ONE}<p>{TWO}", subtype="html").as_bytes()) == [TEXT]


@pytest.mark.parametrize(
    "data",
    [
        table(["ID", " TEXT "], [1, ONE], [2, TWO], delimiter=";"),
        table(["Export, March 2024"], [], ["id", "text"], [1, ONE], ["", ""], [2, TWO]),
        table(
            ["Export", "", ""], ["no", "by", "story"], [1, "Jo", ONE], [2, "Al", TWO], delimiter=";"
        ),
        b"sep=;\n" + table(["id", "story"], [1, ONE], [2, TWO], delimiter=";"),
        table(["id", "story"], [1, ONE], [2, TWO], delimiter="|"),
        table(["id", "text"], [1, ONE], [3, ""], ["id", "text"], [2, TWO]),
        f"text\n{ONE}\n{TWO}\n",
        f"story\n{ONE}\n{TWO}\n",
        f'id, text\n1, "{ONE}"\n2, "{TWO}"',
    ],
)
def test_tables_as_people_save_them(texts, data):
    assert texts("a.csv", data) == PARAGRAPHS


def test_a_quotation_mark_in_plain_tsv_is_text(texts):
    said = ['"It is so," she said.', '"It goes on', "And ends."]
    assert texts("a.tsv", "id\ttext\n" + "".join(f"{n}\t{s}\n" for n, s in enumerate(said))) == said


def test_the_rows_before_a_stray_quotation_mark_are_read(tmp_path):
    (tmp_path / "a.csv").write_bytes(table(["id", "text"], [1, ONE]) + b'2,"Never closed')
    documents = read_documents(tmp_path / "a.csv", "a.csv")
    assert next(documents).text == ONE
    with pytest.raises(KgbuildError, match="line 3; the rest was not read"):
        next(documents)


def test_the_text_column_can_be_named(texts, notes):
    data = table(["question", "answer"], [ONE, TWO])
    with pytest.raises(KgbuildError, match='--text-column, one of "question", "answer"'):
        texts("a.csv", data)
    with pytest.raises(KgbuildError, match='has no column "reply"'):
        texts("a.csv", data, text_column="reply")
    assert texts("a.dat", data, text_column="Answer", format="csv") == [TWO]
    assert notes == ['was read from the column "answer", and not from "question"']
    assert texts("a.jsonl", '{"story": "A.", "text": "B."}', text_column="story") == ["A."]


def test_conllu_documents_keep_their_parse(read):
    (whole,) = read("a.conllu", french.conllu().replace("\n", "\r\n"))
    assert (whole.name, whole.text, whole.parse) == ("a.conllu", french.TEXT, french.conllu())
    two = f"# newdoc id = x\n# language = fra\n{french.conllu()}# newdoc\n{french.conllu()}"
    named = [(document.name, document.language) for document in read("a.conllu", two)]
    assert named == [("a.conllu#x", "fr"), ("a.conllu#2", None)]


def zip_bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 65_000_000)
    return data.getvalue()


def pdf_bomb():
    """Packed twice, it holds 2 GB."""
    packer = zlib.compressobj()
    opening = packer.compress(b" " * 10_000_000) + packer.flush(zlib.Z_FULL_FLUSH)
    block = packer.compress(b" " * 10_000_000) + packer.flush(zlib.Z_FULL_FLUSH)
    stream = zlib.compress(opening + block * 200)
    return b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>> endobj
4 0 obj <</Length %d/Filter[/FlateDecode/FlateDecode]>> stream
%b
endstream endobj
trailer <</Root 1 0 R>>""" % (len(stream), stream)


UNREADABLE = [
    ("a.pdf", lambda: b"", "is empty"),
    ("a.pdf", lambda: pdf([None]), "is a scan"),
    ("a.pdf", lambda: pdf([None], [None], header="Case 1:24 Filed 3 April"), "is a scan"),
    ("a.pdf", lambda: pdf([None], header="Case 1:24 Document 12 Filed on 3 April"), "is a scan"),
    ("a.pdf", lambda: pdf([ONE], encrypt="secret"), "is encrypted"),
    ("a.pdf", lambda: FILES["a.pdf"][:300], "is damaged"),
    ("a.pdf", pdf_bomb, "memory limit"),
    ("a.docx", lambda: FILES["a.docx"][:3000], "is damaged"),
    ("a.docx", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "is encrypted"),
    ("a.docx", lambda: word([" "]), "has no text"),
    ("a.docx", zip_bomb, "unpacks to over"),
    ("a.html", lambda: "<html><body><nav>Home</nav></body></html>", "has no text"),
    ("a.html", lambda: "<div>" * 5000 + ONE, "nested too deeply"),
    ("a.html", lambda: bytes(range(256)), "binary"),
    ("a.html.gz", lambda: gzip.compress(b"<p>" * 100_000) * 70, "limit of 20 MB"),
    ("a.md", lambda: "> " * 5000 + ONE, "is damaged"),
    ("a.md", lambda: "- a\n" * 200_000, "tags or marks"),
    ("a.eml", lambda: "Dear Jo,\n\nHello.", "no headers"),
    ("a.eml", lambda: "Content-Type: multipart/encrypted\n\nx", "is encrypted"),
    ("a.jsonl.gz", lambda: gzip.compress(b" " * 999_999 + b"\n") * 200, "unpacks to over 100 MB"),
    ("a.csv", lambda: "\n \n", "is empty"),
    ("a.csv", lambda: "id,text\n", "is empty"),
    ("a.csv", lambda: table([1, ONE], [2, TWO]), "no header"),
    ("a.csv", lambda: f"id,text\n1,{ONE}", "line 2 has more cells"),
    ("a.csv", lambda: 'id,text\n1,"Never closed\n2,More', "quotation mark out of place in line 2"),
    ("a.conllu", lambda: "1 Jo Jo PROPN\n", "10 tab-separated columns"),
    ("a.conllu", lambda: french.conllu().replace("\t0\t", "\t1\t"), "one tree at line 1"),
    ("a.conllu", lambda: french.conllu().replace("\t2\tobl", "\t_\t_"), "not parsed at line 8"),
]


@pytest.mark.parametrize(("name", "make", "cause"), UNREADABLE)
def test_an_unreadable_file_gives_its_cause(read, name, make, cause):
    with pytest.raises(KgbuildError, match=cause):
        read(name, make())
