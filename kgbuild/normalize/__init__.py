"""From one document's triples to its findings: who is who, which relation, and when."""
