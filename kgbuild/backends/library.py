"""Load queries and bind their parameters, which a file declares in its opening comment."""

import json
import os
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from kgbuild import resources
from kgbuild.errors import KgbuildError
from kgbuild.store import Store
from kgbuild.store.lookup import find_employer
from kgbuild.types.graph import BUILT_IN_TYPES, DEFAULT_CONFIDENCE, EntityType

Row: TypeAlias = dict[str, Any]

# // $at (year, default ""): only this year
_DECLARATION = re.compile(r"^(?://|#) \$(\w+) \((\w+)(?:, default (.+?))?\): ", re.MULTILINE)
_STRING = r"'(?:\\.|[^'\\])*'" + r'|"(?:\\.|[^"\\])*"'
_NAMES: dict[str, EntityType | None] = {
    "person": "Person",
    "organization": "Organization",
    "employer": "Organization",  # or a place
    "entity": None,
}
# What the value of each other kind of parameter looks like, and how it is read.
_VALUES: dict[str, tuple[str, str, Callable[[str], Any]]] = {
    "text": (r"(?s).*", "text", str),
    "year": (r"(\d{4})?", "a year such as 2019", str),
    "date": (r"\d{4}-\d\d-\d\d", "a date such as 2019-03-31", lambda t: str(date.fromisoformat(t))),
    "number": (r"\d*\.?\d+(e-\d+)?", "a number", float),
    "flag": (r"(?i)true|false", "true or false", lambda text: text.lower() == "true"),
}


class QueryLanguage(NamedTuple):
    folder: Path  # of its library
    suffix: str
    tokens: re.Pattern[str]  # comments, strings and, in the one group, parameters' names


_CYPHER_TOKENS = re.compile(rf"(?s)//[^\n]*|/\*.*?\*/|`[^`]*`|{_STRING}|\$(\w+)")
_SPARQL_TOKENS = re.compile(rf"(?s)#[^\n]*|<[^<>\s]*>|{_STRING}|\$(\w+)")
CYPHER = QueryLanguage(resources.CYPHER, ".cypher", _CYPHER_TOKENS)
SPARQL = QueryLanguage(Path(__file__).parent / "rdf", ".rq", _SPARQL_TOKENS)


class Parameter(NamedTuple):
    kind: str
    default: str | None


class Question(NamedTuple):
    text: str
    language: QueryLanguage

    @property
    def summary(self) -> str:
        return self.text.partition("\n")[0].removeprefix("// ")

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {
            match[1]: Parameter(match[2], match[3] and match[3].strip('"'))
            for match in _DECLARATION.finditer(self.text)
            if match[2] in (*_NAMES, *_VALUES, "list")
        }

    @property
    def entities(self) -> list[str]:
        """List the parameters that name an entity."""
        return [name for name, parameter in self.parameters.items() if parameter.kind in _NAMES]

    def text_for(self, store: Store) -> str:
        """The query. Where one of the library's lists the types, the graph's own are added."""
        if self not in library().values():
            return self.text
        own = "".join(f"|`{kind}`" for kind in store.types() if kind not in BUILT_IN_TYPES)
        return self.text.replace("|Event|Object", f"|Event|Object{own}")

    def bind(self, given: Mapping[str, Any], store: Store | None) -> dict[str, Any]:
        """Fill in defaults, check values, and turn each name into its entity's id."""
        used = dict.fromkeys(filter(None, self.language.tokens.findall(self.text)))
        unknown = [name for name in given if name not in used]
        # A misspelt parameter would go unnoticed where there is a default, or $name is a variable.
        if unknown and (self.parameters or self.language is SPARQL):
            known = ", ".join(used) or "none"
            raise KgbuildError(f"no parameter is called {unknown[0]}; there are {known}")
        declared = {
            "today": Parameter("date", date.today().isoformat()),
            "min_confidence": Parameter("number", str(DEFAULT_CONFIDENCE)),
            **self.parameters,
        }
        defaults = {name: p.default for name, p in declared.items() if p.default is not None}
        values: dict[str, Any] = {**defaults, **given}
        if self.language is SPARQL:  # where a $name without a value is an ordinary variable
            used = dict.fromkeys(name for name in used if name in values | declared)
        if missing := [name for name in used if name not in values]:
            raise KgbuildError(f"the query needs a value: --param {missing[0]}=VALUE")
        for name in used.keys() & declared.keys():
            kind, text = declared[name].kind, str(values[name])
            if kind in _VALUES:
                values[name] = _checked(name, text, kind)
            elif kind == "list":
                items = values[name] if isinstance(values[name], list) else [text]
                values[name] = [*map(str, items)]
            elif store and kind == "employer":
                values[name] = find_employer(store.db, text).id
            elif store:
                values[name] = store.find(text, _NAMES[kind]).id
        return {name: values[name] for name in used}


@cache
def library(language: QueryLanguage = CYPHER) -> dict[str, Question]:
    files = sorted(language.folder.glob(f"*{language.suffix}"), key=lambda path: path.stem)
    return {path.stem: Question(path.read_text(encoding="utf-8"), language) for path in files}


def catalogue() -> Iterator[Row]:
    """List the named questions. An optional parameter is shown with its default."""
    for name, question in library().items():
        given = question.parameters.items()
        shown = [key if p.default is None else f"[{key}={p.default}]" for key, p in given]
        yield {"name": name, "parameters": shown, "question": question.summary}


def load(source: str | Path, language: QueryLanguage = CYPHER) -> Question:
    """Load a question by its name, from a file, or from the query's own text."""
    source = str(source)
    questions = library(language)
    if (name := source.replace("_", "-")) in questions:
        return questions[name]
    # Path.is_file raises for a query that is too long to be a file's name.
    looks_like_a_file = source.endswith(language.suffix) or re.fullmatch(r"\S+\.\w+", source)
    if looks_like_a_file or os.path.isfile(source):  # noqa: PTH113
        from kgbuild.read import read_documents

        try:
            return Question(next(read_documents(Path(source), source)).text, language)
        except KgbuildError as error:
            raise KgbuildError(f"{source} {error}") from None
    if re.fullmatch(r"[\w-]*", source):
        raise KgbuildError(f"no question is called {source!r}; there are {', '.join(questions)}")
    return Question(source, language)


def parse_value(text: str) -> Any:
    """Read a value typed on a command line: text, unless it is a JSON number, flag or list."""
    if re.fullmatch(r'true|false|null|-?\d{1,15}(\.\d+)?|\[.*\]|".*"', text):
        with suppress(ValueError):
            return json.loads(text)
    return text


def without_keywords(query: str, words: re.Pattern[str]) -> str | None:
    """Garble these words wherever they stand in a query, or give None if it has none of them.

    The result still parses only if none was a keyword. So the engine's own parser tells keywords
    from names, strings and comments, and nothing runs that could do what the keywords do.
    """
    salt = secrets.token_hex(8)
    garbled, count = words.subn(lambda word: word[0][0] + salt + word[0][1:], query)
    return garbled if count else None


def _checked(name: str, text: str, kind: str) -> Any:
    pattern, expected, read = _VALUES[kind]
    if re.fullmatch(pattern, text):
        with suppress(ValueError):
            return read(text)
    raise KgbuildError(f"{name} must be {expected}, not {text!r}")
