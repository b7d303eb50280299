"""Result tables, as Markdown that also reads well in a terminal."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def markdown(self) -> str:
        cells = [[str(cell) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        return "".join(
            f"| {' | '.join(map(str.ljust, row, widths, strict=True))} |\n" for row in cells
        )


def as_page(tables: Iterable[Table]) -> str:
    return "\n".join(f"## {table.title}\n\n{table.markdown()}" for table in tables if table.rows)
