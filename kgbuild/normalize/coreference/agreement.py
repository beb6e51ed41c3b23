"""What a pronoun or a description can refer to, by its gender, number, kind and syntax."""

from collections.abc import Mapping
from functools import cache

from kgbuild.languages import word_lists
from kgbuild.languages.lexicon import PEOPLE, ROLES, by_word, lexicon_of
from kgbuild.normalize.coreference.chains import Chain, Reference
from kgbuild.syntax.clauses import conjuncts, is_passive, subject_of
from kgbuild.syntax.tree import Tree, TreeNode

_DESCRIBED = {
    "organization": "Organization",
    "work": "Object",
    "recording": "Object",
    "place": "Location",
}
_GRAMMATICAL = {"he": ("Gender=Masc", "Gender=Neut"), "she": ("Gender=Fem",)}
_ARGUMENTS = ("nsubj", "obj", "iobj", "obl")


class Agreement:
    """reference.yaml, as tests on words and chains."""

    def __init__(self, language: str) -> None:
        data = word_lists(language, "reference")
        self._lexicon = lexicon_of(language)
        self._pronouns = by_word(data["pronouns"])
        self._genders = by_word(data["genders"])
        self._kinds = by_word(data["kinds"])
        self._persons = frozenset((*data["persons"], *self._genders))
        self._definite = frozenset(data["definite"])
        self._distinguishing = frozenset(data["distinguishing"])
        self._gendered_things: bool = data["gendered_things"]

    def anaphor(self, node: TreeNode) -> str | None:
        """The kind of pronoun, or of thing that "the company" or "the coach" describes."""
        if node.classes:
            if not self._is_bare_definite(node):
                return None
            kind = next((kind for kind in _DESCRIBED if kind in node.classes), None)
            return kind or ("person" if node.classes & ROLES else None)
        kind = self._pronouns.get(node.lower)
        if kind is None or node.relation in ("expl", "flat", "fixed") or node.name:
            return None
        if kind == "there":
            return kind if node.relation == "advmod" else None
        if node.pos != "PRON" and not (node.pos == "DET" and node.is_owner):
            return None
        return "they" if kind == "she" and self._is_plural_subject(node) else kind

    def gender(self, node: TreeNode) -> str | None:
        """What a title or a noun says of its bearer."""
        ending = self._lexicon.feminine_ending
        if ending and self.is_person(node) and node.lemma.endswith(ending):
            return "she"
        return self._genders.get(node.lemma.rstrip("."))

    def is_person(self, noun: TreeNode) -> bool:
        is_listed = not self._persons.isdisjoint(self._lexicon.stems(noun.lemma))
        return noun.pos == "NOUN" and (is_listed or bool(noun.classes & PEOPLE))

    def is_newcomer(self, noun: TreeNode) -> bool:
        """Someone who is brought in without a name: "met a young chemist"."""
        is_new = noun.relation != "nsubj" or not self._is_bare_definite(noun)
        verb, lexicon = noun.parent, self._lexicon
        if not (is_new and verb and self.is_person(noun)) or noun.is_plural or noun.is_predicate:
            return False
        if noun.relation == "xcomp":  # "became a chemist", "made her a partner"
            return not (verb.lemma in lexicon.ascriptions or verb.child("obj") or is_passive(verb))
        is_role = noun.preposition in lexicon.role_markers or verb.lemma in lexicon.linking_verbs
        return noun.relation in ("nsubj", "obj", "iobj", "obl") and not is_role

    def fits(self, kind: str, anaphor: TreeNode, chain: Chain, mention: TreeNode) -> bool:
        """Can the anaphor refer to the chain, by way of this earlier mention?"""
        noun = chain.first
        is_person = chain.type == "Person" or (not chain.group and self.is_person(noun))
        plural = not chain.group and noun.is_plural
        match kind:
            case "he" | "she" if is_person:
                gender = chain.gender or (None if chain.group else self.gender(noun))
                return not plural and gender in (None, kind)
            case "he" | "she" if self._gendered_things:
                if chain.group or mention.is_plural:
                    return kind == "she" or not mention.is_plural
                genders = [each for each in mention.features if each.startswith("Gender=")]
                return not genders or genders[0] in _GRAMMATICAL[kind]
            case "he" | "she":
                return not plural and (not chain.group or chain.group.confidence < 0.9)
            case "it":
                return not is_person and not plural
            case "they":
                return chain.type != "Person"
            case "there":
                return chain.type in ("Organization", "Location")
            case "person":
                return is_person and not plural
        if chain.group:
            return chain.type == _DESCRIBED[kind] and self._kind_fits(anaphor, chain)
        return not plural and kind in noun.classes and self._kind_fits(anaphor, chain)

    def is_called(self, chain: Chain, noun: TreeNode) -> bool:
        """Is "university" in the chain's name, or in a description of it?"""
        known = self._lexicon.known_noun
        wanted = known(noun.lemma)
        return any(known(word) == wanted for word in self._words(chain))

    def _words(self, chain: Chain) -> list[str]:
        name = chain.group.name.lower().split() if chain.group else [chain.first.lemma]
        return [word.rstrip(".") for word in name] + sorted(chain.nouns)

    def _kind(self, word: str) -> str | None:
        return self._kinds.get(word) or self._kinds.get(self._lexicon.known_noun(word))

    def kinds_of(self, chain: Chain) -> set[str]:
        return set(filter(None, map(self._kind, self._words(chain))))

    def _kind_fits(self, noun: TreeNode, chain: Chain) -> bool:
        kinds = self.kinds_of(chain)
        kind = self._kind(noun.lemma)
        is_narrowed = noun.child("compound") or not self._lexicon.listed(noun.lemma)
        if kind not in (None, "company") and is_narrowed:  # "independence party", "Nationalteam"
            return self.is_called(chain, noun)
        return not kinds or kind in (None, *kinds)

    def _is_plural_subject(self, node: TreeNode) -> bool:
        verb = node.parent if self._gendered_things and node.relation == "nsubj" else None
        forms = (*verb.each("aux", "cop"), verb) if verb else ()
        return any("VerbForm=Fin" in form.features and form.is_plural for form in forms)

    def _is_bare_definite(self, noun: TreeNode) -> bool:
        if noun.name or noun.is_plural or noun.relation == "appos" or noun.is_predicate:
            return False
        definite = "Definite=Def" in noun.features
        for child in noun.children:
            narrows = child.is_owner or child.is_named or child.lemma in self._distinguishing
            if narrows and child.relation in ("amod", "compound", "nmod", "det", "appos", "flat"):
                return False
            if child.relation == "acl" and not any(c.text == "," for c in child.children):
                return False
            if child.relation == "nmod" and child.preposition == self._lexicon.of:
                return False
            definite |= child.relation in ("det", "case") and child.lower in self._definite
        return definite and noun.lemma not in self._distinguishing


agreement_of = cache(Agreement)


def disjoint_from(tree: Tree, anaphor: TreeNode) -> list[TreeNode]:
    """The mentions that syntax keeps apart from this one: in "Jo hired her", she is not Jo."""
    parent = anaphor.parent
    if parent is None:
        return []
    if anaphor.is_owner:  # "her colleague Jo"
        bearer = parent.parent if parent.relation == "appos" else parent.child("nsubj")
        return [parent, *([bearer] if bearer else [])]
    if anaphor.relation == "conj":
        return [parent]
    if anaphor.relation == "nsubj":
        # In "The daughter of Jo, she left", the description is no earlier mention.
        loose = [n for n in parent.each("advcl", "dislocated") if n.classes and not n.is_predicate]
        return [*parent.each("obj", "iobj", "obl"), *loose]
    if anaphor.relation in ("obj", "iobj", "obl"):
        subject = subject_of(tree, parent)
        return [node for node in (subject, *parent.each("obj")) if node and node is not anaphor]
    return []


class Groups:
    """Reads "they", "both" and "the latter" as names of the same sentence or the one before."""

    def __init__(self, language: str, references: Mapping[TreeNode, Reference]) -> None:
        self._words = by_word(word_lists(language, "reference")["groups"])
        self._agreement, self._references = agreement_of(language), references
        self.before: list[TreeNode] = []  # the words of the last sentence
        self._meant: dict[TreeNode, list[Reference]] = {}

    def meant_by(self, tree: Tree, node: TreeNode) -> list[Reference]:
        kind = self._kind(tree, node)
        if kind is None:
            return []
        # In "They are Jo and Ann" and "Jo and Ann met them", others are meant.
        own = [n for n in tree.nodes[: node.index] if n.first_conjunct.parent is not node.parent]
        members = self._group(own, kind)
        if not members and (node.relation not in _ARGUMENTS[1:] or kind in ("former", "latter")):
            members = self._group([*self.before, *own], kind)
        if node.pos == "NOUN" and members:  # "both firms"
            is_firm = "organization" in node.classes
            members = members if is_firm == (members[0].chain.type == "Organization") else []
        if kind in ("former", "latter"):
            return members[:1] if kind == "former" else members[-1:]
        if any(word.lower in tree.lexicon.pairwise for word in tree.nodes):
            return []  # "respectively": it does not hold of each
        return self._meant.setdefault(node, members if kind == "they" or not members[2:] else [])

    def _kind(self, tree: Tree, node: TreeNode) -> str | None:
        is_kin = node.is_owner and node.parent is not None and "kin" in node.parent.classes
        if (node.relation not in _ARGUMENTS and not is_kin) or node.child("nmod", "acl", "conj"):
            return None
        words = " ".join(word.lower for word in (*node.each("det", "amod", "nummod"), node))
        if kind := self._words.get(words):
            return kind
        if node.pos == "NOUN":
            is_actor = "organization" in node.classes or self._agreement.is_person(node)
            return self._words.get(words.rpartition(" ")[0]) if is_actor else None
        return "they" if self._agreement.anaphor(node) == "they" else None

    def _group(self, nodes: list[TreeNode], kind: str) -> list[Reference]:
        """The last list of names, or else the only two people or organisations."""
        for node in reversed(nodes):
            listed = [each for each in conjuncts(node) if each in nodes]
            if members := self._meant.get(node) or self._alike(listed):
                return members
            is_rival = node.is_plural and node.pos == "NOUN" and node.relation != "appos"
            if kind == "they" and is_rival and not (node.name or node.is_predicate):
                return []
        arguments = [n for n in nodes if n.relation in _ARGUMENTS and n in self._references]
        for wanted in ("Person",) if kind == "they" else ("Person", "Organization"):
            own = [n for n in arguments if self._references[n].chain.type == wanted]
            if len(members := self._alike(own)) == 2:
                return members
        named = [self._references[node] for node in arguments if node.is_named]
        return named if len(named) == 2 and kind in ("former", "latter") else []

    def _alike(self, nodes: list[TreeNode]) -> list[Reference]:
        """Their referents, if they are several people or several organisations."""
        found = [self._references.get(node) for node in nodes]
        members = {each.chain: each for each in found if each and each.chain.group}
        types = {chain.type for chain in members}
        is_group = all(found) and len(members) > 1 and types in ({"Person"}, {"Organization"})
        return list(members.values()) if is_group else []
