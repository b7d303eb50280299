"""The day in a cell of a table."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from claimsift.languages.terms import DIGITS

_DAY_FIRST, _MONTH_FIRST = "%d/%m/%Y", "%m/%d/%Y"
_FORMS = ("%Y-%m-%d", "%Y/%m/%d", _DAY_FIRST, _MONTH_FIRST, "%d-%m-%Y", "%d.%m.%Y")
_FORMS_IN_WORDS = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%d-%b-%Y", "%a %d %b %Y")
_FIGURE = re.compile(r"-?\d*\.?\d*")
_TIME_OF_DAY = re.compile(r"[T ]\d\d?:\d\d.*")


def day_in(cell: str) -> str | None:
    """As YYYY-MM-DD. None if it is no date, or could be two, as 03/04/2024 could."""
    days = set(_readings(cell).values())
    return days.pop() if len(days) == 1 else None


def days_in(cells: Collection[str]) -> dict[str, str]:
    """Return the day of each cell that has one. The others may show whether the day comes first."""
    shown = {form for cell in cells if len(its := _readings(cell)) == 1 for form in its}
    order = shown & {_DAY_FIRST, _MONTH_FIRST}
    form = order.pop() if len(order) == 1 else ""
    return {cell: day for cell in cells if (day := day_in(cell) or _readings(cell).get(form))}


def _readings(cell: str) -> dict[str, str]:
    return _by_form(_TIME_OF_DAY.sub("", cell[:40].translate(DIGITS)).replace(",", "").strip())


@lru_cache(maxsize=16384)
def _by_form(text: str) -> dict[str, str]:
    days = {}
    # Trying the forms is slow, and most cells are figures.
    for form in () if _FIGURE.fullmatch(text) else (*_FORMS, *_FORMS_IN_WORDS):
        with suppress(ValueError):
            days[form] = datetime.strptime(text, form).date().isoformat()
    return days
