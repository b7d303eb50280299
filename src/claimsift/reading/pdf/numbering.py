"""The numbers that courts, legislatures and journals print beside every line, or every fifth."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict

from claimsift.reading import grids
from claimsift.reading.pdf.geometry import Word

_NUMBER = re.compile(r"·?(\d{1,4})·*")
_FULL_PAGE = 20


def without_line_numbers(chains: list[list[Word]]) -> list[list[Word]]:
    lines = sorted({round(words[0].base) for words in chains})
    # In a table, a column of ranks, ages or years counts up too, but has figures beside it.
    figures = [words[0] for words in chains if grids.is_figure(" ".join(w.text for w in words))]
    series = _series([words[0] for words in chains if _NUMBER.fullmatch(words[0].text)])
    counting = {id(word) for numbers in series if len(numbers) >= 3 for word in numbers}
    tabular = {round(word.base) for word in figures if id(word) not in counting}
    edge = sorted(words[0].left for words in chains if id(words[0]) not in counting)
    dropped: set[int] = set()
    for numbers in series:
        if len(numbers) < 3 or 2 * sum(round(n.base) in tabular for n in numbers) > len(numbers):
            continue
        first, last = numbers[0], numbers[-1]
        beside = bisect_right(lines, last.base + 1) - bisect_left(lines, first.base - 1)
        in_margin = bisect_left(edge, first.right) <= 0.1 * len(edge) + 1
        most_of_the_page = beside >= 0.6 * len(lines) and _value(last) - _value(first) >= 4
        is_years = _value(first) > 1800 and _value(last) < 2100
        counts_lines = _value(last) - _value(first) + 1 >= 0.7 * beside
        if not is_years and (
            len(numbers) >= _FULL_PAGE or (in_margin and most_of_the_page and counts_lines)
        ):
            dropped.update(map(id, numbers))
    kept = (words[1:] if id(words[0]) in dropped else words for words in chains)
    return [words for words in kept if words]


def _value(number: Word) -> int:
    return int(number.text.strip("·"))


def _series(numbers: list[Word]) -> list[list[Word]]:
    """Numbers below each other that rise by one or by five."""
    by_last: dict[int, list[list[Word]]] = defaultdict(list)
    found: list[list[Word]] = []
    for number in sorted(numbers, key=lambda word: word.base):
        value = _value(number)
        near = (series for step in (1, 5) for series in by_last[value - step][-8:])
        series = next((series for series in near if _continues(series, number)), [])
        if not series:
            found.append(series)
        series.append(number)
        by_last[value].append(series)
    return found


def _continues(series: list[Word], number: Word) -> bool:
    last = series[-1]
    aligned = min(abs(last.left - number.left), abs(last.right - number.right)) < 0.4 * last.size
    step = _value(number) - _value(last)
    steady = step == _value(last) - _value(series[-2]) if len(series) > 1 else step in (1, 5)
    return aligned and steady and last.size == number.size
