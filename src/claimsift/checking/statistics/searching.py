"""The series that fit some typed words, for a person to choose from."""

from itertools import islice

from claimsift.checking.statistics.subjects import subject_of
from claimsift.claims.concepts import concepts_in, words_for
from claimsift.claims.places import places_in
from claimsift.languages.places import keys_for
from claimsift.languages.tokens import tokens_of
from claimsift.library.series import SeriesIndex
from claimsift.records.statistics import Series, SeriesFound

PLACES_UNASKED = 3
"""Of each measure, where the words name none."""


def search_series(index: SeriesIndex, text: str, top: int) -> list[SeriesFound]:
    named, own = concepts_in(text), index.places().within(tokens_of(text))
    places = {
        key for its in (*places_in(text), *(each.sense for each in own)) for key in keys_for(its)
    }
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
