"""A Word document's paragraphs and tables as lines."""

from collections.abc import Iterator
from typing import Any

from claimsift.reading import cells, grids, superscripts, transcripts
from claimsift.reading.docx import runs
from claimsift.reading.docx.styles import Styles, is_on
from claimsift.reading.drafts import BLANK, Line
from claimsift.reading.namespaces import attribute, local
from claimsift.reading.superscripts import Span


def lines(element: Any, styles: Styles) -> Iterator[Line]:
    held: list[Span] = []
    boxes: list[Any] = []
    for block in (*_within(element, "p", "tbl"), None):
        is_paragraph = block is not None and local(block) == "p"
        style = ""
        if block is not None and is_paragraph:
            style = attribute(block.find("{*}pPr/{*}pStyle"))
            if styles.lists_contents(style):
                continue
            held += runs.spans(block, styles, style, boxes)
            if _runs_on(block, styles):
                continue
        if held or is_paragraph:
            heading = styles.is_heading(style)
            yield from (
                Line(text, heading=heading) for text in superscripts.joined(held).split("\n")
            )
            yield BLANK
        for box in boxes:
            yield from lines(box, styles)
        held, boxes = [], []
        if block is not None and not is_paragraph:
            yield from _table(block, styles)


def _within(element: Any, *tags: str) -> Iterator[Any]:
    """Content controls and tracked insertions may wrap any paragraph, row or cell."""
    for child in element:
        tag = local(child)
        if tag in tags:
            yield child
        elif tag not in runs.SKIPPED and not (tag == "sdt" and _is_contents(child)):
            yield from _within(child, *tags)


def _is_contents(control: Any) -> bool:
    gallery = control.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery")
    return attribute(gallery) == "Table of Contents"


def _runs_on(paragraph: Any, styles: Styles) -> bool:
    """Whether the mark that ends the paragraph is deleted or hidden."""
    mark = paragraph.find("{*}pPr/{*}rPr")
    if mark is None or mark.find("{*}specVanish") is not None:
        return False
    deleted = any(local(change) in ("del", "moveFrom") for change in mark)
    return deleted or is_on(styles.look(mark, ""), "vanish")


def _table(table: Any, styles: Styles) -> Iterator[Line]:
    rows = [row for row in _within(table, "tr") if row.find("{*}trPr/{*}del") is None]
    found = [[(cell, list(lines(cell, styles))) for cell in _within(row, "tc")] for row in rows]
    if figures := cells.lines(list(_grid(rows, found))):
        yield from figures
        return
    for row in found:
        if len(row) == 1 or any("\t" in line.text for _, inside in row for line in inside[2:]):
            yield from (line for _, inside in row for line in inside)
        else:
            # Transcripts are often typed in a table, with the speaker in a cell of their own.
            texts = ("\n".join(line.text for line in inside).strip() for _, inside in row)
            yield from (*transcripts.lines_of("\t".join(texts)), BLANK)


def _grid(rows: list[Any], found: list[list[tuple[Any, list[Line]]]]) -> Iterator[list[cells.Cell]]:
    above: dict[int, str] = {}
    for row, contents in zip(rows, found, strict=True):
        column = _count(row.find("{*}trPr/{*}gridBefore"))
        placed = [cells.Cell("", column)] if column else []
        for cell, inside in contents:
            text = " ".join(line.text for line in inside)
            merge = cell.find("{*}tcPr/{*}vMerge")
            if merge is not None and attribute(merge) != "restart":
                text = above.get(column, "")
            above[column] = text if len(text) <= grids.LONGEST_CELL else ""
            placed.append(cells.Cell(text, _count(cell.find("{*}tcPr/{*}gridSpan")) or 1))
            column += placed[-1].across
        yield placed


def _count(setting: Any) -> int:
    value = attribute(setting)
    return int(value) if value.isdecimal() else 0
