"""Annotates with Stanza, in the languages whose models are installed."""

import hashlib
import json
import os
import re
import runpy
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.metadata import distribution, version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from kgbuild.annotate import Layout
from kgbuild.annotate.boundaries import LINE
from kgbuild.annotate.given import GivenToken, GivenWord, sentence_of
from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.types.annotation import Annotation, Antecedent, Sentence, Word
from kgbuild.types.document import Document

# From 2.16, torch refuses the file format in which Stanza saves its models.
_INSTALL = 'pip install "stanza>=1.15" "torch<2.16"'
_INSTALL_COREFERENCE = 'pip install "stanza[transformers]"'
_NEEDED = ("tokenize", "pos", "depparse")
_USED = (*_NEEDED, "mwt", "lemma", "ner", "coref")
_IDENTITY = {"lemma": "identity"}  # for a language that has no lemmatizer
_LINK_PROBABILITY = 0.8  # Stanza gives chains, with no probabilities


class StanzaAnnotator:
    """Annotates one language. It never goes online; `download` does."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._pipelines: dict[Layout, Any] = {}

    @cached_property
    def version(self) -> str:
        files = [(path.name, path.stat().st_size) for path in self._files.values()]
        digest = hashlib.sha256(repr((files, self._packages)).encode()).hexdigest()[:16]
        return f"Stanza {version('stanza')} {self._language} {digest}"

    def annotate(self, document: Document, layout: Layout = "text") -> Annotation:
        sentences: list[Sentence] = []
        antecedents: dict[Word, tuple[Antecedent, ...]] = {}
        text = document.text
        spans = [(0, len(text))] if layout == "text" else [m.span(1) for m in LINE.finditer(text)]
        pipeline = self._pipeline(layout)
        for start, end in spans:
            if (passage := text[start:end]).strip():
                parsed = pipeline(passage)
                offsets = _offsets(parsed, passage, layout)
                own = [
                    sentence_of(
                        [_token(t, passage, *next(offsets), start) for t in sentence.tokens]
                    )
                    for sentence in parsed.sentences
                ]
                antecedents |= antecedents_of(parsed, own)
                sentences += own
        return Annotation(document, self._language, tuple(sentences), antecedents)

    @cached_property
    def _entry(self) -> tuple[str, dict[str, str]]:
        """Stanza's code for the language, and its default package for each processor."""
        if not find_spec("stanza"):
            raise self._missing(f"{_INSTALL} && ")
        try:
            return _defaults(self._language)
        except (OSError, ValueError, KeyError):
            raise self._missing() from None

    @cached_property
    def _files(self) -> dict[str, Path]:
        code, packages = self._entry
        folder = models_folder() / code
        files = {step: folder / step / f"{name}.pt" for step, name in packages.items()}
        files = {step: path for step, path in files.items() if path.is_file()}
        if not _can_run_coreference():  # the other models work without it
            files.pop("coref", None)
        if not files.keys() >= set(_NEEDED):
            raise self._missing()
        return files

    @property
    def _packages(self) -> dict[str, str]:
        return _IDENTITY | {step: path.stem for step, path in self._files.items()}

    def _missing(self, first: str = "") -> DocumentError:
        return DocumentError(
            f'is in the language "{self._language}", for which no Stanza model is installed;'
            f" run `{first}kgbuild download {self._language}`, or give --lang if that is wrong"
        )

    def _pipeline(self, layout: Layout) -> Any:
        if layout not in self._pipelines:
            packages = self._packages
            import stanza  # type: ignore[import-untyped]

            try:
                self._pipelines[layout] = stanza.Pipeline(
                    self._entry[0],
                    dir=str(models_folder()),
                    package=None,
                    processors=packages,
                    download_method=None,
                    use_gpu=False,
                    logging_level="ERROR",
                    tokenize_no_ssplit=layout == "lines",
                    tokenize_pretokenized=layout == "pretokenized",
                )
            except Exception as error:
                remedy = f"run `{_INSTALL} && kgbuild download {self._language}`"
                message = f"needs a Stanza model that does not load ({error!s:.120}); {remedy}"
                raise DocumentError(message) from error
        return self._pipelines[layout]


def download(language: str, coreference: bool = False) -> list[str]:
    """Fetch a language's models, and list the processors."""
    if not find_spec("stanza"):
        raise KgbuildError(f"this needs Stanza; run `{_INSTALL}`")
    if coreference and not _can_run_coreference():
        raise KgbuildError(f"coreference needs transformers and peft; run `{_INSTALL_COREFERENCE}`")
    import stanza
    from stanza.resources.common import download_resources_json  # type: ignore[import-untyped]

    folder = str(models_folder())
    try:
        download_resources_json(folder)
        try:
            code, packages = _defaults(language)
        except KeyError:
            code, packages = language, {}
        if not packages.keys() >= set(_NEEDED):
            raise KgbuildError(f'Stanza has no parser for the language "{language}"')
        if not coreference:
            packages.pop("coref", None)
        elif "coref" not in packages:
            raise KgbuildError(f'Stanza has no coreference model for the language "{language}"')
        stanza.download(code, folder, None, packages, download_json=False, logging_level="WARN")
        if coreference:
            _fetch_encoder(code, packages)
    except (OSError, ValueError, ImportError) as error:
        raise KgbuildError(f"could not download Stanza's models: {error}") from error
    return list(packages)


def _can_run_coreference() -> bool:
    return all(map(find_spec, ("transformers", "peft")))


def _fetch_encoder(code: str, packages: dict[str, str]) -> None:
    """Loads the coreference model once, which fetches its encoder.

    If that fails the model is removed, since the whole language would fail to load with it.
    """
    import stanza

    folder = models_folder()
    try:
        stanza.Pipeline(
            code, str(folder), None, _IDENTITY | packages, download_method="reuse_resources"
        )
    except BaseException as error:
        (folder / code / "coref" / f"{packages['coref']}.pt").unlink(missing_ok=True)
        if not isinstance(error, Exception):
            raise
        cause = f"the coreference model does not load ({error!s:.120})"
        raise KgbuildError(f"{cause}; the other models were installed") from error


def antecedents_of(
    parsed: Any, sentences: Sequence[Sentence]
) -> dict[Word, tuple[Antecedent, ...]]:
    """Each mention of a chain points at the last name before it, or else at the last mention."""
    found: dict[Word, tuple[Antecedent, ...]] = {}
    for chain in parsed.coref or ():
        last = None
        for mention in chain.mentions:
            if isinstance(mention.start_word, tuple):  # a pronoun that is left unsaid
                continue
            inside = range(mention.start_word, mention.end_word)
            words = sentences[mention.sentence].words
            head = next(words[at] for at in inside if words[at].head not in inside)
            if last and last is not head:
                found[head] = (Antecedent(last, _LINK_PROBABILITY),)
            if last is None or head.pos == "PROPN" or last.pos != "PROPN":
                last = head
    return found


def models_folder() -> Path:
    """Stanza's folder of models, worked out without importing it and torch, which is slow."""
    from platformdirs import user_cache_dir

    about = runpy.run_path(str(distribution("stanza").locate_file("stanza/_version.py")))
    cache = user_cache_dir("stanza", "StanfordNLP", about["__resources_version__"])
    return Path(os.environ.get("STANZA_RESOURCES_DIR") or Path(cache, "resources"))


def _defaults(language: str) -> tuple[str, dict[str, str]]:
    resources = json.loads((models_folder() / "resources.json").read_bytes())
    code = resources[language].get("alias", language)
    default = resources[code]["packages"]["default"]
    offered = default.get("optional", {}) | default
    # The lemmatizer "identity" is built into Stanza, and is no file.
    return code, {s: offered[s] for s in _USED if offered.get(s, "identity") != "identity"}


def _offsets(parsed: Any, passage: str, layout: Layout) -> Iterator[tuple[int, int]]:
    if layout == "pretokenized":  # Stanza counts as if one space stood between the words
        return (word.span() for word in re.finditer(r"\S+", passage))
    return ((token.start_char, token.end_char) for token in parsed.iter_tokens())


def _token(token: Any, passage: str, start: int, end: int, shift: int) -> GivenToken:
    written, words = passage[start:end], []
    for word in token.words:
        features = dict(pair.split("=", 1) for pair in (word.feats or "").split("|") if "=" in pair)
        text = word.text if token.words[1:] else written
        words.append(GivenWord(text, word.lemma, word.upos, features, word.head, word.deprel))
    return GivenToken(written, start + shift, words, token.ner or "O")
