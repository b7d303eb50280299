import math

import pytest
import torch
from transformers import AutoTokenizer, BertModel

from claimsift.lab.datasets.stance import Pair
from claimsift.lab.papers.pretrained import pretrained
from claimsift.lab.papers.stancy.bert import BertCons, loss_cos
from claimsift.lab.papers.stancy.encoder import dropout, pooled_output

PAIRS = [("Build more trams", "The town gains"), ("Kites", "do not"), ("Build more trams", "")]


@pytest.mark.parametrize(
    ("cos", "y_sim", "expected"),
    [(0.6, 1, 0.4), (-0.6, 1, 1.6), (1.0, 1, 0), (0.6, -1, 0.6), (-0.6, -1, 0), (0.0, -1, 0)],
)
def test_the_cosine_embedding_loss(cos, y_sim, expected):
    assert float(loss_cos(torch.tensor([cos]), torch.tensor([y_sim]))) == pytest.approx(expected)


def test_the_joint_loss_of_a_worked_case(tiny_bert, monkeypatch):
    network = BertCons(*pretrained(BertModel, tiny_bert)).cpu().eval()
    X_C, X_PC = torch.tensor([[1.0, 0], [0, 2]]), torch.tensor([[3.0, 4], [3, 4]])
    monkeypatch.setattr(network, "representations", lambda pairs: (X_C, X_PC))
    network.W.data = torch.tensor([[1.0, 0, 5], [0, 1, 0]])
    # The cosines are 0.6 and 0.8, so the logits are (6, 4) and (7, 4).
    loss_ce = (math.log(1 + math.exp(-2)) + math.log(1 + math.exp(3))) / 2
    loss = network.loss([Pair("", "", "supports"), Pair("", "", "opposes")])
    assert loss.item() == pytest.approx(loss_ce + ((1 - 0.6) + 0.8) / 2)


def test_the_fast_encoder_has_the_outputs_and_gradients_of_transformers(tiny_bert):
    bert, tokenizer = pretrained(BertModel, tiny_bert)
    batch = AutoTokenizer.from_pretrained(tiny_bert)(PAIRS[:2], padding=True, return_tensors="pt")
    theirs = bert(**batch.to(bert.device)).pooler_output
    ours = pooled_output(bert, tokenizer.encode_batch(PAIRS[:2]))
    torch.testing.assert_close(ours, theirs)
    gradients = [torch.autograd.grad(x.square().sum(), bert.parameters()) for x in (ours, theirs)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_each_pair_gets_the_vector_of_its_claim_alone(tiny_bert):
    network = BertCons(*pretrained(BertModel, tiny_bert)).eval()
    X_C, X_PC = network.representations(PAIRS)
    for row, pair in enumerate(PAIRS):
        for X, encoding in ((X_C, [pair[0]]), (X_PC, pair)):
            alone = pooled_output(network.bert, [network.tokenizer.encode(*encoding)])
            torch.testing.assert_close(X[row], alone[0])


def test_dropout_has_its_rate_keeps_the_mean_and_follows_the_seed():
    def draw(seed):
        torch.manual_seed(seed)
        return dropout(torch.ones(301, 333), 0.1)

    assert float((draw(1) == 0).float().mean()) == pytest.approx(0.1, abs=0.005)
    assert float(draw(1).max()) == pytest.approx(1 / 0.9)
    assert draw(1).equal(draw(1))
    assert not draw(1).equal(draw(2))
