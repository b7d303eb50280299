"""The baselines that read pretrained word vectors with LSTMs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from claimsift.lab.devices import device
from claimsift.lab.papers.folders import read_json, saving, write_json
from claimsift.lab.papers.stancy.network import K, StanceNetwork
from claimsift.lab.papers.stancy.vectors import Vectors
from claimsift.lab.papers.words import lower_tokens

LONGEST = 128
UNKNOWN = 0


class Recurrent(StanceNetwork):
    """The word vectors stay as they are. A word without one reads as zeros."""

    def __init__(self, vectors: Vectors) -> None:
        super().__init__()
        self.rows = {word: row for row, word in enumerate(vectors.words, start=UNKNOWN + 1)}
        self.dimensions = vectors.matrix.shape[1]
        table = torch.cat([torch.zeros(1, self.dimensions), torch.from_numpy(vectors.matrix)])
        self.embedding = nn.Embedding.from_pretrained(table, freeze=True)

    def embed(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Padded word vectors, and a mask that is true for real words."""
        rows = [
            torch.tensor([self.rows.get(word, UNKNOWN) for word in words[:LONGEST]] or [UNKNOWN])
            for words in map(lower_tokens, texts)
        ]
        ids = pad_sequence(rows, batch_first=True, padding_value=-1).to(
            self.embedding.weight.device
        )
        return self.embedding(ids.clamp(min=0)), ids >= 0

    def save(self, folder: Path) -> None:
        with saving(folder, "stance", self.system) as partial:
            write_json(partial / "words.json", list(self.rows))
            weights = {name: value.cpu() for name, value in self.state_dict().items()}
            save_file(weights, partial / "weights.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        weights = load_file(folder / "weights.safetensors")
        matrix = weights["embedding.weight"][UNKNOWN + 1 :].numpy()
        network = cls(Vectors(read_json(folder / "words.json"), matrix))
        network.load_state_dict(weights)
        return network.to(device()).eval()


class BiLstm(nn.Module):
    """Both directions over a padded batch. Packed sequences would miss the CPU's fused kernel."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(inputs, hidden, batch_first=True)
        self.leftward = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(mask.shape[1], device=mask.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - places, places)[..., None]
        leftward = self.leftward(x.take_along_dim(mirror, 1))[0].take_along_dim(mirror, 1)
        return torch.cat([self.rightward(x)[0], leftward], dim=-1)


class Lstm(Recurrent):
    """Section 3.2: the final states of a BiLSTM for claim and perspective, then ReLU layers."""

    system = "lstm"

    def __init__(self, vectors: Vectors, hidden: int = 128) -> None:
        super().__init__(vectors)
        self.bilstm = BiLstm(self.dimensions, hidden)
        self.dense = nn.Sequential(
            *(nn.Dropout(0.3), nn.Linear(4 * hidden, 2 * hidden), nn.ReLU()),
            *(nn.Dropout(0.3), nn.Linear(2 * hidden, hidden), nn.ReLU()),
            nn.Linear(hidden, K),
        )

    def forward(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        finals = []
        for side in zip(*pairs, strict=True):
            x, mask = self.embed(side)
            rightward, leftward = self.bilstm(x, mask).chunk(2, dim=-1)
            finals += [_last(rightward, mask), leftward[:, 0]]
        logits: Tensor = self.dense(torch.cat(finals, dim=1))
        return logits


class Esim(Recurrent):
    """Chen et al. (2017), with the perspective as premise a and the claim as hypothesis b."""

    system = "esim"

    def __init__(self, vectors: Vectors, hidden: int = 300) -> None:
        super().__init__(vectors)
        self.dropout = nn.Dropout(0.5)
        self.encoding = BiLstm(self.dimensions, hidden)
        self.F = nn.Sequential(nn.Linear(8 * hidden, hidden), nn.ReLU(), self.dropout)
        self.composition = BiLstm(hidden, hidden)
        self.classifier = nn.Sequential(
            *(self.dropout, nn.Linear(8 * hidden, hidden), nn.Tanh()),
            *(self.dropout, nn.Linear(hidden, K)),
        )

    def forward(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        (b, b_mask), (a, a_mask) = map(self.embed, zip(*pairs, strict=True))
        a_bar = self.encoding(self.dropout(a), a_mask)
        b_bar = self.encoding(self.dropout(b), b_mask)
        e = a_bar @ b_bar.mT
        a_tilde = _softmax(e, b_mask[:, None]) @ b_bar
        b_tilde = _softmax(e.mT, a_mask[:, None]) @ a_bar
        v = [*self._compose(a_bar, a_tilde, a_mask), *self._compose(b_bar, b_tilde, b_mask)]
        logits: Tensor = self.classifier(torch.cat(v, dim=1))
        return logits

    def _compose(self, bar: Tensor, tilde: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        m = torch.cat([bar, tilde, bar - tilde, bar * tilde], dim=-1)
        v, real = self.composition(self.F(m), mask), mask[..., None]
        return (v * real).sum(1) / real.sum(1), v.masked_fill(~real, -torch.inf).amax(1)


class WordAttn(Recurrent):
    """Rocktäschel et al. (2016): each word of the perspective attends over the claim's."""

    system = "wordattn"

    def __init__(self, vectors: Vectors, k: int = 100) -> None:
        super().__init__(vectors)
        self.projection = nn.Sequential(nn.Linear(self.dimensions, k), nn.Dropout(0.1))
        self.first, self.second = (nn.LSTM(k, k, batch_first=True) for _ in range(2))
        self.W_y, self.W_h, self.W_r, self.W_t, self.W_p, self.W_x = (
            nn.Linear(k, k, bias=False) for _ in range(6)
        )
        self.w = nn.Linear(k, 1, bias=False)
        self.classifier = nn.Sequential(nn.Dropout(0.1), nn.Linear(k, K))

    def forward(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        (claim, claim_mask), (perspective, mask) = map(self.embed, zip(*pairs, strict=True))
        Y, c_L = self._read_claim(self.projection(claim), claim_mask)
        # Conditional encoding: the second LSTM starts from the first one's last cell state.
        h = self.second(self.projection(perspective), (torch.zeros_like(c_L), c_L))[0]
        W_y_Y, r = self.W_y(Y), torch.zeros_like(h[:, 0])
        for h_t, real in zip(h.unbind(1), mask.unbind(1), strict=True):
            M_t = torch.tanh(W_y_Y + (self.W_h(h_t) + self.W_r(r))[:, None])
            alpha_t = _softmax(self.w(M_t)[..., 0], claim_mask)
            r_t = (alpha_t[..., None] * Y).sum(1) + torch.tanh(self.W_t(r))
            r = torch.where(real[:, None], r_t, r)
        h_star = torch.tanh(self.W_p(r) + self.W_x(_last(h, mask)))
        logits: Tensor = self.classifier(h_star)
        return logits

    def _read_claim(self, x: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        # Only a packed batch gives each row's cell state at its own last word.
        packed = nn.utils.rnn.pack_padded_sequence(x, mask.sum(1).cpu(), True, False)
        Y, (_, c_L) = self.first(packed)
        return nn.utils.rnn.pad_packed_sequence(Y, batch_first=True)[0], c_L


def _last(states: Tensor, mask: Tensor) -> Tensor:
    return states.take_along_dim(mask.sum(1)[:, None, None] - 1, 1)[:, 0]


def _softmax(scores: Tensor, mask: Tensor) -> Tensor:
    return scores.masked_fill(~mask, -torch.inf).softmax(-1)
