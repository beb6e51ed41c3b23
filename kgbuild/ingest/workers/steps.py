"""The two things that workers do: read a file that is slow to read, and analyse a document."""

import io
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.ingest.workers import Workers
from kgbuild.parts import joined, parts_of
from kgbuild.pipeline import Pipeline
from kgbuild.read import ReadOptions
from kgbuild.read.files import read_source
from kgbuild.read.source import InputFile
from kgbuild.types.document import Document
from kgbuild.types.findings import Findings

# Reading a byte of HTML, PDF or Word takes very roughly a twentieth of analysing a character.
_BYTES_TO_A_CHARACTER = 20
_CHARACTERS_TO_OPEN_A_FILE = 300
_CHARACTERS_TO_OPEN_A_PDF = 4_000  # each is read in a process of its own


class SentFile(NamedTuple):
    name: str
    kind: str
    content: bytes
    options: ReadOptions


@dataclass(slots=True)
class FileContents:
    documents: list[Document] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: KgbuildError | None = None

    def replay(self, note: Callable[[str], None]) -> Iterator[Document]:
        """Yield the documents, pass on the notes and raise the error, as `read_documents` would."""
        for reason in self.notes:
            note(reason)
        yield from self.documents
        if self.error:
            raise self.error


class Analysed(NamedTuple):
    findings: Findings
    maker: str


def read_all(
    workers: Workers, pipeline: Pipeline, files: Iterable[SentFile]
) -> Generator[tuple[SentFile, FileContents], None, None]:
    def weight(file: SentFile) -> int:
        opening = _CHARACTERS_TO_OPEN_A_PDF if file.kind == ".pdf" else _CHARACTERS_TO_OPEN_A_FILE
        return opening + len(file.content) // _BYTES_TO_A_CHARACTER

    return workers.map(_read, pipeline, files, weight)


def analyse_all(
    workers: Workers,
    pipeline: Pipeline,
    documents: Iterable[Document],
    near_the_end: Callable[[], None],
) -> Generator[tuple[Document, Analysed | str], None, None]:
    """What each document says, or why it could not be analysed. Their names must differ."""
    awaited: dict[str, tuple[Document, int, dict[int, Analysed | str]]] = {}

    def parts() -> Iterator[tuple[int, Document]]:
        for document in documents:
            own = parts_of(document)
            awaited[document.name] = document, len(own), {}
            yield from enumerate(own)

    results = workers.map(_analyse, pipeline, parts(), lambda part: len(part[1].text), near_the_end)
    with closing(results):
        for (number, part), result in results:
            if workers.cluster and isinstance(result, Analysed):
                workers.cluster.check_maker(result.maker, _maker(pipeline, result.findings))
            document, count, done = awaited[part.name]
            done[number] = result
            if len(done) == count:
                del awaited[document.name]
                yield document, _whole(document, [done[each] for each in range(count)])


def _whole(document: Document, parts: list[Analysed | str]) -> Analysed | str:
    analysed = [part for part in parts if isinstance(part, Analysed)]
    if len(analysed) < len(parts):
        return next(part for part in parts if isinstance(part, str))
    return Analysed(joined(document, [part.findings for part in analysed]), analysed[0].maker)


def _read(_pipeline: Pipeline, file: SentFile) -> FileContents:
    read = FileContents()
    source = InputFile(io.BytesIO(file.content), file.name, file.options, read.notes.append)
    try:
        read.documents.extend(read_source(source, file.kind, len(file.content)))
    except KgbuildError as error:
        read.error = error
    return read


def _analyse(pipeline: Pipeline, numbered: tuple[int, Document]) -> Analysed | str:
    try:
        findings = pipeline.analyse(numbered[1])
        return Analysed(findings, _maker(pipeline, findings))
    except DocumentError as error:
        return str(error)
    except KgbuildError:
        raise  # about the model or the settings, so no other document would fare better
    except Exception as error:
        # One odd text must not cost a night's run. The report names it, and the run fails.
        return f"could not be analysed, which is a fault in kgbuild: {error!r}"


def _maker(pipeline: Pipeline, findings: Findings) -> str:
    return pipeline.maker(findings.language, bool(findings.document.parse))
