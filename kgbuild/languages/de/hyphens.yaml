# The format is described in ../en/hyphens.yaml.
conjunctions: [und, oder, bzw, sowie]
