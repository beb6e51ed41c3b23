"""Frozen parses, so that tests of rules do not depend on the model.

`FrozenPipeline` looks each text up in tests/frozen/LANGUAGE.conllu. To add the parses that some
tests lack, run `python -m tools.freeze_parses TEST...`. A wrong parse can be mended by hand.

The last column has each word's offsets, `Name=TYPE,WORDS,CONFIDENCE,...` on the first word of
a name, and `Antecedents=START:PROBABILITY,...` on the head word of a mention.
"""

import json
from dataclasses import astuple
from functools import cache
from pathlib import Path

from kgbuild.pipeline import Pipeline
from kgbuild.types.annotation import Annotation, Antecedent, Name, Sentence, Word

FOLDER = Path(__file__).with_name("frozen")
_OPENING = "# newdoc id = "


class FrozenPipeline(Pipeline):
    """Has no encoder states, so GenerateIE is its only extractor, as for any CoNLL-U input."""

    adds_missing = False  # set by tools.freeze_parses

    def annotate(self, document, layout="text"):
        assert layout == "text" and document.language, "a frozen text needs its language"
        known = frozen_parses(document.language)
        if document.text not in known:
            assert self.adds_missing, f"run `python -m tools.freeze_parses` for {document.text!r}"
            known[document.text] = to_rows(super().annotate(document))
        return from_rows(known[document.text], document)


@cache
def frozen_parses(language):
    """The CoNLL-U rows of each text."""
    path = FOLDER / f"{language}.conllu"
    documents = path.read_text(encoding="utf-8").split(_OPENING)[1:] if path.exists() else []
    return {json.loads(text): rows for text, rows in (each.split("\n", 1) for each in documents)}


def save(language):
    """Write the parses in the order of their texts, so that two branches seldom conflict."""
    parses = sorted(frozen_parses(language).items())
    text = "".join(f"{_OPENING}{json.dumps(t, ensure_ascii=False)}\n{rows}" for t, rows in parses)
    (FOLDER / f"{language}.conllu").write_text(text, encoding="utf-8", newline="\n")


def to_rows(annotation):
    lines = []
    for sentence in annotation.sentences:
        names = {name.first: name for name in sentence.names}
        for word in sentence.words:
            misc = f"TokenRange={word.start}:{word.end}"
            if name := names.get(word.index):
                sureness = ",".join(f"{share:.3f}" for share in astuple(name)[3:5])
                misc += f"|Name={name.type},{name.stop - name.first},{sureness}"
            if earlier := annotation.antecedents.get(word):
                links = (f"{each.word.start}:{each.probability:.3f}" for each in earlier)
                misc += f"|Antecedents={','.join(links)}"
            features = "|".join(sorted(word.features)) or "_"
            relation = f"{word.relation}:{word.subtype}".rstrip(":")
            cells = word.text, word.lemma, word.pos, "_", features, word.head + 1, relation, "_"
            lines.append("\t".join(map(str, (word.index + 1, *cells, misc))))
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def from_rows(rows, document):
    sentences, antecedents, by_start = [], {}, {}
    for block in rows.split("\n\n")[:-1]:
        words, names = [], []
        for index, row in enumerate(block.split("\n")):
            word, misc = _word(index, row)
            words.append(by_start.setdefault(word.start, word))
            if "Name" in misc:
                kind, length, *sureness = misc["Name"].split(",")
                names.append(Name(index, index + int(length), kind, *map(float, sureness)))
            if "Antecedents" in misc:
                links = (link.split(":") for link in misc["Antecedents"].split(","))
                antecedents[word] = tuple(Antecedent(by_start[int(s)], float(p)) for s, p in links)
        sentences.append(Sentence(tuple(words), tuple(names)))
    return Annotation(document, document.language, tuple(sentences), antecedents)


def _word(index, row):
    _, text, lemma, pos, _, features, head, relation, _, misc = row.split("\t")
    misc = dict(pair.split("=") for pair in misc.split("|"))
    start, end = map(int, misc["TokenRange"].split(":"))
    features = frozenset(features.split("|")) - {"_"}
    return Word(
        index, text, start, end, lemma, pos, features, int(head) - 1, *relation.split(":", 1)
    ), misc
