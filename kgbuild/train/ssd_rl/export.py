"""Writes the tagger as ONNX, and reads that file back for further training."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, numpy_helper

from kgbuild.annotate.model_files import encoder_id
from kgbuild.extract.model_files import TAGGER
from kgbuild.extract.ssd_rl.tags import TAGS
from kgbuild.train.export import OnnxGraph
from kgbuild.train.ssd_rl.network import LAYERS, SCALE, WIDTH, TaggerNetwork

# torch stacks an LSTM's gates as input, forget, cell, output; ONNX as input, output, forget, cell.
_GATES = np.arange(4 * WIDTH).reshape(4, WIDTH)[[0, 3, 1, 2]].ravel()
_INPUTS = {
    "states": TensorProto.FLOAT,
    "words": TensorProto.INT64,
    "predicates": TensorProto.INT64,
    "flags": TensorProto.INT64,
    "lengths": TensorProto.INT32,
}


def export_tagger(network: TaggerNetwork, folder: Path, encoder: Path) -> None:
    """Write the tagger. Its few weights stay floats, so no result depends on its batch."""
    graph = OnnxGraph(network)

    def linear(name: str, values: str, scale: float = 1.0) -> str:
        weights = graph.weight(f"{name}.weight"), graph.weight(f"{name}.bias")
        return graph("Gemm", values, *weights, transB=1, alpha=scale)

    def shape(columns: int) -> str:
        return graph("Concat", graph("Shape", "words"), graph.constant([columns]), axis=0)

    states = graph("Relu", linear("digest", "states", SCALE))
    words, keys = (graph("Gather", linear(name, states), "words") for name in ("word", "key"))
    predicates = graph("Gather", states, "predicates")
    hidden = graph("Add", words, graph("Mul", keys, linear("query", predicates)))
    hidden = graph("Add", hidden, linear("predicate", predicates))
    hidden = graph("Add", hidden, graph("Gather", graph.weight("flags.weight"), "flags"))
    # Only the LSTM needs three dimensions. With two, a bias is added within the product.
    flat, stacked = graph.constant([-1, WIDTH]), shape(WIDTH)
    hidden = graph("Reshape", hidden, flat)
    for number in range(LAYERS):
        read = _lstm(graph, number, graph("Reshape", hidden, stacked))
        change = graph("Sub", graph("Reshape", read, flat), hidden)
        gate = graph("Sigmoid", linear(f"gates.{number}", hidden))
        hidden = graph("Add", hidden, graph("Mul", gate, change))
    tags = graph("LogSoftmax", linear("tags", hidden))
    features = graph("Concat", hidden, graph("Exp", tags), axis=1)
    shares = linear("entailment.shares", graph("Relu", linear("entailment.hidden", features)))
    both = graph("Reshape", graph("Concat", tags, shares, axis=1), shape(2 * TAGS))
    both = graph("Transpose", both, perm=[1, 0, 2])
    graph.save(folder / TAGGER, _INPUTS, {"scores": both}, encoder=encoder_id(encoder))


def load_tagger(folder: Path) -> TaggerNetwork:
    stored = {
        t.name: numpy_helper.to_array(t) for t in onnx.load(folder / TAGGER).graph.initializer
    }
    network = TaggerNetwork(stored["digest.weight"].shape[1])
    network.load_state_dict({name: torch.tensor(stored[name]) for name in network.state_dict()})
    return network


def _lstm(graph: OnnxGraph, number: int, values: str) -> str:
    def weights(name: str) -> str:
        stored = graph.weight(f"layers.{number}.{name}_l0")
        return graph("Gather", stored, graph.constant(_GATES[None]))

    bias = graph("Concat", weights("bias_ih"), weights("bias_hh"), axis=1)
    inputs = values, weights("weight_ih"), weights("weight_hh"), bias, "lengths"
    direction = "reverse" if number % 2 else "forward"
    return graph("LSTM", *inputs, hidden_size=WIDTH, direction=direction)
