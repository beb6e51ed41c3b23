import json

ORLO = "Sabine Orlo lives in Penmarth."
TRASK = "Emil Trask lives in Dorve."
ARKELL = "Pim Arkell owns a yacht."


def records(**texts):
    return "".join(json.dumps({"id": key, "text": text}) + "\n" for key, text in texts.items())


def names(graph):
    return [document.name for document in graph.documents()]


def contents(graph):
    return list(graph.entities()), list(graph.facts(all=True))
