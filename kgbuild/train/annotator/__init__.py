"""Trains the built-in annotator."""
