"""Learns the tables of endings that `annotate.lemmas` reads.

The treebanks are too small to show most irregular words, so simplemma's dictionaries lemmatise
the plain text too. They know nothing of parts of speech, which the teacher's tags supply.
"""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from os.path import commonprefix
from pathlib import Path

import numpy as np
from simplemma.strategies import DictionaryLookupStrategy

from kgbuild.annotate import model_files
from kgbuild.annotate.labels import FEATURES, PARTS_OF_SPEECH, feature_set
from kgbuild.annotate.lemmas import WHOLE_WORD, Rule, word_class
from kgbuild.annotate.spelling import plain_form
from kgbuild.train.annotator.corpora import SOURCES, read_trees
from kgbuild.train.annotator.table import Corpus, Words, training_words

Lemmas = dict[tuple[str, str], str]  # by word class and form in lower case

_BASES = {"verb": "verb base", "participle": "verb base", "noun": "noun base", "adj": "adj"}
_OFTEN_CONFUSED = {"verb": "participle", "participle": "verb", "noun base": "noun"}
_UNINFLECTED = ("propn", "punct", "sym", "num", "x")


def write_lemma_rules(
    language: str, data: Path, corpora: dict[str, Corpus], forms: list[str], folder: Path
) -> None:
    words = training_words(language)
    sources = {name: source for name, source in SOURCES.items() if source.language == language}
    tagged = {p for n in sources.keys() & corpora for p in _tagged_forms(corpora[n].words, forms)}
    files = sorted({f for s in sources.values() for f in s.files if f.endswith(".conllu")})
    lemmas = _from_dictionary(language, tagged) | _from_treebanks(data, files)
    for entry in words.get("irregular_verbs", ()):
        lemma, *inflected = entry.split()
        lemmas |= {("verb", form + passive): lemma for form in inflected for passive in ("", "s")}
    for (kind, form), lemma in list(lemmas.items()):
        if kind in _OFTEN_CONFUSED:
            lemmas.setdefault((_OFTEN_CONFUSED[kind], form), lemma)
    infixes = words.get("infixes", {})
    examples: dict[str, list[tuple[str, Rule]]] = defaultdict(list)
    for (kind, form), lemma in sorted(lemmas.items()):
        examples[kind].append((WHOLE_WORD + form, _rule(form, lemma, infixes.get(kind, ""))))
    tables = {kind: dict(_endings(pairs, 1, Rule(0, ""))) for kind, pairs in examples.items()}
    rules = sorted({rule for table in tables.values() for rule in table.values()})
    numbers = {rule: number for number, rule in enumerate(rules)}
    endings = {kind: {end: numbers[r] for end, r in own.items()} for kind, own in tables.items()}
    stored = {"capital_nouns": "capital_nouns" in words, "rules": rules, "endings": endings}
    text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    path = folder / model_files.LEMMAS.format(language=language)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def _tagged_forms(words: Words, forms: list[str]) -> Iterator[tuple[str, str]]:
    tags = np.column_stack([words["pos"], words["features"]]).view(f"V{len(FEATURES) + 1}")
    for tag, form in set(zip(tags[:, 0].tolist(), words["form"].tolist(), strict=True)):
        if forms[form].isalpha():
            yield word_class(PARTS_OF_SPEECH[tag[0]], feature_set(tag[1:])), forms[form].lower()


def _from_dictionary(language: str, tagged: set[tuple[str, str]]) -> Lemmas:
    """The dictionary's lemmas that fit the part of speech that each word was met as."""
    dictionary, words = DictionaryLookupStrategy(), training_words(language)
    infinitives = tuple(words.get("infinitive_endings", ()))
    lemmas = {}
    for kind, form in tagged:
        if kind not in _BASES and kind not in _BASES.values():
            continue
        capital = kind.startswith("noun") and "capital_nouns" in words
        lemma = (dictionary.get_lemma(form.title() if capital else form, language) or "").lower()
        base = _BASES.get(kind, kind)
        is_verb = base == "verb base" and lemma.endswith(infinitives)
        if kind.endswith("base") and lemma != form and not is_verb and not capital:
            lemma = form
        if kind == "participle" and lemma == form:  # listed as the adjective that it also is
            continue
        if lemma.isalpha() and (is_verb or (base, lemma) in tagged):
            lemmas[kind, form] = lemma
    return lemmas


def _from_treebanks(data: Path, files: list[str]) -> Lemmas:
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for tree in (tree for file in files for tree in read_trees(data / f"{file}.gz")):
        for word in tree:
            kind = word_class(word["upos"], frozenset(map("=".join, word["feats"].items())))
            lemma = word["lemma"].partition("|")[0]
            odd = "Typo" in word["feats"] or "-" in word["form"] + lemma or lemma == "_"
            if kind not in _UNINFLECTED and not odd:
                lemma = lemma if lemma == "I" else lemma.lower()
                for form in {word["form"], word.get("written", word["form"])}:
                    seen[kind, plain_form(form).lower()][lemma] += 1
    return {key: lemmas.most_common(1)[0][0] for key, lemmas in seen.items()}


def _rule(form: str, lemma: str, infix: str) -> Rule:
    """The rule that rewrites least."""
    rules = []
    for removed in ("", infix):
        stem = form.replace(removed, "", 1)
        shared = len(commonprefix([stem, lemma]))  # noqa: RUF071 (words, not paths)
        rules.append(Rule(len(stem) - shared, lemma[shared:], removed))
    return min((rule for rule in rules if rule.apply(form) == lemma), key=lambda r: len(r.add))


def _endings(
    examples: list[tuple[str, Rule]], length: int, inherited: Rule
) -> Iterator[tuple[str, Rule]]:
    """The endings whose commonest rule differs from that of the next shorter ending."""
    groups = defaultdict(list)
    for word, rule in examples:
        if len(word) >= length:
            groups[word[-length:]].append((word, rule))
    for ending, group in groups.items():
        votes = Counter(rule for _, rule in group if rule.drop <= length)
        right = sum(inherited.apply(word[1:]) == rule.apply(word[1:]) for word, rule in group)
        if right == len(group):
            continue
        best, count = votes.most_common(1)[0] if votes else (inherited, 0)
        # One odd word speaks for others only once the ending is nearly all of it.
        is_general = count > 1 or length >= min(len(group[0][0]) - 1, 6)
        if count > right and is_general:
            yield ending, best
        yield from _endings(group, length + 1, best if count > right and is_general else inherited)
