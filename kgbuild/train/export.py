"""Writes a network as ONNX, and reads its weights back for further training."""

import logging
import shutil
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper
from onnx.numpy_helper import from_array, to_array
from torch import Tensor, nn
from torch.nn.functional import embedding

from kgbuild.annotate.model_files import FORMAT, SHIPPED
from kgbuild.train.fitting import Tensors

_SMALL = 64  # constants of fewer numbers stay exact


class Int8(nn.Module):
    """A linear layer or a table with 8-bit weights, whose arithmetic is in floats.

    Integer products are faster, but need rounded activations. A difference in the last bit, as
    between two CPUs, then rounds some the other way, and each layer magnifies that.
    """

    def __init__(self, layer: nn.Linear | nn.Embedding) -> None:
        super().__init__()
        self.bias: Tensor | None = getattr(layer, "bias", None)
        weight, is_table = layer.weight.detach(), isinstance(layer, nn.Embedding)
        scale = weight.abs().amax(1, True).clamp(min=1e-8) / (127 if is_table else 63)
        levels = (weight / scale).round().char()
        self.weight = nn.Buffer(levels if is_table else levels.T.contiguous())
        self.scale = nn.Buffer(scale if is_table else scale[:, 0])

    def forward(self, given: Tensor) -> Tensor:
        if self.bias is None:  # a table is too large to convert whole
            return embedding(given, self.weight) * embedding(given, self.scale)
        return given @ (self.weight * self.scale) + self.bias


def export(
    network: nn.Module,
    run: Callable[[Tensors], Any],
    inputs: Tensors,
    path: Path,
    axes: Mapping[str, Sequence[int]] = {},
    outputs: Sequence[str] | None = None,
    half: bool = False,
    **notes: str,
) -> None:
    """Write what `run` does with the network. An input's `axes`, or its first, have any length.

    If `run` gives a dictionary, `outputs` chooses from it.
    With `half` the weights are 16-bit floats. Without, they keep their names and can be read back.
    """

    class Traced(nn.Module):
        def forward(self, inputs: Tensors) -> Any:
            return itemgetter(*outputs)(run(inputs)) if outputs else run(inputs)

    for name in ("torch.onnx", "onnx_ir"):  # they warn of torchvision, and of every weight
        logging.getLogger(name).setLevel(logging.ERROR)
    (traced := Traced()).add_module("network", network)
    free = {name: dict.fromkeys(axes.get(name, [0]), torch.export.Dim.DYNAMIC) for name in inputs}
    program = torch.onnx.export(
        traced.cpu().eval(),
        kwargs={"inputs": inputs},
        input_names=list(inputs),
        output_names=outputs,
        dynamic_shapes={"inputs": free},
        opset_version=20,
        optimize=False,
        verbose=False,
    )
    assert program
    # The optimizer would fold weights into new constants, but it leaves inputs as they are.
    program.model.graph.inputs.extend(() if half else program.model.graph.initializers.values())
    program.optimize()
    model = program.model_proto
    graph, casts = model.graph, []
    for weights in graph.initializer:
        name, values = weights.name, to_array(weights)
        if half and values.dtype == np.float32 and values.size >= _SMALL:
            weights.CopyFrom(from_array(values.astype(np.float16), f"{name}.half"))
            casts.append(helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT))
    nodes, given = [*casts, *graph.node], graph.input[: len(inputs)]
    for part in (*nodes, *given, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")  # it holds the paths of the source files
    graph = helper.make_graph(nodes, path.stem, given, graph.output, graph.initializer)
    model = helper.make_model(graph, opset_imports=model.opset_import, ir_version=8)
    model.model_version = FORMAT
    helper.set_model_props(model, notes)
    onnx.save(model, path)


def read_weights(*paths: Path) -> Tensors:
    """The weights in some files, as floats again."""
    found = (weights for path in paths for weights in onnx.load(path).graph.initializer)
    stored = {w.name.removeprefix("network."): torch.tensor(to_array(w)) for w in found}
    for name, levels in stored.items():
        if levels.dtype == torch.int8:
            scale = stored[name.replace(".weight", ".scale")]
            stored[name] = levels * scale if scale.ndim == 2 else (levels * scale).T
    return stored


def copy_model(model: Path | None, out: Path) -> None:
    """Make the folder that a new head is written to."""
    out.mkdir(parents=True, exist_ok=True)
    if not out.samefile(model or SHIPPED):
        for file in filter(Path.is_file, (model or SHIPPED).iterdir()):
            shutil.copyfile(file, out / file.name)
