"""The side that a text takes. The comparison says which sides it may take, and weights decide."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from claimsift.checking.asking import Answers, Case, answers, cases_of, span_in
from claimsift.checking.context import FEW_TERMS, Claim, phrased
from claimsift.checking.features import Features, log_odds_of
from claimsift.checking.relevance import log_odds
from claimsift.checking.verifier import verify
from claimsift.claims.comparison import DIFFERENT, SAME, Comparison
from claimsift.claims.policies import differences, of_the_subject
from claimsift.claims.reasons import why_agreeing, why_different
from claimsift.languages import LANGUAGES
from claimsift.languages.terms import folded_words, terms
from claimsift.reading.speakers import surname_of
from claimsift.records.claims import Phrase, Probabilities, StanceName
from claimsift.records.evidence import FactCheck, Passage
from claimsift.stances.judging import Classifiers

SIDES: tuple[StanceName, ...] = ("supports", "opposes")
CONTRARY = ("figures", "negation", "direction")
RECENT_DAYS = 30
MISSTATED_AT_MOST = 3
"""Times."""


class Side(NamedTuple):
    stance: StanceName
    probabilities: Probabilities
    phrases: tuple[Phrase, ...]
    """The figures, if they decided it."""
    differences: tuple[str, ...]
    reason: str | None
    quotes: bool


def sides(
    matches: Sequence[tuple[Claim, FactCheck | Passage]], classifiers: Classifiers
) -> list[Side]:
    cases = cases_of(matches)
    open_ones = [at for at, case in enumerate(cases) if allowed(case)]
    found = dict(
        zip(open_ones, features([cases[at] for at in open_ones], classifiers), strict=True)
    )
    return [_side(case, found.get(at, {})) for at, case in enumerate(cases)]


def allowed(case: Case) -> list[StanceName]:
    """Return the sides that the two texts' parts leave open."""
    unmeasured = {case.claim.language, case.match.language} - {*LANGUAGES}
    if unmeasured or (case.pairs and not case.bearing) or _is_about_its_context(case):
        return []
    if isinstance(case.match, Passage) and _quotes(case):
        return []
    return list(SIDES[1:] if _with(case, DIFFERENT) else SIDES)


def features(cases: Sequence[Case], classifiers: Classifiers) -> list[Features]:
    asked = answers(cases, classifiers)
    verdicts = verify(
        [
            (case.claim.phrased, phrased(its.evened.perspective, None, case.match.title))
            for case, its in zip(cases, asked, strict=True)
        ]
    )
    return list(map(_features, cases, asked, verdicts, strict=True))


def _features(case: Case, asked: Answers, verdict: Features) -> Features:
    found = dict(verdict)
    for name, stance in asked._asdict().items():
        for side in SIDES:
            found[f"{side}, {name}"] = log_odds_of(getattr(stance.probabilities, side))
    conflict, nearest = bool(_with(case, DIFFERENT)), case.bearing[:1]
    same_measure = max(asked.evened.probabilities.supports, asked.alone.probabilities.supports)
    differing = differences(pair for pair in nearest if pair.overlap)
    apart = [math.log(max(pair.days_apart or 0, RECENT_DAYS) / RECENT_DAYS) for pair in nearest]
    quantities = [pair for pair in nearest if pair.ours.kind != "other"]
    undated = any(pair.period is not SAME for pair in quantities)
    return found | {
        "figures agree": bool(_with(case, SAME)),
        "figures conflict": conflict,
        "figures conflict for one measure": conflict * same_measure,
        "figures far apart": sum(map(_distance, quantities)),
        "opposes, with no figures to compare": found["opposes, plain"] * (not case.with_figures),
        "its figure is unanswered": any(p.ours.figure and not p.figures for p in nearest),
        "time between quantities": sum(apart) * undated,
        "contrary": not {"negation", "direction"}.isdisjoint(differing),
        "names differ": "names" in differing,
        "the claim is narrower": any(pair.narrowed[0] for pair in quantities),
        "the text is narrower": any(pair.narrowed[1] for pair in quantities),
        "one is a forecast": any(
            (pair.ours.mode == "promised") != (pair.theirs.mode == "promised")
            for pair in quantities
        ),
    }


def _distance(pair: Comparison) -> float:
    """People misstate a figure by a little. One of another size is likelier of something else."""
    ratios = (abs(math.log(abs(a.value / b.value))) for a, b in pair.figures if a.value * b.value)
    return min(max(min(ratios, default=0) - math.log(MISSTATED_AT_MOST), 0), 3)


def _side(case: Case, found: Features) -> Side:
    odds: dict[StanceName, float] = {"neutral": 1, "supports": 0, "opposes": 0}
    odds |= {side: math.exp(log_odds("side", side, found)) for side in allowed(case)}
    if retells := odds["supports"] > odds["neutral"] and _is_the_speakers_word(case):
        odds |= {"supports": 0, "opposes": 0}
    stance, total = max(odds, key=odds.__getitem__), sum(odds.values())
    probabilities = Probabilities(**{name: each / total for name, each in odds.items()})
    deciding: list[Comparison] = []
    names = of_the_subject(case.pairs)
    reason = why_different(case.pairs, names)
    if stance == "supports":
        deciding, names, reason = _with(case, SAME), (), why_agreeing(case.bearing)
    elif stance == "opposes":
        deciding = _with(case, DIFFERENT)
        pairs = deciding or [pair for pair in case.bearing[:1] if pair.overlap]
        names = tuple(name for name in differences(pairs) if name in CONTRARY)
        reason = why_different(pairs, names)
    spans = sorted({span_in(case.text, pair.theirs) for pair in deciding})
    weight = odds[stance] / total / max(len(spans), 1)
    phrases = (Phrase(text=case.text[a:b], start=a, end=b, weight=weight) for a, b in spans)
    return Side(stance, probabilities, tuple(phrases), names, reason, retells or _quotes(case))


def _with(case: Case, likeness: int) -> list[Comparison]:
    return [pair for pair in case.with_figures if pair.figure == likeness]


def _quotes(case: Case) -> bool:
    """Return whether it has most of the claim's pairs of words, as somebody's speech."""
    wording = set(pairwise(folded_words(case.claim.text)))
    shared = wording & set(pairwise(folded_words(case.text)))
    reported = any(pair.theirs.mode == "reported" != pair.ours.mode for pair in case.pairs)
    as_speech = reported or any(mark in case.text for mark in '"“«')
    return len(shared) >= max(4, 0.6 * len(wording)) and as_speech


def _is_the_speakers_word(case: Case) -> bool:
    """Return whether a passage only reports that the claim was made, in whatever words."""
    speaker = case.claim.speaker
    named = bool(speaker and surname_of(speaker) in folded_words(case.text))
    return isinstance(case.match, Passage) and any(
        pair.theirs.mode == "reported"
        and (named or (pair.ours.mode == "reported" and not pair.figures))
        for pair in case.bearing[:1]
    )


def _is_about_its_context(case: Case) -> bool:
    """The model reads a claim's context too, and may take a side on that."""
    claim, text = case.claim, set(terms(case.text))
    comparable = claim.leans and not text.isdisjoint(terms(" ".join(claim.before)))
    return comparable and len(own := terms(claim.text)) > FEW_TERMS and text.isdisjoint(own)
