"""Answer questions from the store, with marked quotes or the reason why there is no answer."""
