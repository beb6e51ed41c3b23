"""One short article, saved in every format."""

import csv
import io
import json
import zipfile
from email.message import EmailMessage

import docx
import openpyxl
from reportlab.pdfgen.canvas import Canvas

TITLE = "New owner for the glassworks"
PARAGRAPHS = [
    "Åsa Lindqvar founded Merrow Glass in 2011, and she has led the company ever since.",
    "Kip Sandor works at Merrow Glass as an engineer. He lives in Penmarth, near the harbour.",
]
TEXT = "\n\n".join(PARAGRAPHS)
URL = "https://example.org/glass"
PAGE = f"""<!doctype html><html lang="de"><head><meta charset="utf-8"><title>{TITLE}</title>
<link rel="canonical" href="{URL}">
<meta property="article:published_time" content="2024-03-13T08:00:00Z">
<script>var banner = "Ivo Sendrak owns Gullet Farm.";</script></head>
<body><header><a href="/">Home</a> <a href="/sport">Sport</a></header>
<nav><ul><li><a href="/a">Tilda Wren leads Ashby Mutual</a></li></ul></nav>
<div id="cookie-notice"><p>We use cookies. Accept them all to go on reading.</p></div>
<article><p>{PARAGRAPHS[0].replace("Merrow Glass", "<a href='/m'>Merrow <b>Glass</b></a>")}</p>
<p>{PARAGRAPHS[1].replace(" as ", chr(10) + "    as ")}</p></article>
<footer><p>Bram Hollis leads Cinder Works. All rights reserved.</p></footer></body></html>"""


def pdf(*pages, header=None, **options):
    """A page is a list of lines, where "" leaves a gap and None is a picture."""
    data = io.BytesIO()
    canvas = Canvas(data, invariant=True, **options)
    canvas.setTitle(TITLE)
    for number, lines in enumerate(pages, 1):
        canvas.setFontSize(10)
        if header:
            canvas.drawString(60, 810, header if isinstance(header, str) else next(header))
        for row, line in enumerate(lines):
            if line is None:
                from PIL import Image

                canvas.drawInlineImage(Image.new("L", (4, 4)), 60, 100, 400, 500)
            else:
                canvas.drawString(60, 700 - 12 * row, line)
        if header:
            canvas.drawString(280, 30, f"Page {number + 10} of 99")
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def word(paragraphs=PARAGRAPHS, edit=lambda document: None):
    document, data = docx.Document(), io.BytesIO()
    document.core_properties.title = TITLE
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    edit(document)
    document.save(data)
    return data.getvalue()


def mail(text=TEXT, **options):
    message = EmailMessage()
    message["Subject"], message["Date"] = TITLE, "Wed, 13 Mar 2024 10:00:00 +0100"
    message.set_content(text, **options)
    return message


def table(*rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode()


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


_ROWS = [("title", "date", "url", "text"), (TITLE, "2024-03-13", URL, TEXT)]
_MARKDOWN = TEXT.replace("Merrow Glass", "[Merrow **Glass**](https://example.org)")
FILES = {
    "a.txt": TEXT.encode(),
    "a.md": f"---\ntitle: {TITLE}\ndate: 2024-03-13\nurl: {URL}\n---\n{_MARKDOWN}".encode(),
    "a.html": PAGE.encode(),
    "a.pdf": pdf([PARAGRAPHS[0], "", PARAGRAPHS[1]]),
    "a.docx": word(),
    "a.eml": mail().as_bytes(),
    "a.jsonl": json.dumps(dict(zip(*_ROWS, strict=True))).encode(),
    "a.csv": table(*_ROWS),
    "a.tsv": table(*_ROWS, delimiter="\t"),
    "a.xlsx": workbook(News=_ROWS),
    "a.json": json.dumps([dict(zip(*_ROWS, strict=True))], indent=1).encode(),
    "a.rss": f"""<rss version="2.0"><channel><item><title>{TITLE}</title><link>{URL}</link>
<pubDate>Wed, 13 Mar 2024 10:00:00 GMT</pubDate><description>
<![CDATA[<p>{"</p><p>".join(PARAGRAPHS)}</p>]]></description></item></channel></rss>""".encode(),
}
