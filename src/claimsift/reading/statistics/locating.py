"""Which place each of a table's figures is for."""

import re
from collections import defaultdict
from pathlib import PurePath
from typing import NamedTuple

from claimsift.languages import places
from claimsift.languages.statistics import spellings
from claimsift.languages.terms import terms
from claimsift.languages.tokens import tokens_of
from claimsift.messages import Message
from claimsift.reading.statistics.cells import label_in
from claimsift.reading.statistics.problems import Problems
from claimsift.reading.statistics.table import Table
from claimsift.reading.statistics.values import Values

_CURRENCIES = re.compile(
    r"\bU\.? ?S\.? ?(?:\$|dollars?)|\b\w+ (?:dollars?|pounds?|dinars?)\b", re.I
)
_MEMBERS = re.compile(r"\s*[-–]?\s*\d\d countries.*")
_LONGEST_NAME = 3


class Place(NamedTuple):
    name: str
    key: str


def named_by(table: Table, title: str) -> str | None:
    """Return the one country or group that a table's own words speak of."""
    values = table.having("value")
    headings = " ; ".join(dict.fromkeys(each for column in values for each in column.headings))
    return table.place or _only_place(title) or _only_place(headings)


def _only_place(text: str) -> str | None:
    text = _CURRENCIES.sub(" ", text)
    tokens = tokens_of(text)
    found = {
        each.sense: text[tokens[each.first].start : tokens[each.last - 1].end]
        for each in places.places_among(text, tokens)
        # "World Development Indicators" are of no place.
        if each.sense != places.WORLD
    }
    return next((places.name_of(k) or name for k, name in found.items() if len(found) == 1), None)


def take_bare_names_for_places(table: Table) -> None:
    """Under a title, a column without a heading holds places, unless it names what is measured."""
    labels = table.having("label")
    if table.having("place") or len(labels) != 1 or labels[0].headings or not table.titles:
        return
    names = {label_in(cell) for cell in labels[0].cells} - {""}
    known = {t for part in ("measures", "parts") for p, _ in spellings(part) for t in terms(p)}
    if not re.search(r"\bby\b|حسب", " ".join(table.titles)) and all(
        name.istitle() and len(name.split()) <= _LONGEST_NAME and known.isdisjoint(terms(name))
        for name in names
    ):
        labels[0].role = "place"


def places_of(
    table: Table, values: Values, shared: str | None, problems: Problems
) -> dict[tuple[str, str], Place]:
    """By a name and a code as the table writes them. `shared` is for figures that have neither."""
    last_years: dict[tuple[str, str], int] = defaultdict(int)
    for about, observations in values.items():
        year = max(observations[0][0].year or 0, observations[-1][0].year or 0)
        last_years[about.place, about.code] = max(last_years[about.place, about.code], year)
    names = {name for name, _ in last_years}
    if not shared and "" in names:
        shared = _by_file_name(table, problems, needed=names == {""})
    states = _are_states(names - {""})
    found, holders = {}, dict[str, str]()
    # "Sudan (former)" is another place beside Sudan, and the latest euro area is the euro area.
    for name, code in sorted(last_years, key=lambda p: (not _is_its_name(p[0]), -last_years[p])):
        written = name or shared or ""
        spelt = places.spelt(written.rstrip("."))
        key = places.state_of(written) if states else None
        key = key or places.code_of(_MEMBERS.sub("", written), code)
        if key and name and holders.setdefault(key, spelt) != spelt and not _is_its_name(name):
            key = None
        shown = places.name_of(key) if key and written.isupper() and name else None
        found[name, code] = Place(shown or written, key or spelt)
    return found


def _is_its_name(name: str) -> bool:
    return "(" not in name and places.code_of(name) is not None


def _are_states(names: set[str]) -> bool:
    """Georgia and CA are American states among other states."""
    states = [name for name in names if places.state_of(name)]
    only_states = any(not places.is_country(places.code_of(name) or "") for name in states)
    return only_states and len(states) > len(names) / 2


def _by_file_name(table: Table, problems: Problems, needed: bool) -> str | None:
    if name := _only_place(PurePath(table.file).stem.replace("_", " ").upper()):
        problems.warn(Message("place_from_name", place=name))
    elif needed:
        problems.warn(Message("no_place"))
    return name
