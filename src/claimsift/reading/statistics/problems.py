"""What was left unread or had to be assumed in a file, for its user."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from claimsift.messages import Message
from claimsift.reading.statistics.cells import Cell, Notation, label_in
from claimsift.records.statistics import Point

Reason = Literal["no number", "no period", "no heading", "two values"]
CELLS_NAMED = 5
_UNREAD = {
    "no number": "cells_without_number",
    "no period": "cells_without_period",
    "no heading": "cells_without_heading",
    "two values": "cells_clashing",
}


class Problems:
    def __init__(self) -> None:
        self._notes: list[str] = []
        self._counts: Counter[Reason] = Counter()
        self._examples: dict[Reason, list[str]] = defaultdict(list)

    def warn(self, note: str) -> None:
        self._notes.append(note)

    def doubt_notation(self, notation: Notation) -> None:
        is_decimal = notation.decimal_commas == ("," in notation.doubted)
        value = (
            notation.doubted.replace(",", ".")
            if is_decimal
            else re.sub("[.,]", "", notation.doubted)
        )
        self.warn(Message("ambiguous_number", text=notation.doubted, value=value))

    def leave(self, reason: Reason, cell: str, content: Cell) -> None:
        self._count(reason, 1, f"'{(label_in(content) or str(content))[:30]}' in {cell}")

    def leave_clashing(self, points: Sequence[Point]) -> None:
        cells = f"{points[0].cell} and {points[-1].cell}"
        self._count("two values", len(points), f"{cells} give two values for {points[0].period}")

    def unread(self) -> list[str]:
        return [
            Message(_UNREAD[reason], count=count, cells=", ".join(self._examples[reason]))
            for reason, count in self._counts.items()
        ]

    def lines(self) -> list[str]:
        return [*self.unread(), *dict.fromkeys(self._notes)]

    def _count(self, reason: Reason, cells: int, example: str) -> None:
        self._counts[reason] += cells
        if len(examples := self._examples[reason]) < CELLS_NAMED and example not in examples:
            examples.append(example)
