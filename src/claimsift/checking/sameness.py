"""What the fitted weights go by, to tell the same claim from one in the same words."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from claimsift.checking.context import Claim
from claimsift.checking.features import Features, days_between
from claimsift.claims.comparison import SAME, Comparison
from claimsift.claims.places import places_in
from claimsift.claims.policies import is_another_claim
from claimsift.languages import GRAMMAR, NAMES, TIMES
from claimsift.languages.places import WORLD
from claimsift.languages.terms import folded_set, folded_words, is_first_person, terms
from claimsift.reading.speakers import is_same_person, surname_of
from claimsift.records.evidence import FactCheck

TERM_OF_OFFICE_DAYS = 5 * 365

_SOMEBODY = folded_set(GRAMMAR.somebody)
_NO_NAMES = frozenset(
    terms(
        " ".join(
            (
                *NAMES.offices,
                *NAMES.courtesy_titles,
                *NAMES.male_titles,
                *dict(NAMES.short_offices).values(),
                *dict(TIMES.months),
            )
        )
    )
)
_NAME = re.compile(r"(?<![.!?:\"“] )(?<![\"“])(?<!^)\b[A-Z]\w+|\b[A-Z]\w+(?= [A-Z]|['’]s)")


def particulars(claim: Claim, check: FactCheck, pairs: Sequence[Comparison]) -> Features:
    said, checked = _said(claim), _checked(check)
    return {
        **length_of(claim),
        **{f"{name} differ": name in check.differences for name in ("figures", "dates", "places")},
        "a figure in common": any(pair.restated or pair.figure is SAME for pair in pairs),
        "a figure in the claim alone": any(p.ours.figure and not p.theirs.figure for p in pairs),
        "a place in the check alone": _is_abroad(check, said),
        "a name in the claim alone": _is_missing(_names_in(claim.text), checked, check.speaker),
        "a name in the check alone": _is_missing(_names_in(check.claim), said, claim.speaker),
    }


def length_of(claim: Claim) -> Features:
    return {"length of the claim": math.log1p(len(terms(claim.text)))}


def is_ruled_out(claim: Claim, check: FactCheck, pairs: Sequence[Comparison]) -> bool:
    """Return whether it is another claim, however alike the words are."""
    said, checked = _said(claim), _checked(check)
    stranger = bool(
        claim.speaker
        and check.speaker
        and not is_same_person(claim.speaker, check.speaker)
        and surname_of(claim.speaker) not in folded_words(checked)
    )
    somebody_else = (
        any(word.partition("'")[0] in _SOMEBODY for word in folded_words(claim.text))
        and (stranger or not (claim.speaker and check.speaker))
        and (days_between(claim.date, check.date) or 0) > TERM_OF_OFFICE_DAYS
        and not _names_in(claim.text)
        and _names_in(said).isdisjoint(terms(checked))
    )
    their_own_affairs = stranger and is_first_person(claim.text) and _is_abroad(check, said)
    return (
        is_another_claim(pairs)
        or somebody_else
        or their_own_affairs
        or _is_of_a_neighbour(claim, check)
    )


def _is_of_a_neighbour(claim: Claim, check: FactCheck) -> bool:
    """Return whether the check is of a neighbouring sentence, unless of a question it answers."""
    checked = set(terms(check.claim))
    neighbours = (text for text in (*claim.before, *claim.after) if not text.endswith(("?", "؟")))
    # An Arabic verb may keep its pronoun when it is stemmed.
    own, *others = (
        {term for word in terms(text) for term in checked if word.startswith(term)}
        for text in (claim.text, *neighbours)
    )
    return any(own <= its and len(its) >= 2 * max(len(own), 1) for its in others)


def _is_abroad(check: FactCheck, said: str) -> bool:
    """In a debate or check from the United States, that country goes without saying."""
    return bool(places_in(check.claim) - places_in(said) - {"US", WORLD})


def _said(claim: Claim) -> str:
    return " ".join((*claim.before, claim.text, *claim.after, claim.place or ""))


def _checked(check: FactCheck) -> str:
    return f"{check.claim} {check.title or ''}"


@lru_cache(maxsize=10_000)
def _names_in(text: str) -> frozenset[str]:
    """Return the terms with a capital that does not just open a sentence. Arabic has none."""
    names = () if text.isupper() or text.istitle() else _NAME.findall(text)
    return frozenset(terms(" ".join(names))) - _NO_NAMES


def _is_missing(names: frozenset[str], text: str, speaker: str | None) -> bool:
    """Return whether there are names, and the text has none of them."""
    return bool(names) and names.isdisjoint(terms(f"{text} {speaker or ''}"))
