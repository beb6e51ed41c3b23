"""Cypher with no server: the embedded engine Ladybug, on a cache that follows the graph."""
