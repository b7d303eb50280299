"""The series that fit some typed words, for a person to choose from."""

from itertools import islice

from claimsift.checking.statistics.subjects import subject_of
from claimsift.languages.places import keys_for, places_among
from claimsift.languages.tokens import tokens_of, tokens_outside
from claimsift.library.series import SeriesIndex
from claimsift.records.statistics import Series, SeriesFound
from claimsift.runtime.embedder import shared_embedder

PLACES_UNASKED = 3
"""Of each measure, where the words name none."""
LEAST_CLOSENESS = 0.45


def search_series(index: SeriesIndex, text: str, top: int) -> list[SeriesFound]:
    if index.is_empty():
        return []
    catalogue, tokens = index.catalogue(), tokens_of(text)
    named = [*catalogue.places.within(tokens), *places_among(text, tokens)]
    places = {key for each in named for key in keys_for(each.sense)}
    rest = tokens_outside(tokens, named)
    words = " ".join(text[each.start : each.end] for each in rest)
    wanted = {*places, ""} if places else None
    found = (
        series_found(each)
        for number, _, closeness in catalogue.closest(
            words, shared_embedder().embed([words]), wanted, top
        )
        if closeness >= LEAST_CLOSENESS
        for each in index.series(number, wanted or index.places_of(number)[:PLACES_UNASKED])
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
