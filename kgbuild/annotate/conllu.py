"""Writes an annotation as CoNLL-U."""

from collections.abc import Iterator

from kgbuild.types.annotation import Annotation, Sentence


def to_conllu(annotation: Annotation) -> str:
    """Names are in the last column, as NER=B-Person, with each word's offsets as TokenRange."""
    if not annotation.sentences:
        return ""
    name, text = _one_line(annotation.document.name), annotation.document.text
    lines = [f"# newdoc id = {name}", f"# language = {annotation.language}"]
    for number, sentence in enumerate(annotation.sentences, 1):
        lines.append(f"# sent_id = {'_'.join(name.split())}-{number}")
        spaced = [_is_spaced(sentence, at, text) for at in range(len(sentence.words))]
        written = (
            word.text + " " * space for word, space in zip(sentence.words, spaced, strict=True)
        )
        lines += [f"# text = {''.join(written).rstrip()}", *_rows(sentence, spaced), ""]
    return "\n".join(lines) + "\n"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _is_spaced(sentence: Sentence, at: int, text: str) -> bool:
    end = sentence.words[at].end
    if at + 1 < len(sentence.words):
        return sentence.words[at + 1].start > end
    return not text[end : end + 1].strip()


def _rows(sentence: Sentence, spaced: list[bool]) -> Iterator[str]:
    tags = {
        at: f"{'B' if at == name.first else 'I'}-{name.type}"
        for name in sentence.names
        for at in range(name.first, name.stop)
    }
    for word in sentence.words:
        misc = [f"NER={tags[word.index]}"] if word.index in tags else []
        misc += [] if spaced[word.index] else ["SpaceAfter=No"]
        cells = (
            word.index + 1,
            word.text,
            word.lemma,
            word.pos,
            "_",
            "|".join(sorted(word.features, key=str.lower)) or "_",
            word.head + 1,
            f"{word.relation}:{word.subtype}" if word.subtype else word.relation,
            "_",
            "|".join([*misc, f"TokenRange={word.start}:{word.end}"]),
        )
        yield "\t".join(map(str, cells))
