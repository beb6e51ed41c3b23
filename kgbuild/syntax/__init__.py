"""Trees and phrases, and the questions about them that the extractors and the normalizer share."""
