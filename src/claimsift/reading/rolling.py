"""Captions that show the same words more than once: rolling, growing or highlighted in turn."""

from collections.abc import Sequence
from itertools import pairwise

from claimsift.reading.cue_text import VOICE, WORD_TIME, Shown, escaped, plain

_BLINK = 0.1
_LONGEST_CUE = 100
"""Words."""


def without_highlights(shown: list[Shown]) -> list[Shown]:
    """Whisper can write a cue once for each of its words, with that word underlined."""
    kept: list[Shown] = []
    seen: set[str] = set()
    words = None
    for cue in shown:
        written = "\n".join(cue.lines)
        before, words = words, plain(written)
        # The same word underlined again is a line said twice.
        again = written in seen and is_highlighted(written)
        if words == before and not again and (seen or is_highlighted(written)):
            kept[-1].end = cue.end
        else:
            kept.append(cue)
            seen = set()
        if is_highlighted(written):
            seen.add(written)
    return kept


def is_highlighted(text: str) -> bool:
    return "<u>" in text or ("<font" in text and plain(text) != plain(text.split("</font>")[0]))


def drop_repeats(shown: list[Shown]) -> None:
    if not _drop_rolled_lines(shown):
        _drop_overlaps(shown)


def _drop_rolled_lines(shown: list[Shown]) -> bool:
    """Rolling captions show each line again above the next one."""
    texts = [[plain(line) for line in cue.lines] for cue in shown]
    repeats = [0]
    for cue, (before, lines) in zip(shown[1:], pairwise(texts), strict=True):
        # A cue brings at least one new line, unless it is the blink between two others.
        most = len(lines) - (cue.end - cue.start > _BLINK)
        sizes = range(min(most, len(before), 4), 0, -1)
        size = next((size for size in sizes if lines[:size] == before[-size:]), 0)
        repeats.append(0 if size and WORD_TIME.search(cue.lines[0]) else size)
    blinks = any(
        size and cue.end - cue.start <= _BLINK for cue, size in zip(shown, repeats, strict=False)
    )
    rolled = sum(map(bool, repeats))
    if not ((blinks and rolled >= len(shown) / 4) or _is_the_rule(rolled, shown)):
        return False
    for cue, size in zip(shown, repeats, strict=False):
        del cue.lines[:size]
    return True


def _drop_overlaps(shown: list[Shown]) -> None:
    """Live captions may open each cue with the last words of the one before."""
    words = [plain(" ".join(cue.lines)).split() for cue in shown]
    sizes = [overlap(before, after) for before, after in pairwise(words)]
    if _is_the_rule(sum(size > 1 for size in sizes), shown):
        for cue, own, size in zip(shown[1:], words[1:], sizes, strict=True):
            if size:
                voice = VOICE.match(cue.lines[0])
                cue.lines = [(voice[0] if voice else "") + escaped(" ".join(own[size:]))]


def overlap(before: Sequence[str], after: Sequence[str]) -> int:
    """How many words end one cue and open the next, which must bring a new word too."""
    sizes = range(min(len(before), len(after) - 1, _LONGEST_CUE), 0, -1)
    return next((size for size in sizes if before[-size:] == after[:size]), 0)


def _is_the_rule(repeats: int, shown: list[Shown]) -> bool:
    """Speakers repeat themselves too, but not in most cues."""
    return repeats > 1 and repeats >= 0.6 * (len(shown) - 1)
