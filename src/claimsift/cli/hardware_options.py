"""The options of every command that runs a model. They take effect as they are parsed."""

import os
from typing import Annotated

import typer

from claimsift.runtime import hardware

_PANEL = "Hardware"


def _choose_threads(threads: int | None) -> None:
    hardware.chosen[hardware.THREADS] = threads
    if threads:
        # The tokenizers and NumPy have pools of their own, and read these when they load.
        os.environ.update(RAYON_NUM_THREADS=str(threads), OPENBLAS_NUM_THREADS=str(threads))


def _choose_device(device: str | None) -> None:
    hardware.chosen[hardware.DEVICE] = device
    if device:
        hardware.provider()


Threads = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=1024,
        metavar="N",
        callback=_choose_threads,
        help="How many cores a model may use; all unless given.",
        rich_help_panel=_PANEL,
    ),
]
Device = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        callback=_choose_device,
        help="cpu, gpu, or auto: a GPU if ONNX Runtime has one.",
        rich_help_panel=_PANEL,
    ),
]
