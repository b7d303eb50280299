"""The side that a text takes, once the figures are held against each other.

The stance model cannot do arithmetic, and takes any other figure for a contradiction. So the
arithmetic is done here, and the model is asked about the text with the claim's figure put in. If
that supports the claim, both measure the same thing, and the real figure decides the side.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

from claimsift.checking.context import FEW_TERMS, Claim
from claimsift.checking.differences import (
    DIFFERENCES,
    OF_THE_SETTING,
    Details,
    details,
    differences,
)
from claimsift.checking.quantities.periods import are_apart, periods_in
from claimsift.checking.quantities.quantity import Quantity
from claimsift.languages.statistics import listed
from claimsift.languages.terms import terms
from claimsift.languages.tokens import tokens_of
from claimsift.records.claims import Phrase, Probabilities, Stance
from claimsift.stances.judging import Classifiers, judge

LEAST_TO_OPPOSE = 0.65
"""A probability. To oppose a claim wrongly does more harm than to take no side."""
WORDS_IN_COMMON = 2


class Against(NamedTuple):
    claim: Claim
    text: str
    date: str | None


class Side(NamedTuple):
    stance: Stance
    """It has phrases if a figure decided it."""
    differences: tuple[str, ...]


class _Figures(NamedTuple):
    """The claim's quantities, each with its counterpart in the text."""

    agreeing: list[tuple[Quantity, Quantity]]
    conflicting: list[tuple[Quantity, Quantity]]
    of_another_period: bool
    unanswered: bool


def sides(cases: Sequence[Against], classifiers: Classifiers) -> list[Side]:
    cases = list(map(_dated, cases))
    figures = [_compared(case) for case in cases]
    plain = [(case.claim.phrased, case.text) for case in cases]
    evened = [(c.claim.phrased, _evened(c, f)) for c, f in zip(cases, figures, strict=True)]
    pairs = list(dict.fromkeys([*plain, *evened]))
    stances = dict(zip(pairs, judge(pairs, classifiers), strict=True))
    return [
        _side(case, its, stances[first], stances[second])
        for case, its, first, second in zip(cases, figures, plain, evened, strict=True)
    ]


def _dated(case: Against) -> Against:
    """The model does not know when "last year" was, so it gets the text's words for that period."""
    claim, text = case.claim, case.text
    ours, theirs = tokens_of(claim.text), tokens_of(text)
    written = {
        period: text[theirs[a].start : theirs[b - 1].end]
        for period, a, b in periods_in(theirs, case.date)
    }
    for period, first, last in reversed(periods_in(ours, claim.date)):
        if period.year and period in written:
            before, after = claim.text[: ours[first].start], claim.text[ours[last - 1].end :]
            claim = claim._replace(text=before + written[period] + after)
    return case._replace(claim=claim)


def _side(case: Against, figures: _Figures, plain: Stance, evened: Stance) -> Side:
    claim, stance = case.claim, plain
    differing = set(differences(claim.text, case.text, claim.date, case.date)) - {"figures"}
    if figures.conflicting and all(starmap(_count_other_things, figures.conflicting)):
        stance = _without_side(plain)
    elif figures.conflicting and evened.stance == "supports":
        odds = evened.probabilities
        odds = Probabilities(supports=odds.opposes, opposes=odds.supports, neutral=odds.neutral)
        stance = _by_figures(
            replace(plain, stance="opposes", probabilities=odds), figures.conflicting
        )
        differing.add("figures")
    elif figures.conflicting:
        stance = plain if plain.stance == evened.stance else _without_side(plain)
    elif figures.agreeing and evened.stance != plain.stance:
        stance = _by_figures(replace(evened, perspective=case.text), figures.agreeing)
    elif figures.of_another_period and not figures.agreeing:
        stance = _without_side(plain)
        differing.add("dates")
    elif figures.unanswered and not figures.agreeing and plain.stance == "supports":
        stance = _without_side(plain)
    unsure = stance.stance == "opposes" and stance.probabilities.opposes < LEAST_TO_OPPOSE
    if unsure or _is_about_its_context(case):
        stance = _without_side(plain)
    if stance.stance == "supports" and "dates" in differing and not figures.agreeing:
        stance = _without_side(plain)
    # A longer text has a "not", a rise or a country for many reasons.
    telling = {"supports": (), "neutral": OF_THE_SETTING}.get(stance.stance, differing)
    return Side(
        stance, tuple(name for name in DIFFERENCES if name in differing and name in telling)
    )


def _is_about_its_context(case: Against) -> bool:
    """The model reads a claim's context too, and may take a side on that."""
    claim, text = case.claim, set(terms(case.text))
    comparable = claim.leans and not text.isdisjoint(terms(" ".join(claim.before)))
    return comparable and len(own := terms(claim.text)) > FEW_TERMS and text.isdisjoint(own)


def _count_other_things(ours: Quantity, theirs: Quantity) -> bool:
    """With no unit, only the words around two figures say that they count the same."""
    comparable = "".join(ours.counted).isascii() == "".join(theirs.counted).isascii()
    apart = len(ours.counted & theirs.counted) < min(WORDS_IN_COMMON, len(ours.counted))
    return (comparable and apart and not ours.unit) or _is_a_part(ours, theirs)


def _is_a_part(whole: Quantity, other: Quantity) -> bool:
    """Whether the claim gives a total, and the text a smaller figure for something narrower."""
    totals = set(terms(" ".join(word for word in listed("table", "totals") if word.isalpha())))
    narrower = totals.isdisjoint(other.counted) and other.counted - whole.counted
    return bool(totals & whole.counted and narrower and 2 * other.value < whole.value)


def _compared(case: Against) -> _Figures:
    ours, theirs = details(case.claim.text, case.claim.date), details(case.text, case.date)
    agreeing, conflicting, dated = [], [], False
    for quantity in ours.quantities:
        alike = _counterparts(quantity, ours, theirs)
        timely = [pair for pair in alike if not are_apart(pair[0].periods, pair[1].periods)]
        dated |= bool(alike) and not timely
        if same := [other for form, other in timely if form.agrees_with(other)]:
            agreeing.append((quantity, same[0]))
        elif others := [other for form, other in timely if form.conflicts_with(other)]:
            conflicting.append((quantity, others))
    # A figure that answers one of the claim's is no objection to another.
    used = {other.start for _, other in agreeing}
    objections = []
    for quantity, others in conflicting:
        if other := next((other for other in others if other.start not in used), None):
            objections.append((quantity, other))
            used.add(other.start)
    return _Figures(agreeing, objections, dated, bool(ours.quantities))


def _counterparts(
    quantity: Quantity, ours: Details, theirs: Details
) -> list[tuple[Quantity, Quantity]]:
    """Those with most of its words around them come first."""
    pairs = [(form, other) for form in ours.forms_of(quantity) for other in theirs.implied]
    alike = [(form, other) for form, other in pairs if form.is_like(other)]
    return sorted(alike, key=lambda pair: -len(quantity.counted & pair[1].counted))


def _evened(case: Against, figures: _Figures) -> str:
    """The text with the claim's figures in place of its own."""
    text, limit = case.text, len(case.text)
    for ours, theirs in sorted(
        [*figures.agreeing, *figures.conflicting], key=lambda p: -p[1].start
    ):
        if theirs.end <= limit:
            text = (
                text[: theirs.start] + case.claim.text[ours.start : ours.end] + text[theirs.end :]
            )
            limit = theirs.start
    return text


def _by_figures(stance: Stance, pairs: list[tuple[Quantity, Quantity]]) -> Stance:
    if stance.stance == "neutral":
        return stance
    spans = sorted({(theirs.start, theirs.end) for _, theirs in pairs})
    weight = getattr(stance.probabilities, stance.stance) / len(spans)
    text = stance.perspective
    phrases = (Phrase(text=text[a:b], start=a, end=b, weight=weight) for a, b in spans)
    return replace(stance, phrases=tuple(phrases))


def _without_side(stance: Stance) -> Stance:
    if stance.stance == "neutral":
        return stance
    odds = stance.probabilities
    moved = {stance.stance: 0, "neutral": odds.neutral + getattr(odds, stance.stance)}
    return replace(stance, stance="neutral", probabilities=replace(odds, **moved))
