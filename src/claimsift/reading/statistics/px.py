"""PX, the format of PC-Axis and PxWeb, which many national statistics offices use."""

import math
import re
from collections.abc import Sequence

from claimsift.languages import LANGUAGES
from claimsift.reading.statistics import cubes
from claimsift.reading.statistics.cells import Cell
from claimsift.reading.statistics.table import Column, Role, Table

_ENTRY = re.compile(
    r'\s*([A-Z][A-Z\d-]*)(?:\[([\w-]+)\])?(?:\(((?:"[^"]*"|[^")])*+)\))?\s*=((?:"[^"]*"|[^";])*+);?'
)
_ITEM = re.compile(r'(?:"[^"]*"\s*)+|[^,"\s]+')
_KINDS = {"S": "stock", "F": "flow", "A": "average"}

Entries = dict[tuple[str, ...], list[str]]
"""By a keyword and what stands in its brackets."""


def recognises(text: str) -> bool:
    return bool(_ENTRY.match(text[:2000]) and re.search(r"^\s*(?:STUB|HEADING)\s*=", text, re.M))


def table_in(text: str, name: str) -> Table:
    entries, original, data = _entries(text)
    stub, heading = (entries.get((key,), []) for key in ("STUB", "HEADING"))
    dimensions = [_dimension(variable, entries) for variable in (*stub, *heading)]
    cells = re.findall(r'"[^"]*"|[^\s,;"]+', data)
    if keys := [(key[1], how[0]) for key, how in original.items() if key[0] == "KEYS" and key[1:]]:
        values = _keyed(cells, [original.get((how, of), []) for of, how in keys], dimensions, name)
    elif len(cells) == math.prod(len(each.codes) for each in dimensions) > 0:
        values = dict(enumerate(cells))
    else:
        raise cubes.damaged(name, f"{len(cells):,} values do not fill its categories")
    # Dots in quotation marks stand for no value, and a dash for a true zero.
    read: dict[int, Cell] = {at: "0" if v == '"-"' else v.strip('"') for at, v in values.items()}
    table = cubes.table_of(name, dimensions, read, "value ")
    table.titles = (entries.get(("CONTENTS",)) or entries.get(("TITLE",), []))[:1]
    if not any(column.role == "unit" for column in table.columns):
        table.units = entries.get(("UNITS",), [])
    if kind := _KINDS.get("".join(entries.get(("STOCKFA",), []))):
        table.columns.append(Column(role="kind", cells=[kind] * len(read)))
    return table


def _entries(text: str) -> tuple[Entries, Entries, str]:
    """Return them in a language of ours if the file has one, in its own, and the data."""
    by_language: dict[str | None, Entries] = {None: {}}
    position, data = 0, ""
    while entry := _ENTRY.match(text, position):
        keyword, language, subject, value = entry.groups()
        if keyword == "DATA":
            data = text[entry.start(4) :]
            break
        key = (keyword, *_items(subject or ""))
        by_language.setdefault(language, {})[key] = _items(value)
        position = entry.end()
    original = by_language[None]
    ours = next((by_language[code] for code in LANGUAGES if code in by_language), {})
    is_ours = "".join(original.get(("LANGUAGE",), [])) in LANGUAGES
    return original | ({} if is_ours else ours), original, data


def _items(value: str) -> list[str]:
    """A long text is split into several strings with no comma between them."""
    return ["".join(re.findall(r'"([^"]*)"', item) or item) for item in _ITEM.findall(value)]


def _dimension(variable: str, entries: Entries) -> cubes.Dimension:
    labels = entries.get(("VALUES", variable), [])
    codes = entries.get(("CODES", variable), labels)
    attributes: dict[Role, list[str]] = {}
    if entries.get(("CONTVARIABLE",)) == [variable]:
        attributes["unit"] = ["".join(entries.get(("UNITS", label), [])) for label in labels]
        stated = ("".join(entries.get(("STOCKFA", label), [])) for label in labels)
        attributes["kind"] = [_KINDS.get(each, "") for each in stated]
    role: Role | None = "period" if ("TIMEVAL", variable) in entries else None
    codes = codes if len(codes) == len(labels) else labels
    return cubes.Dimension(variable, codes, labels, role, attributes)


def _keyed(
    cells: list[str], keys: list[list[str]], dimensions: Sequence[cubes.Dimension], name: str
) -> dict[int, str]:
    """Each row opens with its keys. Rows that are left out are read as having no values."""
    width = math.prod(len(each.codes) for each in dimensions[len(keys) :])
    numbers = [{key: number for number, key in enumerate(each)} for each in keys]
    values: dict[int, str] = {}
    for start in range(0, len(cells), len(keys) + width):
        row, position = cells[start : start + len(keys) + width], 0
        for key, known in zip(row, numbers, strict=False):
            if key.strip('"') not in known or len(row) < len(keys) + width:
                raise cubes.damaged(name, f"the row of {key[:30]} does not fit its categories")
            position = position * len(known) + known[key.strip('"')]
        values.update(enumerate(row[len(keys) :], position * width))
    return values
