"""Fitting how far earlier checks raise a sentence, on the development debates."""

import json
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np

from claimsift.checking.checker import Checker
from claimsift.checking.context import in_context
from claimsift.checking.nearness import LEAST_SCORE, Weights, nearest
from claimsift.checking.relevance import card
from claimsift.lab.metrics import READ_BY_AN_EDITOR, average_precision, share_in_top
from claimsift.lab.ranking import picked

AGES, SAME_SPEAKER = (0, 0.02, 0.04), (0, 0.03, 0.06)
LIFTS, LEASTS = (4, 8, 12, 16), (0.45, 0.5, 0.55)
"""Unrelated claims come as near as 0.45, so a lower start would lift everything."""


def fit_nearness(checker: Checker, path: Path) -> None:
    """Choose by the sum of MAP and the share in the top 40, as MAP alone follows a few picks."""
    events = []
    for document, labels in picked("debates"):
        scores = checker.models.scores(document.sentences)
        asked = np.flatnonzero(scores >= LEAST_SCORE)
        claims = [in_context(document.sentences[at], document) for at in asked]
        events.append((labels, np.log(scores / (1 - scores)), asked, claims))
    quality: dict[Weights, list[float]] = {}
    # An event at a time, so that its sentences are embedded once.
    for (labels, odds, asked, claims), age, same in product(events, AGES, SAME_SPEAKER):
        weights = Weights(0, 0, age, same, card()["ranking"]["not_in_english"])
        near = [
            each.nearness if each and each.check else 0
            for each in nearest(checker.libraries, claims, weights)
        ]
        for lift, least in product(LIFTS, LEASTS):
            raised = odds.copy()
            raised[asked] += lift * np.maximum(np.subtract(near, least), 0)
            quality.setdefault(weights._replace(lift=lift, least=least), []).append(
                average_precision(labels, raised) + share_in_top(READ_BY_AN_EDITOR, labels, raised)
            )
    card()["ranking"] = max(quality, key=lambda weights: fmean(quality[weights]))._asdict()
    path.write_text(json.dumps(card(), indent=2) + "\n", "utf-8")
