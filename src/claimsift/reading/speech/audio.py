"""The sound of an audio or video file, a few minutes at a time so that memory stays flat."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading import kinds, limits

RATE = 16_000
STRETCH_SECONDS = 300

Samples = NDArray[np.float32]


@dataclass(frozen=True)
class Recording:
    container: Any
    name: str

    @property
    def seconds(self) -> int | None:
        duration: int | None = self.container.duration
        return None if duration is None else duration // av.time_base

    def stretches(self) -> Iterator[tuple[float, Samples]]:
        """Mono samples with the second at which they begin, cut where it is quietest."""
        held: list[Samples] = []
        size = passed = 0
        for block in self._blocks():
            held.append(block)
            size += len(block)
            if size >= STRETCH_SECONDS * RATE:
                samples = np.concatenate(held)
                cut = _quietest(samples)
                yield passed / RATE, samples[:cut]
                held, size, passed = [samples[cut:]], size - cut, passed + cut
                _check_length(self.name, passed / RATE)
        if size:
            yield passed / RATE, np.concatenate(held)

    def _blocks(self) -> Iterator[Samples]:
        resampler, shape = None, None
        for packet in self.container.demux(audio=0):
            try:
                frames = packet.decode()
            except av.InvalidDataError:
                # Players pass over a bad packet too, and broadcast captures often have one.
                continue
            for frame in frames:
                # A broadcast can switch between mono and stereo, and a resampler cannot.
                if shape != (shape := (frame.format.name, frame.layout.name, frame.sample_rate)):
                    resampler = av.AudioResampler("flt", "mono", RATE)
                assert resampler is not None
                for block in resampler.resample(frame):
                    yield np.asarray(block.to_ndarray()[0], np.float32)


@contextmanager
def opened(file: BinaryIO, name: str) -> Iterator[Recording]:
    try:
        # No protocols, so that a playlist in disguise cannot make FFmpeg open anything else.
        options = {"protocol_whitelist": "none"}
        with av.open(file, "r", container_options=options) as container:
            if not container.streams.audio:
                raise InputError(Message("no_sound", name=name))
            recording = Recording(container, name)
            _check_length(name, recording.seconds or 0)
            yield recording
    except av.FFmpegError as error:
        raise kinds.damaged(name, kinds.Kind.RECORDING, error.strerror) from error


def _check_length(name: str, seconds: float) -> None:
    if seconds > 3600 * limits.RECORDING_HOURS:
        raise InputError(Message("recording_too_long", name=name, hours=limits.RECORDING_HOURS))


def _quietest(samples: Samples) -> int:
    """The middle of the quietest quarter of a second near the end."""
    step = RATE // 4
    count = max(1, len(samples) // 5 // step)
    start = len(samples) - count * step
    loudness = np.abs(samples[start:]).reshape(count, step).mean(axis=1)
    return start + int(loudness.argmin()) * step + step // 2
