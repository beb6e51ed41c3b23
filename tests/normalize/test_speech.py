"""Who is quoted, on frozen parses."""

import pytest

from kgbuild import Document
from tests.parses import FrozenPipeline

MAJA, PETER = "Maja Lindell", "Peter Holm"
# Each text is in pieces, with the speaker of each piece, if it has one.
CASES = [
    (
        "en",
        [('"We will grow. Nobody can stop us," Maja Lindell said.', MAJA), (" It rained.", None)],
    ),
    ("en", [("Maja Lindell runs the port.", None), (" She said that the port was full.", MAJA)]),
    ("en", [('"The port is full," said Maja Lindell. "We need another."', MAJA)]),
    (
        "en",
        [('Maja Lindell said: "The port is full.\n\n"We need another. It must be deep."', MAJA)],
    ),
    ("en", [("According to Maja Lindell, the port is full.", MAJA)]),
    ("en", [('"Peter Holm said that he would pay," Maja Lindell sighed.', MAJA)]),
    ("en", [("Peter Holm told Maja Lindell that the port was full.", PETER)]),
    ("en", [("Maja Lindell did not say that the port was full.", None)]),
    ("en", [("Maja Lindell was told that the port was full.", None)]),
    ("en", [("Maja Lindell wrote a book about ports.", None)]),
    (
        "en",
        [
            ("Tom Aske Photo: Reuters.\nPeter Holm Photo: Reuters.\n", None),
            ("Maja Lindell Photo: Reuters.\nThe port is full.", None),
        ],
    ),
    (
        "en",
        [
            ("Maja Lindell said that she was away.", MAJA),
            (' "No," a neighbour said. "Never."', None),
        ],
    ),
    (
        "sv",
        [
            ("Hamnen är full.\n\n", None),
            ("– Vi växer. Ingen stoppar oss, säger Maja Lindell.", MAJA),
        ],
    ),
    (
        "sv",
        [("Maja Lindell säger att hamnen är full.", MAJA), ("\n\n– Tre kranar\n– Två kajer", None)],
    ),
    (
        "en",
        [("Maja Lindell won the race.", None), (" The 24-year-old said that she was tired.", MAJA)],
    ),
    ("de", [("Peter Holm sagte, es regne.", PETER), (" Ich habe keinen Schirm.", None)]),
    ("en", [("Maja Lindell: port chief honoured\n\nThe port is full.", None)]),
    ("de", [("Peter Holm erklärte: ‚Der Hafen ist voll. Wir bauen.‘", PETER)]),
    ("de", [("„Der Hafen ist voll“, so Peter Holm.", PETER)]),
    (
        "de",
        [
            ("Peter Holm sagte, der Hafen sei voll. Man brauche einen neuen.", PETER),
            (" Es regnet.", None),
        ],
    ),
]


@pytest.mark.parametrize(("language", "pieces"), CASES)
def test_quotations_and_their_speakers(language, pieces):
    text = "".join(piece for piece, _ in pieces)
    found = FrozenPipeline().analyse(Document("a", text, language))
    names = {span: each.name for each in found.referents for span in each.mentions}
    assert [(text[row.start : row.end], names[row.speaker]) for row in found.attributions] == [
        (piece.strip(), speaker) for piece, speaker in pieces if speaker
    ]
