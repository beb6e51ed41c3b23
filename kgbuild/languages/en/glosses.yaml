# Other languages give the English for their common verbs and prepositions here.
