"""Stances in each format."""

from collections.abc import Sequence

from claimsift.records.claims import Phrase, Stance
from claimsift.reports.data import as_data, record
from claimsift.reports.tables import table
from claimsift.stances import STANCES
from claimsift.stances.explanation import deciding


def stances_as(form: str, stances: Sequence[Stance], explained: bool) -> str:
    if form == "table":
        return _table(stances)
    records = [record(stance) for stance in stances]
    for each, stance in zip(records, stances, strict=True):
        if form == "csv":
            each.update(vars(stance.probabilities), phrases=deciding_text(stance.phrases))
        elif not explained:
            del each["phrases"]
    columns = ("claim", "perspective", "stance", *STANCES, *["phrases"] * explained)
    return as_data(form, records, columns)


def deciding_text(phrases: Sequence[Phrase]) -> str:
    return "; ".join(f"{phrase.text} ({phrase.weight:+.2f})" for phrase in deciding(phrases))


def _table(stances: Sequence[Stance]) -> str:
    several = len({stance.claim for stance in stances}) > 1
    rows = (
        (
            stance.claim if several else None,
            stance.perspective,
            stance.stance,
            f"{getattr(stance.probabilities, stance.stance):.2f}",
            deciding_text(stance.phrases),
        )
        for stance in stances
    )
    return table(("Claim", "Perspective", "Stance", "Probability", "Deciding phrases"), rows)
