"""The figures of one row of Table 2, in per cent."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from claimsift.lab.datasets.stance import Pair
from claimsift.lab.metrics import class_scores, macro_f1
from claimsift.stances import STANCES, StanceClassifier

SIDES = STANCES[:2]


def predicted(classifier: StanceClassifier, pairs: Sequence[Pair]) -> NDArray[np.str_]:
    probabilities = classifier.probabilities([(pair.claim, pair.perspective) for pair in pairs])
    return np.array([STANCES[best] for best in probabilities.argmax(axis=1)], np.str_)


def f1(pairs: Sequence[Pair], stances: ArrayLike) -> float:
    return round(100 * macro_f1([pair.stance for pair in pairs], stances, SIDES), 2)


def table_row(truth: ArrayLike, stances: ArrayLike) -> list[float]:
    """Precision, recall and F1 of the supporting class, of the opposing class, and their means."""
    classes = np.array([class_scores(truth, stances, side) for side in SIDES])
    return [round(100 * float(figure), 2) for figure in (*classes.flat, *classes.mean(axis=0))]


def figures(
    classifier: StanceClassifier, test: Sequence[Pair], train: Sequence[Pair]
) -> dict[str, Any]:
    truth, stances = [pair.stance for pair in test], predicted(classifier, test)
    right = stances == truth
    rows = unseen(test, train)
    return {
        "row": table_row(truth, stances),
        "accuracy": round(100 * float(right.mean()), 2),
        "unseen_f1": f1([test[row] for row in rows], stances[rows]),
        # One bit a test pair, so that any two runs can be compared by McNemar's test later.
        "right": np.packbits(right).tobytes().hex(),
    }


def right_answers(result: dict[str, Any]) -> NDArray[np.uint8]:
    return np.unpackbits(np.frombuffer(bytes.fromhex(result["right"]), np.uint8))


def unseen(test: Sequence[Pair], train: Sequence[Pair]) -> list[int]:
    """The rows whose claim and perspective are both absent from the training set."""
    claims, perspectives = {pair.claim for pair in train}, {pair.perspective for pair in train}
    return [
        row
        for row, pair in enumerate(test)
        if pair.claim not in claims and pair.perspective not in perspectives
    ]
