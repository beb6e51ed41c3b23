# The format is described in ../en/hyphens.yaml.
second_parts: []
conjunctions: [und, oder, bzw, sowie]
