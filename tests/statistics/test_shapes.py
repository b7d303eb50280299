"""Whatever its values, order of columns, separator and layout, a table comes out whole."""

import csv
import io
import itertools
import random

import pytest

from claimsift.errors import InputError
from claimsift.reading import statistics
from claimsift.reading.statistics import Given
from claimsift.records.spans import span_of

PLACES = {"Skerry": "skerry", "Wick": "wick", "Peru": "PE", "Chile": "CL", "Morocco": "MA"}
MEASURES = ("Homicides", "Exports", "Net migration")
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
VALUES = (
    lambda rng: rng.randrange(1000, 3000),
    lambda rng: rng.randrange(1990, 2030),
    lambda rng: rng.randrange(19900, 20300),
    lambda rng: rng.randrange(199001, 202512),
    lambda rng: -rng.randrange(1990, 2030),
    lambda rng: rng.randrange(1, 13),
    lambda rng: rng.randrange(199000, 203000) / 100,
    lambda rng: rng.randrange(-(10**9), 10**9) / 100,
    lambda rng: rng.choice([2015, 7, 19962, -2026, 0, 2020.5]),
)


def periods_of(rng):
    """Each as a table writes it, and as a Point does."""
    first, count = rng.randrange(1995, 2020), rng.randrange(2, 9)
    forms = (
        lambda n: (str(first + n), str(first + n)),
        lambda n: (str(first + n), str(first + n)),
        lambda n: (f"{first + n}/{(first + n + 1) % 100:02}",) * 2,
        lambda n: (f"Q{n % 4 + 1} {first + n // 4}", f"{first + n // 4}-Q{n % 4 + 1}"),
        lambda n: (f"{MONTHS[n]}-{first % 100:02}", f"{first}-{n + 1:02}"),
        lambda n: (f"{first}M{n + 1:02}", f"{first}-{n + 1:02}"),
        lambda n: (f"{first}-{n + 1:02}-01", f"{first}-{n + 1:02}"),
    )
    return dict(map(rng.choice(forms), range(count)))


def table_of(rng):
    """Return rows, and for each point its value with its row and column, from 0."""
    periods, draw = periods_of(rng), rng.choice(VALUES)
    levels = {
        rng.choice(["Country", "Region"]): rng.sample(sorted(PLACES), rng.randrange(1, 5)),
        "Indicator": rng.sample(MEASURES, rng.randrange(1, 4)),
        rng.choice(["Year", "Period", "Date"]): list(periods)[:: rng.choice([1, -1])],
    }
    names = list(levels)
    across = rng.choice([None, *names])
    if across == names[0]:  # Only a known name is a place among headings.
        levels[across] = ["Peru", "Chile", "Morocco"]
    down = [name for name in names if name != across]
    columns = [(name, None) for name in down]
    columns += [(None, each) for each in levels[across]] if across else [(None, "Value")]
    if rng.random() < 0.6:
        rng.shuffle(columns)
    above = [[], [["Island figures"]], [["Table 3: Island figures"], []]]
    rows = [*rng.choice(above), [name or heading for name, heading in columns]]
    keys = list(itertools.product(*(levels[name] for name in down)))
    if rng.random() < 0.3:
        rng.shuffle(keys)
    points = {}
    for key in keys:
        rows += [[]] * (rng.random() < 0.05)
        about, row = dict(zip(down, key, strict=True)), []
        for name, heading in columns:
            if name or (points and rng.random() < 0.08):
                row.append(about[name] if name else rng.choice(["", "..", "n/a", ":"]))
                continue
            place, measure, period = ((about | {across: heading})[each] for each in names)
            points[PLACES[place], measure, periods[period]] = (draw(rng), len(rows), len(row))
            row.append(points[PLACES[place], measure, periods[period]][0])
        rows.append(row)
    return [*rows, *rng.choice([[], [[], ["Source: the harbour office"]]])], points


@pytest.mark.parametrize("seed", range(10))
def test_every_cell_that_goes_in_comes_out_as_the_same_point(added, seed):
    rng = random.Random(seed)
    for _ in range(60):
        rows, points = table_of(rng)
        separator = rng.choice([",", ";", "\t", "|", "workbook"])
        decimal = rng.choice(".,") if separator in ";\t" else "."
        saved = io.StringIO()
        if separator == "workbook":
            contents = added({"Sheet": rows}, "a.xlsx")
        else:
            written = ([str(c).replace(".", decimal) if c != ".." else c for c in r] for r in rows)
            csv.writer(saved, delimiter=separator).writerows(written)
            contents = added(saved.getvalue())
        found = {
            (series.place_key, series.measure.name, point.period): (point.value, point.cell)
            for series in contents.series
            for point in series.points
        }
        assert found == {
            key: (value, f"{chr(ord('A') + column)}{row + 1}")
            for key, (value, row, column) in points.items()
        }, rows
        assert not [problem for problem in contents.problems if "unread" in problem]


CELLS = (
    *("", "", "", "Year", "Month", "Country", "Unit", "Title", "Source:", "Value", "Age", "Code"),
    *(
        "Peru",
        "GEO",
        "Total",
        "Births",
        "%",
        "000",
        "(1)",
        "f",
        "..",
        "-",
        "[x]",
        "Jan",
        "Q1",
        "M13",
    ),
    *("2020", "2021", "2021-22", "FY21", "20214", "2021-W53", "3/4/21", "Jan-Mar", "2021-02-30"),
    *(
        "1",
        "2",
        "5.5",
        "1,234",
        "1.2.3",
        "1e99",
        "TIME_PERIOD",
        "OBS_VALUE",
        "UNIT_MULT",
        "a,b\\time",
    ),
)


@pytest.mark.parametrize("seed", range(3))
def test_any_grid_is_read_or_refused_with_a_cause(seed):
    rng, read = random.Random(seed), 0
    for _ in range(500):
        rows = [rng.choices(CELLS, k=rng.randrange(7)) for _ in range(rng.randrange(1, 9))]
        try:
            table = statistics.read("\n".join(map("\t".join, rows)).encode(), "a.tsv", Given())
        except InputError as error:
            assert str(error).startswith("a.tsv: ")
            continue
        points = [point for series in (table.series if table else ()) for point in series.points]
        assert all(span_of(point.period) for point in points), rows
        assert len({point.cell for point in points}) == len(points), rows
        read += bool(points)
    assert read > 10
