"""The stage that brings back a match that a person worked on, as long as the library has it.

Without it, a new embedder or a larger library could push somebody's correction out of sight.
"""

from dataclasses import replace

from claimsift.checking import matching, retrieval
from claimsift.checking.differences import differences
from claimsift.checking.inquiry import Inquiry, Pin
from claimsift.checking.judging import judged
from claimsift.checking.relevance import MATCH
from claimsift.checking.wording import bare
from claimsift.languages.detection import language_of
from claimsift.library.index import queries
from claimsift.reading.sentences import spans
from claimsift.records.evidence import FactCheck, Passage
from claimsift.stances.judging import judge

HITS_CONSIDERED = 10


def restore_pins(inquiry: Inquiry) -> None:
    for dossier, pin in ((each, pin) for each in inquiry.dossiers for pin in each.pins):
        shown: list[FactCheck | Passage] = [*dossier.fact_checks, *dossier.passages]
        if any(stands_for(pin, each) for each in shown) or not (match := _stored(inquiry, pin)):
            continue
        claim, text = dossier.claim.text, pin_of(match).text
        (stance,) = judge([(claim, text)], inquiry.models.classifier)
        match = replace(match, relevance=MATCH)
        if isinstance(match, FactCheck):
            check = replace(match, stance=stance.stance, differences=differences(claim, text))
            dossier.fact_checks += (check,)
        else:
            dossier.passages += (judged(match, stance),)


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


def _stored(inquiry: Inquiry, pin: Pin) -> FactCheck | Passage | None:
    (query,) = queries([pin.text])
    hits: list[FactCheck | Passage] = []
    for library in inquiry.libraries:
        if pin.kind == "fact-check":
            hits += matching.closest(library, query, HITS_CONSIDERED)
        else:
            found = retrieval.closest(library, query, HITS_CONSIDERED, inquiry.wording)
            hits += (hit.passage for hit in found)
    return next((hit for hit in hits if stands_for(pin, hit)), None)


def _sentences(text: str) -> list[str]:
    return [bare(text[start:end]) for start, end in spans(text, language_of(text))]
