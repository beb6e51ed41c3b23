import gzip
import json

import numpy as np
import pytest

from kgbuild.annotate.labels import FEATURES, RELATIONS
from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES
from kgbuild.train.annotator.corpora import SOURCES, CorpusSource, name_passage
from kgbuild.train.annotator.stories import make_stories
from kgbuild.train.annotator.table import ANY_NAME, OUTSIDE, UNKNOWN, Forms, Passage, name_bits
from kgbuild.train.relations.labels import read_knowledgenet

ENGLISH = CorpusSource("en", "columns", [])


def read(folder, text, language, form, **options):
    (folder / "corpus.gz").write_bytes(gzip.compress(text.encode()))
    return list(CorpusSource(language, form, ["corpus"], **options).read(folder))


def conllu(*rows):
    cells = (row.split() for row in rows)
    return "\n".join("\t".join([n, w, w, p, "_", f, h, r, "_", m]) for n, w, p, f, h, r, m in cells)


def possible(passage):
    return [
        {kind for kind in ANY_NAME if bits & name_bits((kind,))} for bits in passage.words["names"]
    ]


def test_no_held_out_or_non_commercial_file_is_trained_on():
    files = " ".join(file for source in SOURCES.values() for file in source.files)
    held_out = "ewt-ud-dev gum-ud-dev ontogum-dev talbanken-ud-dev gsd-ud-dev wikigold"
    held_out += " webbnyheter-test germeval2014-dev gap-validation redocred eval-only"
    assert [name for name in held_out.split() if name in files] == []


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(KgbuildError, match=r"cannot read .*en_ewt-ud-train\.conllu\.gz"):
        list(SOURCES["ewt"].read(tmp_path))


def test_german_is_harmonised_and_contracted(tmp_path):
    text = conllu(
        "1 Die DET _ 2 dep _",
        "2 Frau NOUN _ 0 root _",
        "3 die PRON PronType=Dem,Rel 7 nsubj _",
        "4-5 im _ _ _ _ _",
        "4 in ADP _ 6 case _",
        "5 dem DET _ 6 det _",
        "6 Werk NOUN _ 7 obl:arg _",
        "7 ist VERB _ 2 acl _",
    )
    (passage,) = read(tmp_path, text, "de", "treebank", contract=True)
    assert passage.forms == ["Die", "Frau", "die", "im", "Werk", "ist"]
    assert passage.words["head"].tolist() == [1, 0, 3, 1, 1, -4]
    relations = [RELATIONS[number] for number in passage.words["relation"]]
    assert relations == ["det", "root", "nsubj", "case", "obl", "acl:relcl"]
    kind = passage.words["features"][2, list(FEATURES).index("PronType")]
    assert FEATURES["PronType"][kind] == "Rel"


def test_names_lose_their_titles_and_keep_what_the_corpus_leaves_open():
    sentence = [("Dr.", "B-PER"), ("Ek", "I-PER"), ("saw", "O"), ("Jaws", "B-MISC")]
    assert possible(name_passage([sentence], ENGLISH)) == [
        {OUTSIDE, "Time"},
        {"Person"},
        {OUTSIDE, "Time"},
        {OUTSIDE, "Event", "Object"},
    ]


def test_dates_are_marked_and_bare_numbers_left_open():
    passage = name_passage([[(word, "O") for word in ("last", "year", "2000", "left")]], ENGLISH)
    passage.mark_dates("en")
    assert possible(passage) == [{"Time"}, {"Time"}, {OUTSIDE, "Time"}, {OUTSIDE}]


def test_a_mention_is_reduced_to_its_head(tmp_path):
    text = conllu(
        "1 The DET _ 2 det Entity=(4",
        "2 mill NOUN _ 3 nsubj Entity=4)",
        "3 paid VERB _ 0 root _",
        "4 its PRON _ 5 nmod:poss Entity=(7(4)",
        "5 staff NOUN _ 3 obj Entity=7)",
    )
    corpus = Forms().join(read(tmp_path, text, "en", "treebank", coreference=True), "en")
    assert corpus.with_mention_heads(corpus).words["cluster"].tolist() == [0, 5, 0, 5, 8]


def test_gap_labels_three_mentions_and_no_more(tmp_path):
    row = "1\tJo Ek met Al. She left.\tShe\t14\tJo Ek\t0\tTRUE\tAl\t10\tFALSE\turl"
    (passage,) = read(tmp_path, f"header\n{row}", "en", "gap")
    found = [(passage.forms[first:stop], cluster) for first, stop, cluster in passage.mentions]
    assert found == [(["She"], 1), (["Jo", "Ek"], 1), (["Al"], 0)]
    assert np.all(passage.words["cluster"] == UNKNOWN)


@pytest.mark.parametrize("language", LANGUAGES)
def test_stories_are_seeded_and_name_everyone_before_a_pronoun_does(language):
    def tell(seed) -> list[Passage]:
        return make_stories(language, 200, ["Zorbo", "Kalm", "Tessik"], seed)

    stories = tell(1)
    assert [s.forms for s in stories] == [s.forms for s in tell(1)] != [s.forms for s in tell(2)]
    for story in stories:
        assert not set("{}") & set("".join(story.forms))
        named, kinds = set(), possible(story)
        for first, _, cluster in story.mentions:
            assert OUTSIDE not in kinds[first] or cluster in named
            named.add(cluster)


def test_knowledgenet_is_turned_round_and_its_third_fold_left_out(tmp_path):
    ends = {"subjectStart": 10, "subjectEnd": 14, "objectStart": 20, "objectEnd": 22}
    passage = {
        "passageStart": 10,
        "passageText": "Acme boss Jo",
        "exhaustivelyAnnotatedProperties": [{"propertyName": n} for n in ("CEO", "SPOUSE")],
        "facts": [{"propertyName": "CEO", **ends}],
    }
    lines = [json.dumps({"documentId": n, "fold": n, "passages": [passage]}) for n in (1, 3)]
    (tmp_path / "relations").mkdir()
    path = tmp_path / "relations/knowledgenet.jsonl.gz"
    path.write_bytes(gzip.compress("\n".join(lines).encode()))
    (text,) = read_knowledgenet(tmp_path)
    (fact,) = text.facts
    assert (text.text[slice(*fact.subject.span)], fact.relation) == ("Jo", "WORKS_AT")
    assert text.partial == [((0, 12), {"SPOUSE_OF"})]
