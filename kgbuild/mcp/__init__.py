"""A read-only server for assistants, by the Model Context Protocol."""
