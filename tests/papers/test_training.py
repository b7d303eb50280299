import math
from dataclasses import replace

import pytest
import torch

from claimsift.lab.papers.training import BertAdamSchedule, Schedule, fit

SCHEDULE = Schedule(3, 0.1, 4, warm_up=0.1, weight_decay=0.01)
BERT_ADAM = BertAdamSchedule(3, 0.1, 4, warm_up=0.1, weight_decay=0.01)


def trained(checkpoint, scores=None, stop_at=None, schedule=SCHEDULE, **options):
    """The weights, and the batches that this call saw."""
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Linear(1, 8), torch.nn.Dropout(), torch.nn.Linear(8, 1))
    batches = []

    def loss(batch):
        if len(batches) == stop_at:
            raise KeyboardInterrupt
        batches.append(batch)
        return (network(torch.tensor(batch)[:, None] / 8) - 1).square().mean()

    dev_score = iter(scores).__next__ if scores else None
    fit(network, loss, range(12), schedule, checkpoint, title="", dev_score=dev_score, **options)
    return torch.nn.utils.parameters_to_vector(network.parameters()).tolist(), batches


@pytest.mark.parametrize("schedule", [SCHEDULE, BERT_ADAM])
def test_a_resumed_run_ends_as_an_unbroken_one(schedule, tmp_path):
    whole, batches = trained(tmp_path / "a", schedule=schedule)
    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "b", stop_at=4, schedule=schedule)
    assert trained(tmp_path / "b", schedule=schedule) == (whole, batches[3:])
    assert not list(tmp_path.iterdir())


def test_the_best_epoch_is_kept_across_a_stop(tmp_path):
    first_best = trained(tmp_path / "a", [9, 1, 2])[0]
    assert first_best != trained(tmp_path / "a", [1, 2, 9])[0] == trained(tmp_path / "a")[0]
    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "b", [9, 1], stop_at=7)
    assert trained(tmp_path / "b", [2])[0] == first_best


def test_the_last_epoch_can_be_kept_whatever_the_scores(tmp_path):
    assert trained(tmp_path / "a", [9, 1, 2], keep_last=True) == trained(tmp_path / "a")


def test_each_epoch_shuffles_every_example_anew(tmp_path):
    batches = trained(tmp_path / "a")[1]
    assert sorted(example for batch in batches[:3] for example in batch) == list(range(12))
    assert set(map(frozenset, batches[:3])) != set(map(frozenset, batches[3:6]))


def test_the_rate_rises_and_falls():
    rates = [SCHEDULE.rate(done) for done in (0, 0.05, 0.1, 0.55, 1)]
    assert rates == pytest.approx([0, 0.05, 0.1, 0.05, 0])
    rates = [BERT_ADAM.rate(done) for done in (0, 0.05, 0.1, 0.55, 1)]
    assert rates == pytest.approx([0, 0.05, 0.09, 0.045, 0])


def test_bert_adam_on_a_worked_case(tmp_path):
    """The weight's gradient is clipped from 50 to 1. The bias's stays, and is near epsilon."""
    network = torch.nn.Linear(1, 1)
    torch.nn.init.ones_(network.weight)
    torch.nn.init.ones_(network.bias)

    def loss(batch):
        return (50 * network.weight + 1e-5 * network.bias).sum()

    fit(network, loss, [0], replace(BERT_ADAM, warm_up=None), tmp_path / "a", title="")
    for tensor, gradient, decay in ((network.weight, 1, 0.01), (network.bias, 1e-5, 0)):
        expected = 1
        for step in (1, 2, 3):
            first, second = gradient * (1 - 0.9**step), gradient**2 * (1 - 0.999**step)
            expected -= 0.1 * (first / (math.sqrt(second) + 1e-6) + decay * expected)
        assert tensor.item() == pytest.approx(expected, abs=1e-5)
