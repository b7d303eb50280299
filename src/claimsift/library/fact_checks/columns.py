"""Whether a table holds fact-checks, and which of its columns holds what."""

from collections.abc import Mapping, Sequence

from claimsift.errors import InputError
from claimsift.languages import ratings
from claimsift.library.fact_checks import dumps, headings
from claimsift.library.fact_checks.headings import among
from claimsift.library.fact_checks.verdicts import has_verdict, is_boolean, is_verdict
from claimsift.messages import Message
from claimsift.reading.options import ReadOptions

Cells = Mapping[str, Sequence[str]]
"""Under each heading, some of its cells that are not empty."""
Columns = dict[str, list[str]]
"""For each field, the columns to try in turn."""

_LONGEST_CLAIM = 600


def of_fact_checks(cells: Cells, name: str, options: ReadOptions) -> Columns | None:
    """None for a source. Raises where there may be ratings and the columns are not plain."""
    known = {field: [column] for field, column in dumps.columns_of(cells).items()}
    for field, column in named_in(options).items():
        known[field] = among([column], cells)
    rating = known.get("rating") or _ratings(cells)
    claim = known.get("claim") or _claims(cells, rating, options)
    if options.text_column and not options.claim_column:
        # It can make a source of the articles, but not of the claims that they rate.
        if not (rating and claim and claim[:1] == among([options.text_column], cells)):
            return None
    elif not claim:
        if doubtful := _doubtful(cells, rating):
            raise InputError(
                Message(
                    "column_may_hold_ratings",
                    name=name,
                    column=doubtful,
                    columns=", ".join(c[:30] for c in list(cells)[:12]),
                )
            )
        return None
    if known.get("speaker") == []:
        raise InputError(Message("no_such_column", name=name, column=options.speaker_column))
    taken = {*claim, *rating, *(column for columns in known.values() for column in columns)}
    free = [column for column in cells if column not in taken]
    others = {field: among(names, free) for field, names in ratings.OTHER_COLUMNS.items()}
    return others | known | {"claim": claim, "rating": rating}


def named_in(options: ReadOptions) -> dict[str, str]:
    named = {
        "claim": options.claim_column,
        "rating": options.rating_column,
        "speaker": options.speaker_column,
    }
    return {field: column for field, column in named.items() if column}


def _ratings(cells: Cells) -> list[str]:
    """Words come before numbers, which mean nothing without their scale."""
    headed = headings.of_ratings(cells)
    worded = [column for column in headed if any(map(_has_letters, cells[column]))]
    labels = [c for c in among(ratings.LABELS, cells) if _share_of_verdicts(cells[c]) >= 0.2]
    return worded or labels[:1] or _under_any_heading(cells)[:1] or headed


def _under_any_heading(cells: Cells) -> list[str]:
    """Only true and false are not enough here: exports of posts have many such columns."""
    return [
        column
        for column, values in cells.items()
        if 2 * len(verdicts := list(filter(is_verdict, values))) > len(values)
        and not all(map(is_boolean, verdicts))
        and not among((*headings.TEXTS, *ratings.FLAGS), [column])
    ]


def _claims(cells: Cells, rating: list[str], options: ReadOptions) -> list[str]:
    if claims := among(ratings.CLAIMS, cells):
        return claims
    numbered = among(ratings.OTHER_COLUMNS["value"], cells)
    if (rating or numbered) and (statements := among(ratings.STATEMENTS, cells)):
        return statements[:1]
    if not (options.rating_column or any(_share_of_verdicts(cells[c]) for c in rating)):
        return []
    texts = among([options.text_column] if options.text_column else headings.TEXTS, cells)
    # Beside a whole article, its headline is the claim.
    return sorted(texts, key=lambda c: max(map(len, cells[c]), default=0) > _LONGEST_CLAIM)[:1]


def _doubtful(cells: Cells, rating: list[str]) -> str | None:
    """A column that may rate the rows. In a table with no text, "rating" is a figure like any."""
    suspects = [column for column in rating if _share_of_verdicts(cells[column])]
    labels = among(ratings.LABELS, cells)
    if statements := among(ratings.STATEMENTS, cells):
        suspects += labels + [c for c in cells if any(map(is_boolean, cells[c]))]
    if statements or among(headings.TEXTS, cells):
        coded = [c for c in labels if all(len(v) < 3 and not _has_letters(v) for v in cells[c])]
        suspects += rating + coded + among(ratings.FLAGS, cells)
    return next((column for column in suspects if cells[column]), None)


def _share_of_verdicts(values: Sequence[str]) -> float:
    return sum(map(has_verdict, values)) / max(len(values), 1)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
