"""Live results on standard output, each the moment it is known."""

import sys
import threading
from bisect import bisect_right, insort
from collections.abc import Iterable
from dataclasses import asdict, fields

from claimsift.newsroom.records import CLAIM_SCORE, DeskSentence
from claimsift.newsroom.store.findings import Finding
from claimsift.records.claims import Standing
from claimsift.records.documents import Sentence
from claimsift.reports.checks import statistic_in_words
from claimsift.reports.data import as_json_lines
from claimsift.reports.hits import described
from claimsift.reports.places import clock
from claimsift.reports.standings import raised
from claimsift.reports.terminal import printable


class Printer:
    def __init__(self, form: str) -> None:
        self._as_data = form == "jsonl"
        self._negated_priorities: list[float] = []
        self._lock, self._ranking = threading.Lock(), threading.Lock()

    def rank_among(self, earlier: Iterable[DeskSentence]) -> None:
        self._negated_priorities = sorted(-sentence.priority for sentence in earlier)

    def sentence(self, sentence: DeskSentence) -> None:
        with self._ranking:
            insort(self._negated_priorities, -sentence.score)
        if self._as_data:
            self._record("sentence", sentence)
        elif sentence.score >= CLAIM_SCORE:
            self._said(sentence)

    def matches(self, claim: DeskSentence, found: Finding) -> None:
        standing = claim.standing or Standing()
        if standing.lift:
            with self._ranking:
                self._negated_priorities.remove(-claim.score)
                insort(self._negated_priorities, -claim.priority)
        if found.fact_checks or (standing.raised_by and claim.is_claim):
            self._near(claim, standing, found)
        if found.statistics and self._as_data:
            self._record("statistics", claim, statistics=list(map(asdict, found.statistics)))
        else:
            for each in found.statistics:
                self._line(f"{claim.index:>5} table: {statistic_in_words(each)}")

    def _near(self, claim: DeskSentence, standing: Standing, found: Finding) -> None:
        if self._as_data:
            self._record(
                "matches" if found.fact_checks else "raised",
                claim,
                lift=standing.lift,
                raised_by=standing.raised_by and asdict(standing.raised_by),
                context=found.context,
                fact_checks=list(map(asdict, found.fact_checks)),
                related_checks=list(map(asdict, found.related_checks)),
            )
            return
        if claim.score < CLAIM_SCORE:
            self._said(claim)
        if not found.fact_checks:
            self._line(f"{claim.index:>5} ↑ {raised(standing.raised_by)}")
        for check in found.fact_checks:
            when = "later" if check.later else "before"
            self._line("{:>5} checked {}: {} ({})".format(claim.index, when, *described(check)))

    def _said(self, sentence: DeskSentence) -> None:
        who = " ".join(filter(None, (sentence.speaker, clock(sentence.start))))
        said = f"{who}: " * bool(who) + sentence.text
        self._line(f"{sentence.index:>5} [{sentence.score:.2f}] {said}")

    def _record(self, event: str, sentence: DeskSentence, **more: object) -> None:
        said = {field.name: getattr(sentence, field.name) for field in fields(Sentence)}
        rank = bisect_right(self._negated_priorities, -sentence.priority)
        scored = {"event": event, **said, "score": sentence.score, "rank": rank}
        self._write(as_json_lines([scored | more]))

    def _line(self, text: str) -> None:
        self._write(printable(" ".join(text.splitlines())) + "\n")

    def _write(self, text: str) -> None:
        with self._lock:
            sys.stdout.write(text)
            sys.stdout.flush()
