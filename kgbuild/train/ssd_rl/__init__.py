"""Trains the SSD-RL tagger on unlabelled text."""
