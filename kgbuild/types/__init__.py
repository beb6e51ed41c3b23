"""The values that pass between stages: document, annotation, extraction, findings, graph."""
