"""SSD-RL (Tang et al. 2020): a tagger that reads a sentence once for each possible predicate."""
