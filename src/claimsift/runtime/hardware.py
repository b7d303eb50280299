"""Which cores or GPU the models run on."""

import os

from claimsift.errors import InputError

THREADS, DEVICE = "CLAIMSIFT_THREADS", "CLAIMSIFT_DEVICE"
CPU = "CPUExecutionProvider"
GPUS = ("CUDAExecutionProvider", "MIGraphXExecutionProvider", "ROCMExecutionProvider")
DEVICES = {"auto": GPUS, "cpu": (), "gpu": GPUS, "cuda": GPUS[:1]}

chosen: dict[str, str | int | None] = {}
"""The command line's choices, which go before the environment's."""


def threads() -> int:
    if asked := _setting(THREADS):
        if not asked.isdecimal() or int(asked) < 1:
            raise InputError(f"{THREADS} is '{asked}'. Give a number from 1, or unset it.")
        return int(asked)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def provider() -> str:
    """ONNX Runtime's name for the device."""
    import onnxruntime

    device = _setting(DEVICE).lower() or "auto"
    if device not in DEVICES:
        raise InputError(f"'{device}' is not a device. Give one of {', '.join(DEVICES)}.")
    present = [name for name in DEVICES[device] if name in onnxruntime.get_available_providers()]
    if not present and insists_on_gpu():
        raise InputError(
            "This ONNX Runtime has no GPU. Install onnxruntime-gpu in place of onnxruntime, "
            "or give --device cpu."
        )
    return present[0] if present else CPU


def insists_on_gpu() -> bool:
    return _setting(DEVICE).lower() in ("gpu", "cuda")


def _setting(name: str) -> str:
    return str(chosen.get(name) or os.environ.get(name, "")).strip()
