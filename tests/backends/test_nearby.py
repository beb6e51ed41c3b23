from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import Status
from tests.backends.graphs import job, said, write

PEOPLE = ["Jo Berg", "Ann Ek", "Al Lind", "Bo Falk"]
people = st.sampled_from(PEOPLE)
others = st.tuples(people, st.just("Person"))
confidences = st.sampled_from([0.9, 0.9, 0.3])
periods = st.sampled_from([{}, {}, {"start": "2010"}, {"start": "2005", "end": "2015"}])
jobs = st.builds(
    lambda person, employer, confidence, period, negated: job(
        person, employer, confidence=confidence, status=Status(negated), **period
    ),
    people,
    st.sampled_from(["Acme", "Acme", "Norrow"]) | others,
    confidences,
    periods,
    st.sampled_from([False, False, True]),
)
ties = st.builds(said, people, st.just("COLLEAGUE_OF"), others)
deaths = st.builds(said, people, st.just("DIED_ON"), st.just(("2008", "Time")))


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.lists(jobs, min_size=5, max_size=9), st.lists(ties | deaths, max_size=3), st.booleans())
def test_the_jobs_nearby_answer_as_the_whole_graph_does(tmp_path_factory, held, rest, former):
    facts = [each for each in held + rest if each[0] != each[2]]
    graph = write(tmp_path_factory.mktemp("nearby") / "g.db", a=facts)
    for name, ask, kind, columns in (
        ("colleagues", graph.colleagues, "Person", ("colleague", "organization", "basis")),
        ("staff", graph.staff, "Organization", ("fact", "current")),
    ):
        for entity in graph.entities(type=kind):
            whole = graph.query(name, {"name": entity.id, "include_former": former})
            answers = ask(entity.id, include_former=former), whole
            near, far = ([[row[key] for key in columns] for row in rows] for rows in answers)
            assert near == far


def test_nothing_is_written_beside_the_graph(tmp_path):
    graph = write(tmp_path / "g.db", a=[job("Jo Berg"), job("Ann Ek")])
    assert (len(graph.colleagues("Jo Berg")), len(graph.staff("Acme"))) == (1, 2)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]
