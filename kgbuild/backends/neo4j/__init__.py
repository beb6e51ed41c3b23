"""A Neo4j server as a copy of the graph, which may share its database with the user's own data."""
