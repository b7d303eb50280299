"""The hard cases of section 4.2. All five are rows of Perspectrum, and are read from there."""

from typing import Any, NamedTuple

from claimsift.lab.datasets.stance import Pair, perspectrum
from claimsift.stances import STANCES, StanceClassifier


class Example(NamedTuple):
    difficulty: str
    topic: str
    split: str
    row: int

    def pair(self) -> Pair:
        return perspectrum(self.split)[self.row]


EXAMPLES = (
    Example("negation", "college", "test", 116),
    Example("negation", "chess", "test", 61),
    Example("commonsense", "chess", "test", 65),
    Example("semantics", "museums", "test", 48),
    Example("semantics", "farm subsidies", "train", 963),
)


def answers(classifier: StanceClassifier) -> dict[str, Any]:
    pairs = [example.pair() for example in EXAMPLES]
    rows = classifier.probabilities([(pair.claim, pair.perspective) for pair in pairs])
    return {
        "truth": [pair.stance for pair in pairs],
        "stances": [STANCES[row.argmax()] for row in rows],
        "probabilities": [round(float(row.max()), 2) for row in rows],
    }
