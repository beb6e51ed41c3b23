"""What the words on a title say of whether it is held."""

from functools import reduce

from kgbuild.annotate.vectors import vectors_of
from kgbuild.syntax.stance import Stance, effect_of
from kgbuild.syntax.tree import Tree, TreeNode, text_of


def modified(tree: Tree, noun: TreeNode, stance: Stance) -> Stance:
    """The stance after a role's modifiers: "former", "alleged", "incoming"."""
    effects = _role_effects(tree, noun)
    if not effects and noun.relation == "conj" and noun.parent and not noun.child("det"):
        # "former president and CEO", but not "former teacher and CEO since 2020"
        later = (n for n in (*noun.each("nmod"), *noun.parent.each("nmod")) if n.index > noun.index)
        if all(tree.lexicon.modifiers.get(node.preposition) != "current" for node in later):
            effects = _role_effects(tree, noun.parent)
    return reduce(Stance.under, effects, stance)


def _role_effects(tree: Tree, noun: TreeNode) -> list[str]:
    modifiers = tree.lexicon.role_modifiers
    effects = [
        modifiers.get(text_of(child.subtree()).lower())  # "at the time"
        or (child.index <= noun.index + 2 and effect_of(modifiers, child))  # "president-elect"
        for child in noun.each("amod", "advmod", "compound", "nmod", "acl", "dep")
        if not child.name
    ]
    prefix = modifiers.get(noun.lower.partition("-")[0] + "-")
    for cut in (2, 3) if tree.lexicon.compounding else ():  # "Exminister", but not "Experte"
        fused = modifiers.get(noun.lower[:cut] + "-")
        if fused and noun.lemma[cut:] in vectors_of(tree.lexicon.language):
            prefix = prefix or fused
    return [effect for effect in (*effects, prefix) if isinstance(effect, str)]
