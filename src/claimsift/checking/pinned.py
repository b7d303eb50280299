"""The stage that brings back a match that a person worked on, as long as the library has it.

Without it, a new embedder or a larger library could push somebody's correction out of sight.
"""

import math
from dataclasses import replace

from claimsift.checking import matching, retrieval
from claimsift.checking.comparing import comparisons
from claimsift.checking.context import Claim
from claimsift.checking.inquiry import Dossier, Inquiry, Pin
from claimsift.checking.judging import judged, with_side
from claimsift.checking.relevance import MATCH
from claimsift.checking.sides import sides
from claimsift.checking.term_index import bare
from claimsift.claims.policies import differences
from claimsift.languages.detection import language_of
from claimsift.reading.sentences import spans
from claimsift.records.evidence import FactCheck, Passage

HITS_CONSIDERED = 10


def restore_pins(inquiry: Inquiry) -> None:
    for dossier, pin in ((each, pin) for each in inquiry.dossiers for pin in each.pins):
        shown: list[FactCheck | Passage] = [*dossier.fact_checks, *dossier.passages]
        if any(stands_for(pin, each) for each in shown):
            continue
        if not (match := _stored(inquiry, dossier, pin)):
            continue
        (side,) = sides([(dossier.claim, match)], inquiry.models.classifier)
        match = replace(match, relevance=MATCH)
        if isinstance(match, FactCheck):
            differing = differences(*comparisons([(dossier.claim, match)]))
            later = matching.is_later(match, dossier.claim)
            match = replace(match, differences=differing, reason=side.reason, later=later)
            dossier.fact_checks += (with_side(match, side),)
            others = (each for each in dossier.related_checks if not stands_for(pin, each))
            dossier.related_checks = tuple(others)
        else:
            dossier.passages += (judged(match, side),)
            dossier.closest = tuple(each for each in dossier.closest if not stands_for(pin, each))


def pin_of(match: FactCheck | Passage) -> Pin:
    if isinstance(match, FactCheck):
        return Pin("fact-check", match.claim)
    return Pin("passage", match.text)


def stands_for(pin: Pin, match: FactCheck | Passage) -> bool:
    """Whether it is the pinned match, perhaps read or cut differently. No word may differ.

    A passage is about its last sentence, so a new cut must have that, and may have more or fewer
    of its neighbours.
    """
    kind, text = pin_of(match)
    if kind != pin.kind:
        return False
    if bare(text) == bare(pin.text):
        return True
    if kind == "fact-check":
        return False
    old, new = _sentences(pin.text), _sentences(text)
    heads = (new[:end] for end in range(1, len(new) + 1))
    return any(old[-len(head) :] == head[-len(old) :] for head in heads)


def _stored(inquiry: Inquiry, dossier: Dossier, pin: Pin) -> FactCheck | Passage | None:
    claims = [Claim(pin.text, language_of(pin.text))]
    hits: list[FactCheck | Passage] = []
    if pin.kind == "fact-check":
        (checks,) = matching.closest(inquiry.libraries, claims, HITS_CONSIDERED)
        hits += (each.check for each in checks)
        # Any new check may be the one, however little it is like the claim.
        matching.rest_on(dossier, [], -math.inf, (each.number for each in checks))
    else:
        (found,) = retrieval.closest(inquiry.libraries, claims, HITS_CONSIDERED, inquiry.term_index)
        hits += (each.passage for each in found)
    return next((hit for hit in hits if stands_for(pin, hit)), None)


def _sentences(text: str) -> list[str]:
    return [bare(text[start:end]) for start, end in spans(text, language_of(text))]
