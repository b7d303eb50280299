"""The two public collections that give an empty library a start."""

import os
import tomllib
from functools import partial
from importlib.resources import files

from claimsift.errors import InputError
from claimsift.fetching.client import Client
from claimsift.following.items import ROOT, Item
from claimsift.following.pages import fetch_each, fetch_one
from claimsift.following.taking import Round
from claimsift.messages import Message

DATA_COMMONS = "https://storage.googleapis.com/datacommons-feeds/claimreview/latest/data.json"
WORLD_BANK = "https://api.worldbank.org/v2"
WORLD_BANK_OUTAGES = (400, 403)
"""It has answered good requests with these while it was down."""


def update_fact_checks(update: Round, client: Client) -> None:
    address = os.environ.get("CLAIMSIFT_FACT_CHECKS_URL", DATA_COMMONS)
    feed = Item(key=address, address=address, name="Data Commons fact-checks (CC BY)")
    update.items.note(ROOT, [feed])
    take = partial(update.take_copy, holding="fact_checks")
    fetch_one(update, client, update.items.at(feed.key), take)
    _withdraw_replaced(update)


def indicators() -> dict[str, str]:
    """The World Bank's codes, each with a title or with none."""
    return tomllib.loads((files("claimsift.following") / "indicators.toml").read_text("utf-8"))


def update_statistics(update: Round, client: Client) -> None:
    base = os.environ.get("CLAIMSIFT_WORLD_BANK_URL", WORLD_BANK).rstrip("/")
    tables = [
        Item(
            key=address,
            address=address,
            name=f"World Bank {code}",
            url=f"https://data.worldbank.org/indicator/{code}",
            title=title or None,
        )
        for code, title in indicators().items()
        for address in [f"{base}/en/indicator/{code}?downloadformat=csv"]
    ]
    update.items.note(ROOT, tables)
    known = sorted((update.items.at(table.key) for table in tables), key=lambda it: it.failures)
    if fetch_each(update, client, known, partial(update.take_copy, holding="series")) == len(known):
        raise InputError(Message("no_indicator", cause=update.problems[0]))
    _withdraw_replaced(update)


def _withdraw_replaced(update: Round) -> None:
    """What came from an earlier address goes once all has come from the present ones."""
    for item in update.items.dropped():
        if all(each.standing == "dropped" for each in update.items.due()):
            update.withdraw(item)
