"""Whatever was done on the way, a graph is that of its final documents."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.store import Store, StoreWriter
from kgbuild.types.graph import Status
from tests.findings import contents, doc, say, write

PEOPLE = ["P Jo Berg", "P Jo A. Berg", "P Jo B. Berg", "P J. Berg", "P Berg", "P Jan Berg"]
FIRMS = [
    *("O Acme", "O Acme AB", "O Acme Ltd", "P Acme", "L? Acme", "O Berg"),
    *("O Bolt", "O Bolt Group", "P? Bolt Group", "O Bolt Foods|Bolt", "P Bolt"),
]
people, firms = st.sampled_from(PEOPLE), st.sampled_from(FIRMS)
years = st.sampled_from(["1950", "2001", "2001-05", "2015"])
qualifiers = st.fixed_dictionaries(
    {},
    optional={
        "start": years,
        "end": years,
        "ended": st.booleans(),
        "future": st.booleans(),
        "role": st.sampled_from(["coach", "chemist"]),
    },
)
statuses = st.sampled_from([None, None, Status(negated=True), Status(attributed_to="Ann")])
statements = st.one_of(
    st.builds(
        lambda *triple, said, status: say(*triple, status=status, **said),
        people,
        st.sampled_from(["WORKS_AT", "WORKS_AT", "visit"]),
        firms,
        st.sampled_from([0.6, 0.9]),
        said=qualifiers,
        status=statuses,
    ),
    st.builds(say, people, st.just("BORN_ON"), years.map("T {}".format)),
    st.builds(say, people, st.just("SPOUSE_OF"), people),
    st.builds(say, people, st.sampled_from(["IS_A", "meet"]), st.just("C painter")),
    people | firms,
)
names = st.sampled_from("abcde")
documents = st.builds(
    lambda name, items, date: doc(name, *items, date=date),
    names,
    st.lists(statements, max_size=4),
    st.none() | years,
)
# A document is added or replaces its namesake, and a name is removed.
commits = st.lists(st.lists(documents | documents | names, min_size=1, max_size=4), max_size=6)


def identity_tables(path):
    with closing(sqlite3.connect(path)) as db:
        return [
            db.execute(f"SELECT * FROM {t}").fetchall() for t in ("profiles", "offers", "names")
        ]


def catch_up(store, since, copy):
    """What a projection does."""
    changes = store.changes(since)
    for identifier in changes.entities | changes.facts:
        copy.pop(identifier, None)
    copy.update({entity.id: entity for entity in store.entities(changes.entities)})
    copy.update({fact.id: as_edge(fact) for fact in store.facts(changes.facts)})
    return store.revision


def as_edge(f):
    return f.subject.id, f.object.id, f.status, f.qualifiers, f.confidence, f.evidence


@settings(derandomize=True, max_examples=150, deadline=None)
@given(commits)
def test_any_history_equals_a_fresh_build(history):
    final, copy = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        changed, fresh = Path(folder, "changed"), Path(folder, "fresh")
        with StoreWriter(changed) as store:
            revision = store.revision
            for steps in history:
                for step in steps:
                    if isinstance(step, str):
                        store.remove([step])
                        final.pop(step, None)
                    else:
                        store.add(step)
                        final[step.document.name] = step
                store.commit()
                revision = catch_up(store, revision, copy)
        entities, facts = contents(write(fresh, *(final[name] for name in sorted(final))))
        assert contents(changed) == (entities, facts)
        assert identity_tables(changed) == identity_tables(fresh)
        assert copy == {e.id: e for e in entities} | {f.id: as_edge(f) for f in facts}
        with Store(changed) as store:
            assert store.counts().facts == len(facts)
