"""The shipped models give the outputs in models.json, to within what processors differ by.

When a model is meant to change, run this file with Python to record its outputs.
"""

import json
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest

import claimsift
from claimsift.runtime.embedder import Embedder

RECORDED = Path(__file__).with_name("models.json")
SENTENCES = [
    "Unemployment has fallen by a third since 2019.",
    "Thank you all for being here tonight.",
    "My opponent has never supported our schools.",
    "The bridge is older than the town hall.",
    "ارتفع الدين العام إلى ثلاثة مليارات دينار.",
    "مساء الخير وأهلاً بكم.",
]
PAIRS = {
    "stance": [
        ("The council built 4,000 homes.", "Only 1,650 homes were built."),
        ("Homework should be banned.", "Children need their evenings for rest and play."),
        ("The tram is popular.", "The library opens at nine."),
        ("Rents are too high.", "Some tenants have moved to the suburbs."),
    ],
    "stance-multilingual": [
        ("ارتفعت أسعار الخبز.", "انخفضت أسعار الخبز هذا العام."),
        ("افتتحت المدينة مستشفى جديداً.", "The city has opened a new hospital."),
        ("زاد عدد السياح.", "يلعب الفريق مباراته يوم الجمعة."),
    ],
}
EMBEDDERS = ("embedder", "embedder-english", "indexer")


def outputs(model):
    if model == "ranker":
        return [s.score for s in sorted(claimsift.rank(SENTENCES), key=lambda s: s.index)]
    if model in PAIRS:
        return [astuple(stance.probabilities) for stance in claimsift.stance_pairs(PAIRS[model])]
    return Embedder(model).embed([SENTENCES[0], SENTENCES[4]]).astype(float)


@pytest.mark.parametrize("model", ["ranker", *PAIRS])
def test_scores(model):
    np.testing.assert_allclose(outputs(model), json.loads(RECORDED.read_text())[model], atol=0.05)


@pytest.mark.parametrize("model", EMBEDDERS)
def test_vectors_can_be_compared_with_those_that_libraries_hold(model):
    cosines = (outputs(model) * json.loads(RECORDED.read_text())[model]).sum(1)
    assert cosines.min() > 0.99


if __name__ == "__main__":
    models = ("ranker", *PAIRS, *EMBEDDERS)
    rows = (f'"{model}": {np.round(outputs(model), 4).tolist()}' for model in models)
    RECORDED.write_text("{\n" + ",\n".join(rows) + "\n}\n")
