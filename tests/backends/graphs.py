"""Small graphs, written by hand through the store."""

from benchmarks.generated import findings
from kgbuild import Graph
from kgbuild.backends.neo4j.server import connect
from kgbuild.corrections.apply import CorrectingWriter
from kgbuild.types.graph import Status

ASSERTED = Status()


def said(subject, relation, target, status=ASSERTED, confidence=0.9, **qualifiers):
    """A bare name is a person as subject and an organisation as object."""
    subject = (subject, "Person") if isinstance(subject, str) else subject
    target = (target, "Organization") if isinstance(target, str) else target
    return subject, relation, target, qualifiers, status, confidence


def job(person, employer="Acme", **details):
    return said(person, "WORKS_AT", employer, **details)


def office(person, post, place="Canada", **details):
    return said(person, "HOLDS_OFFICE", (place, "Location"), office=post, **details)


def write(path, **documents):
    with CorrectingWriter(path) as store:
        for name, statements in documents.items():
            store.add(findings(f"{name}.txt", statements))
    return Graph(path)


def runner(server):
    def run(statement):
        with connect(server, write=True) as session:
            return session.run(statement).values()

    return run


def on(engine, graph):
    if engine:
        graph.sync(engine, replace=True)
    return graph


ODD_PEOPLE = ["Niamh O`Dunleavy", "Åsa Öberg"]
ODD_NAMES = [
    "Brack\\Tor Studio",
    '"Keeper\'s Lamp"',
    "Ö" * 9000 + "a",
    "Ö" * 9000 + "b",
    "Kestrel A/S",
    "Nim-Tek (Europe)",
    "Rye 80% Bakery",
    "Unit [B] Holdings",
    "Vell (duo)",
    "F# Guild",
    "F Guild",
    "Orrin Inc.",
    "Marsh\x0c Audio\x02",
    "Two\nLines <b>&amp;",
    "=SUM(A1);@cmd",
    "$name }) DETACH DELETE n //",
]
ODD_RELATIONS = ["3D-print", "→", "拥有", "object to", "object_to", "a`b.", "försöka"]


def write_odd(path):
    """Names, relations and numbers of the kinds that break other tools."""
    niamh, asa = ODD_PEOPLE
    return write(
        path,
        **{f"odd{number}": [job(niamh, name)] for number, name in enumerate(ODD_NAMES)},
        relations=[said("Orvel", relation, "Tamsk") for relation in ODD_RELATIONS],
        news=[
            office(niamh, "mayor", "Umeå", role="Mayor of Umeå", start="2020"),
            said("Orvel", "FUNDED", "Tamsk", amount="40000000", currency="SEK", share="12.5"),
            said("Orvel", "SUED", "Tamsk", about='a "patent"'),
        ],
        plain=[
            job(asa, ODD_NAMES[0], confidence=0.123456789012),
            job(asa, "Tamsk", role="vd", start="2019", end="2021-03", ended=True),
            job(asa, "Norrow", status=Status(negated=True, attributed_to="Orvel")),
            job(asa, "Halvex", status=Status(modality="possible")),
        ],
    )
