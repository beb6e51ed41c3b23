"""Reads an answer in the format of the labelling guide, and finds its words in the text."""

import re
from dataclasses import dataclass, field
from itertools import product

TYPES = {"P": "Person", "O": "Organization", "L": "Location", "E": "Event", "W": "Object"}
ENDS = {
    "WORKS_AT": "P O", "MEMBER_OF": "PO O", "HOLDS_OFFICE": "P L", "CITIZEN_OF": "P L",
    "COLLEAGUE_OF": "P P", "ADVISES": "PO PO", "STUDIED_AT": "P O", "FOUNDED": "PO O",
    "FOUNDED_ON": "O T", "OWNS": "PO OLW", "ACQUIRED": "PO O", "FUNDED": "POL POLEW",
    "PART_OF": "OLWE OLWE", "HEADQUARTERED_IN": "O L", "LOCATED_IN": "LOEW L", "LIVES_IN": "P L",
    "BORN_IN": "P L", "DIED_IN": "P L", "BORN_ON": "P T", "DIED_ON": "P T", "SPOUSE_OF": "P P",
    "SIBLING_OF": "P P", "CHILD_OF": "P P", "RELATIVE_OF": "P P", "CREATED": "PO WL",
    "RECEIVED_AWARD": "POW WE", "SUED": "POL POL", "ACCUSED": "POL POL", "MET": "P P",
}  # fmt: skip
FLAGS = {"starts", "ends", "former", "future", "denied", "unsure", "alleged", "may"}
QUALIFIERS = {"role", "start", "end", "time", "place", "amount", "share", "about"}


class Mistake(Exception):
    """A line of the answer that does not fit the text."""


@dataclass
class Article:
    """Labels over numbered sentences. A span is (sentence, start, end), within that sentence."""

    sentences: list[str]
    entities: list[tuple[str, list[str]]] = field(default_factory=list)  # letter and forms
    mentions: dict[tuple[int, int, int], int] = field(default_factory=dict)  # span: entity
    pointers: dict[tuple[int, int, int], int] = field(default_factory=dict)  # the forms with "~"
    facts: list[dict] = field(default_factory=list)

    def read(self, lines):
        """Takes in the lines, and returns what is wrong with them."""
        mistakes, found = [], []
        names = [line for line in lines if line[:1] in TYPES and line[1:2] in (" ", "")]
        for line in names:
            for thing in filter(str.strip, line[2:].split(";")):
                try:
                    found += self._add_entity(line[0], [form.strip() for form in thing.split("|")])
                except Mistake as mistake:
                    mistakes.append(f"{line[0]} {thing.strip()}: {mistake}")
        # A form with sentence numbers wins, and then the longest.
        for _, span, entity, is_name in sorted(found, key=lambda f: (f[1][1] - f[1][2], f[0])):
            if not is_name:
                self.pointers.setdefault(span, entity)
            elif not any(_overlap(span, other) for other in self.mentions):
                self.mentions[span] = entity
        for line in lines:
            if line not in names:
                try:
                    self.facts.append(self._fact(*(cell.strip() for cell in line.split("|"))))
                except Mistake as mistake:
                    mistakes.append(f"{line}: {mistake}")
        return mistakes

    def _add_entity(self, letter, forms):
        found, missing, entity = [], [], len(self.entities)
        self.entities.append((letter, [form.lstrip("~").partition("@")[0] for form in forms]))
        for written in forms:
            form, _, numbers = written.lstrip("~").partition("@")
            is_name = written[:1] != "~"
            after = r"(?:s|:s)?(?!\w)" if is_name else r"(?!\w)" if len(form) < 3 else ""
            pattern = re.compile(rf"(?<!\w){re.escape(form)}{after}")
            spans = [
                (at, *match.span())
                for at, sentence in enumerate(self.sentences)
                if form and (not numbers or str(at + 1) in numbers.split(","))
                for match in pattern.finditer(sentence)
            ]
            found += [(not numbers, span, entity, is_name) for span in spans]
            missing += [] if spans else [form]
        if not found and letter != "L":
            raise Mistake(f"not in the text: {', '.join(missing)}")
        return found

    def _fact(self, number, subject="", relation="", target="", *rest):
        if not number.isdigit() or not 0 < int(number) <= len(self.sentences):
            raise Mistake("it starts with no sentence number of this article")
        if relation not in ENDS:
            raise Mistake("no such relation")
        at = int(number) - 1
        letters = ENDS[relation].split()
        pairs = product(self._ends(at, subject, letters[0]), self._ends(at, target, letters[1]))
        ends = min(pairs, key=lambda pair: _distance(pair[0][1], pair[1][1]))
        if ends[0][0] == ends[1][0] or not (spans := [span for _, span in ends if span]):
            raise Mistake("the ends are one thing, or neither is in the sentence")
        qualifiers = {}
        for key, _, words in (cell.partition("=") for cell in rest if cell and cell not in FLAGS):
            if key not in QUALIFIERS:
                raise Mistake(f"no such flag or qualifier: {key}")
            places = self._find(at, words)
            qualifiers[key] = min(places, key=lambda p: sum(_distance(p, s) for s in spans))
        flags = sorted(FLAGS.intersection(rest))
        return {"sentence": at, "relation": relation, "ends": ends, "flags": flags, **qualifiers}

    def _ends(self, at, written, letters):
        """Each (entity, span) that may be meant. A date has no entity, an implied end no span."""
        if letters == "T":
            return [(None, span) for span in self._find(at, written.partition("=")[0])]
        if written.startswith("^"):
            ends = [(self._entity(written[1:]), None)]
        elif "=" in written:
            words, _, name = written.partition("=")
            ends = [(self._entity(name), span) for span in self._find(at, words)]
        else:
            ends = [
                (entity, span)
                for place in self._find(at, written)
                for span, entity in (*self.pointers.items(), *self.mentions.items())
                if _overlap(place, span)
            ]
            if not ends:
                raise Mistake(f"{written!r} is no listed name; list it, or write words=Name")
        fitting = [end for end in ends if self.entities[end[0]][0] in letters]
        if not fitting:
            raise Mistake(f"{written!r} must be of type {' or '.join(letters)}")
        return fitting

    def _entity(self, name):
        for fits in (str.__eq__, str.__contains__):
            for entity, (_, forms) in enumerate(self.entities):
                if any(fits(form, name.strip()) for form in forms):
                    return entity
        raise Mistake(f"{name!r} is no listed name")

    def _find(self, at, written):
        words, _, nth = written.strip().partition("#")
        for pattern in (rf"(?<!\w){re.escape(words)}(?!\w)", re.escape(words)):
            if words and (matches := list(re.finditer(pattern, self.sentences[at]))):
                spans = [(at, *match.span()) for match in matches]
                return (spans[int(nth) - 1 : int(nth)] if nth.isdigit() else []) or spans
        raise Mistake(f"{words!r} is not in sentence {at + 1}")


def _overlap(a, b):
    return a[0] == b[0] and a[1] < b[2] and b[1] < a[2]


def _distance(a, b):
    if not a or not b:
        return 0
    return 10_000 if a == b else max(a[1] - b[2], b[1] - a[2], 0)


def blocks(answer):
    """The lines under each "## number"."""
    parts = re.split(r"^## *(\d+).*$", answer, flags=re.M)
    return {
        int(number): [line.strip() for line in body.splitlines() if line.strip()]
        for number, body in zip(parts[1::2], parts[2::2], strict=True)
    }


def record(article, starts, kept=None):
    """The labels with offsets, where sentence n begins at `starts[n]`. `kept` picks sentences."""
    kept = range(len(starts)) if kept is None else kept

    def offsets(span):
        return [starts[span[0]] + span[1], starts[span[0]] + span[2]] if span else []

    facts = [fact for fact in article.facts if fact["sentence"] in kept]
    spans = {"names": article.mentions, "pointers": article.pointers}
    used = {entity for own in spans.values() for span, entity in own.items() if span[0] in kept}
    used |= {entity for fact in facts for entity, _ in fact["ends"]} - {None}
    numbers = {entity: number for number, entity in enumerate(sorted(used))}
    things = []
    for entity in numbers:
        letter, (name, *_) = article.entities[entity]
        thing = {"type": TYPES[letter]}
        for key, own in spans.items():
            if found := sorted(offsets(s) for s, e in own.items() if e == entity and s[0] in kept):
                thing[key] = found
        is_written = any(name in article.sentences[at] for at in kept)
        things.append(thing | ({"name": name} if letter == "L" and not is_written else {}))
    rows = []
    for fact in facts:
        subject, target = ([numbers.get(entity), *offsets(span)] for entity, span in fact["ends"])
        qualifiers = {key: offsets(fact[key]) for key in sorted(QUALIFIERS) if key in fact}
        rows.append([subject, fact["relation"], target, fact["flags"], qualifiers])
    return {"things": things, "facts": rows}
