"""The "simple but tough-to-beat" baseline of Riedel et al. (2017), with their settings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.nn import functional

from claimsift.lab.datasets.stance import Pair
from claimsift.lab.devices import device
from claimsift.lab.papers.folders import saving
from claimsift.lab.papers.stancy.network import K, StanceNetwork, texts
from claimsift.lab.papers.tfidf import restore_tfidf, save_tfidf

TERMS = 5000
HIDDEN = 100
L2 = 1e-5
NEGATIONS = {"cannot", "never", "no", "none", "nor", "not", "nothing"}


def vocabulary(pairs: Sequence[Pair]) -> TfidfVectorizer:
    tfidf = TfidfVectorizer(max_features=TERMS, stop_words=sorted(ENGLISH_STOP_WORDS - NEGATIONS))
    return tfidf.fit(sorted({text for pair in texts(pairs) for text in pair}))


class Mlp(StanceNetwork):
    system = "mlp"

    def __init__(self, tfidf: TfidfVectorizer) -> None:
        super().__init__()
        self.tfidf = tfidf
        weights = torch.empty(2 * len(tfidf.idf_) + 1, HIDDEN)
        self.weights = nn.Parameter(nn.init.xavier_uniform_(weights))
        self.bias = nn.Parameter(torch.zeros(HIDDEN))
        self.dropout = nn.Dropout(0.4)
        self.output = nn.Linear(HIDDEN, K)

    def features(self, pairs: Sequence[tuple[str, str]]) -> sparse.csr_matrix:
        """The term frequencies of claim and perspective, and the cosine of their TF-IDF vectors."""
        claims, perspectives = map(self.tfidf.transform, zip(*pairs, strict=True))
        cosine = sparse.csr_matrix(claims.multiply(perspectives).sum(axis=1))
        without_idf = sparse.diags(1 / self.tfidf.idf_)
        frequencies = [normalize(side @ without_idf) for side in (claims, perspectives)]
        return sparse.hstack([*frequencies, cosine], format="csr", dtype=np.float32)

    def forward(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        x = self.features(pairs)
        columns, starts, values = (
            torch.from_numpy(part).to(self.bias.device)
            for part in (x.indices, x.indptr[:-1], x.data)
        )
        # The product of the sparse features and the weights.
        product = functional.embedding_bag(
            columns, self.weights, starts, mode="sum", per_sample_weights=values
        )
        logits: Tensor = self.dropout(self.output(self.dropout(torch.relu(product + self.bias))))
        return logits

    def loss(self, batch: Sequence[Pair]) -> Tensor:
        penalty = L2 / 2 * (self.weights.square().sum() + self.output.weight.square().sum())
        # Their loss is a sum over the batch, which matters because gradients are clipped.
        return len(batch) * (super().loss(batch) + penalty)

    def save(self, folder: Path) -> None:
        with saving(folder, "stance", self.system) as partial:
            save_tfidf(partial, self.tfidf)
            save_file(self.state_dict(), partial / "weights.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        tfidf = TfidfVectorizer()
        restore_tfidf(folder, tfidf)
        network = cls(tfidf)
        network.load_state_dict(load_file(folder / "weights.safetensors"))
        return network.to(device()).eval()
