"""The user's corrections: their model, how they are made and applied, and what to review."""
