"""Where the new words begin in a file that is no longer what was read from it."""

import re
from bisect import bisect_left
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from claimsift.languages.terms import folded

ANCHOR = 4
"""So many words in a row show that two places are the same one."""
LEAST_SHARED = 2 / 3
LEAST_ALIKE = 0.7
LONGEST_CORRECTION = 40
"""In words, at the very end, where no anchor can follow."""
_WORD = re.compile(r"\S+")
_AROUND_WORD = re.compile(r"^\W+(?=\w)|(?<=\w)\W+$")

Words = list[re.Match[str]]


class Resumption(NamedTuple):
    start: int
    same_file: bool = True
    sure: bool = False
    """Otherwise it may only look so because the file is still being written again."""


def resumption(read: str, text: str) -> Resumption | None:
    """None while `text` has less than was `read` and nothing else."""
    if text.startswith(read):
        return Resumption(len(read), sure=True)
    old, new = list(_WORD.finditer(read)), list(_WORD.finditer(text))
    if not old:
        return Resumption(0, sure=True)
    old_keys, new_keys = _keys(old), _keys(new)
    past, at, shared = _aligned(old_keys, new_keys)
    left, rest = old_keys[past:], new_keys[at:]
    if left and _is_on_its_way(left, rest, shared > 0 and not text.endswith("\n")):
        return None

    count, alike = _corrected(left, rest)
    if left and not count and at and len(left) <= 2:
        # A word or two are replaced by whatever stands in their place on the line.
        count = _on_one_line(old[past - 1 :]) and _on_one_line(new[at - 1 : at + len(left)])
    if left and not count:
        # The end was taken away, and other words follow what stayed.
        stayed = shared >= max(2 * ANCHOR, len(old) / 2, LEAST_SHARED * at)
        return Resumption(new[at - 1].end()) if stayed else Resumption(0, same_file=False)
    if shared + alike * len(left) < LEAST_SHARED * min(len(old), at + count):
        return Resumption(0, same_file=False)
    return Resumption(_after(old[-1], new[at + count - 1]), sure=not left)


def _keys(words: Words) -> list[str]:
    """A recogniser's second pass adds capitals and punctuation all over."""
    keys = {word: _AROUND_WORD.sub("", folded(word)) for word in {word[0] for word in words}}
    return [keys[word[0]] for word in words]


def _aligned(old: list[str], new: list[str]) -> tuple[int, int, int]:
    """How far each can be followed beside the other, and how many words they share on the way.

    Not difflib, which takes minutes over a day's hearing.
    """
    places: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for place in range(len(old) - ANCHOR + 1):
        places[tuple(old[place : place + ANCHOR])].append(place)
    past = at = shared = 0
    while True:
        while past < len(old) and at < len(new) and old[past] == new[at]:
            past, at, shared = past + 1, at + 1, shared + 1
        skipped, nearest = len(old) + len(new), None
        for ahead in range(at, len(new) - ANCHOR + 1):
            if ahead - at >= skipped:
                break
            found = places.get(tuple(new[ahead : ahead + ANCHOR]), [])
            for place in found[(first := bisect_left(found, past)) : first + 1]:
                if (cost := place - past + ahead - at) < skipped:
                    skipped, nearest = cost, (place, ahead)
        if nearest is None:
            return past, at, shared
        past, at = nearest


def _is_on_its_way(left: list[str], rest: list[str], broken_off: bool) -> bool:
    """Whether the `rest` of the file may be the start of what is `left` of the words read."""
    if len(rest) > min(len(left), LONGEST_CORRECTION):
        return False
    theirs, ours = " ".join(rest), " ".join(left[: LONGEST_CORRECTION + ANCHOR])
    if not rest or (ours.startswith(theirs) and ours != theirs):
        return True
    if len(left) - len(rest) < ANCHOR and not broken_off:
        return False
    corrected = _alike(theirs, ours[: len(theirs)]) >= LEAST_ALIKE
    return len(rest) < len(left) and (corrected or (broken_off and len(rest) <= 2 * ANCHOR))


def _corrected(left: list[str], rest: list[str]) -> tuple[int, float]:
    """How many words of the `rest` are those `left` in another spelling, and how alike they are."""
    if not left or len(left) > LONGEST_CORRECTION:
        return 0, 0.0

    def likeness(count: int) -> float:
        # The last word may have been read before it was whole.
        last = left[-1] if rest[count - 1].startswith(left[-1]) else rest[count - 1]
        return _alike(" ".join(left), " ".join([*rest[: count - 1], last]))

    best = max(range(1, min(len(rest), len(left) + ANCHOR) + 1), key=likeness)
    return (best, alike) if (alike := likeness(best)) >= LEAST_ALIKE else (0, 0.0)


def _alike(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second, autojunk=False).ratio()


def _on_one_line(words: Words) -> int:
    """How many follow the first on its line."""
    return sum("\n" not in word.string[words[0].end() : word.start()] for word in words[1:])


def _after(last: re.Match[str], same: re.Match[str]) -> int:
    """The place in the file that matches the end of what was read, by their last word."""
    if not (space := last.string[last.end() :]) and same[0].startswith(last[0]):
        return same.start() + len(last[0])
    pairs = zip(space, same.string[same.end() :], strict=False)
    return same.end() + len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
