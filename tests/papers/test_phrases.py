from difflib import SequenceMatcher

import numpy as np
import pytest

from claimsift.lab.papers.stancy.examples import EXAMPLES
from claimsift.lab.papers.stancy.phrases import shallow_chunks, top_phrases


class Counter:
    """Support rises with "help" and falls with "harm"."""

    def __init__(self):
        self.asked = []

    def probabilities(self, pairs):
        self.asked += pairs
        support = [0.5 + 0.2 * ("help" in text) - 0.3 * ("harm" in text) for _, text in pairs]
        return np.array([[p, 1 - p, 0] for p in support])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The old trams would not help.", ["The old trams", "would not help"]),
        ("Ferries; boats could harm the bay", ["Ferries", "boats", "could harm", "the bay"]),
        ("...", []),
    ],
)
def test_shallow_chunks(text, expected):
    assert [text[start:end] for start, end in shallow_chunks(text)] == expected


def test_top_phrases_recur_under_several_claims_and_each_prefix_is_scored_once():
    pairs = [(claim, text) for claim in "ab" for text in ("It would help us", "It may harm us")]
    classifier = Counter()
    assert top_phrases(classifier, [*pairs, ("a", "It is harmful")], fewest_claims=2) == {
        "words": {"supports": {"help": 0.2}, "opposes": {"harm": 0.3}},
        "chunks": {"supports": {"would help": 0.2}, "opposes": {"may harm": 0.3}},
    }
    assert len(set(classifier.asked)) == len(classifier.asked)


def test_the_examples_are_those_of_section_4_2(data, shared):
    section = (shared / "papers/stancy.txt").read_text("utf-8").partition("4.2 Error Analysis")[2]
    quoted = [part.partition("”")[0] for part in section.split("“")[1:]]
    found = set()
    for example in EXAMPLES:
        for text in example.pair()[:2]:
            # The paper mends one spelling mistake and drops the full stops.
            found |= {q for q in quoted if SequenceMatcher(None, q, text).ratio() > 0.95}
    assert found == set(quoted)
