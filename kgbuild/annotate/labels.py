"""What the network predicts, and where each head lies in its output. Training shares these."""

from functools import cache
from itertools import accumulate

from kgbuild.types.graph import EntityType

WINDOW = 128  # words in one pass of the encoder
DOT_SCALE = 0.1  # on the dot product of two heads, to keep it small as training starts

PARTS_OF_SPEECH = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)

# The empty value means that a word lacks the feature.
FEATURES = {
    "Case": ("", "Nom", "Acc", "Dat", "Gen"),
    "Definite": ("", "Def", "Ind"),
    "Degree": ("", "Pos", "Cmp", "Sup"),
    "Gender": ("", "Masc", "Fem", "Neut", "Com"),
    "Mood": ("", "Ind", "Imp", "Sub"),
    "Number": ("", "Sing", "Plur"),
    "Person": ("", "1", "2", "3"),
    "Polarity": ("", "Neg"),
    "Poss": ("", "Yes"),
    "PronType": ("", "Prs", "Art", "Dem", "Rel", "Int", "Ind", "Neg", "Tot"),
    "Reflex": ("", "Yes"),
    "Tense": ("", "Pres", "Past"),
    "VerbForm": ("", "Fin", "Inf", "Part", "Ger", "Sup"),
    "Voice": ("", "Act", "Pass"),
}
FEATURE_VALUES = max(map(len, FEATURES.values()))

RELATIONS = (
    *("root", "acl", "acl:relcl", "advcl", "advcl:relcl", "advmod", "amod", "appos", "aux"),
    *("aux:pass", "case", "cc", "ccomp", "compound", "compound:prt", "conj", "cop", "csubj"),
    *("csubj:outer", "csubj:pass", "dep", "det", "det:poss", "discourse", "dislocated", "expl"),
    *("expl:pv", "fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod", "nmod:desc"),
    *("nmod:poss", "nmod:unmarked", "nsubj", "nsubj:outer", "nsubj:pass", "nummod", "obj", "obl"),
    *("obl:agent", "obl:unmarked", "orphan", "parataxis", "punct", "reparandum", "vocative"),
    "xcomp",
)

# Name tag 0 is outside any name; type k begins with tag 2k + 1 and goes on with tag 2k + 2.
NAME_TYPES: tuple[EntityType, ...] = (
    "Person",
    "Organization",
    "Location",
    "Event",
    "Object",
    "Time",
)

_WIDTHS = {
    "pos": len(PARTS_OF_SPEECH),
    "features": len(FEATURES) * FEATURE_VALUES,
    "names": 1 + 2 * len(NAME_TYPES),
    "start": 1,
    "arc_dependent": 96,
    "arc_head": 96,
    "relation_dependent": 96,
    "relation_head": 96,
    "anaphor": 96,
    "antecedent": 96,
    "pair_weights": 5,
    "no_antecedent": 1,
}
HEADS = {
    name: slice(stop - width, stop)
    for (name, width), stop in zip(_WIDTHS.items(), accumulate(_WIDTHS.values()), strict=True)
}
OUTPUT_WIDTH = sum(_WIDTHS.values())


@cache
def feature_set(chosen: bytes) -> frozenset[str]:
    """The features that one value number for each of FEATURES stands for."""
    named = zip(FEATURES.items(), chosen, strict=True)
    return frozenset(f"{name}={values[value]}" for (name, values), value in named if value)
