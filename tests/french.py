"""A few model-labelled French sentences as CoNLL-U."""

# Word, lemma, part of speech, features, head, relation and name tag.
_FINITE = "Mood=Ind|Tense=Pres|VerbForm=Fin"
_PARTICIPLE = "Tense=Past|VerbForm=Part"
_SENTENCES = f"""
Marie Marie PROPN _ 4 nsubj B-PER
Dupont Dupont PROPN _ 1 flat:name I-PER
a avoir AUX {_FINITE} 4 aux:tense O
fondé fonder VERB {_PARTICIPLE} 0 root O
Velmora Velmora PROPN _ 4 obj B-ORG
. . PUNCT _ 4 punct O

Elle il PRON Gender=Fem|Person=3|PronType=Prs 2 nsubj O
habite habiter VERB {_FINITE} 0 root O
à à ADP _ 4 case O
Lyon Lyon PROPN _ 2 obl B-LOC
. . PUNCT _ 2 punct O

Paul Paul PROPN _ 4 nsubj B-PER
Morel Morel PROPN _ 1 flat:name I-PER
ne ne ADV Polarity=Neg 4 advmod O
dirige diriger VERB {_FINITE} 0 root O
pas pas ADV Polarity=Neg 4 advmod O
Velmora Velmora PROPN _ 4 obj B-ORG
. . PUNCT _ 4 punct O
"""
TEXT = "Marie Dupont a fondé Velmora. Elle habite à Lyon. Paul Morel ne dirige pas Velmora."


def rows(written=_SENTENCES):
    return [[row.split() for row in block.splitlines()] for block in written.strip().split("\n\n")]


def conllu(written=_SENTENCES):
    lines = []
    for sentence in rows(written):
        for number, (word, lemma, pos, features, head, relation, tag) in enumerate(sentence, 1):
            misc = f"NER={tag}" + "|SpaceAfter=No" * (number == len(sentence) - 1)
            cells = (number, word, lemma, pos, pos, features, head, relation, "_", misc)
            lines.append("\t".join(map(str, cells)))
        lines.append("")
    return "\n".join(lines) + "\n"
