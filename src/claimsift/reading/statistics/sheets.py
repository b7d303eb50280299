"""The cells of a delimited file or of a workbook's sheets."""

import csv
import io
from collections.abc import Iterator
from typing import NamedTuple

from claimsift.reading import limits
from claimsift.reading.sentences import ends_sentence
from claimsift.reading.statistics.cells import Cell, is_number

_DELIMITERS = "\t;,|"
_SAMPLE = 50_000
_MOST_PROSE = 1500


class Sheet(NamedTuple):
    file: str
    name: str
    """Empty where the file has no other."""
    rows: list[list[Cell]]
    """From the first, with no white space around a cell."""
    delimiter: str = ""

    def prefix(self, column: int) -> str:
        """Return what names a cell of this column, from 0, when its row's number follows."""
        letters, rest = "", column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{self.name}!" * bool(self.name) + letters


def in_workbook(content: bytes, name: str) -> Iterator[Sheet]:
    from claimsift.reading import spreadsheets

    found = spreadsheets.values(content, name)
    for title, rows in found.items():
        stripped = [[c if isinstance(c, float) else c.strip() for c in row] for row in rows]
        yield Sheet(name, title * (len(found) > 1), stripped)


def in_web_page(text: str, name: str) -> Sheet:
    """Some publishers' "Excel" files are web pages. A merged cell is left in its first place."""
    import lxml.html

    page = lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    rows: list[list[Cell]] = []
    covered_until: dict[int, int] = {}
    for line, row in enumerate(page.iter("tr")):
        rows.append([])
        for cell in row.iterchildren("td", "th"):
            while covered_until.get(len(rows[-1]), 0) > line:
                rows[-1].append("")
            across, down = (
                min(int(span), 100) if (span := cell.get(key, "")).isdecimal() else 1
                for key in ("colspan", "rowspan")
            )
            covered_until |= {len(rows[-1]) + at: line + down for at in range(across)}
            rows[-1] += [cell.text_content().strip(), *[""] * (across - 1)]
    return Sheet(name, "", rows)


def in_text(text: str, name: str) -> Sheet:
    delimiter = delimiter_of(text)
    rows: list[list[Cell]] = [list(map(str.strip, row)) for row in records(text, delimiter)]
    return Sheet(name, "", rows, delimiter)


def is_a_grid(text: str) -> bool:
    """Whether it is rows of figures, with no sentence above them and only a few notes below."""
    rows = [row for row in records(text[:_SAMPLE], delimiter_of(text)) if any(row)]
    widths = [len(row) if any(is_number(cell.strip()) for cell in row) else 0 for row in rows]
    usual = max(set(widths) - {0, 1}, key=widths.count, default=-1)
    if widths.count(usual) <= max(len(rows) / 2, 1) or text.lstrip().startswith(("|", "#")):
        return False
    others = sum(len("".join(row)) for row, width in zip(rows, widths, strict=True) if not width)
    return others < _MOST_PROSE and not any(
        ends_sentence(r[-1]) for r in rows[: widths.index(usual)]
    )


def delimiter_of(text: str) -> str:
    def lines_divided(delimiter: str) -> float:
        # Commas are also decimal signs, so another delimiter need not divide quite as many lines.
        weight = 1 if delimiter == "," else 1.5
        return weight * sum(len(cells) > 1 for cells in records(sample, delimiter))

    sample = text[:_SAMPLE]
    return max((each for each in _DELIMITERS if each in sample), key=lines_divided, default=",")


def records(text: str, delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(limits.FILE_BYTES)
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
