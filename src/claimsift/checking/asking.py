"""What the stance model is asked about a claim and a text.

It cannot do arithmetic, and takes any other figure for a contradiction. So it is also asked about
the text with the claim's figure put in: if that supports the claim, both measure the same thing.
And it is asked about the one assertion that the text bears on, since a sentence may make several.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from claimsift.checking.comparing import comparisons
from claimsift.checking.context import Claim
from claimsift.claims.comparison import Comparison
from claimsift.claims.policies import may_take_a_side
from claimsift.records.assertions import Assertion
from claimsift.records.claims import Stance
from claimsift.records.evidence import FactCheck, Passage
from claimsift.stances.judging import Classifiers, judge

_CLAUSE_END = re.compile(r"[,;:،؛](?!\d)|[–—]|$")


class Case(NamedTuple):
    claim: Claim
    match: FactCheck | Passage
    pairs: Sequence[Comparison]

    @property
    def text(self) -> str:
        return self.match.claim if isinstance(self.match, FactCheck) else self.match.text

    @property
    def bearing(self) -> list[Comparison]:
        return list(filter(may_take_a_side, self.pairs))

    @property
    def with_figures(self) -> list[Comparison]:
        return [pair for pair in self.bearing if pair.figures]


class Answers(NamedTuple):
    plain: Stance
    evened: Stance
    """With the claim's figures in the text."""
    alone: Stance
    """The same, for the claim's nearest assertion."""


def cases_of(matches: Sequence[tuple[Claim, FactCheck | Passage]]) -> list[Case]:
    return [Case(*each, pairs) for each, pairs in zip(matches, comparisons(matches), strict=True)]


def answers(cases: Sequence[Case], classifiers: Classifiers) -> list[Answers]:
    """All go to the model in one batch."""
    questions = list(map(_questions, cases))
    asked = list(dict.fromkeys(each for three in questions for each in three))
    stances = dict(zip(asked, judge(asked, classifiers), strict=True))
    return [Answers(*map(stances.__getitem__, three)) for three in questions]


def span_in(text: str, assertion: Assertion, role: str = "figure") -> tuple[int, int]:
    words = getattr(assertion.parts, role)
    start = assertion.parts.anchor if role == "figure" else text.find(words, assertion.start)
    return start, start + len(words)


def _questions(case: Case) -> list[tuple[str, str]]:
    """Return them in the order of `Answers`."""
    whole = with_their_dates(case, case.claim.text).phrased
    alone = with_their_dates(case, _clause(case)).phrased
    evened = with_our_figures(case.text, case.with_figures)
    return [(whole, case.text), (whole, evened), (alone, evened)]


def with_their_dates(case: Case, text: str) -> Claim:
    """Return the claim as `text`, with the match's words for a period such as "last year"."""
    for pair in case.pairs:
        ours, theirs = pair.ours.period, pair.theirs.period
        if ours and theirs and ours.text and ours.span and ours.span == theirs.span:
            text = text.replace(ours.text, theirs.text)
    return case.claim._replace(text=text)


def _clause(case: Case) -> str:
    text, nearest = case.claim.text, [*case.bearing, *case.pairs][:1]
    if not nearest or len(case.claim.assertions or ()) < 2:
        return text
    ours, ends = nearest[0].ours, list(_CLAUSE_END.finditer(text))
    start = max((each.end() for each in ends if each.end() <= ours.start), default=0)
    end = min(each.start() for each in ends if each.start() >= ours.end)
    return text[start:end].strip() if end < len(text) or start else text


def with_our_figures(text: str, pairs: Sequence[Comparison]) -> str:
    swaps = {
        span_in(text, pair.theirs, role): getattr(pair.ours.parts, role)
        for pair in pairs
        for role in ("figure", "baseline")
        if getattr(pair.ours.parts, role) and getattr(pair.theirs.parts, role)
    }
    for (start, end), words in sorted(swaps.items(), reverse=True):
        text = text[:start] + words + text[end:]
    return text
