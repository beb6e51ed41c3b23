"""The Python API."""

from kgbuild.api.graph import Graph

__all__ = ["Graph"]
