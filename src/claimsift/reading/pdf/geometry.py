"""Text with its place on the page. Places are in points, and `base` grows down the page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(slots=True)
class Word:
    """Letters that touch, from left to right. In Arabic each letter comes alone."""

    text: str
    left: float
    right: float
    base: float
    size: float
    spaced: bool = False
    """The file has a space before it."""


class Sheet(NamedTuple):
    """The words of a page that run one way, turned upright."""

    number: int
    words: list[Word]
    top: float
    bottom: float


class Run(NamedTuple):
    """Words with no wide gap between them: a line of one column, or a table's cell.

    A page that reads from the right is mirrored, so that `start` is always below `end`.
    """

    text: str
    start: float
    end: float
    base: float
    size: float
    marks: tuple[str, ...] = ()
    """Whatever was raised in it."""
    is_note: bool = False
    """It opens with a raised mark."""
    is_led: bool = False
    """A row of dots leads to it."""


Row = list[Run]
"""The runs on one baseline, in reading order."""


class Page(NamedTuple):
    number: int
    rows: list[Row]
    top: float
    bottom: float

    @property
    def text(self) -> str:
        return "\n".join(map(text_of, self.rows))


def text_of(row: Row) -> str:
    return " ".join(run.text for run in row)


def rows_of(runs: Iterable[Run]) -> list[Row]:
    rows: list[Row] = []
    for run in sorted(runs, key=lambda run: run.base):
        if rows and run.base - rows[-1][0].base < 0.3 * min(run.size, rows[-1][0].size):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda run: run.start) for row in rows]


def usual_size(runs: Iterable[Run]) -> float:
    letters: Counter[float] = Counter()
    for run in runs:
        letters[run.size] += len(run.text)
    return max(letters, key=letters.__getitem__, default=0.0)


def is_prose(run: Run) -> bool:
    return run.end - run.start > 8 * run.size and run.text.count(" ") >= 3
