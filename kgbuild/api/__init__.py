"""The public API: one class, put together from a part for each kind of work."""

from kgbuild.api.asking import Asking
from kgbuild.api.building import Building
from kgbuild.api.correcting import Correcting
from kgbuild.api.exploring import Exploring
from kgbuild.api.inspecting import Inspecting
from kgbuild.api.sharing import Sharing


class Graph(Building, Exploring, Asking, Correcting, Inspecting, Sharing):
    """A knowledge graph in one file, which the first `ingest` creates.

    Nothing stays open between calls, and each call sees the graph as it was last committed.
    """
