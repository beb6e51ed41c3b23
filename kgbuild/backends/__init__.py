"""Projections of the store: Cypher engines, RDF and files. Each can be rebuilt from it."""
