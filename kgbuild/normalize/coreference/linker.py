"""GenerateIE's word linker: reads pronouns and descriptions as the names they stand for.

The annotator's learned scores are joined with a prior for recent subjects, and whatever agreement
or syntax rules out is dropped. What is left of the probability is the link's confidence.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence

from kgbuild.languages.lexicon import PEOPLE
from kgbuild.normalize.coreference.agreement import Groups, agreement_of, disjoint_from
from kgbuild.normalize.coreference.chains import Chain, Reference, named_chains
from kgbuild.normalize.speech import speech_in
from kgbuild.syntax.clauses import subject_of
from kgbuild.syntax.stance import stance_of
from kgbuild.syntax.tree import Tree, TreeNode
from kgbuild.types.annotation import Annotation

# By kind of anaphor: the weight of the prior beside the learned scores, and how much of the
# learned "refers to nothing" is believed.
_PRIOR = {"he": 0.1, "she": 0.1, "it": 0.05, "they": 0.02, "organization": 1.0, "there": 0.6}
_NOTHING = {"he": 0.1, "she": 0.1, "organization": 0.05, "there": 0.3}
_NAMED_KINDS = ("organization", "work", "recording")
_MENTIONED = frozenset({"organization", "kin"})  # nouns that count as mentions without a name
_FLOOR = 0.01  # doubt that no lack of rivals removes
_UNNAMED = 0.3  # "the firm" prefers a named firm
_CALLED_SO = 5.0  # "the university" prefers what is named or described as one
_UNUSUAL = 0.01  # "she" for a Graham
_NEWCOMER = 1.0  # someone just brought in is as likely as all the learned guesses together
_SURE = 0.7
_BY_SYNTAX = 0.97
_BY_QUOTE = 0.9
_BY_GROUP = 0.9
_BY_EMPLOYER = 0.75

# The prior is what the reader has in mind: recent mentions, subjects above all, and the topic.
_REMEMBERED = 40  # mentions
_PROMINENCE = {"nsubj": 3.0, "root": 3.0, "obj": 1.5}
_IN_PASSING = 0.4  # for a mention inside a description or a relative clause
_DECAY_PER_SENTENCE = 0.7
_OPENING = 3  # sentences: a headline, a dateline and the lead
_TOPIC = 0.25  # the part of an opening mention's weight that never fades
_FORGOTTEN = 0.1  # the weight of nothing in particular

_Mention = tuple[int, TreeNode, float, dict[Chain, float]]  # sentence, head, prominence, readings


class Linker:
    """The references of one document's mentions."""

    def __init__(self, annotation: Annotation, trees: Sequence[Tree], link: bool = True) -> None:
        self._annotation = annotation
        self._agreement = agreement_of(annotation.language)
        self._nodes = {node.word: node for tree in trees for node in tree.nodes}
        self.references = named_chains(trees, annotation.language)
        self._recent, self._opening = deque[_Mention](maxlen=_REMEMBERED), list[_Mention]()
        self._beliefs: dict[TreeNode, dict[Chain, float]] = {}  # every reading of an anaphor
        self._groups = Groups(annotation.language, self.references)
        self._last_person: TreeNode | None = None  # of the sentence before
        self.others: dict[TreeNode, list[Reference]] = {}  # all but the first that "they" means
        self._quoted: list[tuple[TreeNode, str]] = []
        self.speech = speech_in(trees, annotation.document.text)
        self.speakers = {n: s.speaker for s in self.speech if s.speaker for n in s.quoted}
        self.collectives: dict[TreeNode, Reference] = {}  # each "we", with the person who says it
        for name, reference in list(self.references.items()):
            for noun in name.each("appos", "honorific"):
                if not noun.name and not noun.is_plural:
                    self._call(reference.chain, noun)
        for number, tree in enumerate(trees):
            self._sentence = number
            self._read(tree, link)
        self._link_speakers()

    def link_collectives(self, employers: Mapping[object, object]) -> set[TreeNode]:
        """Read "we" as the speaker's employer, and give the words that are now linked."""
        for pronoun, speaker in self.collectives.items():
            if isinstance(employer := employers.get(speaker.chain), Chain):
                self._link(pronoun, employer, speaker.confidence * _BY_EMPLOYER)
        return self.collectives.keys() & self.references.keys()

    def mentions_name(self, tree: Tree) -> bool:
        """Whether the sentence has a name, or a word that may stand for one."""
        found = filter(None, map(self.references.get, tree.nodes))
        return any(each.chain.group for each in found) or bool(self.collectives.keys() & tree.nodes)

    def chains(self) -> list[Chain]:
        return list(dict.fromkeys(reference.chain for reference in self.references.values()))

    def _call(self, chain: Chain, noun: TreeNode) -> None:
        """Note what a description or a title says of it."""
        chain.gender = chain.gender or self._agreement.gender(noun)
        if noun.pos == "NOUN":
            chain.nouns.add(noun.lemma)
            self.references.setdefault(noun, Reference(chain))

    def _read(self, tree: Tree, link: bool) -> None:
        for node in tree.nodes:
            if node.pos == "PUNCT" and not node.name:
                continue
            if node not in self.references:
                if noun := tree.antecedent(node):
                    self._follow(node, noun, _BY_SYNTAX)
                elif link and (members := self._groups.meant_by(tree, node)):
                    self._share(node, members)
                elif link and (kind := self._agreement.anaphor(node)):
                    self._resolve(tree, node, kind)
                elif link and node.pos == "PRON" and not tree.lexicon.has_words:
                    for given in self._annotation.antecedents.get(node.word, ())[:1]:
                        self._follow(node, self._nodes[given.word], given.probability)
            if node.pos in ("NOUN", "PROPN") and node.child("cop"):
                self._equate(tree, node)
            is_noun = not _MENTIONED.isdisjoint(node.classes) and node.relation != "compound"
            is_one = node in self.references and not self.others.get(node)
            if (is_noun or is_one) and node.relation not in ("flat", "appos"):
                self._remember(node)
        self._groups.before = tree.nodes
        people = [node for node in tree.nodes if self._is_new_or_named(node)]
        subjects = [node for node in people if node.relation == "nsubj" and not node.name]
        self._last_person = next(reversed(subjects or people), None)

    def _remember(self, node: TreeNode) -> None:
        prominence = _PROMINENCE.get(node.relation, 1.0)
        if any(above.relation in ("appos", "acl") for above in node.ancestors()):
            prominence *= _IN_PASSING
        self._recent.append((self._sentence, node, prominence, self._readings(node)))
        if self._sentence < _OPENING and node.is_named and len(self._opening) < _REMEMBERED:
            self._opening.append(self._recent[-1])

    def _salience(self, fit: Callable[[Chain, TreeNode], float]) -> dict[Chain, float]:
        """Each chain's share of the attention, weighted by how well a mention of it fits."""
        seen = [(_DECAY_PER_SENTENCE ** (self._sentence - each[0]), each) for each in self._recent]
        seen += ((_TOPIC, each) for each in self._opening)
        weights: dict[Chain, float] = defaultdict(float)
        for strength, (_, node, prominence, readings) in seen:
            for chain, share in readings.items():
                weights[chain] += fit(chain, node) * share * strength * prominence
        total = sum(weights.values()) + _FORGOTTEN
        return {chain: weight / total for chain, weight in weights.items() if weight}

    def _is_new_or_named(self, node: TreeNode) -> bool:
        reference = self.references.get(node)
        if reference and reference.chain.group:
            return node.is_a("Person")
        return node.pos == "NOUN" and self._agreement.is_newcomer(node)

    def _share(self, node: TreeNode, members: Sequence[Reference]) -> None:
        first, *rest = (Reference(m.chain, m.confidence * _BY_GROUP, True) for m in members)
        self.references[node], self.others[node] = first, rest
        if not rest:
            first.chain.mentions.append(node)

    def _resolve(self, tree: Tree, node: TreeNode, kind: str) -> None:
        if kind in ("speaker", "speakers"):
            self._quoted.append((node, kind))
        elif kind == "subject":
            clause = node.predicate_above()
            if node.is_owner and clause and (subject := subject_of(tree, clause)):
                self._follow(node, subject, _BY_SYNTAX)
        elif beliefs := self._weigh(tree, node, kind):
            best = max(beliefs, key=beliefs.__getitem__)
            if beliefs[best] > 1 - sum(beliefs.values()):
                self._beliefs[node] = beliefs
                self._link(node, best, beliefs[best])
            if kind in ("he", "she") and beliefs[best] >= _SURE and best.type == "Person":
                best.gender = kind

    def _weigh(self, tree: Tree, node: TreeNode, kind: str) -> dict[Chain, float]:
        """The probability of each chain that the anaphor can refer to."""
        agreement = self._agreement
        others = map(self.references.get, disjoint_from(tree, node))
        barred = {other.chain for other in others if other}

        def fit(chain: Chain, mention: TreeNode) -> float:
            if chain in barred or not agreement.fits(kind, node, chain, mention):
                return 0.0
            if kind in ("he", "she") and kind != (chain.gender or chain.usual_gender or kind):
                return _UNUSUAL
            # The chain may be an earlier anaphor that found nothing.
            if not chain.group and (kind in _NAMED_KINDS or agreement.anaphor(chain.first)):
                return _UNNAMED
            if node.classes and agreement.is_called(chain, node):
                return _CALLED_SO
            group = chain.group if kind == "organization" else None  # it may be a person's name
            return group.confidence**2 if group and group.type == chain.type else 1.0

        scores: dict[Chain, float] = defaultdict(float)
        nothing = 1.0
        for antecedent in self._annotation.antecedents.get(node.word, ()):
            mention = self._mention(tree, self._nodes[antecedent.word])
            for chain, share in self._readings(mention).items():
                nothing -= antecedent.probability * share
                scores[chain] += antecedent.probability * share * fit(chain, mention)
        for chain, share in self._salience(fit).items():
            is_known_as = bool(node.classes) and agreement.is_called(chain, node)
            scores[chain] += share * _PRIOR.get(kind, float(is_known_as))
        newcomer = self._last_person if kind in ("he", "she") else None
        is_first = not any(earlier.is_a("Person") for earlier in tree.nodes[: node.index])
        if newcomer and not newcomer.name and is_first:
            chain = self._chain_of(newcomer).chain
            scores[chain] += _NEWCOMER * fit(chain, newcomer)
        total = sum(scores.values()) + _FLOOR + max(nothing, 0.0) * _NOTHING.get(kind, 1.0)
        return {chain: score / total for chain, score in scores.items() if score > _FLOOR * total}

    def _equate(self, tree: Tree, complement: TreeNode) -> None:
        """After "Acme is a firm that makes pumps", the firm is Acme."""
        subject = subject_of(tree, complement)
        if subject is None or complement.prepositions or not stance_of(tree, complement).asserted:
            return
        name, noun = (complement, subject) if complement.is_named else (subject, complement)
        if (reference := self.references.get(name)) and noun.pos == "NOUN" and not noun.name:
            self.references[noun] = reference
            if reference.confidence >= _SURE:
                self._call(reference.chain, noun)

    def _link_speakers(self) -> None:
        for pronoun, kind in self._quoted:
            subject = self.speakers.get(pronoun)
            if subject and (speaker := self.references.get(subject)):
                if (kind == "speaker") == (speaker.chain.type == "Person"):
                    self._follow(pronoun, subject, _BY_QUOTE)
                elif kind == "speakers":
                    self.collectives[pronoun] = speaker

    def _mention(self, tree: Tree, node: TreeNode) -> TreeNode:
        """The head of the name that a word is part of, or the person who works "as a nurse"."""
        is_role = node.relation == "xcomp" or node.preposition in tree.lexicon.role_markers
        if is_role and node.classes & PEOPLE and node.parent and node not in self.references:
            bearer = node.parent.child("obj") or node.parent.child("nsubj")
            if bearer and bearer in self.references and node is not self._last_person:
                return bearer
        return node.parent if node.relation in ("flat", "honorific") and node.parent else node

    def _chain_of(self, node: TreeNode) -> Reference:
        if node not in self.references:
            self.references[node] = Reference(Chain(node, mentions=[node]))
        return self.references[node]

    def _readings(self, node: TreeNode) -> dict[Chain, float]:
        if self.others.get(node):
            return {}  # "they" is no mention of one of them
        if node in self._beliefs:
            return self._beliefs[node]
        reference = self._chain_of(node)
        return {reference.chain: reference.confidence}

    def _follow(self, node: TreeNode, antecedent: TreeNode, confidence: float) -> None:
        reference = self._chain_of(antecedent)
        self._link(node, reference.chain, reference.confidence * confidence)

    def _link(self, node: TreeNode, chain: Chain, confidence: float) -> None:
        self.references[node] = Reference(chain, confidence, inferred=True)
        chain.mentions.append(node)
