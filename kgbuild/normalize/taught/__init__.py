"""The types and relations that a user defines by example."""
