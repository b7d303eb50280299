"""The series that fit some typed words, for a person to choose from."""

from itertools import islice

from claimsift.checking.statistics.concepts import subject_of, words_for
from claimsift.checking.statistics.fitting import named_in
from claimsift.checking.statistics.marks import marks_in
from claimsift.languages.places import keys_for
from claimsift.library.series import SeriesIndex
from claimsift.records.statistics import Series, SeriesFound

PLACES_UNASKED = 3
"""Of each measure, where the words name none."""


def search_series(index: SeriesIndex, text: str, top: int) -> list[SeriesFound]:
    marks = marks_in(text, None, [index.places()])
    named = named_in(marks)
    places = {key for mark in marks if mark.kind == "place" for key in keys_for(mark.sense)}
    measures = index.measures(words_for(named), places)
    needed = {number: subject_of(measure).needed for number, measure in measures.items()}
    found = (
        series_found(each)
        for number in sorted(needed, key=lambda n: (-len(needed[n] & named), len(needed[n])))
        for each in index.series(
            number, {*places, ""} if places else index.places_of(number)[:PLACES_UNASKED]
        )
    )
    return list(islice(found, top))


def series_found(each: Series) -> SeriesFound:
    return SeriesFound(
        key=each.key,
        series=subject_of(each.measure).name,
        source=each.source,
        place=each.place,
        unit=each.measure.unit,
        frequency=each.frequency,
        first=each.points[0].period,
        last=each.points[-1].period,
    )
