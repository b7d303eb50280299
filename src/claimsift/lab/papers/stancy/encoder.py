"""BERT's pooled output, without the work that a classifier does not need.

The result is that of `BertModel.forward`. The sequences are laid end to end, so that only attention
sees padding, and the last layer is computed for [CLS] alone.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from tokenizers import Encoding
from torch import Tensor
from torch.nn import functional
from transformers import BertModel

# oneDNN compiles a kernel for each matrix shape, so the number of rows is rounded up.
ROWS = 16


def pooled_output(bert: BertModel, sequences: Sequence[Encoding]) -> Tensor:
    layout = _Layout(sequences, bert.device)
    rate = bert.config.hidden_dropout_prob if bert.training else 0.0
    embeddings = bert.embeddings
    hidden = embeddings.LayerNorm(
        embeddings.word_embeddings(layout.ids)
        + embeddings.token_type_embeddings(layout.segments)
        + embeddings.position_embeddings(layout.positions)
    )
    hidden = dropout(hidden, rate)
    layers: list[Any] = list(bert.encoder.layer)
    for layer in layers:
        attention = layer.attention
        context = _attend(attention.self, hidden, layout, cls_only=layer is layers[-1])
        if layer is layers[-1]:
            hidden = hidden[layout.starts]
        attended = dropout(attention.output.dense(context), rate)
        hidden = attention.output.LayerNorm(hidden + attended)
        fed = dropout(layer.output.dense(layer.intermediate(hidden)), rate)
        hidden = layer.output.LayerNorm(hidden + fed)
    with torch.autocast(hidden.device.type, enabled=False):
        return torch.tanh(bert.get_submodule("pooler.dense")(hidden))


def dropout(values: Tensor, rate: float) -> Tensor:
    """Inverted dropout. On a CPU torch draws one number at a time, which is much slower."""
    if not rate or values.device.type != "cpu":
        return functional.dropout(values, rate)
    bits = np.random.SFC64(int(torch.randint(2**62, ()))).random_raw(values.numel() // 4 + 1)
    kept = bits.view(np.uint16)[: values.numel()] >= round(rate * 2**16)
    mask = torch.from_numpy(kept.view(np.uint8)).view(values.shape).to(values.dtype)
    return values * mask * (1 / (1 - rate))


class _Layout:
    """Where each token is, end to end and in a padded batch."""

    def __init__(self, sequences: Sequence[Encoding], device: torch.device) -> None:
        def column(values: list[int]) -> Tensor:
            return torch.tensor(values + [0] * (-len(values) % ROWS), device=device)

        lengths = [len(sequence) for sequence in sequences]
        width = max(lengths)
        self.ids = column([token for sequence in sequences for token in sequence.ids])
        self.segments = column([part for sequence in sequences for part in sequence.type_ids])
        self.positions = column([place for length in lengths for place in range(length)])
        self.padded_places = column(
            [row * width + place for row, length in enumerate(lengths) for place in range(length)]
        )
        ends = torch.tensor(lengths, device=device).cumsum(0)
        self.starts = ends - torch.tensor(lengths, device=device)
        places = self.starts[:, None] + torch.arange(width, device=device)
        real = places < ends[:, None]
        self.packed_places = places * real
        self.bias = torch.where(real, 0.0, -torch.inf)[:, None, None, :]


def _attend(attention: Any, hidden: Tensor, layout: _Layout, cls_only: bool) -> Tensor:
    count, size = len(layout.starts), attention.attention_head_size

    def by_head(rows: Tensor) -> Tensor:
        return rows.view(count, -1, attention.num_attention_heads, size).transpose(1, 2)

    def padded(rows: Tensor) -> Tensor:
        return by_head(rows.index_select(0, layout.packed_places.flatten()))

    if cls_only:
        query = by_head(attention.query(hidden[layout.starts]))
    else:
        query = padded(attention.query(hidden))
    scores = query @ padded(attention.key(hidden)).mT
    weights = torch.add(layout.bias, scores, alpha=size**-0.5).softmax(-1).to(scores.dtype)
    weights = dropout(weights, attention.dropout.p if attention.training else 0.0)
    context = (weights @ padded(attention.value(hidden))).transpose(1, 2).flatten(2).flatten(0, 1)
    return context if cls_only else context.index_select(0, layout.padded_places)
