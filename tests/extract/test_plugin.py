"""A user's own extractor, through the public API."""

import re
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import Document, Graph, KgbuildError, Settings, SpanTuple
from kgbuild.errors import DocumentError
from kgbuild.pipeline import Pipeline


@dataclass
class Pattern:
    pattern: str
    name: str = "pattern"

    def extract(self, annotation):
        for found in re.finditer(self.pattern, annotation.document.text):
            yield SpanTuple(found.span(2), [found.span(1), found.span(3)], 0.9)


JOBS = Pattern(r"(Jo Berg|She) (?:never )?(works at|is an engineer at|worked at) (Acme AB)")


def facts(folder, text, **chosen):
    graph = Graph(folder / "graph.db")
    report = graph.ingest(Document("note", text, "en"), Settings(**chosen))
    return report, list(graph.facts(all=True)) if report.counts.documents else []


@pytest.mark.parametrize(
    ("text", "asserted"),
    [
        ("Jo Berg works at Acme AB.", True),
        ("Jo Berg smiled. She works at Acme AB.", True),
        ("Jo Berg never worked at Acme AB.", False),
    ],
)
def test_its_tuples_are_resolved_and_judged_like_any_other(tmp_path, text, asserted):
    _, (fact,) = facts(tmp_path, text, extractor=None, plugins=[JOBS])
    assert (fact.subject.name, fact.relation, fact.object.name) == (
        "Jo Berg",
        "WORKS_AT",
        "Acme AB",
    )
    assert (fact.status.asserted, fact.evidence[0].extractors) == (asserted, ("pattern",))


def test_a_role_may_stand_in_the_predicate(tmp_path):
    _, found = facts(tmp_path, "Jo Berg is an engineer at Acme AB.", extractor=None, plugins=[JOBS])
    assert [(f.relation, f.qualifiers.get("role")) for f in found] == [("WORKS_AT", "engineer")]


def test_beside_the_built_in_extractor_a_fact_is_stored_once(tmp_path):
    _, found = facts(tmp_path, "Jo Berg works at Acme AB. Ann Ek owns Beta Ltd.", plugins=[JOBS])
    assert [(f.relation, len(f.evidence)) for f in found] == [("OWNS", 1), ("WORKS_AT", 1)]


def test_a_new_name_reads_the_documents_again(tmp_path):
    text, renamed = "Jo Berg works at Acme AB.", Pattern(JOBS.pattern, "pattern-2")
    facts(tmp_path, text, plugins=[JOBS])
    assert facts(tmp_path, text, plugins=[Pattern(JOBS.pattern)])[0].unchanged == 1
    assert facts(tmp_path, text, plugins=[renamed])[0].updated == 1


def test_its_fault_fails_one_document_and_is_named(tmp_path):
    report, found = facts(tmp_path, "Jo Berg works at Acme AB.", plugins=[Pattern("Jo")])
    assert "extractor pattern: IndexError" in report.failures[0].reason
    assert not found


@pytest.mark.parametrize("plugins", [[Pattern], [object()], JOBS, []])
def test_what_is_no_extractor_is_refused(plugins):
    with pytest.raises(KgbuildError):
        Settings(extractor=None, plugins=plugins)


TEXT = "Jo Berg, who is not an engineer, joined Acme (Hull) in 2019. She may leave."
SPANS = st.tuples(st.integers(-2, len(TEXT)), st.integers(0, 25)).map(lambda s: (s[0], sum(s)))


class Given:
    name = "given"

    def extract(self, annotation):
        return self.tuples


GIVEN = Given()
PIPELINE = Pipeline(Settings(extractor=None, plugins=[GIVEN]))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(SPANS, st.lists(SPANS, max_size=3))
def test_any_spans_give_quoted_statements_or_a_clear_error(predicate, arguments):
    GIVEN.tuples = [SpanTuple(predicate, arguments)]
    try:
        statements = PIPELINE.analyse(Document("note", TEXT, "en")).statements
    except DocumentError as error:
        assert "ValueError" in str(error)
    else:
        assert all(s.evidence.quote == TEXT[s.evidence.start : s.evidence.end] for s in statements)
