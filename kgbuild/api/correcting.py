"""Calls that correct the graph."""

from kgbuild.api.file import GraphFile


class Correcting(GraphFile):
    pass
