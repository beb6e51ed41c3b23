"""Writes a head as ONNX, with its weights as 16-bit floats."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from kgbuild.annotate.model_files import FORMAT, SHIPPED, encoder_id

_SMALL = 64  # constants of fewer numbers stay exact


def copy_model(model: Path | None, out: Path) -> None:
    """Makes the folder that new heads are written to."""
    (out / "work").mkdir(parents=True, exist_ok=True)
    if not out.samefile(model or SHIPPED):
        for file in filter(Path.is_file, (model or SHIPPED).iterdir()):
            shutil.copy(file, out)


def export_head(
    network: nn.Module, inputs: Mapping[str, Tensor], features: Sequence[str], path: Path
) -> None:
    """Every input may have any number of rows."""
    program = torch.onnx.export(
        network.eval(),
        kwargs={"inputs": dict(inputs)},
        input_names=list(inputs),
        dynamic_shapes={"inputs": {name: {0: torch.export.Dim.DYNAMIC} for name in inputs}},
        opset_version=18,
        verbose=False,
    )
    assert program
    model = program.model_proto
    graph = model.graph
    casts = []
    for weights in graph.initializer:
        values = numpy_helper.to_array(weights)
        if values.dtype == np.float32 and values.size >= _SMALL:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            casts.append(helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT))
    nodes = [*casts, *graph.node]
    for part in (*nodes, *graph.input, *graph.output, *graph.initializer, graph):
        part.ClearField("metadata_props")  # it holds the paths of the source files
    rebuilt = helper.make_graph(nodes, path.stem, graph.input, graph.output, graph.initializer)
    model = helper.make_model(rebuilt, opset_imports=model.opset_import, ir_version=8)
    model.model_version = FORMAT
    notes = {
        "encoder": encoder_id(path.parent),
        "features": json.dumps(features, ensure_ascii=False),
    }
    helper.set_model_props(model, notes)
    onnx.save(model, path)
