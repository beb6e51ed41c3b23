"""Annotates with Stanza, in the languages whose models are installed."""

import hashlib
import json
import os
import re
import runpy
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from importlib.metadata import distribution, version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from conllu.parser import parse_dict_value

from kgbuild.annotate import Layout
from kgbuild.annotate.boundaries import LINE
from kgbuild.annotate.parsed import GivenToken, sentence_of
from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.types.annotation import Annotation, Antecedent, Sentence, Word
from kgbuild.types.document import Document

# From 2.16, torch refuses the file format in which Stanza saves its models.
_INSTALL = 'pip install "stanza>=1.15" "torch<2.16"'
_INSTALL_COREFERENCE = 'pip install "stanza[transformers]"'
_NEEDED = {"tokenize", "pos", "depparse"}
_USED = ("tokenize", "pos", "depparse", "mwt", "lemma", "ner", "coref")
_LINK_PROBABILITY = 0.8  # Stanza gives chains, with no probabilities

Links = dict[Word, tuple[Antecedent, ...]]


class StanzaAnnotator:
    """Annotates one language. It never goes online; `download` does."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._pipeline = cache(self._load)

    @cached_property
    def version(self) -> str:
        sizes = [(step, path.name, path.stat().st_size) for step, path in self._models[1].items()]
        digest = hashlib.sha256(repr(sizes).encode()).hexdigest()[:16]
        return f"Stanza {version('stanza')} {self._language} {digest}"

    def annotate(self, document: Document, layout: Layout = "text") -> Annotation:
        text, pipeline = document.text, self._pipeline(layout)
        sentences, antecedents = list[Sentence](), Links()
        spans = [(0, len(text))] if layout == "text" else [m.span(1) for m in LINE.finditer(text)]
        for start, end in spans:
            if (passage := text[start:end]).strip():
                own = [*_sentences(parsed := pipeline(passage), passage, start, layout)]
                antecedents |= antecedents_of(parsed, own)
                sentences += own
        return Annotation(document, self._language, tuple(sentences), antecedents)

    @cached_property
    def _models(self) -> tuple[str, dict[str, Path]]:
        """Stanza's code for the language, and the installed file of each processor."""
        code, packages = _defaults(self._language) if find_spec("stanza") else ("", {})
        files = {s: models_folder() / code / s / f"{name}.pt" for s, name in packages.items()}
        files = {step: path for step, path in files.items() if path.is_file()}
        if not _can_run_coreference():  # the other models work without it
            files.pop("coref", None)
        if not files.keys() >= _NEEDED:
            first = "" if find_spec("stanza") else f"{_INSTALL} && "
            raise DocumentError(
                f'is in the language "{self._language}", for which no Stanza model is installed;'
                f" run `{first}kgbuild download {self._language}`, or give --lang if that is wrong"
            )
        return code, files

    def _load(self, layout: Layout) -> Any:
        code, files = self._models
        try:
            return _pipeline(code, {step: path.stem for step, path in files.items()}, layout)
        except Exception as error:
            remedy = f"run `{_INSTALL} && kgbuild download {self._language}`"
            message = f"needs a Stanza model that does not load ({error!s:.120}); {remedy}"
            raise DocumentError(message) from error


def _pipeline(code: str, packages: dict[str, str], layout: Layout, fetch: str | None = None) -> Any:
    import stanza  # type: ignore[import-untyped]

    return stanza.Pipeline(
        code,
        dir=str(models_folder()),
        package=None,
        processors={"lemma": "identity"} | packages,  # for a language that has no lemmatizer
        download_method=fetch,
        use_gpu=False,
        logging_level="ERROR",
        tokenize_no_ssplit=layout == "lines",
        tokenize_pretokenized=layout == "pretokenized",
    )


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
        code, packages = _defaults(language)
        if not packages.keys() >= _NEEDED:
            raise KgbuildError(f'Stanza has no parser for the language "{language}"')
        if not coreference:
            packages.pop("coref", None)
        elif "coref" not in packages:
            raise KgbuildError(f'Stanza has no coreference model for the language "{language}"')
        stanza.download(code, folder, None, packages, download_json=False, logging_level="WARN")
    except (OSError, ValueError, ImportError) as error:
        raise KgbuildError(f"could not download Stanza's models: {error}") from error
    try:
        if coreference:  # loading the model fetches its encoder
            _pipeline(code, packages, "text", "reuse_resources")
    except BaseException as error:
        # The whole language would fail to load with it.
        Path(folder, code, "coref", f"{packages['coref']}.pt").unlink(missing_ok=True)
        if not isinstance(error, Exception):
            raise
        cause = f"the coreference model does not load ({error!s:.120})"
        raise KgbuildError(f"{cause}; the other models were installed") from error
    return list(packages)


def _can_run_coreference() -> bool:
    return all(map(find_spec, ("transformers", "peft")))


def antecedents_of(parsed: Any, sentences: Sequence[Sentence]) -> Links:
    """Each mention of a chain points at the last name before it, or else at the last mention."""
    found = Links()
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
    """Stanza's code for the language, and its default package for each processor, if it has any."""
    try:
        index = json.loads((models_folder() / "resources.json").read_bytes())
        default = index[code := index[language].get("alias", language)]["packages"]["default"]
    except (OSError, ValueError, KeyError):
        return language, {}
    offered = default.get("optional", {}) | default
    # The lemmatizer "identity" is built into Stanza, and is no file.
    return code, {s: offered[s] for s in _USED if offered.get(s, "identity") != "identity"}


def _sentences(parsed: Any, passage: str, shift: int, layout: Layout) -> Iterator[Sentence]:
    given = re.finditer(r"\S+", passage)  # Stanza counts as if one space stood between such words

    def converted(token: Any) -> GivenToken:
        is_given = layout == "pretokenized"
        start, end = next(given).span() if is_given else (token.start_char, token.end_char)
        rows = [word.to_dict() for word in token.words]
        for row in rows:
            row["form"] = row["text"] if rows[1:] else passage[start:end]
            row["feats"] = parse_dict_value(row.get("feats", "_"))
        return GivenToken(passage[start:end], start + shift, rows, token.ner or "O")

    return (sentence_of([*map(converted, sentence.tokens)]) for sentence in parsed.sentences)
