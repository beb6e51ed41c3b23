import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.annotate import model_files
from kgbuild.annotate.builtin import BuiltinAnnotator
from kgbuild.annotate.conllu import to_conllu
from kgbuild.annotate.labels import WINDOW
from kgbuild.errors import KgbuildError
from kgbuild.types.document import Document


def words(annotation):
    return [word for sentence in annotation.sentences for word in sentence.words]


def names(annotation):
    text = annotation.document.text
    return {
        text[sentence.words[name.first].start : sentence.words[name.stop - 1].end]: name.type
        for sentence in annotation.sentences
        for name in sentence.names
    }


def arcs(sentence):
    return {(w.text, w.relation, sentence.words[w.head].text) for w in sentence.words}


def assert_well_formed(annotation):
    for sentence in annotation.sentences:
        assert [word.index for word in sentence.words] == list(range(len(sentence.words)))
        assert [word.head for word in sentence.words if word.relation == "root"] == [-1]
        assert len(sentence.states) == len(sentence.words)
        for word in sentence.words:
            assert annotation.document.text[word.start : word.end] == word.text
            assert word.lemma
            above = {word.index}
            while word.relation != "root":
                assert word.head >= 0
                word = sentence.words[word.head]
                assert word.index not in above
                above.add(word.index)
        bounds = [at for name in sentence.names for at in (name.first, name.stop)]
        assert [0, *bounds, len(sentence.words)] == sorted([0, *bounds, len(sentence.words)])
    for word, candidates in annotation.antecedents.items():
        chances = [candidate.probability for candidate in candidates]
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) <= 1.0001
        assert all(candidate.word.start < word.start for candidate in candidates)


@pytest.mark.parametrize(
    ("language", "text", "verb", "date"),
    [
        (
            "en",
            "Dr Ilsa Brenmark founded Quillon in Oslo on 4 March 2019.",
            "founded",
            "4 March 2019",
        ),
        (
            "sv",
            "Professor Ilsa Brenmark grundade Quillon i Oslo den 4 mars 2019.",
            "grundade",
            "4 mars 2019",
        ),
        (
            "de",
            "Dr. Ilsa Brenmark hat Quillon am 4. März 2019 in Oslo gegründet.",
            "gegründet",
            "4. März 2019",
        ),
    ],
)
def test_language_tree_and_names(annotate, language, text, verb, date):
    annotation = annotate(text)
    assert annotation.language == language
    assert {("Quillon", "obj", verb), ("Brenmark", "flat", "Ilsa")} <= arcs(annotation.sentences[0])
    assert names(annotation) == {
        "Ilsa Brenmark": "Person",
        "Quillon": "Organization",
        "Oslo": "Location",
        date: "Time",
    }


@pytest.mark.parametrize(
    ("language", "text", "lemmas"),
    [
        ("en", "The women left and bought two companies", "the woman leave and buy two company"),
        ("en", "Its CEOs co-founded it", "its CEO co-found it"),
        (
            "sv",
            "Bergs döttrar gick och anställdes av Acme-chefen",
            "Berg dotter gå och anställa av Acme-chef",
        ),
        ("de", "Männer wurden beim Verlag eingestellt", "Mann werden bei Verlag einstellen"),
        ("de", "Ek ist im Mai gestorben", "Ek sein in Mai sterben"),
    ],
)
def test_lemmas(annotate, language, text, lemmas):
    assert [word.lemma for word in words(annotate(text, language))] == lemmas.split()


def test_features_and_subtypes(annotate):
    she, _, hired, _, acme, _ = words(annotate("She was hired by Acme.", "en"))
    assert {"Gender=Fem", "Number=Sing", "Person=3", "PronType=Prs"} <= she.features
    assert {"VerbForm=Part", "Voice=Pass"} <= hired.features
    assert (she.subtype, acme.subtype) == ("pass", "agent")


def test_text_in_capitals(annotate):
    annotation = annotate("BRELLIN SHIPPING OWNS THE KESTWICK TERMINAL.")
    expected = {("SHIPPING", "nsubj", "OWNS"), ("TERMINAL", "obj", "OWNS")}
    assert expected <= arcs(annotation.sentences[0])
    assert words(annotation)[2].lemma == "own"
    assert names(annotation)["BRELLIN SHIPPING"] == "Organization"


def test_typography_changes_nothing_but_offsets(annotate):
    def analysis(text):
        return [(w.lemma, w.pos, w.head, w.relation) for w in words(annotate(text, "en"))]

    plain = analysis('"Åsa\'s firm grew," said the director.')
    assert analysis("“A\u030asa’s ﬁrm grew,” said\u00a0the direc\u00adtor.") == plain


def test_names_that_stand_apart_are_not_parsed_as_one(annotate):
    (sentence,) = annotate("Maja Lindell has been with Norvik Marine since 2011.", "en").sentences
    assert sentence.words[0].relation == "nsubj"


def test_no_name_spans_a_dash(annotate):
    found = names(annotate("They met Norrvik Energy — Halvex Group was absent.", "en"))
    assert set(found) == {"Norrvik Energy", "Halvex Group"}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "Tom Hale met Anna Ek at Tarn Ltd. She runs the company.",
            {"She": "Anna", "company": "Ltd."},
        ),
        (
            "sv",
            "Erik Hale träffade Anna Ek på Tarn AB. Hon leder bolaget.",
            {"Hon": "Anna", "bolaget": "Tarn"},
        ),
        (
            "de",
            "Anna Ek traf Klaus Hale bei Tarn. Er leitet das Unternehmen.",
            {"Er": "Klaus", "Unternehmen": "Tarn"},
        ),
    ],
)
def test_antecedents(annotate, language, text, expected):
    links = annotate(text, language).antecedents.items()
    best = {word.text: found[0].word.text for word, found in links if found}
    assert expected.items() <= best.items()


def test_an_antecedent_can_lie_in_the_window_before(annotate):
    filler = "It rained all day. " * ((WINDOW - 6) // 5)
    annotation = annotate(f"{filler}Anna Ek runs a mill. She was born in a town by the sea.", "en")
    she = next(word for word in words(annotation) if word.text == "She")
    assert words(annotation).index(she) + 10 > WINDOW
    assert annotation.antecedents[she][0].word.text == "Anna"


@pytest.mark.parametrize("layout", ["text", "lines", "pretokenized"])
def test_a_sentence_longer_than_the_window_is_one_tree(annotate, layout):
    text = "The mill sells " + "red chairs , " * WINDOW + "and Yara Pendrick founded Loxley Glass ."
    annotation = annotate(text, "en", layout)
    assert_well_formed(annotation)
    assert [len(sentence.words) for sentence in annotation.sentences] == [len(text.split())]
    assert names(annotation)["Yara Pendrick"] == "Person"


def test_the_tail_of_a_long_document_is_read(annotate):
    filler = f"The harbour was quiet.{' ' * 2000}\n\n" * 550
    annotation = annotate(filler + "Yara Pendrick founded Loxley Glass.")
    assert annotation.sentences[-1].start == len(filler) > 1_100_000
    assert names(annotation) == {"Yara Pendrick": "Person", "Loxley Glass": "Organization"}


def test_lines_are_sentences_that_do_not_affect_each_other(annotate):
    line = "He didn't go. Jo did."
    alone = annotate(line, "en", "lines").sentences
    among = annotate(f"Acme hired Tom\n\n{line}\r\nIt grew", "en", "lines").sentences
    assert (len(alone), len(among)) == (1, 3)
    assert (alone[0].states == among[1].states).all()
    assert [word.text for word in words(annotate(line, "en", "pretokenized"))] == line.split()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.text(max_size=6) | st.sampled_from(["She ", "Dr. ", "\n", "1) ", " – ", "\ud800"])),
    st.sampled_from(["en", "sv", "de"]),
    st.sampled_from(["text", "lines", "pretokenized"]),
)
def test_any_text_gives_well_formed_trees_and_loses_no_letter(annotate, parts, language, layout):
    text = "".join(parts)
    annotation = annotate(text, language, layout)
    assert_well_formed(annotation)
    kept = "".join(word.text for word in words(annotation))
    assert [c for c in kept if c.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("", "en"),
        ("12", "en"),
        ("HON BOR I UMEÅ", "sv"),
        ("Er wohnt hier", "de"),
    ],
)
def test_short_text_goes_to_the_likeliest_supported_language(annotate, text, language):
    assert annotate(text).language == language


def test_a_stated_language_that_the_model_lacks_is_refused(annotate):
    with pytest.raises(KgbuildError, match="not the language 'fr'"):
        annotate("Bonjour.", "fr")


def test_conllu(annotate):
    lines = to_conllu(annotate("Jo Berg\nleft.", "en")).split("\n")
    assert lines[3] == "# text = Jo Berg left."
    rows = [line.split("\t") for line in lines[4:8]]
    assert [(row[0], row[2], row[6], row[7], row[9]) for row in rows] == [
        ("1", "Jo", "3", "nsubj", "NER=B-Person|TokenRange=0:2"),
        ("2", "Berg", "1", "flat", "NER=I-Person|TokenRange=3:7"),
        ("3", "leave", "0", "root", "SpaceAfter=No|TokenRange=8:12"),
        ("4", ".", "3", "punct", "TokenRange=12:13"),
    ]
    assert lines[8:] == ["", ""]


@pytest.mark.parametrize("file", [model_files.ENCODER, model_files.PIECES, "lemmas-en.json.gz"])
def test_a_damaged_or_missing_file_is_named(tmp_path, file):
    folder = shutil.copytree(model_files.SHIPPED, tmp_path / "model")
    assert BuiltinAnnotator(folder).version == BuiltinAnnotator().version
    (folder / file).write_bytes((folder / file).read_bytes()[:999])
    assert BuiltinAnnotator(folder).version != BuiltinAnnotator().version
    with pytest.raises(KgbuildError, match=f"{file} is damaged"):
        BuiltinAnnotator(folder).annotate(Document("a", "Hello.", "en"))
    (folder / file).unlink()
    with pytest.raises(KgbuildError, match=f"has no {file}"):
        BuiltinAnnotator(folder).annotate(Document("a", "Hello.", "en"))


def test_a_folder_that_an_earlier_release_trained_still_opens(tmp_path):
    folder = shutil.copytree(model_files.SHIPPED, tmp_path / "model")
    (folder / model_files.ARC_LABELS).rename(folder / "relations.onnx")
    annotator = BuiltinAnnotator(folder)
    (sentence,) = annotator.annotate(Document("a", "Jo Berg left.", "en")).sentences
    assert [word.relation for word in sentence.words] == ["nsubj", "flat", "root", "punct"]
    assert annotator.version == BuiltinAnnotator().version
