"""A whole run: files in, analysed by workers, and written to the graph."""
