"""Whatever was done on the way, a graph is that of its final documents and corrections."""

import sqlite3
import tempfile
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.corrections import stored
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.corrections.edit import Corrector
from kgbuild.corrections.model import KINDS, Known
from kgbuild.errors import KgbuildError
from kgbuild.store import Store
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
moves = st.lists(names, min_size=2, max_size=2, unique=True)  # from one name to another
commits = st.lists(
    st.lists(documents | documents | names | moves, min_size=1, max_size=4), max_size=6
)
ROWS = [
    Known("Acme Group", "Organization", ("Acme", "Bolt Foods"), (("lei", "1"),)),
    Known("Acme Ltd", "Organization", (), (("lei", "2"),)),
    Known("Bolt", None, (), (("id", "3"),)),
    Known("Bolt Group", "Event"),
    Known("Jo Berg", "Person", ("Berg", "Jan Berg")),
    Known("Jo Berg", None, (), (("id", "4"),), "a"),
]
# What a correction is about is chosen by number from what the graph has at that moment.
picks = st.integers(0, 20)
corrections = st.tuples(st.sampled_from([*sorted({*KINDS} - {"dismiss"}), "alias"]), picks, picks)
other_changes = st.tuples(st.sampled_from(["undo", "know"]), picks, picks)
corrected = st.lists(
    st.lists(
        documents | names | moves | corrections | corrections | other_changes,
        min_size=1,
        max_size=4,
    ),
    max_size=6,
)
openings = st.lists(documents, min_size=3, max_size=6)
TABLES = "profiles short_name_keys names bindings originals identifiers rulings judged_facts"


def identity_tables(path):
    with closing(sqlite3.connect(path)) as db:
        return {t: db.execute(f"SELECT * FROM {t}").fetchall() for t in TABLES.split()}


class Within(Corrector):
    """Corrects through a writer that is open already."""

    def __init__(self, store):
        self._writing = lambda: nullcontext(store)


def correct(store, kind, first, second):
    """Returns the correction, unless the graph has nothing to make it of or refuses it."""

    def pick(items, number):
        return items[number % len(items)]

    store.commit()
    edit = Within(store)
    named = [entity for entity in store.entities() if entity.type not in ("Concept", "Time")]
    with suppress(KgbuildError, ZeroDivisionError):
        if kind == "know":
            return store.know(row for at, row in enumerate(ROWS) if (first + 11 * second) >> at & 1)
        if kind == "undo":
            return edit.undo(pick([*stored.manual(store.db)], first))
        if kind in ("reject", "confirm"):
            return getattr(edit, kind)(pick([*store.facts()], first).id)
        entity, other = pick(named, first), pick([*(e.id for e in named), "Ann Ek"], second)
        if kind == "add":
            relation, target = pick([("MET", other), ("BORN_ON", "1950")], first + second)
            name = pick(entity.documents, second) if second % 3 else None
            quote = name and next(store.documents([name])).text[:6]
            return edit.add(entity.id, relation, target, cite=name, quote=quote)
        if kind == "edit":
            change = {"subject": other} if second % 2 else {"role": "cook"}
            return edit.edit(pick([*store.facts()], first).id, **change)
        if kind == "retype":
            return edit.retype(entity.id, pick(["Person", "Event"], second))
        if kind == "discard":
            return edit.discard(entity.id)
        if kind == "merge":
            return edit.merge(entity.id, other, pick([None, "Jo Lind"], first))
        if kind == "rename":
            # Documents may come to use the later ones.
            new = [f"{entity.name} 0", f"{entity.name} 1", "Jan Berg", "Bolt Foods", "Acme Ltd"]
            return edit.rename(entity.id, pick(new, second))
        if kind == "split":
            return edit.split(
                entity.id, [pick(entity.documents, second)], [], pick([None, "Jan Berg"], first)
            )
        return edit.split(entity.id, [], [pick([entity.name, *entity.aliases], second)])
    return None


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


@settings(derandomize=True, max_examples=70, deadline=None)
@given(commits)
def test_any_history_equals_a_fresh_build(history):
    check_against_a_fresh_build(history)


def with_former_names(findings, former):
    first, *rest = findings.referents or [None]
    renamed = first and replace(first, former_names=(former[2:].partition("|")[0],))
    return replace(findings, referents=(renamed, *rest)) if first else findings


@settings(derandomize=True, max_examples=30, deadline=None)
@given(openings, commits, st.lists(st.builds(with_former_names, documents, people | firms)))
def test_so_it_does_with_former_names_and_more_profiles_than_a_sample(opening, history, renamed):
    with mock.patch("kgbuild.store.entities.SAMPLE", 2):
        check_against_a_fresh_build([opening, renamed[:3], *history])


@settings(derandomize=True, max_examples=70, deadline=None)
@given(openings, corrected, st.booleans())
def test_so_does_any_history_with_corrections(opening, history, corrections_first):
    check_against_a_fresh_build([opening, *history], corrections_first)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(openings, st.lists(corrections, min_size=1, max_size=6))
def test_a_correction_takes_effect_and_undo_restores_exactly(opening, steps):
    with tempfile.TemporaryDirectory() as folder:
        path, earlier = write(Path(folder, "graph"), *opening), []

        def state():
            with Store(path) as store:
                return contents(path), identity_tables(path), [*stored.manual(store.db).items()]

        for step in steps:
            before = state()
            with CorrectingWriter(path) as store:
                made = correct(store, *step)
            if made and made.id not in dict(before[2]):
                assert made.state == "applied"
                earlier.append(before)
            else:
                assert state() == before
        for before in reversed(earlier):
            with CorrectingWriter(path) as store:
                Within(store).undo()
            assert state() == before


def check_against_a_fresh_build(history, corrections_first=False):
    final, copy = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        changed, fresh = Path(folder, "changed"), Path(folder, "fresh")
        with CorrectingWriter(changed) as store:
            revision = store.revision
            for steps in history:
                for step in steps:
                    if isinstance(step, str):
                        store.remove([step])
                        final.pop(step, None)
                    elif isinstance(step, list):
                        if moved := final.pop(step[0], None):
                            store.move(*step)
                            renamed = replace(moved.document, name=step[1])
                            final[step[1]] = replace(moved, document=renamed)
                    elif isinstance(step, tuple):
                        correct(store, *step)
                    else:
                        store.add(step)
                        final[step.document.name] = step
                store.commit()
                revision = catch_up(store, revision, copy)
            rules = [*stored.load(store.db).values()][::-1]
        with CorrectingWriter(fresh) as store:
            store.correct(rules if corrections_first else [])
            for name in sorted(final):
                store.add(final[name])
            store.commit()
            store.correct(rules)
        entities, facts = contents(fresh)
        assert contents(changed) == (entities, facts)
        assert identity_tables(changed) == identity_tables(fresh)
        assert copy == {e.id: e for e in entities} | {f.id: as_edge(f) for f in facts}
        with Store(changed) as store:
            assert store.counts().facts == len(facts)
