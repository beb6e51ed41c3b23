"""A text as people really save it gives the graph of a clean one."""

import textwrap
import unicodedata

import pytest

from kgbuild import Graph
from tests.read.samples import FILES, pdf

CLEAN = {
    "en": """Niamh O'Dunleavy joined St Mary's Hospital as a surgeon in 2019. She didn't work for
Halvex Group, and she won't return to the firm's old laboratory in Västerås.

"We can't wait," said Callum Oyelaran, who is the chief executive of Merrow Glass. Merrow Glass's
founder Åsa Lindqvar lives in Penmarth and owns a well-known vineyard.""",
    "sv": """Åsa Öberg är forskningschef på Kvarnfors Energi sedan 2019. Hon arbetade inte på
Halvex AB, men hon grundade Västra Glasbruket i Umeå.""",
}
CLEAN = {key: text.replace("\n\n", "|").replace("\n", " ") for key, text in CLEAN.items()}
CLEAN = {key: text.replace("|", "\n\n") for key, text in CLEAN.items()}


def wrapped(text, width):
    return "\n\n".join(textwrap.fill(p, width, break_on_hyphens=False) for p in text.split("\n\n"))


def softened(text):
    return " ".join(
        f"{w[:3]}\u00ad{w[3:]}" if w[:6].isalpha() and w[5:] else w for w in text.split(" ")
    )


VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "curly": lambda text: text.replace("'", "’").replace('"We', "“We").replace('"', "”").encode(),
    "soft hyphens": lambda text: softened(text).encode(),
    "non-breaking": lambda text: text.replace(" ", "\u00a0").replace("-", "\u2011").encode(),
    "wrapped at 72": lambda text: wrapped(text, 72).encode(),
    "wrapped at 40": lambda text: wrapped(text, 40).encode(),
}


def build(folder, name, data):
    (folder / name).write_bytes(data)
    graph = Graph(folder / "graph.db")
    assert graph.ingest(folder / name).failures == []
    return graph


def meaning(graph):
    entities = [(e.id, e.name, e.type, e.aliases) for e in graph.entities()]
    return entities, [(f.id, f.relation, f.status, f.qualifiers) for f in graph.facts(all=True)]


@pytest.mark.parametrize("language", CLEAN)
@pytest.mark.parametrize("variant", VARIANTS)
def test_variants_of_a_text(tmp_path, language, variant):
    clean = meaning(build(tmp_path, "a.txt", CLEAN[language].encode()))
    graph = build(tmp_path, "a.txt", VARIANTS[variant](CLEAN[language]))
    assert meaning(graph) == clean and clean[1]
    with graph.open() as store:
        (document,) = store.documents()
    for quoted in (evidence for fact in graph.facts() for evidence in fact.evidence):
        assert document.text[quoted.start : quoted.end] == quoted.quote


def test_every_format_gives_the_same_facts(tmp_path):
    for name, data in FILES.items():
        graph = build(tmp_path, name, data)
    facts = [fact for fact in graph.facts() if fact.object.type != "Concept"]
    assert {"FOUNDED", "WORKS_AT", "LIVES_IN"} <= {fact.relation for fact in facts}
    for fact in facts:
        assert {at.document.partition("#")[0] for at in fact.evidence} == set(FILES)


def test_evidence_from_a_pdf_has_its_page(tmp_path):
    pages = ["Pim Arkell founded Tollgate Books."], [], ["Sabine Orlo lives in Penmarth."]
    graph = build(tmp_path, "a.pdf", pdf(*pages))
    for _ in range(2):
        assert {f.relation: f.evidence[0].page for f in graph.facts()} == {
            "FOUNDED": 1,
            "LIVES_IN": 3,
        }
        assert graph.rebuild(force=True).updated == 1
