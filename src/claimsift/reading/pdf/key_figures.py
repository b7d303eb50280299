"""Large figures side by side, each with its own words, which must not be read across."""

from bisect import bisect
from itertools import pairwise

from claimsift.reading.pdf.geometry import Row, Run, rows_of

_LARGE = 1.5
"""Times the size of the body."""
_LONGEST_FIGURE = 16
_WIDEST_GAP = 1.6
"""In sizes of its own text, the white space that may part a line from its figure's others."""


def taken_out(rows: list[Row], body_size: float) -> tuple[list[Row], list[str]]:
    """Return the page's other rows, and each figure with its words as one text."""
    bands = [
        large
        for row in rows
        if len(large := [run for run in row if _is_large_figure(run, body_size)]) > 1
    ]
    texts, taken = list[str](), set[Run]()
    for figures in bands:
        others = [band[0] for band in bands if band is not figures]
        left = [run for row in rows for run in row if run not in taken]
        panels = _panels(figures, left, others)
        if all(any(run.size < figure.size for run in its) for figure, its in panels.items()):
            taken.update(run for its in panels.values() for run in its)
            texts += (
                " ".join(r.text for row in rows_of(its) for r in row) for its in panels.values()
            )
    return (rows_of(r for row in rows for r in row if r not in taken) if taken else rows), texts


def _is_large_figure(run: Run, body_size: float) -> bool:
    is_figure = len(run.text) <= _LONGEST_FIGURE and any(map(str.isdigit, run.text[:5]))
    return is_figure and run.size >= _LARGE * body_size


def _panels(figures: list[Run], runs: list[Run], other_bands: list[Run]) -> dict[Run, list[Run]]:
    """Follow the lines up and down from the figures, for as long as each keeps to one of them."""
    middles = [(run.start + run.end) / 2 for run in figures]
    pitch = max(b - a for a, b in pairwise(middles))
    near = [r for r in runs if r.end > middles[0] - pitch / 2 and r.start < middles[-1] + pitch / 2]
    rows = rows_of(near)
    at = next(number for number, row in enumerate(rows) if figures[0] in row)
    panels: dict[Run, list[Run]] = {figure: [] for figure in figures}
    for row in (
        *_attached(rows[at::-1], figures, other_bands),
        rows[at],
        *_attached(rows[at:], figures, other_bands),
    ):
        for run in row:
            panels[_owner(run, figures)].append(run)
    return panels


def _attached(rows: list[Row], figures: list[Run], other_bands: list[Run]) -> list[Row]:
    """Return the rows after the first that belong with it. They may be given upwards."""
    gaps: list[float] = []
    for before, row in pairwise(rows):
        upper, lower = sorted((before, row), key=lambda each: each[0].base)
        gap = lower[0].base - 0.75 * max(run.size for run in lower) - upper[0].base
        if any(run in other_bands for run in row):
            # Between two bands, the widest white space parts their words.
            gaps.append(gap)
            return rows[1 : 1 + gaps.index(max(gaps))]
        size = max(run.size for run in (*row, *(before if gaps else ())))
        allowed = max(_WIDEST_GAP * size, 0.8 * figures[0].size * (not gaps))
        if (
            gap > allowed
            or any(_crosses(run, figures) for run in row)
            or (not gaps and len(row) < 2)
        ):
            break
        gaps.append(gap)
    return rows[1 : 1 + len(gaps)]


def _crosses(run: Run, figures: list[Run]) -> bool:
    return sum(run.start < figure.end and figure.start < run.end for figure in figures) > 1


def _owner(run: Run, figures: list[Run]) -> Run:
    """The figure that it overlaps, or else the last that begins before it."""
    over = (figure for figure in figures if run.start < figure.end and figure.start < run.end)
    return next(over, figures[max(bisect([each.start for each in figures], run.start) - 1, 0)])
