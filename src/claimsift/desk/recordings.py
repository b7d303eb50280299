"""Whether a recording can take the place of another."""

from pathlib import Path
from typing import NamedTuple

from pymediainfo import MediaInfo

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.newsroom.uploads import Upload


class _Condition(NamedTuple):
    has_sound: bool
    is_whole: bool
    reaches_the_end: bool


def refuse_if_worse(upload: Upload, kept: Path, last_start: float) -> None:
    """`last_start` is the second at which the transcript's last sentence begins.

    A damaged recording is better than none, so only what the kept one has is asked of the new one.
    """
    if kept.is_file():
        old, new = _condition(kept, last_start), _condition(upload.path, last_start)
        if old.has_sound and any(had and not has for had, has in zip(old, new, strict=True)):
            raise InputError(Message("recording_worse", name=upload.name))


def _condition(path: Path, last_start: float) -> _Condition:
    # An open file, since with a name MediaInfo would also open the files that this one refers to.
    with path.open("rb") as file:
        media = MediaInfo.parse(file)
    (whole,) = media.general_tracks
    seconds = float(whole.duration or 0) / 1000
    return _Condition(bool(media.audio_tracks), not whole.istruncated, seconds > last_start)
