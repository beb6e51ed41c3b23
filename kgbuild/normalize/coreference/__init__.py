"""Which mentions of one document denote the same thing."""
