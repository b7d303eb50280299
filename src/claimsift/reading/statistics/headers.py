"""The rows above a table's figures, as its titles and as the headings of each column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from claimsift.languages.statistics import listed, meanings
from claimsift.reading.statistics.blocks import PERIODS, Block, Row
from claimsift.reading.statistics.cells import (
    Cell,
    is_number,
    key_in,
    label_in,
    purpose_of,
    spelling_of,
)
from claimsift.reading.statistics.periods import When, is_a_date, when_in, whens_in
from claimsift.reading.statistics.table import Column
from claimsift.reading.statistics.units import unit_in

MOST_LEVELS = 5
LONGEST_TITLE = 500
_LONGEST_SUBTITLE = 10
_ADDRESS = re.compile(r"https?://|www\.")
_CAPTION = re.compile(r"(\w+)\.? ?(?:[A-Z]{0,2}-?\d[\w.-]*|\([\d.-]+\))?[\s.:–—-]*")
_NOTE_ON_SCALE = re.compile(
    r"\b(?:in|x) (?:thousands|millions|billions)\b.{0,30}|بال(?:ألف|مليون).*"
)


@dataclass
class Preamble:
    """What stands above the headings."""

    titles: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    place: str = ""
    missing: str = ""


def split(block: Block) -> tuple[Preamble, list[Row]]:
    """Return the preamble and the rows of headings, which follow one another down to the body."""
    above, first = block.above, len(block.above)
    has_headings = any(row.filled[-1] > 0 for row in above)
    while has_headings and first and _is_of_header(above[first - 1], above[first:], block):
        first -= 1
    preamble = _preamble(above[:first])
    notes = (row for row in block.body[-20:] if len(row.filled) == 1)
    texts = (str(row.cells[row.filled[0]]).lower() for row in notes)
    preamble.units += (found[0] for text in texts if (found := _NOTE_ON_SCALE.search(text)))
    return preamble, [row for row in above[first:] if row.key != "nothing"]


def _is_of_header(row: Row, below: list[Row], block: Block) -> bool:
    levels = [each for each in below if not each.key]
    if all(each.key == "nothing" for each in below):
        return True
    gap, (first, *others) = below[0].line - row.line - 1, row.filled
    if gap > 1 or (gap and len(others) < 2) or len(levels) >= MOST_LEVELS:
        return False
    if row.key:
        return row.key == "nothing" or len(others) > 1 or not levels or len(block.figures) == 1
    if not others:
        return first in block.figures and first > block.body[0].filled[0]
    if len(others) > 1 or not levels:
        return True
    # Two cells are a key with its value, unless they open the headings below.
    named = purpose_of(row.cells[first]) in ("place", "label", *PERIODS)
    if below[0].at(first) == below[0].at(others[0]) == "":
        return True
    spans = named or first in block.figures or below[0].at(first) == ""
    return spans and others[0] in block.figures and not str(row.cells[first]).endswith(":")


def _preamble(rows: Sequence[Row]) -> Preamble:
    found, stated = Preamble(), []
    for row in rows:
        first, *others = (label_in(row.cells[at]) for at in row.filled)
        if not others and (keyed := re.fullmatch(r"([^:]{2,25}):\s+(.+)", first)):
            first, others = (keyed[1], [keyed[2]]) if key_in(keyed[1]) else (first, [])
        key, text = key_in(first), " ".join(others) or first
        if key == "nothing" or (key and not others) or _is_no_title(f"{first} {text}"):
            continue
        if key in ("unit", "scale", "kind"):
            found.units.append(text)
        elif key == "missing":
            found.missing = text
        elif key == "title":
            stated.append(_without_caption(text))
        elif others and purpose_of(first) == "place":
            found.place = text
        elif others and not re.search(r"\d", first):
            found.labels += [] if is_a_date(text) else [text]
        elif found.titles and _is_a_remark(text):
            found.units += _NOTE_ON_SCALE.findall(text.lower())
        else:
            found.titles.append(_without_caption(text))
    if stated:
        # The lines around a stated title name the survey, or repeat its parts.
        found.units += [text for text in found.titles if any(unit_in(text))]
        found.labels = [text for text in found.labels if not _is_within(text, stated)]
    found.titles = list(filter(None, stated or found.titles))
    return found


def _is_a_remark(text: str) -> bool:
    """Under a title, a whole sentence or a date of publication says nothing of what is counted."""
    is_a_sentence = len(text.split()) > _LONGEST_SUBTITLE and text[-1] in ".]"
    return is_a_sentence or (":" in text and is_a_date(text.partition(":")[2].strip()))


def _is_no_title(text: str) -> bool:
    stamped = re.search(r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d{4}-\d\d-\d\d", text) and ":" in text
    return bool(stamped or _ADDRESS.search(text)) or len(text) > LONGEST_TITLE


def _is_within(label: str, titles: list[str]) -> bool:
    return spelling_of(label) in spelling_of(" ".join(titles))


def _without_caption(text: str) -> str:
    if (caption := _CAPTION.match(text)) and spelling_of(caption[1]) in listed("table", "captions"):
        text = text[caption.end() :]
    return text.replace("[", "(").replace("]", ")")


def headed(header: list[Row], columns: list[Column]) -> None:
    """Give each column its headings, periods and units. Those with figures must be "value"."""
    figures = [at for at, column in enumerate(columns) if column.role == "value"]
    levels = [row for row in header if not row.key]
    spread = dict(zip((row.line for row in levels), _spread(levels, columns), strict=True))
    for row in header:
        cells = spread.get(row.line) or ["", *map(row.at, range(1, len(columns)))]
        periods = {} if row.key else _periods_in(row, [cells[at] for at in figures])
        numbered = row is not header[0] and all(is_number(cells[at]) for at in figures)
        for at, (column, cell) in enumerate(zip(columns, cells, strict=True)):
            # "Year" is the whole of the year above it, or else heads a column of years.
            heads_years = purpose_of(cell) in PERIODS and not column.when
            if (when := periods.get(cell)) and at in figures and not heads_years:
                column.when += (when,)
            elif row.key in ("unit", "scale"):
                column.units += (label,) if (label := label_in(cell)) else ()
            elif row.key == "kind" and spelling_of(cell) in meanings("table"):
                column.kind = label_in(cell)
            elif (label := label_in(cell)).strip("-–—") and not numbered:
                # The Australian Bureau of Statistics parts the labels of a heading so.
                parts = [part.strip(" >") for part in label.split(" ;") if part.strip(" >")]
                column.headings += (f"({label})",) if row.key in ("label", "kind") else (*parts,)


def _spread(levels: list[Row], columns: list[Column]) -> Iterator[list[Cell]]:
    """A merged heading is stored in its first cell alone. It covers those with a heading below."""
    opened = [False] * len(columns)
    for depth, row in enumerate(levels):
        cells = [row.at(at) for at in range(len(columns))]
        carried: Cell = ""
        for at, column in enumerate(columns):
            if cells[at] != "" or opened[at]:
                is_stub = column.role != "value" or purpose_of(cells[at]) in PERIODS
                carried, opened[at] = "" if is_stub else cells[at], True
            elif any(each.at(at) != "" for each in levels[depth + 1 :]):
                cells[at] = carried
        yield cells


def _periods_in(row: Row, headings: list[Cell]) -> dict[Cell, When | None]:
    """MAR is Morocco among countries, so a part of a year needs others beside it."""
    written = [cell for cell in headings if cell != ""]
    purposes = (purpose_of(cell) for cell in row.cells[:3])
    purpose = next((each for each in purposes if each in PERIODS), None)
    dates = sum(map(is_a_date, written))
    counted = {label_in(cell) for cell in written} in ({*map(str, range(1, n))} for n in (5, 13))
    if counted or dates > len(written) / 2:
        return whens_in(set(written), purpose if counted or purpose == "fiscal year" else None)
    return {cell: when for cell in written if (when := when_in(cell)) and when.year}
