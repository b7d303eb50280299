"""A cube, which has a value for each combination of its dimensions' categories, as a table."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading.statistics import sdmx
from claimsift.reading.statistics.cells import Cell, purpose_of
from claimsift.reading.statistics.columns import assign_roles
from claimsift.reading.statistics.periods import whens_in
from claimsift.reading.statistics.table import Column, Role, Table


class Dimension(NamedTuple):
    name: str
    codes: Sequence[str]
    labels: Sequence[str]
    role: Role | None = None
    """If the file gives one."""
    attributes: Mapping[Role, Sequence[str]] = {}
    """Such as the unit of each category."""


def table_of(
    file: str, dimensions: Sequence[Dimension], values: Mapping[int, Cell], prefix: str
) -> Table:
    """`values` are by their position from 0, and the last dimension changes fastest."""
    stride = math.prod(len(each.codes) for each in dimensions)
    if values and not 0 <= min(values) <= max(values) < stride:
        raise damaged(file, "it has more values than categories")
    columns, given = [], []
    for dimension in dimensions:
        stride //= len(dimension.codes) or 1
        chosen = [position // stride % len(dimension.codes) for position in values]
        column = sdmx.dimension(dimension.name, dimension.codes, dimension.labels)
        if dimension.role == "period" or column.role == "period":
            column.cells = max(dimension.labels, dimension.codes, key=_count_periods)
        column.cells = [column.cells[at] for at in chosen]
        if purpose_of(dimension.name) != "nothing":
            columns.append(column)
            given.append(dimension.role or (column.role if column.role != "label" else None))
        for role, cells in dimension.attributes.items():
            columns.append(Column(role=role, cells=[cells[at] for at in chosen]))
            given.append(role)
    assign_roles([column for column, role in zip(columns, given, strict=True) if not role])
    for column, stated in zip(columns, given, strict=True):
        column.role = stated or ("label" if column.role == "code" else column.role)
    columns.append(Column(role="value", cells=list(values.values()), prefix=prefix))
    return Table(file=file, columns=columns, rows=[position + 1 for position in values])


def damaged(file: str, cause: object) -> InputError:
    return InputError(Message("table_damaged", name=file, cause=cause))


def _count_periods(cells: Sequence[str]) -> int:
    """A period's name may be in any language, and its code may be a mere number."""
    return sum(bool(when and when.year) for when in whens_in(cells, None).values())
