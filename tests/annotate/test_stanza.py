import functools
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from importlib.util import find_spec

import pytest

from kgbuild import Document, Graph, KgbuildError, Settings
from kgbuild.annotate import stanza
from kgbuild.annotate.parsed import GivenToken, sentence_of
from kgbuild.annotate.stanza import StanzaAnnotator, antecedents_of, models_folder
from kgbuild.pipeline import Pipeline
from tests import french
from tests.annotate import tiny_stanza

pytestmark = pytest.mark.skipif(
    not (find_spec("stanza") or os.environ.get("CI")), reason="needs the stanza extra"
)
FRENCH = Document("fr", french.TEXT)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    import torch

    folder, threads = tmp_path_factory.mktemp("models"), torch.get_num_threads()
    torch.set_num_threads(1)
    tiny_stanza.train(folder, tmp_path_factory.mktemp("data"))
    torch.set_num_threads(threads)
    return folder


@pytest.fixture
def installed(trained, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(trained))
    return trained


def stated(graph):
    return {
        (f.subject.name, f.relation, f.object.name): f.status.asserted
        for f in graph.facts(all=True)
    }


def test_another_language_goes_to_stanza_and_the_same_rules(installed, tmp_path):
    graph = Graph(tmp_path / "g.db")
    documents = [FRENCH, Document("en", "Bram Hollis works at Cinder Works.")]
    assert graph.ingest(documents).failures == []
    facts = stated(graph)
    assert facts["Marie Dupont", "fonder", "Velmora"] is True
    assert facts["Paul Morel", "diriger", "Velmora"] is False
    assert facts["Bram Hollis", "WORKS_AT", "Cinder Works"] is True
    assert graph.entity("Velmora").type == "Organization"
    assert ["Stanza" in held.made_with for held in graph.documents()] == [False, True]
    assert graph.ingest(documents).unchanged == 2


def test_stanza_can_be_chosen_for_a_built_in_language(trained, tmp_path, monkeypatch):
    shutil.copytree(trained / "fr", tmp_path / "en")
    index = (trained / "resources.json").read_text()
    (tmp_path / "resources.json").write_text(index.replace('"fr"', '"en"'))
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    found = Pipeline(Settings(annotator="stanza")).extract(replace(FRENCH, language="en"))
    assert ("a fondé", ("Marie Dupont", "Velmora")) in {(t.predicate, t.arguments) for t in found}


@pytest.mark.parametrize("layout", ["text", "lines", "pretokenized"])
def test_offsets_hold_in_every_layout(installed, layout):
    text = "\n  Marie Dupont  a fondé Velmora .\n\nElle habite à Lyon .\n"
    sentences = StanzaAnnotator("fr").annotate(Document("a", text), layout).sentences
    words = [word for sentence in sentences for word in sentence.words]
    assert [text[word.start : word.end] for word in words] == [word.text for word in words]
    assert "".join(word.text for word in words) == "".join(text.split())


def test_stanzas_chains_resolve_pronouns(installed):
    from stanza.models.coref.coref_chain import CorefChain, CorefMention

    annotator = StanzaAnnotator("fr")
    annotation, parsed = annotator.annotate(FRENCH), annotator._pipeline("text")(french.TEXT)
    parsed.coref = [CorefChain(0, [CorefMention(0, 0, 2), CorefMention(1, 0, 1)], "Marie", 0)]
    linked = replace(annotation, antecedents=antecedents_of(parsed, annotation.sentences))
    pipeline = Pipeline()
    findings = pipeline.normalizer(linked).findings(pipeline.head)
    (lives,) = [s for s in findings.statements if s.relation == "habiter à"]
    assert findings.referents[lives.subject].name == "Marie Dupont"


def test_the_folder_is_stanzas_own():
    from stanza.resources.common import DEFAULT_MODEL_DIR

    assert str(models_folder()) == DEFAULT_MODEL_DIR


@pytest.fixture
def mirror(trained, tmp_path, monkeypatch):
    """A copy of the models on a local server, and an empty folder to download them to."""
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "models"))
    served = shutil.copytree(trained, tmp_path / "served")
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=served)
    with http.server.HTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("STANZA_RESOURCES_URL", address)
        monkeypatch.setenv("STANZA_RESOURCES_VERSION", "tiny")
        monkeypatch.setenv("STANZA_MODEL_URL", address + "/{lang}/{filename}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served
        server.shutdown()


def download(mirror, *arguments, edit=lambda index: None):
    index = json.loads((mirror / "resources.json").read_text())
    edit(index)
    (mirror / "resources_tiny.json").write_text(json.dumps(index))
    command = [sys.executable, "-m", "kgbuild", "download", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_download_installs_what_a_skipped_document_asked_for(mirror, tmp_path):
    graph = Graph(tmp_path / "g.db")
    assert "`kgbuild download fr`" in graph.ingest(FRENCH).failures[0].reason
    assert not (tmp_path / "models").exists()
    done = download(mirror, "fr")
    assert done.returncode == 0, done.stderr
    assert graph.ingest(FRENCH).added == 1


def test_a_language_with_a_script_in_its_code_and_no_lemmatizer(mirror, tmp_path):
    def edit(index):
        index["fr"]["packages"]["default"]["lemma"] = "identity"
        del index["fr"]["lemma"]
        index.update({"zh-hant": index.pop("fr"), "zh": {"alias": "zh-hans"}})

    (mirror / "fr").rename(mirror / "zh-hant")
    done = download(mirror, "zh-Hant", edit=edit)
    assert done.returncode == 0, done.stderr
    assert Graph(tmp_path / "g.db").ingest(FRENCH, language="zh-TW").added == 1


def add_coreference(folder):
    """Offers a coreference model that cannot load."""
    (folder / "fr/coref").mkdir()
    (folder / "fr/coref/tiny.pt").write_bytes(b"")
    index = json.loads((folder / "resources.json").read_text())
    index["fr"]["coref"] = {"tiny": {"md5": "d41d8cd98f00b204e9800998ecf8427e"}}
    index["fr"]["packages"]["default"]["optional"] = {"coref": "tiny"}
    (folder / "resources.json").write_text(json.dumps(index))


def test_coreference_without_its_libraries_leaves_the_language_working(mirror, monkeypatch):
    add_coreference(mirror)
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(mirror))
    monkeypatch.setitem(sys.modules, "peft", None)
    with pytest.raises(KgbuildError, match=r"transformers and peft; run .*stanza\[transformers\]"):
        stanza.download("fr", coreference=True)
    assert StanzaAnnotator("fr").annotate(FRENCH).sentences


def test_a_coreference_model_that_does_not_load_is_removed(mirror, tmp_path, monkeypatch):
    add_coreference(mirror)
    for library in ("peft", "transformers"):  # enough to pass for installed
        (tmp_path / f"{library}.py").touch()
    monkeypatch.chdir(tmp_path)
    done = download(mirror, "fr", "--coreference")
    assert "the other models were installed" in done.stderr
    assert not (tmp_path / "models/fr/coref/tiny.pt").exists()
    assert StanzaAnnotator("fr").annotate(FRENCH).sentences


def test_the_name_tags_of_indian_languages():
    rows = [("Asha", 0, "S-NEP"), ("Tata", 1, "S-NEO"), ("Pune", 1, "S-NEL")]
    tokens = [
        GivenToken(text, 5 * at, [{"form": text, "head": head}], tag)
        for at, (text, head, tag) in enumerate(rows)
    ]
    assert [n.type for n in sentence_of(tokens).names] == ["Person", "Organization", "Location"]
