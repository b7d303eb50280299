"""Who, where, when and how much: what tells the same claim from one in the same words."""

from collections.abc import Iterable
from datetime import date

from claimsift.checking.context import Claim
from claimsift.checking.differences import details
from claimsift.checking.features import Features, days_between
from claimsift.checking.quantities.periods import Period, day_of, is_tied_to_its_day
from claimsift.checking.who_and_where import names_in, places_beyond
from claimsift.languages import GRAMMAR
from claimsift.languages.terms import folded_set, folded_words, terms
from claimsift.languages.tokens import tokens_of
from claimsift.reading.speakers import is_same_person, surname_of
from claimsift.records.evidence import FactCheck

NEWS_DAYS = 45
TERM_OF_OFFICE_DAYS = 5 * 365

_FIRST_PERSON, _SOMEBODY = folded_set(GRAMMAR.first_person), folded_set(GRAMMAR.somebody)


def particulars(claim: Claim, check: FactCheck) -> Features:
    ours, theirs = details(claim.text, claim.date), details(check.claim, check.date)
    said, checked = _said(claim), f"{check.claim} {check.title or ''}"
    return {
        "a figure in common": len(ours.unmatched_in(theirs)) < len(ours.quantities),
        "figures differ": "figures" in check.differences,
        "dates differ": "dates" in check.differences,
        "places differ": "places" in check.differences,
        "a figure in the claim alone": bool(ours.quantities and not theirs.quantities),
        "a place in the check alone": bool(_abroad(check.claim, said)),
        "a name in the claim alone": _is_missing(names_in(claim.text), checked, check.speaker),
        "a name in the check alone": _is_missing(names_in(check.claim), said, claim.speaker),
    }


def obstacles(claim: Claim, check: FactCheck) -> dict[str, bool]:
    """Any of these makes it another claim, however alike the words are."""
    ours, theirs = details(claim.text, claim.date), details(check.claim, check.date)
    said, checked = _said(claim), f"{check.claim} {check.title or ''}"
    words, days = set(_stems(claim.text)), days_between(claim.date, check.date)
    stranger = bool(
        claim.speaker
        and check.speaker
        and not is_same_person(claim.speaker, check.speaker)
        and surname_of(claim.speaker) not in folded_words(checked)
    )
    elsewhere = _abroad(check.claim, said)
    of_its_day = is_tied_to_its_day(tokens_of(claim.text)) or is_tied_to_its_day(
        tokens_of(check.claim)
    )
    return {
        "another place": bool(elsewhere and _abroad(claim.text, checked)),
        "another period": "dates" in check.differences
        and not any(p.meets(q) for p in ours.periods for q in theirs.periods),
        "checked before it happened": not theirs.periods
        and _lies_between(ours.periods, day_of(check.date), day_of(claim.date)),
        "another day's figure": of_its_day
        and "figures" in check.differences
        and len(ours.unmatched_in(theirs)) == len(ours.quantities)
        and (days is None or days > NEWS_DAYS)
        and any(period.month or not period.year for period in (*ours.periods, *theirs.periods)),
        "another speaker's own affairs": stranger and bool(words & _FIRST_PERSON and elsewhere),
        "somebody else": bool(words & _SOMEBODY)
        and not names_in(claim.text)
        and (stranger or not (claim.speaker and check.speaker))
        and (days or 0) > TERM_OF_OFFICE_DAYS
        and names_in(said).isdisjoint(terms(checked)),
    }


def _abroad(text: str, other: str) -> set[str]:
    """In a debate or check from the United States, that country goes without saying."""
    return places_beyond(text, other) - {"US"}


def _said(claim: Claim) -> str:
    return " ".join((*claim.before, claim.text, *claim.after))


def _stems(text: str) -> Iterable[str]:
    return (word.partition("'")[0] for word in folded_words(text))


def _is_missing(names: frozenset[str], text: str, speaker: str | None) -> bool:
    """Whether there are names, and the text has none of them."""
    return bool(names) and names.isdisjoint(terms(f"{text} {speaker or ''}"))


def _lies_between(periods: Iterable[Period], checked: date | None, said: date | None) -> bool:
    """Whether all that the claim speaks of began after the check, and is no forecast."""
    starts = [date(period.year, period.month or 1, 1) for period in periods if period.year]
    return bool(checked and starts and checked < min(starts) <= (said or date.today()))
