"""From a question to an answer with marked quotes, or to the reason why there is none."""
