"""The benchmarks for finding earlier fact-checks: PolitiFact's, and the Arabic ones."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from claimsift.checking import matching
from claimsift.checking.checker import MATCHING, SCREENING, Checker
from claimsift.checking.context import Claim
from claimsift.checking.inquiry import Dossier
from claimsift.checking.leads import fact_check_leads
from claimsift.checking.relevance import MATCH, cuts
from claimsift.checking.selection import report_of
from claimsift.checking.term_index import TermIndex
from claimsift.lab.datasets import arabic_checks, politifact
from claimsift.lab.datasets.held_out import holds_test_event
from claimsift.lab.datasets.model_labelled import SAME, debate_matches
from claimsift.lab.datasets.transcripts import Event, events, is_same_day
from claimsift.lab.datasets.worthiness import events as ranking_events
from claimsift.lab.libraries import arabic_library
from claimsift.lab.metrics import average_precision_at, percent
from claimsift.library.collection import Collection
from claimsift.reading import of_sentences
from claimsift.records.documents import Document
from claimsift.records.evidence import FactCheck

Figures = dict[str, dict[str, float]]

TOP_CLAIMS = 20
UNCHECKED_SENTENCES = 1000


def matching_figures(library: Collection, split: str) -> Figures:
    """Each sentence alone, with no speaker, date or context. The test sentences have none."""
    checked, unchecked = politifact.queries(split), unchecked_sentences(split)
    checker = Checker(libraries=[library])
    found = checker.match([query.text for query in checked])
    others = checker.examine(TermIndex(unchecked), unchecked.sentences, SCREENING)
    return {
        f"checked sentences, {split}": _of_checked(found, [query.matches for query in checked]),
        f"unchecked sentences, {split}": {
            "count": len(others),
            "% shown a match": percent([bool(each.fact_checks) for each in others]),
        },
    }


def unchecked_sentences(split: str) -> Document:
    """A sample of those that fact-checkers passed over in CLEF-2019."""
    pool = ranking_events("clef2019-test" if split == "test" else "clef2019-train")
    texts = [
        sentence.text
        for event in pool
        if split == "test" or not holds_test_event(event.name)
        for sentence, label in zip(event.sentences, event.labels, strict=True)
        if not label
    ]
    return of_sentences(random.Random(0).sample(texts, UNCHECKED_SENTENCES))


def transcript_figures(library: Collection) -> Figures:
    """The development events, whole, with their speakers and dates."""
    checker, dates = (
        Checker(libraries=[library]),
        {c.id: str(c.stated) for c in politifact.checks()},
    )
    asked: list[Dossier] = []
    met: list[bool] = []
    right: list[frozenset[str]] = []
    shown: list[tuple[Event, int, FactCheck]] = []
    for event in (event for event in events() if event.split == "dev"):
        term_index, sentences = TermIndex(event.document), event.document.sentences
        listed = report_of(term_index, checker.rank(term_index.document), TOP_CLAIMS).claims
        top = {each.sentence.index: each for each in checker.examine(term_index, listed, MATCHING)}
        shown += [
            (event, place, check) for place, each in top.items() for check in each.fact_checks
        ]
        asked += checker.examine(
            term_index, [sentences[place] for place, _ in event.checked], MATCHING
        )
        right += [checks for _, checks in event.checked]
        for place, checks in event.checked:
            (its,) = (
                [top[place]]
                if place in top
                else checker.examine(term_index, [sentences[place]], SCREENING)
            )
            met.append(any(check.id in checks for check in its.fact_checks))
    earlier = [
        frozenset(check for check in checks if not is_same_day(each.claim.date, dates[check]))
        for each, checks in zip(asked, right, strict=True)
    ]
    others = [each for each in shown if not is_same_day(each[0].document.date, each[2].date)]
    return {
        "checked sentences, in context": _of_checked(asked, right),
        "the same, without same-day checks": _of_checked(
            list(map(_without_same_day, asked)), earlier
        ),
        "the same, in a whole report": {"count": len(met), "% shown a right one": percent(met)},
        "checks on the top claims": _of_shown([_label(*each) for each in shown]),
        "those not of the same day": _of_shown([_label(*each) for each in others]),
    }


def arabic_figures(split: str) -> Figures:
    asked = arabic_checks.asked(split)
    with arabic_library() as library:
        found = fact_check_leads([library], [Claim(each.text, "ar") for each in asked])
        others = (
            [lead for lead in leads if lead.row["claim"] != each.text]
            for each, leads in zip(asked, found, strict=True)
        )
        verified = matching.verified(others, matching.VERIFIED, cuts().fact_check_verified)
    labels = [
        [each.labels.get(check.id or "") for check, *_ in its if check.relevance >= MATCH][
            : matching.MATCHES_SHOWN
        ]
        for each, its in zip(asked, verified, strict=True)
    ]
    findable = [
        SAME in its for each, its in zip(asked, labels, strict=True) if SAME in each.labels.values()
    ]
    return {
        f"Arabic claims with a check, {split}": {
            "count": len(findable),
            "% shown a right one": percent(findable),
        },
        f"Arabic checks shown, {split}": _of_shown([label for its in labels for label in its]),
    }


def _of_checked(found: Sequence[Dossier], right: Sequence[frozenset[str]]) -> dict[str, float]:
    pairs = [(dossier, checks) for dossier, checks in zip(found, right, strict=True) if checks]
    precisions = [
        average_precision_at(5, [hit.id in checks for hit in dossier.closest_checks], len(checks))
        for dossier, checks in pairs
    ]
    return {
        "count": len(pairs),
        "MAP@5": round(float(np.mean(precisions)), 3),
        "% shown a match": percent([bool(dossier.fact_checks) for dossier, _ in pairs]),
        "% shown a right one": percent(
            [any(check.id in checks for check in each.fact_checks) for each, checks in pairs]
        ),
    }


def _of_shown(labels: Sequence[str | None]) -> dict[str, float]:
    """A check with no label counts as wrong."""
    return {
        "count": len(labels),
        "% the same claim": percent([label == SAME for label in labels]),
        "% not labelled": percent([label is None for label in labels]),
    }


def _label(event: Event, place: int, check: FactCheck) -> str | None:
    paired = any(at == place and check.id in checks for at, checks in event.checked)
    return SAME if paired else debate_matches().get((event.name, place, check.id or ""))


def _without_same_day(dossier: Dossier) -> Dossier:
    others = [c for c in dossier.closest_checks if not is_same_day(dossier.claim.date, c.date)]
    matches = tuple(check for check in others if check.relevance >= MATCH)
    return replace(dossier, closest_checks=others, fact_checks=matches[: matching.MATCHES_SHOWN])
