"""Tables for a terminal."""

import io
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from claimsift.reports.terminal import printable

WIDTH_IN_A_FILE = 140


def page_width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDTH_IN_A_FILE


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> str:
    """A column that is empty in every row is left out."""
    cells = [["" if cell is None else printable(str(cell)) for cell in row] for row in rows]
    used = [i for i in range(len(headings)) if not cells or any(row[i] for row in cells)]
    columns = (Column(headings[i], overflow="fold") for i in used)
    drawn = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in cells:
        drawn.add_row(*(Text(row[i]) for i in used))
    page = io.StringIO()
    Console(file=page, width=page_width(), color_system=None).print(drawn)
    lines = [printable(title)] * bool(title) + page.getvalue().splitlines()
    return "".join(f"{line.rstrip()}\n" for line in lines)


def figures_table(figures: Mapping[str, Mapping[str, object]], heading: str) -> str:
    measures = list(dict.fromkeys(measure for row in figures.values() for measure in row))
    rows = ([name, *(row.get(measure) for measure in measures)] for name, row in figures.items())
    return table([heading, *measures], rows)


def wrapped(label: str, text: str) -> str:
    return textwrap.fill(
        text,
        page_width(),
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )
