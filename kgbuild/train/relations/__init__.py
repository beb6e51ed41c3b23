"""Trains the name head and the relation head on labelled text."""
