"""What is left to do for a stored transcript, and in what order. Whoever works on one asks here,
so that a sentence is searched in the same way whoever comes to it first."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple

from claimsift.checking.checker import Checker
from claimsift.checking.nearness import LEAST_SCORE
from claimsift.checking.selection import USUAL_TOP
from claimsift.newsroom.holding import hold
from claimsift.newsroom.records import DeskSentence, SentenceKey
from claimsift.newsroom.research import Research
from claimsift.newsroom.store import DeskFile, findings, standings, transcripts
from claimsift.newsroom.store.findings import Depth, Finding
from claimsift.newsroom.updating_standings import StandingUpdater


class Task(IntEnum):
    """The most urgent first."""

    HOLD = auto()
    """Hold the library's changes against what was found before."""
    LIFT = auto()
    """The order of the list says which claims are the best."""
    MATCH = auto()
    """Search in full for the best claims, and for those that people work on."""
    DESCRIBE = auto()
    SCREEN_CLAIMS = auto()
    FIND_EVIDENCE = auto()
    """For the best claims."""
    SCREEN_OTHERS = auto()
    JUDGE = auto()
    """A sure match may turn out to say the opposite."""
    DESCRIBE_OTHERS = auto()


FOR_A_DIGEST = frozenset({Task.HOLD, Task.LIFT, Task.SCREEN_CLAIMS, Task.SCREEN_OTHERS, Task.JUDGE})
FOR_AN_EXPORT = frozenset(Task) - {Task.FIND_EVIDENCE, Task.JUDGE, Task.DESCRIBE_OTHERS}

_AT_ONCE = {Task.HOLD: 1024, Task.LIFT: 256, Task.MATCH: 4, Task.FIND_EVIDENCE: 1, Task.JUDGE: 1}
_USUALLY_AT_ONCE = 64
"""Sentences in a step, which then takes about half a second."""
WHEN_WAITED_FOR = 16
"""How many times longer steps are if nothing else has to come between them."""


class Step(NamedTuple):
    task: Task
    transcript: int
    positions: Sequence[int]
    take: Callable[[], object]


class Planner:
    def __init__(self, file: DeskFile, checker: Checker, research: Research) -> None:
        self._file, self._checker, self._research = file, checker, research
        self._standings = StandingUpdater(file, checker)

    def steps(
        self, transcript: int, tasks: Container[Task] = frozenset(Task), length: int = 1
    ) -> Iterator[Step]:
        """Take each before asking for the next. Each is kept, so the rest can be left for later."""
        for task in filter(tasks.__contains__, Task):
            left, size = self._left(task, transcript), length * _AT_ONCE.get(task, _USUALLY_AT_ONCE)
            for some in (left[first : first + size] for first in range(0, len(left), size)):
                yield Step(
                    task, transcript, some, partial(self._do, task, transcript, sorted(some))
                )

    def step_for(self, at: SentenceKey) -> Step:
        """Return the search of one claim that people work on."""
        with self._file.reading() as db:
            positions = [transcripts.by_key(db, at).index]

        def take() -> None:
            self._do(Task.HOLD, at.transcript, positions)
            if positions[0] in self._left(Task.MATCH, at.transcript):
                self._do(Task.MATCH, at.transcript, positions)

        return Step(Task.SCREEN_CLAIMS, at.transcript, positions, take)

    def match_live(self, sentence: DeskSentence) -> tuple[DeskSentence, Finding] | None:
        """Return it with its lift, and its matches. None if it has been joined or corrected.

        In a live transcript the newest claims count as the best.
        """
        transcript = sentence.transcript
        if (position := self._position(sentence)) is None:
            return None
        if sentence.score >= LEAST_SCORE:
            standing = self._standings.lift(transcript, [position]).get(sentence.key)
            sentence = replace(sentence, standing=standing)
        depth = Depth.MATCHED if sentence.is_claim else Depth.SCREENED
        (found,) = self._research.match(transcript, [position], depth)
        return (sentence, found) if self._position(sentence) == position else None

    def state(self) -> object:
        """Return all that can give more to do, apart from what the desk's events tell."""
        return self._standings.subjects_key()

    def _left(self, task: Task, transcript: int) -> list[int]:
        models, least = self._checker.models.evidence_fingerprint, LEAST_SCORE
        subjects, any_checks = self._standings.subjects_key(), self._checker.searched().fact_checks
        with self._file.reading() as db:
            count = transcripts.summary(db, transcript).sentences
            match task:
                case Task.HOLD:
                    behind = (each.behind(db, transcript, models) for each in (findings, standings))
                    return sorted({position for its in behind for position in its})
                case Task.LIFT:
                    return standings.without_lift(db, transcript, models, least)
                case Task.DESCRIBE:
                    return standings.undescribed(db, transcript, models, subjects, least)
                case Task.DESCRIBE_OTHERS:
                    rest = standings.undescribed(db, transcript, models, subjects, 0)
                    return [*standings.without_lift(db, transcript, models, 0), *rest]
                case Task.JUDGE:
                    return findings.unjudged(db, transcript, models)
            reached = findings.depths(db, transcript, models)
            claims, worked_on = (
                transcripts.claims(db, transcript),
                transcripts.worked_on(db, transcript),
            )
        wanted, depth = {
            Task.MATCH: (list(dict.fromkeys([*claims[:USUAL_TOP], *worked_on])), Depth.MATCHED),
            Task.SCREEN_CLAIMS: (claims, Depth.SCREENED),
            Task.FIND_EVIDENCE: (claims[:USUAL_TOP], Depth.COMPLETE),
            Task.SCREEN_OTHERS: (list(range(count if any_checks else 0)), Depth.SCREENED),
        }[task]
        return [position for position in wanted if reached.get(position, 0) < depth]

    def _do(self, task: Task, transcript: int, positions: list[int]) -> None:
        match task:
            case Task.HOLD:
                hold(self._file, self._checker, transcript, positions)
            case Task.LIFT:
                self._standings.lift(transcript, positions)
            case Task.DESCRIBE:
                self._standings.describe(transcript, positions)
            case Task.DESCRIBE_OTHERS:
                self._standings.lift(transcript, positions)
                self._standings.describe(transcript, positions)
            case Task.MATCH:
                self._research.match(transcript, positions, Depth.MATCHED)
            case Task.SCREEN_CLAIMS | Task.SCREEN_OTHERS:
                self._research.match(transcript, positions, Depth.SCREENED)
            case Task.FIND_EVIDENCE | Task.JUDGE:
                for position in positions:
                    self._research.finding(transcript, position)

    def _position(self, sentence: DeskSentence) -> int | None:
        with self._file.reading() as db:
            position = transcripts.position_of(db, sentence.transcript, sentence.id)
            if position is None:
                return None
            now = transcripts.sentence(db, sentence.transcript, position)
        return position if now.text == sentence.text else None
