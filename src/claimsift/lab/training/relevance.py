"""Fitting the weights in the relevance card. They depend on the embedders and the verifier."""

import json
from contextlib import ExitStack
from pathlib import Path

from claimsift.checking.relevance import card
from claimsift.lab import evidence
from claimsift.lab.datasets.assignments import assignments
from claimsift.lab.libraries import arabic_library, assignment_library
from claimsift.lab.training.match_weights import fit_matching
from claimsift.lab.training.passage_weights import fit_passages
from claimsift.lab.training.side_weights import fit_sides
from claimsift.library.collection import Collection


def fit_relevance(politifact: Collection, path: Path) -> None:
    """Each step's weights go into the loaded card at once, since the next step stands on them."""
    with ExitStack() as opened:
        fit_matching(politifact, opened.enter_context(arabic_library()))
        pools = evidence.averitec("dev"), evidence.wice("dev")
        fit_passages(
            [(pool, opened.enter_context(pool.library())) for pool in pools],
            [(name, opened.enter_context(assignment_library(name))) for name in assignments("dev")],
        )
    fit_sides()
    path.write_text(json.dumps(card(), indent=2) + "\n", "utf-8")
