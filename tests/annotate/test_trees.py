from itertools import product

import networkx
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.annotate.labels import WINDOW
from kgbuild.annotate.trees import best_heads


def is_tree(heads):
    tops = set()
    for word in range(len(heads)):
        for _ in heads:
            word = heads[word]
        tops.add(word)
    return len(tops) == 1 and heads[word] == word


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(0, 10**6))
def test_each_sentence_gets_the_best_of_all_its_trees(lengths, seed):
    sentence = np.repeat(np.arange(len(lengths)), lengths)
    arcs = np.random.default_rng(seed).normal(size=(len(sentence),) * 2).astype(np.float32)
    heads = best_heads(arcs, np.cumsum([0, *lengths[:-1]]).tolist())
    for first, length in zip(np.cumsum([0, *lengths]), lengths, strict=False):
        own = arcs[first : first + length, first : first + length]
        trees = filter(is_tree, product(range(length), repeat=length))
        best = max(trees, key=lambda tree, own=own: own[range(length), tree].sum())
        assert tuple(heads[first : first + length] - first) == best


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(5, 30), st.integers(-3, 3), st.integers(0, 10**6))
def test_a_long_sentence_gets_the_tree_that_networkx_finds(length, for_roots, seed):
    arcs = np.random.default_rng(seed).normal(size=(length, length)) + for_roots * np.eye(length)
    graph = networkx.DiGraph()
    for (word, head), score in np.ndenumerate(arcs):
        # A root costs so much that the best tree has only one.
        graph.add_edge(*(("root", word) if word == head else (head, word)), weight=score + 1000)
        if word == head:
            graph["root"][word]["weight"] -= 900
    best = networkx.maximum_spanning_arborescence(graph)
    expected = {word: word if head == "root" else head for head, word in best.edges}
    assert dict(enumerate(best_heads(arcs, [0]))) == expected


def test_equal_scores_give_a_tree_too():
    assert is_tree(best_heads(np.zeros((WINDOW, WINDOW)), [0]))
