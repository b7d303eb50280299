import pytest
import torch
from safetensors.torch import save_file

from claimsift.lab.training.network import Network
from claimsift.runtime.cards import ADAPTER, read_card, write_card


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAIMSIFT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def adapted(tiny_bases, tmp_path, monkeypatch):
    """Makes a model folder with a random adapter, and gives its card and its torch network."""
    monkeypatch.setattr("claimsift.lab.training.network.has_fast_bfloat16", lambda: False)

    def make(task, **fields):
        torch.manual_seed(1)
        network = Network(tiny_bases[task], task, 1, rank=4).cpu()
        for parameter in network.learned().values():
            parameter.data.normal_(std=0.2)
        folder = tmp_path / task
        folder.mkdir(exist_ok=True)
        save_file({name: p.data for name, p in network.learned().items()}, folder / ADAPTER)
        card = {
            "task": task,
            "system": "adapter",
            "base": {"name": str(tiny_bases[task])},
            "adapter": True,
            "outputs": ["supports", "neutral", "opposes"] if task == "stance" else [task],
            "window": 96,
            "precision": "exact",
        }
        write_card(folder, card | fields)
        return read_card(folder), network

    return make
