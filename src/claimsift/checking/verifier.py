"""The model that reads a claim and a candidate together."""

from collections.abc import Sequence
from functools import cache

from claimsift.runtime.cards import SHIPPED, read_card
from claimsift.runtime.model import Model
from claimsift.runtime.recent import Recent

SAME_CLAIM, SAME_SUBJECT, EVIDENCE = OUTPUTS = ("same claim", "same subject", "evidence")

_recent: Recent[tuple[str, str], dict[str, float]] = Recent(20_000)
"""When the library changes, a desk asks about nearly the same pairs again."""


def verify(pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
    """For each (claim, fact-check or passage), the log-odds of each of OUTPUTS."""
    verdicts = _recent.of(pairs, _read)
    return [dict(verdicts[pair]) for pair in pairs]


def _read(pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
    model = _model()
    outputs = model.run(model.tokens.joined(pairs, model.card.window), "Comparing")
    return [dict(zip(model.card.outputs, rows[0].tolist(), strict=True)) for rows in outputs]


@cache
def _model() -> Model:
    return Model(read_card(SHIPPED / "verifier"))
