"""Turn documents into a knowledge graph whose every fact cites its sentence."""
