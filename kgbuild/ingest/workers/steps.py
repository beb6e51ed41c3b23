"""The two things that workers do: read a file that is slow to read, and analyse a document."""

import io
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from kgbuild.errors import DocumentError, KgbuildError
from kgbuild.ingest.workers import Job, Workers
from kgbuild.parts import joined, parts_of
from kgbuild.pipeline import Pipeline
from kgbuild.read import ReadOptions, read_documents
from kgbuild.read.decoding import Note
from kgbuild.read.files import read_source
from kgbuild.read.formats import kind_of
from kgbuild.read.source import InputFile
from kgbuild.store.writer import Origin
from kgbuild.types.document import Document
from kgbuild.types.findings import Findings

# Reading a byte of HTML, PDF or Word takes very roughly a twentieth of analysing a character.
_BYTES_TO_A_CHARACTER = 20
_CHARACTERS_TO_OPEN_A_FILE = 300
_CHARACTERS_TO_OPEN_A_PDF = 4_000  # each is read in a process of its own
_MAX_BYTES_SENT = 20_000_000  # of one file. A larger one is read here, to bound the work in flight.

Reader: TypeAlias = Callable[[Note], Iterator[Document]]
_Read: TypeAlias = list[Document | str | KgbuildError]  # what a file gave, with notes and an error
Analysed: TypeAlias = tuple[Findings, str] | str  # findings and their maker, or why there are none


class SourceFile(NamedTuple):
    path: Path
    name: str
    origin: Origin


def read_all(
    workers: Workers, pipeline: Pipeline, files: Iterable[SourceFile], options: ReadOptions
) -> Generator[tuple[SourceFile, Reader], None, None]:
    """Give each file with its reader. Workers have already read those that are slow to read."""
    others: list[SourceFile] = []

    def jobs() -> Iterator[Job[SourceFile]]:
        for file in files:
            if content := _content_to_send(file, options):
                kind = kind_of(file.path)
                weight = _CHARACTERS_TO_OPEN_A_PDF if kind == ".pdf" else _CHARACTERS_TO_OPEN_A_FILE
                weight += len(content) // _BYTES_TO_A_CHARACTER
                yield Job(file, (file.name, kind, content, options), weight)
            else:
                others.append(file)

    with closing(workers.map(_read, pipeline, jobs())) as results:
        yield from ((file, partial(_replay, read)) for file, read in results)
    yield from ((file, partial(read_documents, file.path, file.name, options)) for file in others)


def analyse_all(
    workers: Workers, pipeline: Pipeline, documents: Iterable[Document], idle: Callable[[], None]
) -> Generator[tuple[Document, Analysed], None, None]:
    """Give each document with what it says. `idle` is called while the last workers finish."""

    def jobs() -> Iterator[Job[tuple[Document, list[Analysed | None], int]]]:
        for document in documents:
            parts = parts_of(document)
            results: list[Analysed | None] = [None] * len(parts)
            yield from (Job((document, results, n), p, len(p.text)) for n, p in enumerate(parts))

    with closing(workers.map(_analyse, pipeline, jobs(), idle)) as done:
        for (document, results, number), result in done:
            results[number] = result
            if None not in results:
                yield document, _whole(document, results, pipeline)


def _whole(document: Document, parts: list[Analysed | None], pipeline: Pipeline) -> Analysed:
    analysed = [part for part in parts if isinstance(part, tuple)]
    if len(analysed) < len(parts):
        return next(part for part in parts if isinstance(part, str))
    for findings, maker in analysed:  # a cluster's worker may have another model of Stanza's
        if maker != (ours := pipeline.maker(findings.language, bool(document.parse))):
            raise KgbuildError(f"a worker with {maker} is refused; give it {ours}")
    return joined(document, [findings for findings, _ in analysed]), maker


def _content_to_send(file: SourceFile, options: ReadOptions) -> bytes | None:
    if file.origin.bytes and not options.format and file.path.suffix.lower() != ".gz":
        with suppress(OSError):  # which reading it here will report
            if file.path.stat().st_size <= _MAX_BYTES_SENT:
                return file.path.read_bytes()
    return None


def _read(_pipeline: Pipeline, file: tuple[str, str, bytes, ReadOptions]) -> _Read:
    name, kind, content, options = file
    read: _Read = []
    source = InputFile(io.BytesIO(content), name, options, read.append)
    try:
        read.extend(read_source(source, kind, len(content)))
    except KgbuildError as error:
        read.append(error)
    return read


def _replay(read: _Read, note: Note) -> Iterator[Document]:
    """Yield the documents, pass on the notes and raise the error, as `read_documents` would."""
    for each in read:
        if isinstance(each, KgbuildError):
            raise each
        if isinstance(each, str):
            note(each)
        else:
            yield each


def _analyse(pipeline: Pipeline, document: Document) -> Analysed:
    try:
        findings = pipeline.analyse(document)
        return findings, pipeline.maker(findings.language, bool(document.parse))
    except DocumentError as error:
        return str(error)
    except KgbuildError:
        raise  # about the model or the settings, so no other document would fare better
    except Exception as error:
        # One odd text must not cost a night's run. The report names it, and the run fails.
        return f"could not be analysed, which is a fault in kgbuild: {error!r}"
