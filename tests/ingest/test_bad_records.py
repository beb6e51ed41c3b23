"""A bad record keeps its own earlier version in the graph, and holds back no other deletion."""

from zipfile import ZipFile

import pytest

from tests.ingest.samples import ARKELL, ORLO, TRASK, names, records

ALL = records(a=ORLO, b=TRASK, c=ARKELL)
TABLE = f"id,text\na,{ORLO}\nb,{TRASK}\nc,{ARKELL}\n"
PLAIN = f"url,text\nx,y,z\nx,{ORLO}\nx,{TRASK}\n"


@pytest.mark.parametrize(
    ("file", "before", "after", "left"),
    [
        ("n.jsonl", ALL, records(a=ORLO) + '{"id": "c", "text": "Pim\n', "ac"),
        ("n.jsonl", ALL, records(a=ORLO) + '{"id": "c", "story": "Pim left."}\n', "ac"),
        ("n.json", ALL, f'[{records(a=ORLO)}, {{"id": "c", "story": "Pim left."}}]', "ac"),
        ("n.csv", TABLE, f"id,text\na,{ORLO}\nc,Pim, it seems, left.\n", "ac"),
        # One without an id that was there before cannot be the record that has gone.
        ("n.jsonl", ALL + "junk\n", records(a=ORLO, c=ARKELL) + "junk\n", "ac"),
        ("n.csv", f"{PLAIN}x,{ARKELL}\n", PLAIN, "23"),
        # A new one can, and so can what is cut short or has nothing sound.
        ("n.jsonl", ALL, records(a=ORLO, c=ARKELL) + "junk\n", "abc"),
        ("n.jsonl", ALL, records(a=ORLO, c=ARKELL) + records(c=TRASK), "abc"),
        ("n.jsonl", ALL, records(a=ORLO) + '{"id": "b", "te', "abc"),
        ("n.csv", TABLE, f"id,text\na,{ORLO}\nb", "abc"),
        ("n.jsonl", ALL, '{"id": "a",\n{"id": "b",\n', "abc"),
    ],
)
def test_only_what_a_bad_record_may_be_is_kept(graph, save, file, before, after, left):
    graph.ingest(save(file, before))
    report = graph.ingest(save(file, after))
    assert (len(report.failures), report.removed) == (1, 3 - len(left))
    assert graph.ingest(file).removed == 0
    assert names(graph) == [f"{file}#{key}" for key in left]


def test_a_mended_file_is_protected_again(graph, save):
    for text in (ALL + "junk\n", ALL, records(a=ORLO, c=ARKELL) + "junk\n"):
        assert graph.ingest(save("n.jsonl", text)).removed == 0


def test_the_same_holds_within_an_archive(graph):
    def pack(**files):
        with ZipFile("z.zip", "w") as archive:
            for name, text in files.items():
                archive.writestr(name.replace("_", "."), text)
        return graph.ingest("z.zip")

    pack(gone_txt=ORLO, bad_jsonl=records(x=TRASK), n_jsonl=ALL)
    (failure,) = pack(bad_jsonl="\0", n_jsonl=records(a=ORLO) + '{"id": "c",\n').failures
    assert names(graph) == ["z.zip#bad.jsonl#x", "z.zip#n.jsonl#a", "z.zip#n.jsonl#c"]
    assert failure.reason.endswith("keeps what it had of z.zip#bad.jsonl#x, z.zip#n.jsonl#c")
