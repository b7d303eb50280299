"""Where the networks run, and in which arithmetic."""

import torch


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def device_name() -> str:
    return torch.cuda.get_device_name() if device().type == "cuda" else "CPU"


def has_fast_bfloat16() -> bool:
    if device().type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    has = torch.cpu.get_capabilities().get
    # Without AMX, Intel multiplies bfloat16 at half the speed of float32. Only AMD has SSE4a.
    return bool(has("amx_bf16") or (has("avx512_bf16") and has("sse4a")))


def mixed_precision() -> torch.autocast:
    """bfloat16 matrix products where they are the faster ones, and float32 elsewhere."""
    return torch.autocast(device().type, torch.bfloat16, enabled=has_fast_bfloat16())
