"""Writing an ONNX graph, with dense layers in 32-bit or 8-bit arithmetic."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Array = NDArray[Any]
Operand = str | Array | Sequence[int]
"""The name of a value in the graph, or a constant."""

MICROSOFT = "com.microsoft"
ROTATION_BLOCK = 32
LARGEST_WEIGHT = 63
"""x86 processors without VNNI add two 8-bit products in 16 bits: 2 * 255 * 63 still fits."""


class Graph:
    """With `peaks`, the largest input seen by each channel of each layer, it uses 8 bits."""

    def __init__(self, peaks: Mapping[str, Array] | None = None) -> None:
        self.dense_inputs: list[str] = []
        self._peaks = peaks
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *operands: Operand, domain: str = "", **attributes: Any) -> str:
        output = f"{kind}_{len(self._nodes)}"
        inputs = [self._name(operand) for operand in operands]
        self._nodes.append(helper.make_node(kind, inputs, [output], domain=domain, **attributes))
        return output

    def name(self, value: str, name: str) -> str:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        return name

    def dense(self, layer: str, rows: str, weight: Array, rotate: bool) -> str:
        """`rows @ weight.T`. The caller adds the bias, which may fuse with what follows."""
        if self._peaks is None:
            self.dense_inputs.append(self.name(rows, layer))
            return self.op("MatMul", rows, weight.T)
        # A few channels are far larger than the rest and would use up all 256 levels. Half of
        # their size moves into the weights (SmoothQuant, Xiao et al. 2023).
        smoothing = np.sqrt((self._peaks[layer] + 1e-3) / (np.abs(weight).max(0) + 1e-6))
        rows, weight = self.op("Mul", rows, 1 / smoothing), weight * smoothing
        if rotate:
            rows, weight = self._rotated(rows, weight)
        # Each token has its own scale, so a text's result does not depend on its batch.
        peak = self.op("ReduceMax", self.op("Abs", rows), [1])
        scale = self.op("Mul", self.op("Max", peak, _scalar(1e-12)), _scalar(1 / 127))
        zero = np.array(128, np.uint8)
        levels = self.op("QuantizeLinear", self.op("Div", rows, scale), _scalar(1), zero)
        weight_scale = np.abs(weight).max(1) / LARGEST_WEIGHT + np.float32(1e-12)
        weight_levels = np.rint(weight.T / weight_scale).astype(np.int8)
        operands = (levels, weight_levels, _scalar(1), weight_scale, zero)
        return self.op("Mul", self.op("MatMulIntegerToFloat", *operands, domain=MICROSOFT), scale)

    def save(self, path: Path, inputs: Mapping[str, int], outputs: Sequence[str]) -> None:
        """`inputs` gives the number of axes of each input."""
        graph = helper.make_graph(
            self._nodes,
            "claimsift",
            [_floats(name, [None] * axes) for name, axes in inputs.items()],
            [_floats(name, None) for name in outputs],
            self._constants,
        )
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(MICROSOFT, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=9)
        # Weights in a file of their own are mapped from disk instead of being parsed and copied.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def _rotated(self, rows: str, weight: Array) -> tuple[str, Array]:
        """Spread single huge values over a block of channels. The product stays the same."""
        block = int(np.gcd(ROTATION_BLOCK, weight.shape[1]))
        pair = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
        square: Array = np.eye(1)
        while len(square) < block:
            square = np.kron(square, pair)
        hadamard = square.astype(np.float32)
        blocks = self.op("MatMul", self.op("Reshape", rows, [-1, block]), hadamard)
        rotated = (weight.reshape(-1, block) @ hadamard).reshape(weight.shape)
        return self.op("Reshape", blocks, [-1, weight.shape[1]]), rotated

    def _name(self, operand: Operand) -> str:
        if isinstance(operand, str):
            return operand
        array = operand if isinstance(operand, np.ndarray) else np.array(operand, np.int64)
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name


def _scalar(value: float) -> Array:
    return np.array(value, np.float32)


def _floats(name: str, shape: list[None] | None) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)
