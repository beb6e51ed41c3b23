"""Helps to write a schema: by questions about a graph's sentences, and by suggestions."""
