import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from kgbuild import KgbuildError
from kgbuild.store import Counts, Store, StoreWriter, writer
from kgbuild.types.graph import Link
from tests.findings import contents, doc, say, write

JOB = say("P Ivo Sendrak", "WORKS_AT", "O Marl Optics")
FARM = say("P Ivo Sendrak", "OWNS", "L Gullet Farm", quote="Ivo Sendrak owns a secret farm.")
SUPPLIES = "SUPPLIES: {subject: Organization, object: Organization, wordings: {en: [X supply Y]}%s}"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "graph #1?.db"


def test_everything_reads_back_unchanged(path):
    names = ["P Niamh O`Dunleavy", 'W "Keeper\'s Lamp" \\ 80% \x00\x02']
    findings = doc("å/b.txt#1", say(names[0], "→", names[1], place="Tamsk"), date="2024-03")
    (statement,) = findings.statements
    evidence = replace(statement.evidence, links=(Link("She", 0, 3, "Niamh", 0.75),))
    write(path, replace(findings, statements=(replace(statement, evidence=evidence),)))
    with Store(path) as store:
        (fact,) = store.facts()
        assert list(store.documents()) == [replace(findings.document, language="en")]
    assert [fact.subject.name, fact.object.name] == [name[2:] for name in names]
    assert (fact.relation, fact.qualifiers, fact.evidence) == ("→", {"place": "Tamsk"}, (evidence,))


def test_removal_leaves_shared_facts_and_none_of_the_text(path, tmp_path):
    write(path, doc("a", JOB, FARM), doc("b", JOB))
    with StoreWriter(path) as store:
        store.remove(["a"])
    assert [file.name for file in tmp_path.iterdir()] == [path.name]
    assert b"secret" not in path.read_bytes()
    assert b"gullet" not in path.read_bytes().lower()
    assert contents(path) == contents(write(tmp_path / "fresh", doc("b", JOB)))


def test_ids_survive_other_documents_and_fuller_names(path):
    (before,) = contents(write(path, doc("a", JOB)))[1]
    write(path, doc("b", "O Marl Optics Ltd", say("P Ivo J. Sendrak", "BORN_ON", "T 1970")))
    with Store(path) as store:
        (after,) = store.facts(relation="WORKS_AT")
    assert (after.id, after.object.name) == (before.id, "Marl Optics Ltd")


def test_a_new_mention_of_a_hub_changes_only_its_own_facts(path):
    write(path, *(doc(str(n), say(f"P Jo Berg{n}", "WORKS_AT", "O Acme")) for n in range(50)))
    with Store(path) as store:
        revision = store.revision
    with Store(write(path, doc("new", say("P Ann Ek", "WORKS_AT", "O Acme AB")))) as store:
        changes = store.changes(revision)
    assert (changes.documents, len(changes.entities), len(changes.facts)) == ({"new"}, 2, 1)


def test_a_copy_does_not_know_the_revisions_of_its_original(path, tmp_path):
    copy = shutil.copy(write(path, doc("a", JOB)), tmp_path / "copy")
    with Store(write(path, doc("b", JOB))) as one, Store(write(copy, doc("c", JOB))) as other:
        assert one.graph_id == other.graph_id
        assert other.changes(one.revision) is None


def test_a_reader_keeps_its_snapshot_and_a_second_writer_is_told(path):
    with StoreWriter(write(path, doc("a", JOB))) as writer, Store(path) as reader:
        writer.add(doc("b", FARM))
        writer.commit()
        assert reader.counts() == Counts(1, 2, 1)
        assert len(contents(path)[1]) == 2
        with pytest.raises(KgbuildError, match="another process is writing"):
            StoreWriter(path)


def test_an_exception_loses_only_the_last_batch(path):
    with pytest.raises(KeyboardInterrupt), StoreWriter(path) as store:
        store.add(doc("a", JOB))
        store.commit()
        store.add(doc("b", FARM))
        raise KeyboardInterrupt
    assert [fact.relation for fact in contents(path)[1]] == ["WORKS_AT"]


WRITE_FOR_EVER = """
import itertools, sys
from kgbuild.store import StoreWriter
from tests.findings import doc, say
with StoreWriter(sys.argv[1]) as store:
    for n in itertools.count():
        store.add(doc(str(n), say(f"P Jo Berg{n % 7}", "WORKS_AT", "O Acme")))
        store.commit()
        print(flush=True)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_writer_leaves_a_sound_graph_and_no_lock(path, tmp_path):
    command = [sys.executable, "-c", WRITE_FOR_EVER, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as writer:
        writer.stdout.read(20)
        writer.send_signal(signal.SIGKILL)
    with StoreWriter(path) as store:
        count = store.counts().documents
    kept = (doc(str(n), say(f"P Jo Berg{n % 7}", "WORKS_AT", "O Acme")) for n in range(count))
    assert count >= 20
    assert contents(path) == contents(write(tmp_path / "fresh", *kept))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


@pytest.mark.parametrize("opener", [Store, StoreWriter])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_text("My notes. " * 99), "not a kgbuild graph"),
        (lambda path: path.write_text("x"), "not a kgbuild graph"),
        (lambda path: run_sql(path, "CREATE TABLE mine (x)"), "not a kgbuild graph"),
        (lambda path: run_sql(write(path), "PRAGMA user_version = 99"), "upgrade kgbuild"),
        (lambda path: path.write_bytes(write(path).read_bytes()[:5000]), "is damaged"),
    ],
)
def test_other_files_are_refused_untouched(path, opener, make, message):
    make(path)
    before = path.read_bytes()
    with pytest.raises(KgbuildError, match=message):
        opener(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_reading_makes_no_file(path):
    with pytest.raises(KgbuildError, match="there is no graph"):
        Store(path)
    assert not path.exists()


def test_a_missing_folder_is_named(path):
    with pytest.raises(KgbuildError, match="there is no folder"):
        StoreWriter(path / "graph.db")


def test_own_relations_are_remembered_and_can_be_redefined(path, tmp_path):
    schema = tmp_path / "schema.yaml"
    both_ways = doc("a", say("O Acme", "SUPPLIES", "O Bolt"), say("O Bolt", "SUPPLIES", "O Acme"))
    write(path, both_ways)
    for flags, facts in (("", 2), (", symmetric: true", 1), ("", 2)):
        schema.write_text(SUPPLIES % flags)
        with StoreWriter(path) as store:
            store.remember_schema(schema)
        schema.unlink()
        with Store(path) as store:
            assert store.relations()["SUPPLIES"].symmetric == bool(flags)
            assert store.counts().facts == facts


def test_a_concept_is_found_by_its_exact_name(path):
    write(path, doc("a", say("P Jo Berg", "count", "C seals")))
    with Store(path) as store:
        assert store.find("seals").type == "Concept"
    write(path, doc("b", say("P Jo Berg", "feed", "C seals")))
    with Store(path) as store, pytest.raises(KgbuildError, match=r"seals \(Concept, in b\)"):
        store.find("seals")


@pytest.mark.parametrize("spans", [(), ((2, 9), (12, 14)), ((0, 12), (9, 30))])
def test_a_text_and_its_quotes_come_back_however_it_was_cut(tmp_path, spans):
    found = doc("a", say("P Jo", "meet", "P Al", quote=" \n Jö met\0 Al 🙂. Then they left."))
    with Store(write(tmp_path / "graph.db", replace(found, sentences=spans))) as store:
        assert [each.text for each in store.documents()] == [found.document.text]
        assert next(store.facts()).evidence == (found.statements[0].evidence,)


def test_a_sentence_is_stored_once(tmp_path):
    quote = "Jo met the whole board in Umeå."
    found = doc("a", say("P Jo", "meet", "P Al", quote=quote), say("P Jo", "see", "P Al"))
    assert write(tmp_path / "graph.db", found).read_bytes().count(quote.encode()) == 1


def test_a_file_that_has_doubled_is_packed(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_LEAST_PACKED", 0)
    with Store(path := write(tmp_path / "graph.db", doc("a"))) as store:
        small = store.revision
    write(path, doc("b", *(say(f"P Jo Berg{n}", "meet", f"C {n}") for n in range(400))))
    with Store(path) as store:
        assert store.changes(small) is None
        assert store.db.execute("PRAGMA freelist_count").fetchone() == (0,)
        packed = store.revision
    with Store(write(path, doc("c"))) as store:
        assert store.changes(packed).documents == {"c"}
