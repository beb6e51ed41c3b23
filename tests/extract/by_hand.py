"""Annotations written by hand, so that rules are tested without a model."""

from kgbuild.types.annotation import Annotation, Name, Sentence, Word
from kgbuild.types.document import Document


def annotation(rows, names=(), language="en"):
    """One sentence. A row is text, lemma, part of speech, head (from 1), relation and features."""
    words, start = [], 0
    for index, (text, lemma, pos, head, relation, *features) in enumerate(rows):
        relation, _, subtype = relation.partition(":")
        span = start, start + len(text)
        words.append(
            Word(
                index,
                text,
                *span,
                lemma,
                pos,
                frozenset(features),
                int(head) - 1,
                relation,
                subtype,
            )
        )
        start += len(text) + 1
    sentence = Sentence(tuple(words), tuple(Name(*name, 1.0) for name in names))
    return Annotation(Document("test", " ".join(row[0] for row in rows)), language, (sentence,))


def parsed(text, names=(), language="en"):
    """The same, from rows that are separated by "|"."""
    return annotation([row.split() for row in text.split("|")], names, language)
