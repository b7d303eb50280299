"""CLEF CheckThat! files: line number, speaker, sentence and perhaps a label, with no header."""

import csv
import io
import re

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading.drafts import Draft, Paragraph, Piece

_ROW = re.compile(r'\s*"?(\d+)"?\s*?\t')
_QUOTED_BY_SPREADSHEET = re.compile(r'"(?:[^"]|"")*"')


def recognises(text: str) -> bool:
    lines = [line for line in text[:20_000].split("\n") if line.strip()][:20]
    rows = [line.rstrip().split("\t") for line in lines if _ROW.match(line)]
    if not rows or len(rows) < 0.6 * len(lines):
        return False
    # A header, a second number or a fifth column make it some other table.
    headed = "\t" in lines[0].strip() and not _ROW.match(lines[0])
    fitting = sum(
        len(row) in (3, 4) and not row[1].isdigit() and not row[2].strip().isdigit() for row in rows
    )
    return not headed and fitting >= 0.6 * len(rows)


def from_csv(text: str) -> str | None:
    """The rows with tabs again, if this is a CLEF file that a spreadsheet has saved as CSV."""
    if not (start := re.match(r'\s*"?\d+"?([,;])', text)):
        return None
    try:
        table = csv.reader(io.StringIO(text), delimiter=start[1], strict=True)
        rows = [[" ".join(cell.split()) for cell in row] for row in table if "".join(row).strip()]
    except csv.Error:
        return None
    restored = "\n".join("\t".join(row) for row in rows)
    even = len(rows) > 1 and len({len(row) for row in rows}) == 1
    return restored if even and recognises(restored) else None


def read(text: str, name: str) -> Draft:
    paragraphs: list[Paragraph] = []
    title = None
    # Quotation marks are unbalanced in these files, so a CSV reader would merge rows.
    for number, line in enumerate(text.split("\n"), 1):
        if row := _ROW.match(line):
            cells = line[row.end() :].split("\t")
            speaker, sentence = _speaker_and_sentence(cells, all_quoted='"' in row[0])
            paragraphs.append(Paragraph([Piece(sentence)], speaker or None, row[1]))
        elif line.strip() and paragraphs:
            raise InputError(Message("bad_clef_row", name=name, line=number))
        elif line.strip():
            title = title or line
    return Draft(paragraphs, title, rows=True)


def labels(text: str) -> list[tuple[int, str]]:
    """For each row, where it is in the file and its label, or "" if it has none."""
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        if row := _ROW.match(line):
            cells = [cell.strip('" ') for cell in line[row.end() :].rstrip().split("\t")]
            labelled = len(cells) > 2 or (len(cells) == 2 and cells[1] in ("0", "1"))
            found.append((number, cells[-1] if labelled else ""))
    return found


def _speaker_and_sentence(cells: list[str], all_quoted: bool) -> tuple[str, str]:
    first, second, *more = (_cell(cell, all_quoted) for cell in [*cells, ""])
    # A few rows of the published files have lost their speaker, and its tab.
    if len(cells) == 1 or (second in ("0", "1") and not any(more) and len(first.split()) > 4):
        return "", first
    return first, second


def _cell(cell: str, all_quoted: bool) -> str:
    cell = cell.strip()
    if (all_quoted or '""' in cell) and _QUOTED_BY_SPREADSHEET.fullmatch(cell):
        return cell[1:-1].replace('""', '"')
    return cell
