"""Recordings for tests."""

import io
import wave


def silence(seconds, rate=8000):
    """Return a WAV file."""
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(bytes(2 * round(rate * seconds)))
    return sound.getvalue()
