"""Copies of the store for other engines: Ladybug, Neo4j and RDF. Each can be rebuilt from it."""
