"""Offers the questions of `Graph` as tools, with their own arguments and docstrings."""

import inspect
import warnings
from collections.abc import Callable
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from kgbuild.api.questions import GraphReader
from kgbuild.errors import KgbuildError, OutdatedGraphWarning
from kgbuild.mcp.pages import NOTICE, PAGE, page

_INSTRUCTIONS = f"""A knowledge graph of the user's documents. Begin with `find` for any words, or \
`entities` for a name, and cite each claim by its quote and document. Only a row whose status is \
"asserted" is a fact. An empty answer means that nothing was found, not that it is untrue.
{NOTICE}"""
# Each tool's method, and those of its arguments that an assistant may give. None is a query.
_TOOLS = {
    "find": ("find", "words entity"),
    "said": ("said", "name about"),
    "timeline": ("timeline", "name about since all"),
    "facts": ("facts", "words entity relation since new all"),
    "about": ("about", "name"),
    "staff": ("staff", "name role at include_former"),
    "colleagues": ("colleagues", "name at include_former"),
    "path": ("path_between", "name other"),
    "why": ("why", "fact_id"),
    "entities": ("entities", "name type"),
    "documents": ("documents", ""),
}
_TEXT = Annotated[str, Field(max_length=500)]
_TYPES: dict[str, Any] = {
    **dict.fromkeys(("all", "new", "include_former"), bool),
    "at": Annotated[int, Field(ge=1, le=9999, description="A year")] | None,
    "offset": Annotated[int, Field(ge=0, le=10_000, description="The `next_offset` of a page")],
    "limit": Annotated[int, Field(ge=1, le=50)],
}


def server_for(graph: GraphReader) -> MCPServer:
    graph.stats()  # without a graph, fail now and not at each question
    warnings.simplefilter("ignore", OutdatedGraphWarning)  # that call has given it
    server = MCPServer("kgbuild", instructions=_INSTRUCTIONS, log_level="WARNING")
    hints = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    for name, (method, arguments) in _TOOLS.items():
        ask = getattr(graph, method)
        tool = _tool(graph, ask, arguments.split())
        server.add_tool(tool, name, description=inspect.getdoc(ask), annotations=hints)
    return server


def _tool(graph: GraphReader, ask: Callable[..., Any], names: list[str]) -> Callable[..., Any]:
    own = inspect.signature(ask).parameters
    # `name` is the method's first argument, whatever that is called there.
    spelt = {name: next(iter(own)) if name == "name" else name for name in names}

    def tool(offset: int, limit: int, **given: Any) -> dict[str, Any]:
        given = {spelt[name]: value for name, value in given.items()}
        try:
            found = ask(**given, **({"limit": offset + limit + 1} if "limit" in own else {}))
            return page(graph, found, offset, limit)
        except KgbuildError as error:
            raise ToolError(str(error)) from error

    defaults = {name: own[spelt[name]].default for name in names} | {"offset": 0, "limit": PAGE}
    parameters = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=default,
            annotation=_TYPES.get(name, _TEXT | None if default is None else _TEXT),
        )
        for name, default in defaults.items()
    ]
    tool.__signature__ = inspect.Signature(parameters, return_annotation=dict[str, Any])  # type: ignore[attr-defined]
    return tool
