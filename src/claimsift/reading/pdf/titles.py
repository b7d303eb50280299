"""A PDF's title. The one in its properties is often a file's name or a template's."""

import re

from claimsift.reading.pdf.geometry import Page, Row, text_of

_PLACEHOLDER = re.compile(
    r"^\W*(?:untitled|anonymous|unspecified|microsoft |powerpoint|slide \d|document\s?\d*$)"
    r"|\.\w{3,4}$|^\S*$",
    re.IGNORECASE,
)
_LONGEST = 250


def if_real(stated: str) -> str | None:
    return None if _PLACEHOLDER.search(stated.strip()) else stated


def printed(pages: list[Page], body_size: float, stated: str) -> str | None:
    """The largest words of the first page, unless that page bears out the stated title."""
    first = next((page.rows for page in pages if page.rows), [])
    rows = [row for row in first if len(row) <= 2]
    worded = [row for row in rows if re.search(r"[^\W\d_]{3}", text_of(row))]
    size = max((run.size for row in worded for run in row if len(run.text) > 2), default=0)
    largest: Row = []
    for row in rows if size >= 1.15 * body_size else []:
        runs = [run for run in row if run.size > 0.95 * size]
        if runs and largest and runs[0].base - largest[-1].base > 2.2 * size:
            break
        largest += runs
    shown = text_of(largest)
    if if_real(stated) and _letters(stated) in _letters(" ".join(map(text_of, rows))):
        return shown if _letters(stated) in _letters(shown) and len(shown) <= _LONGEST else stated
    return shown if 0 < len(shown) <= _LONGEST and shown[-1] != "." else None


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())
