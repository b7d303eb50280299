"""Fitting the weights for fact-checks, on events and claims that the verifier has not seen."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from types import MappingProxyType
from typing import NamedTuple

from claimsift.checking import matching
from claimsift.checking.context import Claim, in_context
from claimsift.checking.entailment import entailments
from claimsift.checking.features import Features
from claimsift.checking.leads import (
    ACROSS_LANGUAGES,
    IN_ENGLISH,
    NOT_IN_ENGLISH,
    WITH_ARTICLE,
    Lead,
    fact_check_leads,
)
from claimsift.checking.relevance import CONSTANT, card, cuts, log_odds
from claimsift.checking.verifier import SAME_CLAIM, SAME_SUBJECT
from claimsift.lab.datasets import arabic_checks, repeats
from claimsift.lab.datasets.assignments import document
from claimsift.lab.datasets.model_labelled import SAME, UNRELATED, debate_matches
from claimsift.lab.datasets.transcripts import events, is_same_day
from claimsift.lab.speeches import only_before
from claimsift.lab.training.linear import Row, logistic_weights, ranking_weights, shifted
from claimsift.lab.training.match_examples import CHECKED_BY_PEOPLE
from claimsift.library.collection import Collection

ORDINARY_SENTENCES = 20
"""From each event, so that "none of them" is learnt too."""
LEADS_FITTED_ON, LEAST_SCORE = 3, -4.0
"""Hardly any weaker lead is right."""
SHARE_BARE = 0.15
"""Of the later speeches' sentences, which are asked again with no speaker, date or context."""
LENIENCE_WITHOUT_A_SPEAKER = 0.5
"""Added to the log-odds of a match. A typed claim has one more often than a debate's sentence."""

LENIENCE = {IN_ENGLISH: -0.25, NOT_IN_ENGLISH: -0.4}
"""Added to the last log-odds. Chosen on the development parts, where it trades recall for trust."""

_NO_SPEAKER = "no speaker to go by"
_ARABIC = "from the Arabic data"
_ACROSS = ("similarity", "similarity in context", "figures in the head")
_WHO_AND_WHEN = ("same speaker", _NO_SPEAKER, "age")
_HEAD = (
    *("share of words in the head", "weight of words in the head", "share of the head"),
    *("pairs in the head", "context in the head", "context in the head, if it leans"),
    *("speaker in the head", "length of the head"),
)
_ENGLISH = ("similarity in English", "similarity in English in context")
_BODY = (
    *("share of words in the body", "weight of words in the body", "pairs in the body"),
    *("triples in the body", "figures in the body", "context in the body", "length of the body"),
)
SEARCH = {
    WITH_ARTICLE: (*_ACROSS, *_WHO_AND_WHEN, *_HEAD, *_ENGLISH, *_BODY),
    IN_ENGLISH: (*_ACROSS, *_WHO_AND_WHEN, *_HEAD, *_ENGLISH),
    NOT_IN_ENGLISH: (*_ACROSS, *_WHO_AND_WHEN, *_HEAD, _ARABIC),
    ACROSS_LANGUAGES: (*_ACROSS, "age"),
}
_VERIFIED = (
    *("search score", "behind the best", "crowd", SAME_CLAIM, SAME_SUBJECT, "similarity", "age"),
    *("a figure in common", "figures differ", "dates differ", "places differ"),
    *("a figure in the claim alone", "a place in the check alone"),
)
_NAMES = (
    "a name in the claim alone",
    "a name in the check alone",
    _NO_SPEAKER,
    "same speaker",
    "length of the claim",
)
_WORDS = ("share of the head", "share of words in the head", "pairs in the head", _ENGLISH[0])
SAMENESS = {
    WITH_ARTICLE: (*_VERIFIED, *_NAMES, *_WORDS, "triples in the body"),
    IN_ENGLISH: (*_VERIFIED, *_NAMES, *_WORDS),
    NOT_IN_ENGLISH: (*_VERIFIED, "another speaker", _ARABIC, f"{SAME_CLAIM}, {_ARABIC}"),
    ACROSS_LANGUAGES: _VERIFIED,
}
RELATEDNESS = (SAME_SUBJECT, SAME_CLAIM, "similarity")


class Search(NamedTuple):
    claim: Claim
    targets: dict[str, float]
    """By the ids of checks. Any other is wrong."""
    unseen: bool
    """By the verifier."""
    leads: list[Lead]
    labels: Mapping[str, str] = MappingProxyType({})
    """Those that also tell a related check from an unrelated one."""


def fit_matching(politifact: Collection, arabic: Collection) -> None:
    english = debate_searches(politifact) + repeat_searches(politifact)
    others = arabic_searches(arabic)
    fit_search(english, others)
    fit_sameness(english, others)
    fit_entailment(english, WITH_ARTICLE)
    fit_entailment(others, NOT_IN_ENGLISH)
    fit_related(english)


def debate_searches(library: Collection) -> list[Search]:
    asked, rng = [], random.Random(0)
    for event in (event for event in events() if event.split != "dev"):
        targets: dict[int, dict[str, float]] = {}
        for place, checks in event.checked:
            targets.setdefault(place, {}).update(dict.fromkeys(checks, CHECKED_BY_PEOPLE))
        for (name, place, check), label in debate_matches().items():
            if name == event.name and (event.split == "fit" or place in targets):
                targets.setdefault(place, {}).update({check: 1} if label == SAME else {})
        sentences = event.document.sentences
        for sentence in rng.sample(sentences, ORDINARY_SENTENCES * (event.split == "fit")):
            targets.setdefault(sentence.index, {})
        asked += [
            (in_context(sentences[place], event.document), its, event.split == "fit")
            for place, its in targets.items()
        ]
    # A typed claim, or a row of a table, has no speaker, date or context.
    asked += [(Claim(claim.text), its, unseen) for claim, its, unseen in asked]
    found = fact_check_leads([library], [claim for claim, _, _ in asked])
    return [Search(*each, leads) for each, leads in zip(asked, found, strict=True)]


def repeat_searches(library: Collection) -> list[Search]:
    """Sentences of rallies, debates and addresses, among the checks from before each."""
    searches, rng = [], random.Random(0)
    for split in ("train", "dev"):
        for speech, its in groupby(repeats.sentences(split), lambda each: each.speech):
            asked = [(each.claim, each.labels) for each in its]
            asked += [(Claim(c.text), labels) for c, labels in asked if rng.random() < SHARE_BARE]
            with only_before(library, document(speech).date or ""):
                found = list(fact_check_leads([library], [claim for claim, _ in asked]))
            searches += [
                Search(claim, _targets(labels), split == "dev", leads, labels)
                for (claim, labels), leads in zip(asked, found, strict=True)
            ]
    return searches


def _targets(labels: dict[str, str]) -> dict[str, float]:
    return {check: 1 for check, label in labels.items() if label == SAME}


def arabic_searches(library: Collection) -> list[Search]:
    asked = arabic_checks.asked("dev")
    claims = [Claim(each.text, "ar") for each in asked]
    return [
        Search(
            claim,
            _targets(each.labels),
            True,
            [lead for lead in leads if lead.row["claim"] != each.text],
        )
        for each, claim, leads in zip(
            asked, claims, fact_check_leads([library], claims), strict=True
        )
    ]


def fit_search(english: list[Search], arabic: list[Search]) -> None:
    for case, names in SEARCH.items():
        searches = [
            [_row(search, lead.row["id"], lead.row["date"], lead.features) for lead in search.leads]
            for search in _with_and_without_same_day(english + arabic * (case == NOT_IN_ENGLISH))
        ]
        card()["weights"]["fact-check search"][case] = _for_arabic(ranking_weights(searches, names))


def fit_sameness(english: list[Search], arabic: list[Search]) -> None:
    for case, names in SAMENESS.items():
        read = candidates(english + arabic * (case == NOT_IN_ENGLISH), case)
        rows = [_row(search, c.check.id or "", c.check.date, c.features) for search, c in read]
        weights = _for_arabic(logistic_weights(rows, names))
        if _NO_SPEAKER in weights:
            weights[_NO_SPEAKER] = round(weights[_NO_SPEAKER] + LENIENCE_WITHOUT_A_SPEAKER, 3)
        card()["weights"]["same claim"][case] = weights


def fit_entailment(searches: list[Search], case: str) -> None:
    close = [each for each in candidates(searches, case) if each[1].odds >= cuts().entailment_asked]
    found = entailments([each.case for _, each in close])
    rows = [
        Row(features | {"odds so far": each.odds}, search.targets.get(each.check.id or "", 0))
        for (search, each), features in zip(close, found, strict=True)
    ]
    language = close[0][1].language
    weights = logistic_weights(rows, list(rows[0].features))
    card()["weights"]["entailment"][language] = shifted(weights, LENIENCE[language])


def fit_related(searches: list[Search]) -> None:
    """A related check is shown if it is more likely to be of use than not."""
    rows = [
        Row(each.features, label != UNRELATED)
        for search, each in candidates(searches, WITH_ARTICLE)
        if (label := search.labels.get(each.check.id or ""))
    ]
    card()["weights"]["related"]["any"] = logistic_weights(rows, RELATEDNESS)


def candidates(searches: list[Search], case: str) -> list[tuple[Search, matching.Candidate]]:
    """The leads are ordered as they would be with only so much to go by."""
    unseen = list(_with_and_without_same_day([search for search in searches if search.unseen]))
    ordered = [
        sorted((_as(case, lead) for lead in s.leads), key=lambda lead: -lead.score) for s in unseen
    ]
    found = matching.read_closely(ordered, LEADS_FITTED_ON, LEAST_SCORE)
    return [(search, each) for search, its in zip(unseen, found, strict=True) for each in its]


def _as(case: str, lead: Lead) -> Lead:
    return replace(lead, case=case, score=log_odds("fact-check search", case, lead.features))


def _with_and_without_same_day(searches: Sequence[Search]) -> Iterator[Search]:
    """PolitiFact often checked the very sentence, which is of no use on the night."""
    for search in searches:
        yield search
        others = [
            lead for lead in search.leads if not is_same_day(search.claim.date, lead.row["date"])
        ]
        yield search._replace(leads=others)


def _row(search: Search, check: str, date: str | None, features: Features) -> Row:
    """Nothing about dates is learnt from a check of the same day."""
    arabic = float(search.claim.language == "ar")
    features = features | {
        _ARABIC: arabic,
        f"{SAME_CLAIM}, {_ARABIC}": arabic * features.get(SAME_CLAIM, 0),
    }
    if is_same_day(search.claim.date, date):
        features["age"] = 0
    return Row(features, search.targets.get(check, 0))


def _for_arabic(weights: Features) -> Features:
    """Only the English data has speakers and contexts, so both are fitted at once, with offsets."""
    for name, offset in ((CONSTANT, _ARABIC), (SAME_CLAIM, f"{SAME_CLAIM}, {_ARABIC}")):
        if offset in weights:
            weights[name] = round(weights[name] + weights.pop(offset), 3)
    return weights
