"""Writes kgbuild/weights/vectors-*.npz from a multilingual sentence encoder.

    python -m tools.word_vectors DATA

The heads must then be trained again.
"""

import re
from collections import Counter, defaultdict
from pathlib import Path

import click
import numpy as np
import simplemma
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from kgbuild.annotate.model_files import SHIPPED
from kgbuild.annotate.vectors import LEVELS, VECTORS, WIDTH
from kgbuild.evaluate.rows import read_lines
from kgbuild.languages import LANGUAGES
from kgbuild.train.texts import read_texts

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_CORPORA = {
    "en": "text/en_wikinews.jsonl text/en_onestop_news.jsonl text/en_wikipedia_assorted.jsonl",
    "sv": "text/sv_news_opinion.jsonl text/sv_agencies.jsonl text/sv_wikipedia_mt.jsonl"
    " ner/sv_webbnyheter-train.txt ner/sv_sucx3-part.txt",
    "de": "text/de_wikipedia.jsonl ner/de_germeval2014-test.tsv ner/de_smartdata-test.jsonl",
}
_WORDS = 15_000  # in each language
_BATCH = 256


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    words = {language: _vocabulary(data, language) for language in LANGUAGES}
    # Without each language's mean, a word lies near its translations.
    centred = {key: (rows := _encode(own)) - rows.mean(0) for key, own in words.items()}
    _, strengths, axes = np.linalg.svd(np.concatenate([*centred.values()]), full_matrices=False)
    for language, rows in centred.items():
        main = rows @ axes[:WIDTH].T / np.sqrt(strengths[:WIDTH])
        main *= np.sqrt(WIDTH) / np.linalg.norm(main, axis=1, keepdims=True)
        np.savez_compressed(
            SHIPPED / VECTORS.format(language=language),
            words=np.frombuffer(" ".join(words[language]).lower().encode(), np.uint8),
            vectors=np.rint(main * LEVELS).astype(np.int8),
        )


def _vocabulary(data: Path, language: str) -> list[str]:
    """The commonest lemmas, where a word counts for more if it names an occupation."""
    forms: Counter[str] = Counter()
    for corpus in _CORPORA[language].split():
        texts = read_texts(data, corpus).values()
        weight = 3 if "wikipedia" not in corpus else 1
        for form, count in Counter(re.findall(r"[^\W\d_]+", " ".join(texts))).items():
            forms[form] += count * weight
    for line in read_lines(data / f"world/esco/{language}.tsv.gz"):
        forms.update(re.findall(r"[^\W\d_]+", line.rpartition("\t")[2])[-1:])
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for form, count in forms.items():
        known = form if language == "de" else form.lower()  # the dictionary has few names
        if simplemma.is_known(known, language) or (form.islower() and count > 5):
            lemma = simplemma.lemmatize(known, language)
            if lemma.isalpha():
                spellings[lemma.lower()][lemma] += count
    ranked = sorted(spellings.values(), key=lambda counts: -counts.total())
    return [counts.most_common(1)[0][0] for counts in ranked[:_WORDS]]


@torch.inference_mode()
def _encode(words: list[str]) -> NDArray[np.float32]:
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    pieces = tokenizer(words)["input_ids"]
    by_length: dict[int, list[int]] = defaultdict(list)
    for number, own in enumerate(pieces):
        by_length[len(own)].append(number)
    rows = np.empty((len(words), model.config.hidden_size), np.float32)
    for numbers in by_length.values():
        for first in range(0, len(numbers), _BATCH):
            batch = numbers[first : first + _BATCH]
            rows[batch] = model(torch.tensor([pieces[n] for n in batch]))[0].mean(1).numpy()
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


if __name__ == "__main__":
    main()
