"""The side that a text takes, once its assertions are held against the claim's.

The stance model cannot do arithmetic, and takes any other figure for a contradiction. So it is also
asked about the text with the claim's figure put in. If that supports the claim, both measure the
same thing, and the real figure decides the side.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from claimsift.checking.comparing import comparisons
from claimsift.checking.context import FEW_TERMS, Claim
from claimsift.claims.comparison import DIFFERENT, SAME, Comparison
from claimsift.claims.policies import OF_THE_SUBJECT, differences, may_take_a_side
from claimsift.languages.terms import folded_words, terms
from claimsift.records.assertions import Assertion
from claimsift.records.claims import Phrase, Probabilities, Stance
from claimsift.records.evidence import FactCheck, Passage
from claimsift.stances.judging import Classifiers, judge

LEAST_TO_OPPOSE = 0.65
"""A probability. To oppose a claim wrongly does more harm than to take no side."""


class Against(NamedTuple):
    claim: Claim
    text: str
    pairs: Sequence[Comparison]


class Side(NamedTuple):
    stance: Stance
    """It has phrases if a figure decided it."""
    differences: tuple[str, ...]
    quotes: bool


def sides(
    matches: Sequence[tuple[Claim, FactCheck | Passage]], classifiers: Classifiers
) -> list[Side]:
    cases = [
        Against(claim, match.claim if isinstance(match, FactCheck) else match.text, pairs)
        for (claim, match), pairs in zip(matches, comparisons(matches), strict=True)
    ]
    plain = [(_dated(case).phrased, case.text) for case in cases]
    evened = [(claim, _evened(case)) for (claim, _), case in zip(plain, cases, strict=True)]
    asked = list(dict.fromkeys([*plain, *evened]))
    stances = dict(zip(asked, judge(asked, classifiers), strict=True))
    return [
        _side(case, stances[first], stances[second])
        for case, first, second in zip(cases, plain, evened, strict=True)
    ]


def _dated(case: Against) -> Claim:
    """The model does not know when "last year" was, so it gets the text's words for that period."""
    text = case.claim.text
    for pair in case.pairs:
        ours, theirs = pair.ours.period, pair.theirs.period
        if ours and theirs and ours.text and ours.span and ours.span == theirs.span:
            text = text.replace(ours.text, theirs.text)
    return case.claim._replace(text=text)


def _side(case: Against, plain: Stance, evened: Stance) -> Side:
    stance = _decided(case, plain, evened)
    unsure = stance.stance == "opposes" and stance.probabilities.opposes < LEAST_TO_OPPOSE
    if unsure or _is_about_its_context(case):
        stance = _without_side(plain)
    if stance.stance == "supports":
        return Side(stance, (), _quotes(case))
    nearest = [pair for pair in case.pairs[:1] if pair.overlap]
    found = differences(
        filter(may_take_a_side, case.pairs) if stance.stance == "opposes" else nearest
    )
    telling = OF_THE_SUBJECT if stance.stance == "neutral" else ("figures", "negation", "direction")
    return Side(stance, tuple(name for name in found if name in telling), _quotes(case))


def _decided(case: Against, plain: Stance, evened: Stance) -> Stance:
    bearing = list(filter(may_take_a_side, case.pairs))
    if case.pairs and not bearing:
        return _without_side(plain)
    with_figures = _with_figures(case)
    agreeing = [pair for pair in with_figures if pair.figure is SAME]
    conflicting = [pair for pair in with_figures if pair.figure is DIFFERENT]
    if conflicting and evened.stance == "supports":
        odds = evened.probabilities
        odds = Probabilities(supports=odds.opposes, opposes=odds.supports, neutral=odds.neutral)
        odds = max(odds, plain.probabilities, key=lambda each: each.opposes)
        return _by_figures(replace(plain, stance="opposes", probabilities=odds), conflicting)
    if conflicting:
        is_clear = evened.stance == plain.stance and any(
            p.direction is DIFFERENT for p in conflicting
        )
        return plain if is_clear else _without_side(plain)
    if agreeing and evened.stance != plain.stance:
        plain = _by_figures(replace(evened, perspective=case.text), agreeing)
    has_a_figure = any(each.figure for each in case.claim.assertions or ())
    unanswered = has_a_figure and not agreeing and (plain.stance == "supports" or with_figures)
    contrary = {"negation", "direction"} & {
        *differences(pair for pair in bearing[:1] if pair.overlap)
    }
    return (
        _without_side(plain) if unanswered or (contrary and plain.stance == "supports") else plain
    )


def _quotes(case: Against) -> bool:
    """Return whether it has most of the claim's pairs of words, as somebody's speech."""
    wording = set(pairwise(folded_words(case.claim.text)))
    shared = wording & set(pairwise(folded_words(case.text)))
    reported = any(pair.theirs.mode == "reported" != pair.ours.mode for pair in case.pairs)
    as_speech = reported or any(mark in case.text for mark in '"“«')
    return len(shared) >= max(4, 0.6 * len(wording)) and as_speech


def _with_figures(case: Against) -> list[Comparison]:
    return [pair for pair in case.pairs if pair.figures and may_take_a_side(pair)]


def _is_about_its_context(case: Against) -> bool:
    """The model reads a claim's context too, and may take a side on that."""
    claim, text = case.claim, set(terms(case.text))
    comparable = claim.leans and not text.isdisjoint(terms(" ".join(claim.before)))
    return comparable and len(own := terms(claim.text)) > FEW_TERMS and text.isdisjoint(own)


def _evened(case: Against) -> str:
    """Return the text with the claim's figures in place of its own."""
    swaps = {
        _where(case.text, pair.theirs, role): getattr(pair.ours.parts, role)
        for pair in _with_figures(case)
        for role in ("figure", "baseline")
        if getattr(pair.ours.parts, role) and getattr(pair.theirs.parts, role)
    }
    text = case.text
    for (start, end), words in sorted(swaps.items(), reverse=True):
        text = text[:start] + words + text[end:]
    return text


def _where(text: str, assertion: Assertion, role: str = "figure") -> tuple[int, int]:
    words = getattr(assertion.parts, role)
    start = assertion.parts.anchor if role == "figure" else text.find(words, assertion.start)
    return start, start + len(words)


def _by_figures(stance: Stance, pairs: list[Comparison]) -> Stance:
    if stance.stance == "neutral":
        return stance
    text = stance.perspective
    spans = sorted({_where(text, pair.theirs) for pair in pairs})
    weight = getattr(stance.probabilities, stance.stance) / len(spans)
    phrases = (Phrase(text=text[a:b], start=a, end=b, weight=weight) for a, b in spans)
    return replace(stance, phrases=tuple(phrases))


def _without_side(stance: Stance) -> Stance:
    if stance.stance == "neutral":
        return stance
    odds = stance.probabilities
    moved = {stance.stance: 0, "neutral": odds.neutral + getattr(odds, stance.stance)}
    return replace(stance, stance="neutral", probabilities=replace(odds, **moved), phrases=())
