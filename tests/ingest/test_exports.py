"""An export never overwrites a source, and is never read as one."""

import shutil
from pathlib import Path

import pytest

from kgbuild import KgbuildError
from kgbuild.export.formats import WRITERS
from tests.ingest.samples import ORLO, TRASK, names, records


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", f"text\n{ORLO}\n"), ("a.jsonl", records(a=ORLO)), ("a.html", f"<p>{ORLO}</p>")],
)
def test_a_source_is_not_overwritten_even_once_removed(graph, save, name, text):
    graph.ingest(source := save(name, text))
    (link := Path(f"link{source.suffix}")).symlink_to(source)
    for step in (lambda: None, lambda: graph.remove(source)):
        step()
        for target in (source, link, source.absolute()):
            with pytest.raises(KgbuildError, match="a file that the graph has read"):
                graph.export(target)
    assert source.read_text() == text


def test_nor_is_an_unreadable_source_or_a_file_of_names_or_corrections(graph, save):
    files = [
        save("bad.jsonl", "{broken"),
        save("known.csv", "name\nSabine Orlo\n"),
        save("later.csv", "name\nEmil Trask\n"),
        save("fixes.jsonl", '{"rename": "Penmarth", "to": "Dorve"}\n'),
    ]
    graph.ingest([save("a.txt", ORLO), files[0]], known_entities=files[1])
    graph.set_known_entities(files[2])
    graph.read_corrections(files[3])
    for file in files:
        with pytest.raises(KgbuildError, match="has read"):
            graph.export(file)


def test_no_output_brings_removed_text_back(graph, save, run):
    save("a.txt", f"{ORLO} Sabine Orlo works at Acme AB. Jo Berg works at Acme AB.")
    save("b.txt", TRASK)
    graph.ingest(".")
    for suffix in WRITERS:
        graph.export(f"out{suffix}")
    graph.export("semicolons.csv", delimiter=";")
    shutil.copy("out.html", "copy.htm")
    fact = next(graph.facts(relation="WORKS_AT")).id
    listings = ["facts"], ["entities"], ["staff", "Acme AB"], ["colleagues", "Jo Berg"]
    listings += ["documents"], ["about", "Jo Berg"], ["path", "Jo Berg", "Sabine Orlo"]
    save("tuples.txt", run("extract", "a.txt").stdout)
    for command, form in [("extract", "jsonl"), ("annotate", "jsonl"), ("annotate", "conllu")]:
        save(f"{command}.{form}", run(command, "a.txt", "--format", form).stdout)
    Path("powershell.txt").write_text(run("facts").stdout, encoding="utf-16", newline="\r\n")
    for command in (*listings, ["why", fact]):
        save(f"{command[0]}.txt", run(*command).stdout)
        for form in ("csv", "json"):
            save(f"{command[0]}.{form}", run(*command, f"--{form}").stdout)
    graph.reject(fact)
    graph.write_corrections("corrections.jsonl")
    graph.remove("a.txt")
    Path("a.txt").unlink()
    report = graph.ingest(".")
    assert (names(graph), report.failures) == (["b.txt"], [])
    assert "was written by kgbuild" in {each.reason for each in report.passed_over}
    graph.ingest([path for path in Path().iterdir() if path.suffix not in (".db", ".conllu")])
    assert names(graph) == ["b.txt"]
    graph.export("out.csv")  # an earlier export may be replaced


def test_a_parse_is_read_if_it_is_named_or_its_text_is_new(graph, save, run):
    save("parses/a.conllu", run("annotate", str(save("a.txt", ORLO))).stdout)
    save("parses/b.conllu", run("annotate", str(save("b.txt", TRASK))).stdout)
    graph.ingest("a.txt")
    graph.ingest("parses")
    assert names(graph) == ["a.txt", "parses/b.conllu"]
    assert graph.ingest("parses/a.conllu").added == 1


def test_notes_that_quote_an_answer_are_read(graph, save, run):
    graph.ingest(save("a.txt", ORLO))
    assert graph.ingest(save("notes.txt", f"{TRASK}\n\n{run('facts').stdout}")).added == 1


def test_corrections_are_not_written_over_a_document(graph, save):
    graph.ingest(source := save("a.md", f"# {ORLO}\n"))
    with pytest.raises(KgbuildError, match="a document of the graph"):
        graph.write_corrections(source)


def test_a_named_file_is_refused_once_and_the_others_get_their_remedy(save, run):
    save("a.epub", "x"), save("b.epub", "x")
    said = run("ingest", ".", "a.epub", status=1).stderr
    assert said.count("a.epub") == 1
    assert "Passed over what is an EPUB book: b.epub; convert it" in said


def test_a_table_that_merely_looks_alike_is_read(graph, save):
    graph.ingest(save("a.csv", f"id,document,quote,text\n1,x,y,{ORLO}\n"))
    graph.ingest(save("b.jsonl", f'{{"split": "train", "text": "{TRASK}"}}\n'))
    assert names(graph) == ["a.csv#1", "b.jsonl#1"]
