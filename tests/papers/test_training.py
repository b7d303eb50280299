import pytest
import torch

from claimsift.lab.papers.training import Schedule, fit

SCHEDULE = Schedule(3, 0.1, 4, warm_up=0.1, weight_decay=0.01)


def trained(checkpoint, scores=None, stop_at=None):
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
    fit(network, loss, range(12), SCHEDULE, checkpoint, title="", dev_score=dev_score)
    return torch.nn.utils.parameters_to_vector(network.parameters()).tolist(), batches


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path):
    whole, batches = trained(tmp_path / "a")
    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "b", stop_at=4)
    assert trained(tmp_path / "b") == (whole, batches[3:])
    assert not list(tmp_path.iterdir())


def test_the_best_epoch_is_kept_across_a_stop(tmp_path):
    first_best = trained(tmp_path / "a", [9, 1, 2])[0]
    assert first_best != trained(tmp_path / "a", [1, 2, 9])[0] == trained(tmp_path / "a")[0]
    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "b", [9, 1], stop_at=7)
    assert trained(tmp_path / "b", [2])[0] == first_best


def test_each_epoch_shuffles_every_example_anew(tmp_path):
    batches = trained(tmp_path / "a")[1]
    assert sorted(example for batch in batches[:3] for example in batch) == list(range(12))
    assert set(map(frozenset, batches[:3])) != set(map(frozenset, batches[3:6]))


def test_the_rate_rises_and_falls():
    rates = [SCHEDULE.rate(done) for done in (0, 0.05, 0.1, 0.55, 1)]
    assert rates == pytest.approx([0, 0.05, 0.1, 0.05, 0])
