# The format is described in ../en/hyphens.yaml.
second_parts: [vd]
conjunctions: [och, eller, samt]
