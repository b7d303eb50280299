"""Words into runs of text, by their places alone: files store them in any order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from claimsift.reading import superscripts
from claimsift.reading.pdf import direction, numbering
from claimsift.reading.pdf.geometry import Page, Row, Run, Sheet, Word, rows_of
from claimsift.reading.superscripts import Level, Span

# In font sizes. A typewriter's space is 0.6, and the narrowest usual gutter is 1.
_SPACE, _WIDE_GAP = 0.13, 0.8
_LEADER = re.compile(r"(?: ?[.·…]){5,} ?")
_LATIN_PAIR = re.compile(r"[!-~][!-(*-~]")
_BAND = 8
"""Runs are looked up by their baseline, in bands of this many points."""


@dataclass(slots=True)
class _Chain:
    words: list[Word]
    main: Word
    """The last word on the baseline."""
    right: float


def page_of(sheet: Sheet) -> Page:
    letters = "".join(word.text for word in sheet.words)
    right, left = (len(p.findall(letters)) for p in (direction.RIGHT_LETTER, direction.LEFT_LETTER))
    chains = numbering.without_line_numbers(_chains(sheet.words))
    runs = (run for words in chains for run in _runs(words, right > left))
    return Page(sheet.number, _with_initials(rows_of(runs)), sheet.top, sheet.bottom)


def _with_initials(rows: list[Row]) -> list[Row]:
    """A large initial stands on the last of the lines beside it, but belongs to the first."""
    for at, row in enumerate(rows):
        for initial in [run for run in row if len(run.text) == 1 and run.text.isupper()][:3]:
            beside = (
                (above, place)
                for above in rows[max(at - 8, 0) : at]
                for place, run in enumerate(above)
                if initial.size > 1.8 * run.size
                and 0 < initial.base - run.base < 0.75 * initial.size
                and abs(run.start - initial.end) < run.size
            )
            for above, place in islice(beside, 1):
                above[place] = above[place]._replace(text=initial.text + above[place].text)
                row.remove(initial)
    return [row for row in rows if row]


def _chains(words: list[Word]) -> list[list[Word]]:
    chains = []
    reachable: dict[int, list[_Chain]] = defaultdict(list)
    for word in sorted(words, key=lambda word: word.left):
        band = int(word.base // _BAND)
        near = (chain for at in (band, band - 1, band + 1) for chain in reachable[at][-8:])
        fitting = (chain for chain in near if _follows(chain, word))
        chain = min(fitting, key=lambda chain: abs(chain.main.base - word.base), default=None)
        if chain is None:
            chain = _Chain([], word, word.right)
            chains.append(chain.words)
        chain.words.append(word)
        chain.right = max(chain.right, word.right)
        if _level(word, chain.main) is Level.LINE:
            chain.main = word
        if not any(chain is other for other in reachable[band][-8:]):
            reachable[band].append(chain)
    return chains


def _follows(chain: _Chain, word: Word) -> bool:
    small, large = sorted((word, chain.main), key=lambda word: word.size)
    gap, drop = word.left - chain.right, small.base - large.base
    if large.size > 2.5 * small.size:
        return False
    if abs(drop) < 0.2 * small.size:
        return gap < _WIDE_GAP * min(large.size, 1.5 * small.size)
    is_script = 0.4 * large.size < small.size and -0.62 < drop / large.size < 0.4
    return is_script and -0.7 * large.size < gap < 0.5 * large.size


def _level(word: Word, main: Word) -> Level:
    rise = (main.base - word.base) / main.size
    if word.size > 1.02 * main.size:
        return Level.LINE
    if rise > 0.2 or (rise > 0.12 and word.size < 0.9 * main.size):
        return Level.RAISED
    return Level.LOWERED if rise < -0.08 and word.size < 0.9 * main.size else Level.LINE


def _runs(words: list[Word], mirrored: bool) -> Iterator[Run]:
    main = _main(words)
    spans = _spans(words, main)
    shown = "".join(text for text, _ in spans)
    if (order := direction.reading_order(shown, mirrored)) is not None:
        levels = [level for text, level in spans for _ in text]
        read = direction.with_brackets_facing("".join(shown[at] for at in order))
        spans = [(letter, levels[at]) for letter, at in zip(read, order, strict=True)]
    raised = (group for level, group in groupby(spans, lambda s: s[1]) if level is Level.RAISED)
    marks = tuple("".join(text for text, _ in group).strip() for group in raised)
    start, end = words[0].left, max(word.right for word in words)
    start, end = (-end, -start) if mirrored else (start, end)
    text = superscripts.joined(spans).strip()
    run = Run(text, start, end, main.base, main.size, marks, spans[0][1] is Level.RAISED)
    label, *led = _LEADER.split(text, maxsplit=1)
    if label:
        yield (
            run._replace(text=label, end=min(end, start + len(label) * main.size / 2))
            if led
            else run
        )
    if led and led[0]:
        yield run._replace(text=led[0], start=end - len(led[0]) * main.size / 2, is_led=True)


def _main(words: list[Word]) -> Word:
    """A word of the baseline: the largest, unless it is one large initial or sign."""
    lengths: dict[tuple[float, float], int] = defaultdict(int)
    for word in words:
        lengths[word.size, round(word.base)] += len(word.text)
    enough = 0.2 * sum(lengths.values())
    usual = [word for word in words if lengths[word.size, round(word.base)] >= enough]
    return max(usual or words, key=lambda word: (word.size, word.base))


def _spans(words: list[Word], main: Word) -> list[Span]:
    spans: list[Span] = []
    right, before = words[0].left, None
    for word in words:
        level = _level(word, main)
        if before and _are_a_fraction(before, word, main):
            above, below = sorted((before, word), key=lambda word: word.base)
            spans[-1:] = [(f" {above.text}/{below.text}", Level.LINE)]
        else:
            gap = (word.left - right) / main.size
            # Beside Arabic, PDFium often moves a space to the wrong end of a word.
            stated = word.spaced and before and _LATIN_PAIR.match(before.text[-1] + word.text[0])
            if before and (gap > _SPACE or (stated and level is Level.LINE and gap > -0.1)):
                spans.append((" ", Level.LINE))
            spans.append((word.text.replace(direction.TATWEEL, ""), level))
        right, before = max(right, word.right), word
    return spans


def _are_a_fraction(first: Word, second: Word, main: Word) -> bool:
    stacked = second.left < first.right - 0.2 * first.size
    figures = stacked and first.text.isdigit() and second.text.isdigit()
    return figures and {_level(first, main), _level(second, main)} == {Level.RAISED, Level.LOWERED}
