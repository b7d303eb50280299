"""The dates of fact-checks, as their publishers write them."""

from datetime import date

import pytest

from claimsift import Library
from claimsift.claims.periods import day_of


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        (["30/09/2025", "03/04/2024"], ["2025-09-30", "2024-04-03"]),
        (["03/25/2024", "03/04/2024"], ["2024-03-25", "2024-03-04"]),
        (["Sep 14, 2025", "03/04/2024"], ["2025-09-14", "03/04/2024"]),
        (["2025-01-02T10:00:00Z", "Mon, 06 Oct 2025 10:00:00 GMT"], ["2025-01-02", "2025-10-06"]),
    ],
)
def test_a_date_is_stored_as_its_day_where_the_file_settles_that(tmp_path, written, stored):
    rows = "".join(f'Street {n} was paved.,False,"{day}"\n' for n, day in enumerate(written))
    (path := tmp_path / "checks.csv").write_text(f"claim,rating,date\n{rows}")
    with Library() as library:
        library.add(path)
        hits = sorted(library.search("A street was paved."), key=lambda hit: hit.claim)
    assert [hit.date for hit in hits] == stored


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("03/25/2024", date(2024, 3, 25)),
        ("Sep 14, 2025", date(2025, 9, 14)),
        ("March 2024", date(2024, 3, 15)),
        ("03/04/2024", None),
    ],
)
def test_a_stored_date_is_compared_as_a_day(text, day):
    assert day_of(text) == day
