"""Fetching the items that are due, each of which may fail by itself."""

import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from claimsift.errors import InputError
from claimsift.fetching import Copy
from claimsift.fetching.client import UNCONDITIONAL, Client
from claimsift.fetching.failures import Refused, TooSoon, Unavailable, Unchanged
from claimsift.following.items import Known, now
from claimsift.following.taking import Round

MOST_SECONDS = 20 * 60
"""After this long the rest wait, so that a slow site does not hold up the others."""
OUTAGE = 3
"""After this many items in a row that are unavailable, the rest wait for the next update."""


def fetch_each(
    update: Round, client: Client, items: Sequence[Known], take: Callable[[Known, Copy], object]
) -> int:
    """Gives how many failed. Raises if the server is down, or asks to be left alone."""
    failures = in_a_row = 0
    end = time.monotonic() + MOST_SECONDS
    for item in update.each(items):
        if time.monotonic() > end:
            break
        try:
            fetch_one(update, client, item, take)
            in_a_row = 0
        except TooSoon:
            raise
        except InputError as error:
            if _is_withdrawn(item, error):
                update.withdraw(item)
                continue
            update.fail(item, error)
            failures += 1
            in_a_row = in_a_row + 1 if isinstance(error, Unavailable) else 0
            if in_a_row >= OUTAGE:
                raise
    return failures


def fetch_one(
    update: Round, client: Client, item: Known, take: Callable[[Known, Copy], object]
) -> None:
    update.begin(item)
    if item.body:
        with tempfile.TemporaryDirectory(prefix="claimsift-") as folder:
            (path := Path(folder, "item.xml")).write_text(item.body, "utf-8")
            take(item, Copy(path=path, name=item.address, url=item.address, fetched=now()))
        return
    # A source that the user removed comes back only from a whole copy.
    is_there = item.is_list or update.items.records_from(item) is not None
    try:
        with client.get(item.address, item.validators if is_there else UNCONDITIONAL) as copy:
            take(item, copy)
    except Unchanged:
        update.items.settle(item)


def _is_withdrawn(item: Known, error: InputError) -> bool:
    """A site that is being moved says "not found" of everything, so its list has to agree."""
    status = error.status if isinstance(error, Refused) else None
    return (status == 410 and bool(item.taken)) or (status == 404 and item.standing != "listed")
