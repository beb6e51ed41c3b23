"""Which relation a sentence states: candidates are proposed, and a learned head scores them."""
