"""Whether a sentence and a checked claim each follow from the other, by the stance models.

They read more closely than the verifier, and are several times slower.
"""

import re
from collections.abc import Sequence

from claimsift.checking.asking import Case, with_our_figures, with_their_dates
from claimsift.checking.features import Features, log_odds_of
from claimsift.checking.models import Models
from claimsift.stances.judging import judge

_FRAME = re.compile(r'^Says? (?:that )?|["“”]')
_SHIPPED = Models()
"""The weights hold for these, whichever stance model a user chose."""


def entailments(cases: Sequence[Case]) -> list[Features]:
    """A figure or period that both give is put in the same words first."""
    pairs = []
    for case in cases:
        restated = [pair for pair in case.pairs if pair.restated]
        checked = _FRAME.sub("", with_our_figures(case.text, restated))
        claim = with_their_dates(case, case.claim.text)
        pairs += [(claim.text, checked), (checked, claim.phrased)]
    found = [each.probabilities for each in judge(pairs, _SHIPPED.classifier)]
    return [
        {
            "the claim follows": log_odds_of(ours.supports),
            "the check follows": log_odds_of(theirs.supports),
            "they contradict": log_odds_of(max(ours.opposes, theirs.opposes)),
        }
        for ours, theirs in zip(found[::2], found[1::2], strict=True)
    ]
