"""Everything that needs only one document, so that it can run in any process."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.digests import rules_digest
from kgbuild.errors import KgbuildError

if TYPE_CHECKING:
    from kgbuild.annotate import Layout
    from kgbuild.annotate.choice import Annotators
    from kgbuild.extract import plugin
    from kgbuild.extract.triples import Clause
    from kgbuild.extract.tuples import TreeExtractor
    from kgbuild.normalize.confidence import Rate
    from kgbuild.normalize.findings import Normalizer
    from kgbuild.normalize.relations.head import RelationHead
    from kgbuild.normalize.relations.wordings import Matcher
    from kgbuild.normalize.taught.lessons import Lessons
    from kgbuild.schema import Schema, SchemaSource
    from kgbuild.syntax.commitment import CommitmentHead
    from kgbuild.syntax.tree import Tree
    from kgbuild.types.annotation import Annotation
    from kgbuild.types.document import Document
    from kgbuild.types.findings import Findings

ANNOTATORS = ("builtin", "stanza")
EXTRACTORS = ("generateie", "ssd-rl", "ensemble")


@dataclass(frozen=True, slots=True)
class Settings:
    """All that a document's findings depend on, besides the document."""

    extractor: str | None = "ensemble"  # None leaves only the plug-ins
    model: Path | None = None  # a folder written by `kgbuild train`
    # Types and relations to add: a YAML file, or a dictionary of what one would hold.
    schema: SchemaSource | None = field(default=None, hash=False)
    coreference: bool = True
    verify: bool = False  # judge English tuples with the full entailment model
    annotator: str = "builtin"  # other languages than the built-in model's go to Stanza anyway
    plugins: Sequence[plugin.Extractor] = field(default=(), compare=False)  # the user's own
    # The name and type of each known entity. The graph fills this in from its list.
    known: tuple[tuple[str, str], ...] = field(default=(), repr=False, kw_only=True)
    # Plug-ins count by name, since each copy that a worker is sent is another object.
    plugin_names: tuple[str, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "plugin_names", _names_of(self.plugins))
        for name in ("model", "schema"):
            if isinstance(given := getattr(self, name), str | os.PathLike):
                object.__setattr__(self, name, Path(given))
        if not isinstance(self.schema, Path | Mapping | None):
            raise KgbuildError("give the schema as the path of a YAML file, or as a dictionary")
        if self.annotator not in ANNOTATORS:
            choices = ", ".join(ANNOTATORS)
            raise KgbuildError(f"unknown annotator {self.annotator!r}; choose from {choices}")
        if self.extractor not in EXTRACTORS and (self.extractor or not self.plugins):
            choices = ", ".join(EXTRACTORS)
            raise KgbuildError(f"unknown extractor {self.extractor!r}; choose from {choices}")
        if self.verify and self.extractor in ("generateie", None):
            raise KgbuildError("--verify needs the extractor ssd-rl or ensemble")


def _names_of(plugins: Sequence[plugin.Extractor]) -> tuple[str, ...]:
    if not isinstance(plugins, Sequence):
        raise KgbuildError("give the plug-ins as a list")
    for own in plugins:
        name = getattr(own, "name", None)
        if isinstance(own, type) or not (
            name and isinstance(name, str) and hasattr(own, "extract")
        ):
            raise KgbuildError(
                f"{own!r} is no extractor: an object with a name and an extract method"
            )
    return tuple(own.name for own in plugins)


@dataclass(frozen=True, slots=True)
class Tuple:
    """An extraction in the source's own words, subject first."""

    line: int  # where its sentence starts, from 1
    predicate: str
    arguments: tuple[str, ...]
    confidence: float


class Pipeline:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self._matchers: dict[str, Matcher] = {}

    @cached_property
    def version(self) -> str:
        """Changes whenever the same document could give other findings."""
        from kgbuild.annotate.model_files import SHIPPED, fingerprint
        from kgbuild.extract.choice import extractor_version

        settings = self.settings
        parts = (
            self._release,
            rules_digest(),
            fingerprint(settings.model or SHIPPED),
            extractor_version(settings.extractor, settings.model or SHIPPED, settings.verify),
            self.schema if settings.schema else "",
            settings.known,
            *settings.plugin_names,
        )
        return hashlib.sha256(repr((*parts, settings.coreference)).encode()).hexdigest()[:16]

    def maker(self, language: str, parsed: bool) -> str:
        """What the graph records as having read such a document."""
        from kgbuild.languages import LANGUAGES

        settings = self.settings
        is_builtin = settings.annotator == "builtin" and language in LANGUAGES and not parsed
        built_in = settings.extractor if is_builtin or not settings.extractor else "generateie"
        extractor = " + ".join(filter(None, (built_in, *settings.plugin_names)))
        schema = "own schema" if settings.schema else "built-in schema"
        annotator = self._annotator.name(language, parsed)
        return f"{self._release}, {annotator}, {extractor}, {schema}, settings {self.version}"

    @cached_property
    def _release(self) -> str:
        from importlib.metadata import version

        return f"kgbuild {version('kgbuild')}"

    def annotate(self, document: Document, layout: Layout = "text") -> Annotation:
        return self._annotator.annotate(document, layout)

    def analyse(self, document: Document) -> Findings:
        from kgbuild.parts import in_parts

        def read(part: Document) -> Findings:
            return self.normalizer(self.annotate(part)).findings(self.head)

        return in_parts(document, read)

    def chains(self, annotation: Annotation) -> list[list[tuple[int, int]]]:
        return self.normalizer(annotation).chains()

    def extract(
        self, document: Document, layout: Layout = "text", triples: bool = False
    ) -> Iterator[Tuple]:
        from kgbuild.extract.wording import worded_triples
        from kgbuild.syntax.shaping import trees_of

        line, counted = 1, 0
        annotation = self.annotate(document, layout)
        trees = trees_of(annotation)
        for tree, clauses in zip(trees, self._clauses(annotation, trees), strict=True):
            line += document.text.count("\n", counted, tree.sentence.start)
            counted = tree.sentence.start
            for clause in clauses:
                found = clause.extraction
                rows = [found.words()]
                if triples:
                    rows = [(p, s, o) for s, p, o in worded_triples(clause)]
                for predicate, *arguments in rows:
                    yield Tuple(line, predicate, tuple(arguments), round(found.confidence, 3))

    def normalizer(self, annotation: Annotation) -> Normalizer:
        from kgbuild.normalize.findings import Normalizer
        from kgbuild.syntax.shaping import trees_of

        annotation = self.lessons.with_terms(annotation)
        trees = trees_of(annotation)
        clauses = list(self._clauses(annotation, trees))
        matcher = self._matcher(annotation.language)
        coreference = self.settings.coreference
        models = self.confidence, self._commitment, self.lessons
        return Normalizer(annotation, trees, clauses, matcher, *models, coreference)

    @cached_property
    def _commitment(self) -> CommitmentHead:
        from kgbuild.syntax.commitment import CommitmentHead

        return CommitmentHead(self.settings.model)

    @cached_property
    def schema(self) -> Schema:
        from kgbuild.schema import load_schema

        return load_schema(self.settings.schema)

    @cached_property
    def lessons(self) -> Lessons:
        """Examples are always read by the built-in annotator, since its states are learned from."""
        from kgbuild.annotate.choice import Annotators
        from kgbuild.normalize.taught.lessons import Lessons

        settings = self.settings
        is_builtin = settings.annotator == "builtin"
        own = self._annotator if is_builtin else Annotators("builtin", settings.model)
        return Lessons(self.schema, settings.known, lambda line: own.annotate(line, "lines"))

    @cached_property
    def confidence(self) -> Rate:
        from kgbuild.normalize.confidence import Confidence

        return Confidence(self.settings.model)

    @cached_property
    def _annotator(self) -> Annotators:
        from kgbuild.annotate.choice import Annotators

        return Annotators(self.settings.annotator, self.settings.model)

    @cached_property
    def head(self) -> RelationHead | None:
        """Plug-ins that run alone give all the facts themselves."""
        from kgbuild.annotate.model_files import SHIPPED
        from kgbuild.normalize.relations.head import RelationHead

        return RelationHead(self.settings.model or SHIPPED) if self.settings.extractor else None

    @cached_property
    def _extractor(self) -> TreeExtractor:
        from kgbuild.annotate.model_files import SHIPPED
        from kgbuild.extract.choice import load_extractor

        settings = self.settings
        return load_extractor(settings.extractor, settings.model or SHIPPED, settings.verify)

    def _clauses(self, annotation: Annotation, trees: list[Tree]) -> Iterator[list[Clause]]:
        from kgbuild.extract.generateie import generateie
        from kgbuild.extract.plugin import extractions
        from kgbuild.extract.triples import clause_of

        # The tagger reads the built-in encoder's states, which no other parser has.
        has_states = all(tree.sentence.states is not None for tree in trees)
        needs_rules = self.settings.extractor and not has_states
        built_in = map(generateie, trees) if needs_rules else self._extractor(trees)
        own = [extractions(plugin, annotation, trees) for plugin in self.settings.plugins]
        for tree, *found in zip(trees, built_in, *own, strict=True):
            yield [clause_of(tree, extraction) for group in found for extraction in group]

    def _matcher(self, language: str) -> Matcher:
        from kgbuild.normalize.relations.wordings import Matcher

        if language not in self._matchers:
            self._matchers[language] = Matcher(self.schema, language)
        return self._matchers[language]
