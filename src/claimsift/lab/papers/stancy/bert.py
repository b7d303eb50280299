"""BERT_BASE (section 2.1) and BERT_CONS (section 2.2). X_C is X^C, and X_PC is X^{P|C}."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertModel

from claimsift.lab.datasets.stance import Pair
from claimsift.lab.devices import mixed_precision
from claimsift.lab.papers.folders import saving
from claimsift.lab.papers.pretrained import save_transformer, saved_transformer
from claimsift.lab.papers.stancy.encoder import pooled_output
from claimsift.lab.papers.stancy.network import K, StanceNetwork, labels, texts

LONGEST = 128


class BertBase(StanceNetwork):
    system = "bert-base"
    appended: ClassVar[int] = 0
    """How many features the softmax layer reads beside X_PC."""
    float32 = False
    """Compute in float32 even where bfloat16 is faster."""

    def __init__(self, bert: BertModel, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.bert, self.tokenizer = bert, tokenizer
        tokenizer.enable_truncation(LONGEST)
        self.dropout = nn.Dropout(0.1)
        H = bert.config.hidden_size
        self.W = nn.Parameter(0.02 * torch.randn(K, H + self.appended).to(bert.device))

    def forward(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        X_PC = pooled_output(self.bert, self.tokenizer.encode_batch(pairs))
        return self.logits(self.dropout(X_PC))

    def logits(self, X: Tensor) -> Tensor:
        """Equation 1, before the softmax."""
        with torch.autocast(X.device.type, enabled=False):
            return X @ self.W.T

    def arithmetic(self) -> AbstractContextManager[Any]:
        return nullcontext() if self.float32 else mixed_precision()

    def save(self, folder: Path) -> None:
        with saving(folder, "stance", self.system) as partial:
            save_transformer(partial / "bert", self.bert, self.tokenizer)
            save_file({"W": self.W.data}, partial / "softmax.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        network = cls(*saved_transformer(BertModel, folder / "bert"))
        network.W.data.copy_(load_file(folder / "softmax.safetensors")["W"])
        return network.eval()


class BertCons(BertBase):
    system = "bert-cons"
    appended = 1

    def forward(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        return self.logits_and_cos(pairs)[0]

    def representations(self, pairs: Sequence[tuple[str, str]]) -> tuple[Tensor, Tensor]:
        """X_C and X_PC, from one pass of the shared encoder in which each claim appears once."""
        claims = list(dict.fromkeys(claim for claim, _ in pairs))
        X = pooled_output(self.bert, self.tokenizer.encode_batch([*claims, *pairs]))
        return X[[claims.index(claim) for claim, _ in pairs]], X[len(claims) :]

    def logits_and_cos(self, pairs: Sequence[tuple[str, str]]) -> tuple[Tensor, Tensor]:
        X_C, X_PC = self.representations(pairs)
        X_PC = self.dropout(X_PC)
        cos = functional.cosine_similarity(X_C, X_PC)
        return self.logits(torch.cat([X_PC, cos[:, None]], dim=1)), cos

    def loss(self, batch: Sequence[Pair]) -> Tensor:
        with self.arithmetic():
            logits, cos = self.logits_and_cos(texts(batch))
        y = labels(batch).to(logits.device)
        y_sim = torch.where(y == 0, 1, -1)
        loss_ce = functional.cross_entropy(logits, y)
        return loss_ce + loss_cos(cos, y_sim)


def loss_cos(cos: Tensor, y_sim: Tensor) -> Tensor:
    return torch.where(y_sim == 1, 1 - cos, cos.clamp(min=0)).mean()
