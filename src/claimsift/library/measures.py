"""The measures of the library's tables: how each was read, and what a person has corrected."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from sqlite3 import Connection, Row
from typing import get_args

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading.statistics.units import unit_in
from claimsift.records.spans import span_of
from claimsift.records.statistics import Measure, MeasureCorrection, MeasureKind, Understood

LISTED, NAMED = 50, 10
VECTORS = "measures_vectors"
OUTDATED = "sources.series > 0 AND sources.reader < 4"
"""In SQL: the source is a table from a reader that could lose rows, scales and forecast flags."""
_UNDERSTOOD = """SELECT measures.*, count(place) AS places, min(place) AS place, frequency,
    min(first) AS first, max(last) AS last, min(json_extract(projected, '$[0]')) AS projected_from
FROM measures JOIN series ON measure = id
WHERE id IN (SELECT id FROM measures WHERE source = ? ORDER BY id LIMIT ?)
GROUP BY id, frequency ORDER BY id"""
_CORRECTIONS = """SELECT name, unit, scale, title, correction
FROM measures WHERE source = ? ORDER BY id"""

Identity = tuple[object, ...]
"""What tells a measure or a series from the others of its table, with its title last."""


def asking_again(names: Sequence[str]) -> list[str]:
    """Return a warning, if there are tables that an earlier version read."""
    if not names:
        return []
    more = f" and {len(names) - NAMED:,} more" * (len(names) > NAMED)
    return [
        "An earlier version read these tables, and may have lost rows, scales or forecast flags. "
        f"Add them again with `claimsift library add`: {', '.join(names[:NAMED])}{more}."
    ]


def of_row(row: Row) -> Measure:
    """Return the measure as it stands after any correction."""
    measure = Measure(**{name: row[name] for name in ("title", "name", "unit", "scale", "kind")})
    said = vars(correction_in(row) or MeasureCorrection())
    parts = (name for name in ("kind", "unit", "scale") if said[name] is not None)
    return replace(measure, **{name: said[name] for name in parts})


def described(connection: Connection, numbers: Sequence[int]) -> dict[int, str]:
    among = "SELECT * FROM measures WHERE id IN (SELECT value FROM json_each(?))"
    rows = connection.execute(among, (json.dumps(numbers),))
    return {row["id"]: of_row(row).described for row in rows}


def correction_in(row: Row) -> MeasureCorrection | None:
    return MeasureCorrection(**json.loads(row["correction"])) if row["correction"] else None


def inherited(earlier: Iterable[Row], identities: Sequence[Identity]) -> dict[Identity, str | None]:
    """Hand each earlier row's last column to one heir: under its own title, or else a new one."""
    left: dict[Identity, dict[object, str | None]] = defaultdict(dict)
    for *parts, title, value in earlier:
        left[tuple(parts)].setdefault(title, value)
    found = {}
    for each in identities:
        if each[-1] in (alike := left[each[:-1]]):
            found[each] = alike.pop(each[-1])
    for each in identities:
        if each not in found and (alike := left[each[:-1]]):
            found[each] = alike.pop(next(iter(alike)))
    return found


def replace_all(connection: Connection, source: int, new: Iterable[Measure]) -> dict[Measure, int]:
    """Return their ids. A correction is dropped once its table gives another unit or scale."""
    read = {each: (each.name, each.unit, each.scale, each.title) for each in new}
    corrections = inherited(connection.execute(_CORRECTIONS, (source,)), [*read.values()])
    old = f"SELECT id, title, name, vector FROM measures LEFT JOIN {VECTORS} ON number = id"
    rows = connection.execute(f"{old} WHERE source = ?", (source,)).fetchall()
    vectors = {(row["title"], row["name"]): row["vector"] for row in rows}
    for table in (f"{VECTORS} WHERE", f"pending WHERE name = '{VECTORS}' AND"):
        connection.executemany(f"DELETE FROM {table} number = ?", (row[:1] for row in rows))
    connection.execute("DELETE FROM measures WHERE source = ?", (source,))
    ids = {}
    for each, identity in read.items():
        row = source, each.title, each.name, each.unit, each.scale, each.kind
        insert = "INSERT INTO measures VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
        ids[each] = connection.execute(insert, (*row, corrections.get(identity))).lastrowid or 0
        if vector := vectors.get((each.title, each.name)):
            connection.execute(f"INSERT INTO {VECTORS} VALUES (?, ?)", (ids[each], vector))
        else:
            connection.execute("INSERT INTO pending VALUES (?, ?)", (VECTORS, ids[each]))
    return ids


def understood(connection: Connection, source: int, top: int | None) -> tuple[Understood, ...]:
    numbers: dict[int, int] = {}
    found = []
    for row in connection.execute(_UNDERSTOOD, (source, top or -1)):
        measure, correction = of_row(row), correction_in(row)
        projected_from = (correction and correction.projected_from) or row["projected_from"]
        found.append(
            Understood(
                series=measure.label,
                unit=measure.unit,
                scale=measure.scale,
                kind=measure.kind,
                projected_from=None if projected_from == "none" else projected_from,
                number=numbers.setdefault(row["id"], len(numbers) + 1),
                correction=correction,
                **{name: row[name] for name in ("places", "place", "frequency", "first", "last")},
            )
        )
    return tuple(found)


def correct(
    connection: Connection, address: str, number: int | None, said: MeasureCorrection, reset: bool
) -> None:
    """Correct one measure of a table, or all with no `number`. `reset` forgets what was said."""
    own = "SELECT measures.* FROM measures JOIN sources ON sources.id = source WHERE address = ?"
    rows = connection.execute(f"{own} ORDER BY measures.id", (address,)).fetchall()
    if not rows:
        raise InputError(Message("not_statistics"))
    if number is not None and not 0 < number <= len(rows):
        raise InputError(Message("no_such_measure", number=number, count=len(rows)))
    parts = {name: part for name, part in asdict(_checked(said)).items() if part is not None}
    for row in [rows[number - 1]] if number else rows:
        kept = ({} if reset else json.loads(row["correction"] or "{}")) | parts
        change = "UPDATE measures SET correction = ? WHERE id = ?"
        connection.execute(change, (json.dumps(kept) if kept else None, row["id"]))
    # This raises the library's revision, so that claims are worked out again.
    connection.execute("UPDATE sources SET series = series WHERE address = ?", (address,))


def _checked(said: MeasureCorrection) -> MeasureCorrection:
    if said.kind not in (None, *get_args(MeasureKind)):
        raise InputError(f"'{said.kind}' is no kind of measure. Give stock, flow, rate or index.")
    if said.scale is not None and not 1e-6 <= said.scale <= 1e15:
        raise InputError(f"{said.scale:g} is no scale. Give a number such as 1 or 1000.")
    if said.projected_from not in (None, "none") and not span_of(said.projected_from or ""):
        raise InputError(Message("not_a_period", text=said.projected_from))
    if not said.unit:
        return said
    unit = unit_in(said.unit, is_unit=True)
    if not unit.name and unit.scale != 1:
        raise InputError(Message("unknown_unit", text=said.unit))
    return replace(said, unit=unit.name, scale=said.scale or (unit.scale if unit.name else None))
