"""Finds direct and reported speech in one document, and the words that name its speakers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kgbuild.annotate.spelling import DOUBLE_QUOTES, QUOTES
from kgbuild.languages import word_lists
from kgbuild.syntax.clauses import is_passive, subject_of, verb_key
from kgbuild.syntax.stance import is_denied, stance_of
from kgbuild.syntax.tree import DASHES, Nodes, Tree, TreeNode, text_of

_MARKS = QUOTES | {"‚"}
_STOPS = frozenset(",.!?…")
_LONGEST_LABEL = 12  # words, as in "JO BERG, CHIEF EXECUTIVE OF ACME:"
_FEWEST_TURNS = 3
_SHORT_WORD = 3  # letters; in the title of a work, every longer one has a capital


@dataclass(slots=True, eq=False)
class Speech:
    """What one sentence has of somebody's words."""

    tree: Tree
    opens_paragraph: bool
    quoted: set[TreeNode] = field(default_factory=set)
    runs_on: bool = False  # it begins inside a quotation of the sentence before
    speaker: TreeNode | None = None
    cue: TreeNode | None = None  # the "said" or "according", if this sentence has one

    @property
    def outside(self) -> Nodes:
        """The writer's own words."""
        return [n for n in self.tree.nodes if n not in self.quoted and n.text[0].isalnum()]


def speech_in(trees: Sequence[Tree], text: str) -> list[Speech]:
    """Give an item for each sentence. Its speaker is None if it reports nobody's words."""
    gaps = ["\n\n", *(text[a.sentence.end : b.sentence.start] for a, b in pairwise(trees))]
    found = [
        Speech(tree, gap.count("\n") > 1 or ("\n" in gap and tree.nodes[0].text in DASHES))
        for tree, gap in zip(trees, gaps, strict=False)
    ]
    _mark_quoted(found, text)
    _mark_dashed(found)
    for speech in found:
        speech.cue, speech.speaker = next(_cues(speech), (None, None))
    for earlier, later in pairwise(found):
        if later.runs_on:
            later.speaker = later.speaker or earlier.speaker
    for later, earlier in pairwise(reversed(found)):
        if later.runs_on:
            earlier.speaker = earlier.speaker or later.speaker
    for earlier, later in pairwise(found):
        later.speaker = later.speaker or _continued(earlier, later)
    _mark_turns(found, gaps)
    return found


def _mark_turns(sentences: list[Speech], gaps: list[str]) -> None:
    """In a transcript, "JO BERG:" holds until the next label. A lone one holds for its line."""
    lines = [(speech, "\n" in gap) for speech, gap in zip(sentences, gaps, strict=False)]
    labels = {speech: _label(speech.tree) for speech, opens_line in lines if opens_line}
    turns = [text_of(label) for label in labels.values() if label]
    # Somebody speaks twice in a transcript, unlike in a row of captions.
    is_transcript = len(turns) >= _FEWEST_TURNS and len(set(turns)) < len(turns)
    speaker = None
    for speech, opens_line in lines:
        label, nodes = labels.get(speech, []), speech.tree.nodes
        if label or (opens_line and not is_transcript):
            speaker = next((node for node in label if _is_speaker(speech.tree, node)), None)
            # A headline names its subject so, and a turn in quotation marks ends with them.
            if speech.quoted or (speech is sentences[0] and nodes[-1].text not in _STOPS):
                speaker = None
        if speaker and not speech.quoted:
            speech.speaker, speech.quoted = speaker, set(nodes[len(label) :])
            speech.cue, speech.runs_on = label[-1] if label else None, not label


def _is_speaker(tree: Tree, name: TreeNode) -> bool:
    """ "JO BERG:" and "Jo Berg, mayor:" are labels of a speaker, and "Jo Berg Photo:" is none."""
    after = tree.after(name.name.nodes[-1]) if name.name and name.is_a("Person") else None
    return after is not None and not after.text[0].isalnum()


def _label(tree: Tree) -> Nodes:
    """The first words up to a colon, unless they are a clause."""
    colon = next((node.index for node in tree.nodes[:_LONGEST_LABEL] if node.text == ":"), -1)
    words = tree.nodes[: colon + 1]
    return [] if any(node.pos == "VERB" and not node.text.isupper() for node in words) else words


def _mark_quoted(sentences: list[Speech], text: str) -> None:
    """Find the words in quotation marks. A mark that is never closed holds for its sentence."""
    opened: list[str] = []  # the marks, from the outermost
    pending: list[Speech] = []  # later sentences, which are inside if the quotation is closed

    def confirm() -> None:
        for inside in pending:
            inside.runs_on = True
            inside.quoted.update(inside.tree.nodes)
        pending.clear()

    for speech in sentences:
        nodes = speech.tree.nodes
        # Each paragraph of a long quotation opens with a mark, and only the last is closed.
        resumes = bool(opened) and nodes[0].text in _MARKS and _opens(nodes[0], text)
        if resumes and (speech.opens_paragraph or not pending):
            confirm()
            speech.runs_on = True
        if resumes or speech.opens_paragraph:
            opened, pending = [], []
        del opened[1:]
        carried, done = bool(opened), 0
        marks = [node for node in nodes if node.text in _MARKS]
        for mark in marks:
            kind = '"' if mark.text in DOUBLE_QUOTES else "'"
            if _opens(mark, text):
                done = done if opened else mark.index
                opened.append(kind)
            elif kind in opened and (kind == '"' or not _is_apostrophe(mark, text)):
                # A comma after a sentence's last mark ends all, since an inner one may be left out.
                is_end = mark is marks[-1] and text[mark.end : mark.end + 1] == ","
                del opened[0 if is_end else len(opened) - opened[::-1].index(kind) - 1 :]
                if not opened:
                    speech.quoted.update(nodes[done : mark.index + 1])
                    speech.runs_on |= carried
                    carried = False
                    confirm()
        if carried:
            pending.append(speech)
        elif opened:
            speech.quoted.update(nodes[done:])


def _opens(mark: TreeNode, text: str) -> bool:
    before, after = text[mark.start - 1 : mark.start], text[mark.end : mark.end + 1]
    return not before.strip(" \xa0\t\n([:" + "".join(_MARKS)) and not (
        after.isspace() or after in ",;" or (before in _MARKS and not after.isalnum())
    )


def _is_apostrophe(mark: TreeNode, text: str) -> bool:
    return text[mark.start - 1] == "s" and text[mark.end : mark.end + 1] == " "


def _mark_dashed(sentences: list[Speech]) -> None:
    """ "– We will grow, says Jo Berg." Without such an ending, a dash opens an item of a list."""
    run: list[Speech] = []
    for speech in sentences:
        nodes = speech.tree.nodes
        if speech.opens_paragraph:
            run = []
        if not run and not (speech.opens_paragraph and nodes[0].text in DASHES):
            continue
        run.append(speech)
        endings = (
            verb.index
            for comma, verb in pairwise(nodes)
            if comma.text in _STOPS and _is_speech_verb(speech.tree, verb)
        )
        if end := next(endings, None):
            for each in run:
                each.quoted.update(nodes[:end] if each is speech else each.tree.nodes)
                each.runs_on = each is not run[0]
            run = []


def _cues(speech: Speech) -> Iterator[tuple[TreeNode, TreeNode]]:
    """Give each word that attributes speech, with its speaker, the likeliest first."""
    tree, outside = speech.tree, speech.outside
    words = word_lists(tree.lexicon.language, "speech")
    verbs = [node for node in outside if node.pos == "VERB"]
    telling = [verb for verb in verbs if _is_speech_verb(tree, verb)]
    untold = tree.nodes[: telling[0].index] if telling else tree.nodes
    for before, word, after in zip(untold, untold[1:], untold[2:], strict=False):
        is_marker = word.lower in words["markers"] and before.text in _STOPS and word in outside
        if is_marker and after.pos in ("NOUN", "PROPN", "DET", "X"):
            yield from ((word, name) for name in filter(_can_speak, tree.nodes[after.index :]))
    reporting = [verb for verb in telling if _has_content(speech, verb)]
    for verb in verbs:  # "bestand darauf, dass er im Recht sei"
        is_own = verb.relation != "acl" and not _is_reported(tree, verb)
        if is_own and any(_is_reported(tree, clause) for clause in verb.each("ccomp", "advcl")):
            reporting.append(verb)
    for verb in (*_beside_quotation(speech, verbs, telling), *reporting):
        if (subject := _subject(speech, verb)) and _did_speak(speech, verb):
            yield verb, subject
    for word in outside:
        if word.lower in words["source_nouns"] and word.preposition in words["source_markers"]:
            yield from ((word, source) for source in word.each("nmod"))
        source = word.parent if word.lower in tree.lexicon.sources else None
        if source and source.lower not in words["source_nouns"]:
            yield word, source
    colon = tree.after(outside[-1]) if speech.quoted and outside and not verbs else None
    if colon and colon.text == ":":  # Berg: "No."
        yield from ((colon, name) for name in outside if name.is_a("Person"))


def _beside_quotation(speech: Speech, verbs: Nodes, telling: Nodes) -> Nodes:
    """Any verb tells of speech in '"No," he vowed' and 'He went on: "No."'."""
    nodes, quoted = speech.tree.nodes, speech.quoted
    if nodes[0] in quoted:
        end = next((node.index for node in nodes if node not in quoted), 0)
        is_cut = end and any(node.text in _STOPS for node in nodes[end - 2 : end + 1])
        return [verb for verb in verbs if verb.relation != "acl"][:1] if is_cut else []
    for colon, mark in pairwise(nodes):
        if colon.text == ":" and colon not in quoted and mark in quoted:
            main = [verb for verb in verbs if verb.relation in ("root", "conj")]
            return [verb for verb in (*main, *telling)[::-1] if verb.index < colon.index]
    return []


def _subject(speech: Speech, verb: TreeNode) -> TreeNode | None:
    """The parser can miss a subject after its verb, as in '"No," said Jo', or after a title."""
    tree, before = speech.tree, speech.tree.before(verb)
    name = before and (before.parent if before.relation == "flat" else before)
    own = [node for node in verb.each("nsubj") if node not in speech.quoted]
    if name and name.is_a("Person") and name not in speech.quoted and not name.prepositions:
        if not own or (own[0].index < name.index and not own[0].is_a("Person")):
            return name if name.relation != "obj" else subject_of(tree, verb)
    elif not own and before and (before.text in _STOPS or before in speech.quoted):
        after = next((n for n in speech.outside if n.index > verb.index and _can_speak(n)), None)
        if after and not after.prepositions and not verb.features & {"VerbForm=Ger", "Tense=Pres"}:
            return after
    subject = (tree.antecedent(own[0]) or own[0]) if own else subject_of(tree, verb)
    return None if subject in speech.quoted else subject


def _can_speak(node: TreeNode) -> bool:
    is_head = node.relation not in ("compound", "flat", "honorific") and not node.is_owner
    return is_head and (node.is_named or (node.pos in ("PRON", "NOUN") and not node.name))


def _is_speech_verb(tree: Tree, verb: TreeNode) -> bool:
    lexicon, key = tree.lexicon, verb_key(tree, verb)
    listed = word_lists(lexicon.language, "speech")["verbs"]
    return lexicon.governors.get(key) == "speech" or key in listed or verb.lower in listed


def _has_content(speech: Speech, verb: TreeNode) -> bool:
    """ "said that", "…, she said" and 'called it "a lie"', but not 'wrote "Tides"'."""
    lexicon, quoted = speech.tree.lexicon, speech.quoted.intersection(verb.subtree())
    words = [node.text for node in quoted or speech.quoted if len(node.text) > _SHORT_WORD]
    if verb.child("ccomp") or any(map(str.islower, words)):
        return True
    if thing := verb.child("obj", "xcomp"):  # "denied the claim that"
        return any(clause.child("mark") and clause.child("nsubj") for clause in thing.each("acl"))
    for clause in verb.each("parataxis", "advcl", "conj"):
        that = word_lists(lexicon.language, "speech")["complementizers"]
        if clause.child("nsubj") and all(mark.lower in that for mark in clause.each("mark")):
            return True
    return verb.relation in ("parataxis", "conj", "advcl", "ccomp") and bool(verb.child("nsubj"))


def _did_speak(speech: Speech, verb: TreeNode) -> bool:
    """Not in "was told that", "did not say that", "if she says that" or "will announce that"."""
    if verb.parent in speech.quoted:  # then the stance of the quotation would count
        return not is_passive(verb) and not is_denied(speech.tree, verb)
    stance = stance_of(speech.tree, verb)
    # That someone spoke may itself be reported, and a question mark belongs to the quotation.
    is_real = stance.modality in (None, "reported", "question" if speech.quoted else None)
    return is_real and not (is_passive(verb) or stance.future or stance.negated)


def _continued(earlier: Speech, later: Speech) -> TreeNode | None:
    """The speaker who goes on, in a quotation that stands alone or in the German subjunctive."""
    if later.runs_on or (later.quoted and not later.outside):
        return earlier.speaker
    root = next(node for node in later.tree.nodes if node.parent is None)
    return earlier.speaker if _is_reported(later.tree, root) else None


def _is_reported(tree: Tree, clause: TreeNode) -> bool:
    """ "er habe" is in the subjunctive of reported speech, but "ich habe" is not."""
    forms = word_lists(tree.lexicon.language, "speech")["reporting_forms"]
    if not any(verb.lower in forms for verb in (clause, *clause.each("aux", "cop"))):
        return False
    return not any("Person=1" in subject.features for subject in clause.each("nsubj"))
