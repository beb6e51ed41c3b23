"""Writes an annotation as CoNLL-U."""

from collections.abc import Iterator
from itertools import pairwise

from kgbuild.types.annotation import Annotation, Sentence


def to_conllu(annotation: Annotation) -> str:
    """Names are in the last column, as NER=B-Person, with each word's offsets as TokenRange."""
    if not annotation.sentences:
        return ""
    name, text = annotation.document.name.split(), annotation.document.text
    lines = [f"# newdoc id = {' '.join(name)}", f"# language = {annotation.language}"]
    for number, sentence in enumerate(annotation.sentences, 1):
        spaced = [after.start > word.end for word, after in pairwise(sentence.words)]
        spaced.append(not text[sentence.end : sentence.end + 1].strip())
        written = "".join(word.text + " " * spaced[word.index] for word in sentence.words)
        lines += [f"# sent_id = {'_'.join(name)}-{number}", f"# text = {written.rstrip()}"]
        lines += [*_rows(sentence, spaced), ""]
    return "\n".join(lines) + "\n"


def _rows(sentence: Sentence, spaced: list[bool]) -> Iterator[str]:
    tags = {
        at: f"{'B' if at == name.first else 'I'}-{name.type}"
        for name in sentence.names
        for at in range(name.first, name.stop)
    }
    for word in sentence.words:
        misc = [f"NER={tags[word.index]}"] if word.index in tags else []
        misc += [] if spaced[word.index] else ["SpaceAfter=No"]
        misc.append(f"TokenRange={word.start}:{word.end}")
        features = "|".join(sorted(word.features, key=str.lower)) or "_"
        relation = f"{word.relation}:{word.subtype}" if word.subtype else word.relation
        form, arc = (word.index + 1, word.text, word.lemma, word.pos), (word.head + 1, relation)
        yield "\t".join(map(str, (*form, "_", features, *arc, "_", "|".join(misc))))
