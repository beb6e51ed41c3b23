"""From parsed sentences to tuples, and from tuples to compact triples."""
