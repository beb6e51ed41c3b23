"""Writes a student as ONNX with int8 weights, and reads those files back for further training.

The graph is built node by node: that gives onnxruntime's fused operators, and initializers that
keep the names of the student's weights.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from kgbuild.annotate import model_files
from kgbuild.annotate.labels import DOT_SCALE, HEADS, WINDOW
from kgbuild.annotate.spelling import PIECES, SHAPES
from kgbuild.train.encoders import Size, Student
from kgbuild.train.vocabulary import Pieces

_MATRIX_LEVELS = 63  # as in the shipped files, so that reading and writing them changes no weight
_TABLE_LEVELS = 127
_FUSED = {"BiasGelu", "MultiHeadAttention"}
_TABLES = ("body.pieces", "endings")


class OnnxGraph:
    """An ONNX graph in the making, over a network's weights. Calling it adds a node."""

    def __init__(self, network: torch.nn.Module) -> None:
        self._weights = {name: w.float().cpu().numpy() for name, w in network.state_dict().items()}
        self._nodes: list[onnx.NodeProto] = []
        self._initializers: list[TensorProto] = []

    def split(self, operator: str, inputs: list[str], outputs: int, **options: Any) -> list[str]:
        names = [f"{operator}_{len(self._nodes)}_{number}" for number in range(outputs)]
        domain = "com.microsoft" if operator in _FUSED else ""
        self._nodes.append(helper.make_node(operator, inputs, names, domain=domain, **options))
        return names

    def __call__(self, operator: str, *inputs: str, **options: Any) -> str:
        return self.split(operator, list(inputs), 1, **options)[0]

    def constant(self, value: Any, name: str | None = None) -> str:
        name = name or f"constant_{len(self._initializers)}"
        self._initializers.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def weight(self, name: str) -> str:
        return self.constant(self._weights[name], name)

    def slice(self, values: str, part: slice) -> str:
        return self("Slice", values, *map(self.constant, ([part.start], [part.stop], [-1])))

    def look_up(self, table: str, rows: str) -> str:
        levels, scales = _quantize(self._weights[f"{table}.weight"], _TABLE_LEVELS)
        found = self("Gather", self.constant(levels, f"{table}.weight"), rows)
        scale = self("Gather", self.constant(scales[:, None], f"{table}.scale"), rows)
        return self("Mul", self("Cast", found, to=TensorProto.FLOAT), scale)

    def linear(self, name: str, values: str, bias: bool = True) -> str:
        """Multiply in floats, by weights that onnxruntime converts once, when it loads them.

        Integer products are faster, but need rounded activations. A difference in the last bit,
        as between two CPUs, then rounds some the other way, and each layer magnifies that.
        """
        levels, scales = _quantize(self._weights[f"{name}.weight"], _MATRIX_LEVELS)
        matrix = self("Cast", self.constant(levels.T, f"{name}.weight"), to=TensorProto.FLOAT)
        product = self(
            "MatMul", values, self("Mul", matrix, self.constant(scales, f"{name}.scale"))
        )
        return self("Add", product, self.weight(f"{name}.bias")) if bias else product

    def add_and_normalize(self, name: str, first: str, second: str) -> str:
        weights = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        # onnxruntime's fused SkipLayerNormalization measures slower than these two.
        return self("LayerNormalization", self("Add", first, second), *weights)

    def save(
        self, path: Path, inputs: Mapping[str, int], outputs: dict[str, str], **notes: str
    ) -> None:
        self._nodes += [helper.make_node("Identity", [old], [new]) for new, old in outputs.items()]
        graph = helper.make_graph(
            self._nodes,
            path.stem,
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._initializers,
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        model.model_version = model_files.FORMAT
        helper.set_model_props(model, notes)
        onnx.save(model, path)


def _quantize(rows: NDArray[np.float32], top: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.maximum(np.abs(rows).max(1), 1e-8) / top
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def export(student: Student, pieces: Pieces, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _export_encoder(student, folder / model_files.ENCODER)
    graph = OnnxGraph(student)
    weights = graph.weight("relation.weight"), graph.weight("relation.bias")
    scores = graph("Gemm", graph("Relu", "pairs"), *weights, transB=1)
    graph.save(folder / model_files.ARC_LABELS, {"pairs": TensorProto.FLOAT}, {"scores": scores})
    rounded = [(piece, round(score, 6)) for piece, score in pieces]
    text = json.dumps(rounded, ensure_ascii=False, separators=(",", ":"))
    (folder / model_files.PIECES).write_text(text, encoding="utf-8")


def _export_encoder(student: Student, path: Path) -> None:
    """Write the encoder, which reads one window: `spelling` [1, word, column], `cues` [1, word]."""
    graph = OnnxGraph(student)
    length = graph("Shape", "cues", start=1)
    states = _embed(graph, length)
    for number in range(student.body.size.layers):
        states = _layer(graph, f"body.layers.{number}", states, student.body.size.attention_heads)
    heads = graph.linear("project", states)
    dependents = graph(
        "Mul", graph.slice(heads, HEADS["arc_dependent"]), graph.constant(np.float32(DOT_SCALE))
    )
    governors = graph("Transpose", graph.slice(heads, HEADS["arc_head"]), perm=[0, 2, 1])
    at = np.arange(WINDOW)
    distances = graph.constant((at - at[:, None] + WINDOW - 1).astype(np.int32))
    every_pair = graph("Gather", graph.weight("arc_distance"), distances)
    corner = graph.constant([0, 0]), graph("Concat", length, length, axis=0)
    arcs = graph("Add", graph("MatMul", dependents, governors), graph("Slice", every_pair, *corner))
    inputs = dict.fromkeys(("spelling", "cues"), TensorProto.INT64)
    graph.save(path, inputs, {"states": states, "heads": heads, "arcs": arcs})


def _embed(graph: OnnxGraph, length: str) -> str:
    def column(number: int) -> str:
        return graph("Gather", "spelling", graph.constant(number), axis=2)

    pieces = graph.look_up("body.pieces", graph.slice("spelling", slice(0, PIECES)))
    parts = graph.split("Split", [pieces, graph.constant([1, PIECES - 2, 1])], 3, axis=2)
    parts[1] = graph("ReduceSum", parts[1], graph.constant([2]))
    joined = graph("Reshape", graph("Concat", *parts, axis=2), graph.constant([0, 0, -1]))
    mark = graph("Add", graph("Mul", "cues", graph.constant(SHAPES)), column(PIECES + 1))
    extras = graph(
        "Sum",
        graph.look_up("endings", column(PIECES)),
        graph("Gather", graph.weight("marks.weight"), mark),
        graph("Slice", graph.weight("body.positions"), graph.constant([0]), length),
    )
    return graph.add_and_normalize("body.input_norm", graph.linear("fold", joined), extras)


def _layer(graph: OnnxGraph, name: str, states: str, attention_heads: int) -> str:
    parts = graph.split("Split", [graph.linear(f"{name}.attend", states)], 3, axis=2)
    mixed = graph("MultiHeadAttention", *parts, num_heads=attention_heads)
    merged = graph.linear(f"{name}.merge", mixed)
    states = graph.add_and_normalize(f"{name}.attention_norm", merged, states)
    expanded = graph.linear(f"{name}.expand", states, bias=False)
    active = graph("BiasGelu", expanded, graph.weight(f"{name}.expand.bias"))
    change = graph.linear(f"{name}.shrink", active)
    return graph.add_and_normalize(f"{name}.output_norm", change, states)


def load_student(folder: Path) -> Student:
    """The student in a model folder, with its weights as floats again."""
    names = model_files.ENCODER, model_files.ARC_LABELS
    graphs = [onnx.load(model_files.model_file(folder, name)).graph for name in names]
    stored = {t.name: numpy_helper.to_array(t) for graph in graphs for t in graph.initializer}
    for name in [name.removesuffix(".scale") for name in stored if name.endswith(".scale")]:
        weights = stored[f"{name}.weight"] * stored[f"{name}.scale"]
        stored[f"{name}.weight"] = weights if name in _TABLES else weights.T
    attention = [node for node in graphs[0].node if node.op_type == "MultiHeadAttention"]
    pieces, width = stored["body.pieces.weight"].shape
    inner = len(stored["body.layers.0.expand.bias"])
    student = Student(Size(len(attention), width, inner, attention[0].attribute[0].i), pieces)
    student.load_state_dict({name: torch.tensor(stored[name]) for name in student.state_dict()})
    return student
