"""BERT, XLM-RoBERTa and DeBERTa-v3 as graphs.

All take `words`, the word vectors [batch, length, width], and `mask`, which is 1 for a token and
0 for padding. The word table is most of a multilingual model, so it stays on disk, outside them.
"""

from typing import Any

import numpy as np

from claimsift.errors import ModelError
from claimsift.runtime.graph import MICROSOFT, Array, Graph
from claimsift.runtime.weights import Weights

INPUTS = {"words": 3, "mask": 2}
OUTPUT = "output"


def write_encoder(
    graph: Graph, config: dict[str, Any], weights: Weights, window: int, pooling: bool = True
) -> None:
    """Without `pooling`, the output has a row for each token."""
    kinds = {"bert": _Bert, "xlm-roberta": _Roberta, "deberta-v2": _Deberta}
    if config["model_type"] not in kinds:
        raise ModelError(
            f"A base must be a BERT, XLM-RoBERTa or DeBERTa-v3 model, not {config['model_type']}."
        )
    kinds[config["model_type"]](graph, config, weights, window).write(pooling)


class _Bert:
    """Pools by the mean of the tokens."""

    projections: tuple[str, ...] = ("query", "key", "value")
    score_terms = 1
    rotate = False
    first_position = 0

    def __init__(self, graph: Graph, config: dict[str, Any], weights: Weights, window: int):
        self.graph, self.config, self.weights, self.window = graph, config, weights, window
        self.op = graph.op
        self.width: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.scale = np.float32((self.score_terms * self.width / self.heads) ** -0.5)
        self.length = self.op("Shape", "mask", start=1)
        self.batch_and_length = self.op("Shape", "mask")
        padding = self.op("Sub", self.op("Unsqueeze", "mask", [1, 2]), np.ones(1, np.float32))
        self.padding_penalty = self.op("Mul", padding, np.array(1e9, np.float32))

    def write(self, pooling: bool) -> None:
        rows = self.normalised("embeddings", self.op("Reshape", self.embedded(), [-1, self.width]))
        layers = self.config["num_hidden_layers"]
        for number in range(layers):
            layer = f"encoder.layer.{number}"
            context = self.attention(layer, rows)
            if pooling and number == layers - 1:
                rows, context = self.needed_for_pooling(rows), self.needed_for_pooling(context)
            rows = self.add_and_normalise(f"{layer}.attention.output", context, rows)
            weight, bias = self.parameters(f"{layer}.intermediate.dense")
            inner = self.graph.dense(f"{layer}.intermediate", rows, weight, self.rotate)
            inner = self.op("BiasGelu", inner, bias, domain=MICROSOFT)
            rows = self.add_and_normalise(f"{layer}.output", inner, rows)
        pooled = self.pooled(rows) if pooling else rows
        if "head.weight" in self.weights:
            pooled = self.op("Gemm", pooled, *self.parameters("head"), transB=1)
        self.graph.name(pooled if pooling else self.by_text(pooled, -1), OUTPUT)

    def embedded(self) -> str:
        positions = self.weights["embeddings.position_embeddings.weight"]
        positions = positions[self.first_position :][: self.window]
        positions = positions + self.weights["embeddings.token_type_embeddings.weight"][0]
        return self.op("Add", "words", self.op("Slice", positions, [0], self.length))

    def attention(self, layer: str, rows: str) -> str:
        query, key, value = (
            self.parameters(f"{layer}.attention.self.{name}") for name in self.projections
        )
        weight, bias = (
            np.concatenate([q * self.scale, k, v])
            for q, k, v in zip(query, key, value, strict=True)
        )
        projected = self.op(
            "Add", self.graph.dense(f"{layer}.attention", rows, weight, self.rotate), bias
        )
        projected = self.by_text(projected, 3 * self.heads, self.width // self.heads)
        projected = self.op("Transpose", projected, perm=[0, 2, 1, 3])
        queries, keys, values = (
            self.op("Slice", projected, [part * self.heads], [(part + 1) * self.heads], [1])
            for part in range(3)
        )
        scores = self.op("Add", self.scores(layer, queries, keys), self.padding_penalty)
        context = self.op("MatMul", self.op("Softmax", scores), values)
        context = self.op("Transpose", context, perm=[0, 2, 1, 3])
        return self.op("Reshape", context, [-1, self.width])

    def scores(self, layer: str, queries: str, keys: str) -> str:
        return self.op("FusedMatMul", queries, keys, transB=1, domain=MICROSOFT)

    def add_and_normalise(self, block: str, rows: str, residual: str) -> str:
        weight, bias = self.parameters(f"{block}.dense")
        rows = self.graph.dense(block, rows, weight, self.rotate)
        # The fused SkipLayerNormalization is several times slower than these three operators.
        return self.normalised(block, self.op("Add", self.op("Add", rows, bias), residual))

    def normalised(self, block: str, rows: str) -> str:
        scale, shift = self.parameters(f"{block}.LayerNorm")
        epsilon = self.config["layer_norm_eps"]
        return self.op("LayerNormalization", rows, scale, shift, epsilon=epsilon)

    def needed_for_pooling(self, rows: str) -> str:
        return rows

    def pooled(self, rows: str) -> str:
        shares = self.op("Div", "mask", self.op("ReduceSum", "mask", [1]))
        mean = self.op("MatMul", self.op("Unsqueeze", shares, [1]), self.by_text(rows, self.width))
        return self.op("Squeeze", mean, [1])

    def by_text(self, rows: str, *rest: int) -> str:
        return self.op("Reshape", rows, self.op("Concat", self.batch_and_length, rest, axis=0))

    def parameters(self, layer: str) -> tuple[Array, Array]:
        return self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]


class _ByFirstToken(_Bert):
    """Pools by the first token, so the last feed-forward part runs on that token alone."""

    def needed_for_pooling(self, rows: str) -> str:
        return self.op("Gather", self.by_text(rows, self.width), np.array(0, np.int64), axis=1)


class _Roberta(_ByFirstToken):
    def __init__(self, graph: Graph, config: dict[str, Any], weights: Weights, window: int):
        super().__init__(graph, config, weights, window)
        self.first_position = config["pad_token_id"] + 1

    def pooled(self, rows: str) -> str:
        return self.op("Tanh", self.op("Gemm", rows, *self.parameters("head.dense"), transB=1))


class _Deberta(_ByFirstToken):
    """Its attention adds content-to-position and position-to-content scores.

    The positions' keys and queries are computed here, once, and a batch of length L uses only the
    2L nearest of them.
    """

    projections = ("query_proj", "key_proj", "value_proj")
    score_terms = 3
    rotate = True

    def embedded(self) -> str:
        return "words"

    def scores(self, layer: str, queries: str, keys: str) -> str:
        distances = np.arange(1 - self.window, self.window + 1)
        position_keys = self.positions(f"{layer}.attention.self.key_proj", -distances)
        position_queries = self.positions(f"{layer}.attention.self.query_proj", distances)
        to_position = self.by_distance(queries, position_keys)
        from_position = self.by_distance(keys, position_queries * self.scale)
        from_position = self.op("Transpose", from_position, perm=[0, 1, 3, 2])
        return self.op("Sum", super().scores(layer, queries, keys), to_position, from_position)

    def positions(self, projection: str, distances: Array) -> Array:
        """[heads, head width, distances]. Far distances share buckets on a logarithmic scale."""
        buckets = self.config["position_buckets"]
        near, far = buckets // 2, self.config["max_position_embeddings"] - 1
        size = np.maximum(np.abs(distances), near)
        coarse = np.ceil(np.log(size / near) / np.log(far / near) * (near - 1)) + near
        bucket = np.where(size == near, distances, coarse * np.sign(distances)).astype(int)
        table = self.weights["encoder.rel_embeddings.weight"]
        table = table[np.clip(bucket + buckets, 0, 2 * buckets - 1)]
        scale, shift = self.parameters("encoder.LayerNorm")
        spread = np.sqrt(table.var(1, keepdims=True) + self.config["layer_norm_eps"])
        table = (table - table.mean(1, keepdims=True)) / spread * scale + shift
        weight, bias = self.parameters(projection)
        projected: Array = (table @ weight.T + bias).T
        return projected.reshape(self.heads, -1, len(distances))

    def by_distance(self, vectors: str, positions: Array) -> str:
        """Entry [i, j] is vector i times the position at distance j - i."""
        start, stop = (self.op(kind, [self.window], self.length) for kind in ("Sub", "Add"))
        products = self.op("MatMul", vectors, self.op("Slice", positions, start, stop, [2]))
        # Reading rows of 2L as rows of 2L - 1 shifts each one place further than the last.
        flat = self.op("Reshape", products, [0, 0, -1])
        flat = self.op("Slice", flat, self.op("Sub", self.length, [1]), [-1], [2])
        shifted = self.op("Reshape", flat, self.op("Concat", [0, 0], self.length, [-1], axis=0))
        return self.op("Slice", shifted, [0], self.length, [3])

    def pooled(self, rows: str) -> str:
        inner = self.op("Gemm", rows, *self.parameters("pooler.dense"), transB=1)
        return self.op("Gelu", inner, domain=MICROSOFT)
