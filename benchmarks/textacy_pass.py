"""The peer: textacy's subject-verb-object pass. It runs in the peer's own environment."""

import json
import sys
import time

import spacy
from textacy.extract.triples import subject_verb_object_triples

nlp = spacy.load("en_core_web_sm")
with open(sys.argv[1], encoding="utf-8") as file:  # noqa: PTH123
    texts = [json.loads(line)["text"] for line in file]
started = time.process_time()
triples = sum(1 for doc in nlp.pipe(texts, batch_size=16) for _ in subject_verb_object_triples(doc))
print(json.dumps({"triples": triples, "cpu": time.process_time() - started}))
