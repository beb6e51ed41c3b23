"""Everything that needs only one document, so that it can run in any process."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.annotate import Layout
from kgbuild.annotate.choice import Annotators
from kgbuild.annotate.model_files import SHIPPED, fingerprint
from kgbuild.digests import rules_digest
from kgbuild.errors import KgbuildError
from kgbuild.languages import LANGUAGES
from kgbuild.parts import joined, parts_of
from kgbuild.schema import SchemaSource, checked, load_schema
from kgbuild.types.annotation import Annotation
from kgbuild.types.document import Document
from kgbuild.types.findings import Findings

if TYPE_CHECKING:  # these are slow to import, and most commands do without them
    from kgbuild.extract.triples import Clause
    from kgbuild.extract.tuples import Extractor, TreeExtractor
    from kgbuild.normalize.commitment import CommitmentHead
    from kgbuild.normalize.confidence import Rate
    from kgbuild.normalize.findings import Normalizer
    from kgbuild.normalize.relations.head import RelationHead
    from kgbuild.normalize.taught.lessons import Lessons
    from kgbuild.syntax.tree import Tree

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
    plugins: Sequence[Extractor] = field(default=(), compare=False)  # the user's own
    # The name and type of each known entity. The graph fills this in from its list.
    known: tuple[tuple[str, str], ...] = field(default=(), repr=False, kw_only=True)
    # Plug-ins count by name, since each copy that a worker is sent is another object.
    plugin_names: tuple[str, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.plugins, Sequence):
            raise KgbuildError("give the plug-ins as a list")
        object.__setattr__(self, "plugin_names", tuple(map(_name_of, self.plugins)))
        for name in ("model", "schema"):
            if isinstance(given := getattr(self, name), str | os.PathLike):
                object.__setattr__(self, name, Path(given))
        if not isinstance(self.schema, Path | Mapping | None):
            raise KgbuildError("give the schema as the path of a YAML file, or as a dictionary")
        checked(self.annotator, ANNOTATORS, "annotator")
        if self.extractor or not self.plugins:
            checked(self.extractor, EXTRACTORS, "extractor")
        if self.verify and self.extractor in ("generateie", None):
            raise KgbuildError("--verify needs the extractor ssd-rl or ensemble")


def _name_of(own: Extractor) -> str:
    is_named = isinstance(name := getattr(own, "name", None), str) and name
    if isinstance(own, type) or not (is_named and hasattr(own, "extract")):
        raise KgbuildError(f"{own!r} is no extractor: an object with a name and an extract method")
    return own.name


@dataclass(frozen=True, slots=True)
class Extraction:
    """A tuple in the source's own words, subject first."""

    line: int  # where its sentence starts, from 1
    predicate: str
    arguments: tuple[str, ...]
    confidence: float
    document: str  # its name


class Pipeline:
    def __init__(self, settings: Settings | None = None) -> None:
        from importlib.metadata import version

        self._release = f"kgbuild {version('kgbuild')}"
        self.settings = settings = settings or Settings()
        self.schema = load_schema(settings.schema)
        self._model = settings.model or SHIPPED
        self._annotator = Annotators(settings.annotator, settings.model)

    @cached_property
    def version(self) -> str:
        """Changes whenever the same document could give other findings."""
        settings = self.settings
        extractor = settings.extractor, settings.verify
        program = self._release, rules_digest(), fingerprint(self._model), extractor
        own = settings.schema and self.schema, settings.known, settings.plugin_names
        return hashlib.sha256(repr((program, own, settings.coreference)).encode()).hexdigest()[:16]

    def maker(self, language: str, parsed: bool) -> str:
        """What the graph records as having read such a document."""
        settings = self.settings
        is_builtin = settings.annotator == "builtin" and language in LANGUAGES and not parsed
        built_in = settings.extractor if is_builtin or not settings.extractor else "generateie"
        extractor = " + ".join(filter(None, (built_in, *settings.plugin_names)))
        schema = "own schema" if settings.schema else "built-in schema"
        annotator = self._annotator.name(language, parsed)
        return f"{self._release}, {annotator}, {extractor}, {schema}, settings {self.version}"

    def annotate(self, document: Document, layout: Layout = "text") -> Annotation:
        return self._annotator.annotate(document, layout)

    def analyse(self, document: Document) -> Findings:
        parts = (self.normalizer(self.annotate(part)) for part in parts_of(document))
        return joined(document, [part.findings(self.head) for part in parts])

    def extract(
        self, document: Document, layout: Layout = "text", triples: bool = False
    ) -> Iterator[Extraction]:
        from kgbuild.extract.wording import worded_triples
        from kgbuild.syntax.shaping import trees_of

        line, counted, annotation = 1, 0, self.annotate(document, layout)
        for tree, clauses in self._clauses(annotation, trees_of(annotation)):
            line += document.text.count("\n", counted, tree.sentence.start)
            counted = tree.sentence.start
            for clause in clauses:
                found = clause.extraction
                rows, confidence = [found.words()], round(found.confidence, 3)
                if triples:
                    rows = [(p, s, o) for s, p, o in worded_triples(clause)]
                for predicate, *arguments in rows:
                    yield Extraction(line, predicate, tuple(arguments), confidence, document.name)

    def normalizer(self, annotation: Annotation) -> Normalizer:
        from kgbuild.normalize.coreference.linker import Linker
        from kgbuild.normalize.findings import Normalizer
        from kgbuild.normalize.relations.wordings import matcher_of
        from kgbuild.syntax.shaping import trees_of

        annotation = self.lessons.with_terms(annotation)
        settings, trees = self.settings, trees_of(annotation)
        linker = Linker(annotation, trees, settings.coreference)
        clauses: dict[Tree, list[Clause]] = {tree: [] for tree in trees}
        # Only a user's own relations and plug-ins give facts without a name.
        read = [t for t in trees if settings.schema or settings.plugins or linker.mentions_name(t)]
        clauses.update(self._clauses(annotation, read))
        models = matcher_of(self.schema, annotation.language), self.confidence, self._commitment
        return Normalizer(annotation, clauses, linker, *models, self.lessons)

    @cached_property
    def _commitment(self) -> CommitmentHead:
        from kgbuild.normalize.commitment import CommitmentHead

        return CommitmentHead(self._model)

    @cached_property
    def lessons(self) -> Lessons:
        """Examples are always read by the built-in annotator, since its states are learned from."""
        from kgbuild.normalize.taught.lessons import Lessons

        settings = self.settings
        is_builtin = settings.annotator == "builtin"
        own = self._annotator if is_builtin else Annotators("builtin", settings.model)
        return Lessons(self.schema, settings.known, lambda line: own.annotate(line, "lines"))

    @cached_property
    def confidence(self) -> Rate:
        from kgbuild.normalize.confidence import Confidence

        return Confidence(self._model)

    @cached_property
    def head(self) -> RelationHead | None:
        """Plug-ins that run alone give all the facts themselves."""
        from kgbuild.normalize.relations.head import RelationHead

        return RelationHead(self._model) if self.settings.extractor else None

    @cached_property
    def _extractor(self) -> TreeExtractor:
        from kgbuild.extract.ensemble import load_extractor

        return load_extractor(self.settings.extractor, self._model, self.settings.verify)

    def _clauses(
        self, annotation: Annotation, trees: list[Tree]
    ) -> Iterator[tuple[Tree, list[Clause]]]:
        from kgbuild.extract.generateie import generateie
        from kgbuild.extract.triples import Clause
        from kgbuild.extract.tuples import extractions

        # The tagger reads the built-in encoder's states, which no other parser has.
        has_states = all(tree.sentence.states is not None for tree in trees)
        needs_rules = self.settings.extractor and not has_states
        built_in = map(generateie, trees) if needs_rules else self._extractor(trees)
        own = [extractions(plugin, annotation, trees) for plugin in self.settings.plugins]
        for tree, *found in zip(trees, built_in, *own, strict=True):
            yield tree, [Clause(tree, extraction) for group in found for extraction in group]
