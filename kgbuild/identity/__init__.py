"""Which names denote one thing, and which statements state one fact. Pure functions, no storage."""
