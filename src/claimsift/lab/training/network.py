"""A frozen base with low-rank updates on every dense layer, and a head."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification

from claimsift.lab.devices import device, has_fast_bfloat16
from claimsift.runtime.tokens import Ids


class LowRank(nn.Module):
    """LoRA (Hu et al. 2021): y = Wx + b + BAx, where only A and B learn and B starts at zero."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        bound = frozen.in_features**-0.5
        self.A = nn.Parameter(torch.empty(rank, frozen.in_features).uniform_(-bound, bound))
        self.B = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.reshape(-1, x.shape[-1]).to(self.frozen.weight.dtype)
        y = torch.addmm(self.frozen(rows), rows @ self.A.T, self.B.T)
        return y.reshape(*x.shape[:-1], -1)


class _FirstToken(nn.Module):
    def __init__(self, dense: nn.Linear) -> None:
        super().__init__()
        self.dense = dense

    def forward(self, states: Tensor) -> Tensor:
        return torch.tanh(self.dense(states[:, 0]))


class Network(nn.Module):
    """As in the runtime, a BERT pools by the mean and the others by their own pooler and head."""

    def __init__(
        self, base: Path, task: str, outputs: int, rank: int, layers: Sequence[int] = ()
    ) -> None:
        """With `layers`, only those of the base are kept."""
        super().__init__()
        # Drawing dropout masks is slow on a processor, and one or two passes
        # of so few parameters do not overfit.
        config = AutoConfig.from_pretrained(
            base, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        # On a processor, the backward pass of fused attention is the slower one for sentences.
        loading = {"config": config, "dtype": torch.float32, "attn_implementation": "eager"}
        self.pooler: nn.Module | None = None
        if config.model_type != "bert":
            whole = AutoModelForSequenceClassification.from_pretrained(base, **loading)
            self.body = whole.base_model
            if config.model_type == "xlm-roberta":
                self.pooler, self.head = (
                    _FirstToken(whole.classifier.dense),
                    whole.classifier.out_proj,
                )
            else:
                self.pooler, self.head = whole.pooler, whole.classifier
                _attend_within_window(self.body.encoder)
            if task != "stance":
                self.head = _copies_of_first_output(self.head, outputs)
        else:
            self.body = AutoModel.from_pretrained(base, **loading)
            self.head = nn.Linear(config.hidden_size, outputs)
        if layers:
            self.body.encoder.layer = nn.ModuleList(self.body.encoder.layer[n] for n in layers)
        self.requires_grad_(False)
        self.head.requires_grad_(True)
        self.device = device()
        self.half_precision = has_fast_bfloat16()
        for name, layer in list(self.body.named_modules()):
            if name.startswith("encoder.layer") and isinstance(layer, nn.Linear):
                frozen = layer.bfloat16() if self.half_precision else layer
                self.body.set_submodule(name, LowRank(frozen, rank))
        self.to(self.device)

    def forward(self, batch: Sequence[Ids]) -> Tensor:
        logits: Tensor = self.head(self.pooled(batch))
        return logits

    def pooled(self, batch: Sequence[Ids]) -> Tensor:
        ids, mask = (part.to(self.device) for part in padded(batch))
        states = self.states(ids, mask)
        if self.pooler is not None:
            pooled: Tensor = self.pooler(states)
        else:
            pooled = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return pooled

    def states(self, ids: Tensor, mask: Tensor) -> Tensor:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.half_precision):
            states: Tensor = self.body(input_ids=ids, attention_mask=mask).last_hidden_state
        return states.float()

    def load(self, tensors: Mapping[str, Tensor]) -> None:
        learned = self.learned()
        for name, tensor in tensors.items():
            learned[name].data.copy_(tensor)

    @contextmanager
    def keeping(self, layers: int) -> Iterator[None]:
        """Meanwhile this many of the lowest layers do not learn."""
        lowest = tuple(f"encoder.layer.{number}." for number in range(layers))
        kept = [parameter for name, parameter in self.learned().items() if name.startswith(lowest)]
        for parameter in kept:
            parameter.requires_grad = False
        yield
        for parameter in kept:
            parameter.requires_grad = True

    def learned(self) -> dict[str, nn.Parameter]:
        """What an adapter file holds, under the names it has there."""
        return {
            name.removeprefix("body."): parameter
            for name, parameter in self.named_parameters()
            if parameter.requires_grad
        }


def padded(batch: Sequence[Ids]) -> tuple[Tensor, Tensor]:
    ids = nn.utils.rnn.pad_sequence([torch.tensor(row) for row in batch], batch_first=True)
    lengths = torch.tensor([len(row) for row in batch])
    return ids, (torch.arange(ids.shape[1]) < lengths[:, None]).long()


def _copies_of_first_output(head: nn.Linear, count: int) -> nn.Linear:
    """Each has noise of its own. Exact copies go on giving the same output."""
    copies = nn.Linear(head.in_features, count)
    copies.weight.data.normal_(std=2 * head.weight.std().item()).add_(head.weight.data[:1])
    copies.bias.data.copy_(head.bias.data[:1])
    return copies


def _attend_within_window(encoder: Any) -> None:
    """Hand DeBERTa's attention only the relative positions that a batch this short can have."""

    def narrow(attention: Any, args: Any, kwargs: Any) -> tuple[Any, Any]:
        middle = len(kwargs["rel_embeddings"]) // 2
        span = attention.pos_ebd_size = min(args[0].shape[1], middle)
        window = kwargs["rel_embeddings"][middle - span : middle + span]
        return args, {**kwargs, "rel_embeddings": window}

    for layer in encoder.layer:
        layer.attention.self.register_forward_pre_hook(narrow, with_kwargs=True)
