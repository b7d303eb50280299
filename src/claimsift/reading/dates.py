"""The day in a cell of a table."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from claimsift.languages.terms import DIGITS

_FORMS = ("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%d.%m.%Y")
_FORMS_IN_WORDS = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%d-%b-%Y")
_FIGURE = re.compile(r"-?\d*\.?\d*")
_TIME_OF_DAY = re.compile(r"[T ]\d\d?:\d\d.*")


@lru_cache(maxsize=4096)
def day_in(cell: str) -> str | None:
    """As YYYY-MM-DD. None if it is no date, or could be two, as 03/04/2024 could."""
    text = _TIME_OF_DAY.sub("", cell[:40].translate(DIGITS)).replace(",", "").strip()
    # Trying the forms is slow, and most cells are figures.
    if _FIGURE.fullmatch(text):
        return None
    days = set()
    for form in (*_FORMS, *_FORMS_IN_WORDS):
        with suppress(ValueError):
            days.add(datetime.strptime(text, form).date().isoformat())
    return days.pop() if len(days) == 1 else None
