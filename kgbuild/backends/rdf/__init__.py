"""The graph as RDF. Turtle is written directly; every other syntax, and SPARQL, start from it."""
