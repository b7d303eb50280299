"""Text copied from YouTube's transcript panel, which spells out each time for screen readers."""

import re

from claimsift.reading.times import seconds

_CLOCK = re.compile(r"\s{0,40}(\d\d?:[0-5]\d(?::[0-5]\d)?)")
_WORD_FOLLOWS = re.compile(r"(?![AaPp]\.?[Mm]\b)[^\W\d_]|[\[(>]")
_CHAPTER = re.compile(r"Chapter \d+: .{1,100}")


def time_in(text: str) -> tuple[float, int] | None:
    """The time that runs into a line's words, as in "0:077 secondsWe", and where it ends."""
    if not (clock := _CLOCK.match(text)):
        return None
    time = seconds(clock[1])
    if text.startswith(spelt := _spelt(time), clock.end()):
        return time, clock.end() + len(spelt)
    return (time, clock.end()) if _WORD_FOLLOWS.match(text, clock.end()) else None


def is_unspoken(line: str, time: float | None) -> bool:
    """Whether a line only spells out the time above it, or heads a chapter."""
    line = line.strip()
    return (time is not None and line == _spelt(time)) or _CHAPTER.fullmatch(line) is not None


def _spelt(time: float) -> str:
    whole = int(time)
    amounts = {"hour": whole // 3600, "minute": whole // 60 % 60, "second": whole % 60}
    parts = [f"{n} {unit}{'s' * (n > 1)}" for unit, n in amounts.items() if n]
    return ", ".join(parts) or "0 seconds"
