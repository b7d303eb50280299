import pytest
import torch

from claimsift.lab.devices import has_fast_bfloat16


@pytest.mark.parametrize(
    ("flags", "fast"),
    [
        pytest.param(["avx512_bf16", "sse4a"], True, id="Zen 4"),
        pytest.param(["avx2", "sse4a"], False, id="Zen 3"),
        pytest.param(["avx512_bf16", "amx_bf16"], True, id="Xeon"),
        pytest.param(["avx512_bf16"], False, id="Xeon without AMX"),
        pytest.param(["neon"], False, id="Arm"),
    ],
)
def test_bfloat16_is_used_only_where_it_is_the_faster(monkeypatch, flags, fast):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: dict.fromkeys(flags, True))
    assert has_fast_bfloat16() is fast
