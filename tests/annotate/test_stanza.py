import functools
import http.server
import os
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from importlib.util import find_spec

import pytest

from kgbuild import Document, Graph, Settings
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
    findings = Pipeline().normalizer(linked).findings()
    (lives,) = [s for s in findings.statements if s.relation == "habiter à"]
    assert findings.referents[lives.subject].name == "Marie Dupont"


def test_the_folder_is_stanzas_own():
    from stanza.resources.common import DEFAULT_MODEL_DIR

    assert str(models_folder()) == DEFAULT_MODEL_DIR


def test_download_installs_what_a_skipped_document_asked_for(trained, tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "models"))
    graph = Graph(tmp_path / "g.db")
    assert "`kgbuild download fr`" in graph.ingest(FRENCH).failures[0].reason
    assert not (tmp_path / "models").exists()

    shutil.copy(trained / "resources.json", trained / "resources_tiny.json")
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=trained)
    with http.server.HTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        mirror = {
            "STANZA_RESOURCES_URL": address,
            "STANZA_RESOURCES_VERSION": "tiny",
            "STANZA_MODEL_URL": address + "/{lang}/{filename}",
            "no_proxy": "127.0.0.1",
        }
        command = [sys.executable, "-m", "kgbuild", "download", "fr"]
        done = subprocess.run(command, env=os.environ | mirror, capture_output=True, text=True)
        server.shutdown()
    assert done.returncode == 0, done.stderr
    assert graph.ingest(FRENCH).added == 1
