"""The events that no ranker trains on, under every name that the data gives them."""

from collections.abc import Sequence
from datetime import date
from fnmatch import fnmatch

_TEST_FILES = (
    "*/clef2018/*",
    "*/clef2019/test/*",
    "*dev-test*",
    # The presidential and vice-presidential debates of 2016.
    "*pres.tsv",
    "claimbuster/2016-*",
    "*/claim-rank/*_2016_*",
    # The Democratic debate in Brooklyn and the Republican one in Miami.
    "*/2016041[45]_*",
    "*/9th_democratic_*",
    "*/20160311_*",
    # Trump's acceptance speech and its draft, and his first address to Congress.
    "*/2016072[12]_*",
    "*/trump_acceptance_*",
    "*/20170228_*",
    # His speeches on tax, in Miami and in Davos, and his interview on 60 Minutes.
    "*_trump_tax.tsv",
    "*_trump_miami.tsv",
    "*_trump_world.tsv",
    "*_60_min.tsv",
)

_DEVELOPMENT_DAYS = (
    *("20151013", "20151110", "20160112", "20160115", "2016022[56]", "20160622", "20170111"),
    *("20170126", "20170216", "20170224", "20170323", "20170822", "20180504", "20180926"),
    "20190108",
)
_DEVELOPMENT_FILES = (
    *(f"*/{day}_*" for day in _DEVELOPMENT_DAYS),
    *("claimbuster/2008-10-15.txt", "claimbuster/2012-10-16.txt"),
)

FIRST_TEST_MONTH = date(2015, 12, 1)
"""Fact-checks of statements from this day on may quote a test event."""


def holds_test_event(name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in _TEST_FILES)


def is_for_development(name: str, further: Sequence[str] = ()) -> bool:
    return any(fnmatch(name, pattern) for pattern in (*_DEVELOPMENT_FILES, *further))
