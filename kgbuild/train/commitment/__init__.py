"""Trains the commitment head."""
