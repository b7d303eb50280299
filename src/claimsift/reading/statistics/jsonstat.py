"""JSON-stat, in version 2 and in the bundles of version 1."""

import json
import math
from collections.abc import Iterator
from typing import Any

from claimsift.reading import kinds
from claimsift.reading.statistics import cubes
from claimsift.reading.statistics.cells import Cell, purpose_of
from claimsift.reading.statistics.table import Column, Role, Table

_ROLES: dict[str, Role] = {"time": "period", "geo": "place"}


def recognises(text: str) -> bool:
    return kinds.is_json(text) and all(
        f'"{key}"' in text for key in ("dimension", "category", "size")
    )


def tables_in(text: str, name: str) -> list[Table]:
    try:
        return [_table(each, name) for each in _datasets(json.loads(text))]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise cubes.damaged(name, error) from error


def _datasets(found: Any) -> Iterator[dict[str, Any]]:
    """A bundle or a collection holds them."""
    if isinstance(found, dict) and "dimension" in found and "value" in found:
        yield found
    elif isinstance(found, dict | list):
        for inner in found.values() if isinstance(found, dict) else found:
            yield from _datasets(inner)


def _table(dataset: dict[str, Any], name: str) -> Table:
    described = dataset["dimension"]
    layout = dataset if "id" in dataset else described
    roles = {key: _ROLES.get(role) for role, keys in layout.get("role", {}).items() for key in keys}
    dimensions = [_dimension(key, described[key], roles.get(key)) for key in layout["id"]]
    if [len(each.codes) for each in dimensions] != layout["size"]:
        raise ValueError("its sizes are not those of its dimensions")
    if isinstance(dataset["value"], list) and len(dataset["value"]) != math.prod(layout["size"]):
        raise ValueError("it does not have one value for each combination of categories")
    values: dict[int, Cell] = {
        position: value if isinstance(value, str) else float(value)
        for position, value in _by_position(dataset["value"]).items()
        if value is not None
    }
    table = cubes.table_of(name, dimensions, values, "value ")
    table.titles = [str(dataset["label"])] if dataset.get("label") else []
    if status := dataset.get("status"):
        shared = status if isinstance(status, str) else None
        shared = status[0] if isinstance(status, list) and len(status) == 1 else shared
        own = {} if shared else _by_position(status)
        table.columns.append(
            Column(role="flag", cells=[shared or own.get(n) or "" for n in values])
        )
    return table


def _by_position(items: list[Any] | dict[str, Any]) -> dict[int, Any]:
    if isinstance(items, list):
        return dict(enumerate(items))
    return dict(sorted((int(position), item) for position, item in items.items()))


def _dimension(key: str, described: dict[str, Any], role: Role | None) -> cubes.Dimension:
    category = described["category"]
    labels, units = category.get("label", {}), category.get("unit", {})
    index = category.get("index", list(labels))
    codes = index if isinstance(index, list) else sorted(index, key=index.get)
    attributes: dict[Role, list[str]] = {}
    if units:
        its = [units.get(code, {}) for code in codes]
        words = ([unit.get(part) for part in ("label", "base", "symbol")] for unit in its)
        attributes["unit"] = [str(next(filter(None, each), "")) for each in words]
        attributes["power"] = [str(unit.get("multiplier", "")) for unit in its]
    # Its key may be a mere code, as in "C02199V02655".
    name = key if purpose_of(key) else str(described.get("label", key))
    return cubes.Dimension(name, codes, [str(labels.get(c, c)) for c in codes], role, attributes)
