"""What each column of a table is for, decided once from its headings and all its cells."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import cast

from claimsift.languages.places import code_of
from claimsift.reading.statistics.blocks import PERIODS
from claimsift.reading.statistics.cells import Cell, is_missing, is_number, label_in, purpose_of
from claimsift.reading.statistics.periods import is_a_date, when_in, whens_in
from claimsift.reading.statistics.table import Column, Role

CODE = re.compile(r"[A-Z][A-Z\d_.]{3,}|[A-Z\d]+[_-][A-Z\d_-]+")
LONGEST_LABEL = 200
_OPAQUE = re.compile(r"(?=.*[\d_.])[A-Za-z]?[A-Z\d_.:-]+")
_NAMING: tuple[Role, ...] = ("period", "place", "label", "group", "unit")
_WITH_YEAR = re.compile(r"(.*?\D)[\s_,(]*((?:19|20)\d\d)\)?|((?:19|20)\d\d)[\s_]+(\D.*)")


def purpose(column: Column) -> str | None:
    """Return what its last heading says. Those above may name the header's rows instead."""
    said = [None, *map(purpose_of, column.headings)]
    return said[-1] or next((each for each in said if each in PERIODS), None)


def holds_numbers(cells: Sequence[Cell]) -> bool:
    """A column with nothing in it counts, since its figures may all be missing."""
    counts = Counter(cells)
    del counts[""]
    texts = [cell for cell in counts if not is_number(cell)]
    others = [counts[cell] for cell in texts if not is_missing(cell)]
    # One mark for a withheld figure may stand in most of its cells.
    return 2 * sum(others) <= counts.total() or len(others) < len(counts) - len(texts)


def assign_roles(columns: list[Column]) -> None:
    """Those that hold numbers come with the role "value", and the others with "label"."""
    for column, following in zip(columns, [*columns[1:], None], strict=False):
        column.role = _role_of(column, following)
    _find_periods(columns)
    for before, column in zip([None, *columns], columns, strict=False):
        # Eurostat and the FAO put a column of flags after each column of figures.
        if before and before.role == "value" and _holds_flags(column):
            column.role = "flag"
    _find_places(columns)
    _find_codes(columns)
    tell_rows_apart(columns)


def _role_of(column: Column, following: Column | None) -> Role:
    """Return the role that its heading gives it, where its cells bear that out."""
    said, numeric = purpose(column), column.role == "value"
    if column.when and numeric:
        return "value"
    if said in PERIODS:
        distinct = {cell for cell in column.cells if cell != ""}
        read = sum(map(bool, whens_in(distinct, said).values()))
        if read > 0.4 * len(distinct):
            return "period"
    elif said in ("place", "label", "unit") and numeric:
        # "State" heads the numbers of states before their names, and else what the state spent.
        recur = len(set(column.cells)) <= len(column.cells) / 2
        named = following is not None and following.role == "label"
        if not any(map(is_number, column.cells)):
            return "nothing"
        return "code" if _may_number_groups(column) and (recur or named) else "value"
    elif said == "group" and numeric and len(column.headings) > 1:
        return "value"
    elif said and said != "value":
        return cast(Role, said)
    return column.role


def _find_periods(columns: list[Column]) -> None:
    """Where no heading names them. A column of years is one only if the table has no other."""
    for column in columns:
        if column.role == "label" and _share(column, is_a_date) > 0.6:
            column.role = "period"
    if _has_years(columns):
        _pass_over_other_dates(columns)
        return
    values = [column for column in columns if column.role == "value"]
    years = [column for column in values if _share(column, when_in) > 0.8]
    if years and len(values) > 1:
        min(years, key=lambda column: _range(column.cells)).role = "period"
        return
    for column in values:
        if column.headings and (found := _WITH_YEAR.fullmatch(column.headings[-1])):
            column.when += tuple(filter(None, [when_in(found[2] or found[3])]))
            column.headings = (*column.headings[:-1], (found[1] or found[4]).strip(" _,("))


def _pass_over_other_dates(columns: list[Column]) -> None:
    """A date that is not in its row's year is that of a release or a revision."""
    dated = [column for column in columns if column.role == "period"]
    across = any(when.year for column in columns for when in column.when)
    if len(dated) + across < 2:
        return
    years = {}
    for at, column in enumerate(dated):
        read = whens_in(set(column.cells), purpose(column))
        if any(its := [(when := read[cell]) and when.year for cell in column.cells]):
            years[at] = its
    named = max(
        years, key=lambda at: (bool(purpose(dated[at])), len(set(dated[at].cells))), default=0
    )
    for at, its in years.items():
        pairs = zip(its, years[named], strict=True)
        if across or sum(bool(a and b and a != b) for a, b in pairs) > len(its) / 10:
            dated[at].role = "code"


def _has_years(columns: list[Column]) -> bool:
    across = (when for column in columns for when in column.when)
    down = (
        when
        for column in columns
        if column.role == "period"
        for when in whens_in(set(column.cells), purpose(column)).values()
    )
    return any(when and when.year for when in (*across, *down))


def _range(cells: Sequence[Cell]) -> int:
    years = [when.year or 0 for when in map(when_in, set(cells)) if when]
    return max(years) - min(years)


def _holds_flags(column: Column) -> bool:
    if column.role != "label" or (column.headings and not column.when and not _is_flags(column)):
        return False
    return all(len(str(cell)) <= 3 or str(cell)[0] == "(" for cell in set(column.cells))


def _is_flags(column: Column) -> bool:
    return bool(re.fullmatch(r"Y\d{4}F", column.headings[-1]))


def _find_places(columns: list[Column]) -> None:
    if any(column.role == "place" for column in columns):
        return
    for column in columns:
        if column.role == "label" and _share(column, lambda c: code_of(label_in(c))) > 0.5:
            column.role = "place"
            return


def _find_codes(columns: list[Column]) -> None:
    """Beside words, a column of codes or of long remarks names nothing."""
    across = any(column.when for column in columns if column.role == "value")
    values = [at for at, column in enumerate(columns) if column.role == "value"]
    dated = [at for at in values if columns[at].when]
    named = any(columns[at].headings for at in values)
    for column, following in pairwise(columns):
        if column.role in ("label", "group") and _are_its_codes(column, following):
            column.role = "code"
    for at, column in enumerate(columns):
        if column.role == "value" and not column.when:
            is_stub = across and at < dated[0] and not any(c.role == "period" for c in columns)
            is_bare = named and not (column.headings or column.units)
            if (is_stub or (is_bare and at == values[0])) and _may_number_groups(column):
                column.role = "code"
            elif is_bare:
                column.role = "unheaded"
        elif column.role == "label" and purpose(column) != "label":
            is_remark = _share(column, lambda cell: len(str(cell)) > LONGEST_LABEL) > 0.2
            after = across and at > max(values, default=at)
            if is_remark or after or _share(column, lambda c: _OPAQUE.fullmatch(str(c))) > 0.8:
                column.role = "code"


def _are_its_codes(column: Column, named: Column) -> bool:
    """As those under SUBJECT are of the words under Subject."""
    if not "".join(column.headings).isupper() or named.role not in ("label", "group"):
        return False
    are_codes = all(re.fullmatch(r"[A-Z\d_.-]*", label_in(cell)) for cell in set(column.cells))
    return (
        are_codes
        and _distinct_rows([column, named]) == _distinct_rows([named]) == _distinct_rows([column])
        and not "".join(named.headings).isupper()
    )


def tell_rows_apart(columns: list[Column]) -> None:
    """Make a label of a code, or of a column of small numbers, that rows differ in alone.

    And the other way round: a label after the figures that only changes with time is a remark.
    """
    values = [at for at, column in enumerate(columns) if column.role == "value"]
    if not values:
        return
    naming = [column for column in columns if column.role in _NAMING]
    spare = [column for column in columns if column.role == "code"]
    if len(values) > 1 and not any(columns[at].when for at in values):
        spare += (columns[at] for at in values if _may_number_groups(columns[at]))
    count, rows = _distinct_rows(naming), len(columns[0].cells)
    for column in spare if count < 0.75 * rows else ():
        # A number for each row would part a series into single values.
        if len(set(column.cells)) <= rows / 2 and _distinct_rows([*naming, column]) > 1.25 * count:
            column.role = "group" if holds_numbers(column.cells) else "label"
            naming.append(column)
            count = _distinct_rows(naming)
    for column in columns[values[-1] + 1 :]:
        if column.role == "label" and purpose(column) != "label":
            others = [each for each in naming if each is not column]
            series = [each for each in others if each.role != "period"]
            varies = _distinct_rows([*series, column]) > _distinct_rows(series)
            if varies and _distinct_rows(others) == count:
                column.role, naming = "flag", others


def _may_number_groups(column: Column) -> bool:
    return purpose(column) != "value" and all(label_in(c).isdecimal() for c in column.cells[:50])


def _distinct_rows(columns: Collection[Column]) -> int:
    return len(set(zip(*(column.cells for column in columns), strict=True))) or 1


def _share(column: Column, test: Callable[[Cell], object]) -> float:
    """Of its distinct cells."""
    distinct = [cell for cell in set(column.cells) if not is_missing(cell)]
    return sum(bool(test(cell)) for cell in distinct) / max(len(distinct), 1)
