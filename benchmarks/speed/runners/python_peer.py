"""PEER FILE...: runs a peer on each file, and prints the CPU-seconds for the last.

It runs in the peers' own environment. A NUL separates the documents in a file.
"""

import sys
import time
from pathlib import Path


def textacy(*without):
    import spacy
    from textacy.extract.triples import subject_verb_object_triples

    nlp = spacy.load("en_core_web_sm", exclude=without)
    return lambda texts: ([*subject_verb_object_triples(d)] for d in nlp.pipe(texts, batch_size=16))


def triplet_extract():
    from triplet_extract import OpenIEExtractor

    extractor = OpenIEExtractor()
    return lambda texts: extractor.extract_batch(texts, progress=False)


peer, *files = sys.argv[1:]
extract = {
    "textacy": textacy,
    "textacy-lean": lambda: textacy("ner"),  # its triples make no use of the entities
    "triplet-extract": triplet_extract,
}[peer]()
for file in files:
    started = time.process_time()
    triples = sum(map(len, extract(Path(file).read_text(encoding="utf-8").split("\0"))))
assert triples
print(time.process_time() - started)
