"""What the user says about the graph: rules, their files, and what is worth a look."""
