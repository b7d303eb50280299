"""Which series of the fitting measures an assertion is about, and which answers to give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from claimsift.checking.statistics import deriving
from claimsift.checking.statistics.deriving import Figures
from claimsift.checking.statistics.fitting import Fit, Fitter
from claimsift.checking.statistics.questions import questions_of
from claimsift.checking.statistics.subjects import NUMBER, RATE
from claimsift.checking.statistics.topics import Topic
from claimsift.checking.statistics.views import View
from claimsift.checking.statistics.working import Outcome, Unsettled, Working
from claimsift.claims.policies import SURE
from claimsift.languages.places import GROUPS, WORLD, keys_for
from claimsift.languages.statistics import listed
from claimsift.records.spans import Span
from claimsift.records.statistics import Frequency, Series

VIEWS_TRIED = 6
SURE_OF_THE_MEASURE, SURE_TO_SUPPORT = 0.9, 0.55
"""The chances that a table needs to oppose a claim, and to support one that has no figure."""
SURE_OF_THE_READING = 0.85
AS_LIKELY = 0.25
"""A measure that is less likely than the best by more than this has no say."""
_FINEST_FIRST = get_args(Frequency)


class Answer(NamedTuple):
    view: View
    result: list[Working] | Unsettled
    chance: float = 0
    """That the series is of the claim's measure."""

    @property
    def outcome(self) -> Outcome:
        if isinstance(self.result, Unsettled):
            return Outcome.OPEN
        return min(working.outcome for working in self.result)

    def left_open(self, key: str, **fields: object) -> Answer:
        """Return it with its calculation, no side, and the reason."""
        if isinstance(self.result, Unsettled):
            return self
        *others, last = (each.opened() for each in self.result)
        return self._replace(result=[*others, last.noting(key, **fields)])


class Candidate(NamedTuple):
    view: View
    fit: Fit
    objection: Unsettled | None


def answers_to(found: Sequence[tuple[Topic, Fit, Fitter]]) -> list[Answer]:
    """Return the best answer from one assertion's fits, or two that disagree."""
    candidates = sorted((each for its in found for each in _candidates(*its)), key=_preference)
    if not (exact := [each for each in candidates if not each.objection][:VIEWS_TRIED]):
        return [Answer(view, objection) for view, _, objection in candidates[:1] if objection]
    answers: list[Answer] = []
    for view, fit, _ in exact:
        # A rank reads every place's series, so one that could have no say is not worked out.
        if all(fit.chance >= each.chance - AS_LIKELY for each in answers):
            answers.append(worked_out(view, fit.chance))
    if not (worked := [each for each in answers if not isinstance(each.result, Unsettled)]):
        return [min(answers, key=lambda each: getattr(each.result, "reason", "") == "other unit")]
    least = max(each.chance for each in worked) - AS_LIKELY
    worked = _comparable([each for each in worked if each.chance >= least])
    if any(each.chance >= SURE_OF_THE_MEASURE for each in worked):
        worked = [each for each in worked if each.chance >= SURE_OF_THE_MEASURE or each.outcome]
    best = max(worked, key=lambda each: each.outcome)
    for other in worked:
        differs = other.outcome == -best.outcome != 0 and other.view.subject != best.view.subject
        if differs and not _names_its_column(best, other):
            pairs = (best, other), (other, best)
            return [a.left_open("other table", series=b.view.subject.name) for a, b in pairs]
    return [best]


def worked_out(
    view: View, chance: float = 1, when: Span | None = None, start: Span | None = None
) -> Answer:
    try:
        questions = questions_of(view.topic, view.step, when, start)
        answer = Answer(view, list(map(view.work_out, questions)), chance)
    except Unsettled as unsettled:
        return Answer(view, unsettled)
    # A figure that agrees is itself a sign that the claim and the table were understood.
    assertion = view.topic.assertion
    agrees = answer.outcome is Outcome.SUPPORTS
    if answer.outcome and not view.trusted and not (agrees and assertion.figure):
        if assertion.parts.confidence < (SURE if agrees else SURE_OF_THE_READING):
            return answer.left_open("doubted")
        if chance < (SURE_TO_SUPPORT if agrees else SURE_OF_THE_MEASURE):
            return answer.left_open("other measure")
    return answer


def _names_its_column(best: Answer, other: Answer) -> bool:
    """Return whether a figure with decimals says which of one table's columns is meant."""
    figure = best.view.topic.assertion.figure
    is_exact = figure is not None and figure.step < 1 and not figure.hedge
    return is_exact and best.view.series.source == other.view.series.source


def _comparable(worked: list[Answer]) -> list[Answer]:
    """A count and its rate may both be meant of a change. Places compare in one of them only."""
    worked = [each for each in worked if not each.view.figures.notes] or worked
    first = worked[0].view
    assertion = first.topic.assertion
    if assertion.kind != "change" or not assertion.figure:
        worked = [each for each in worked if each.view.is_rate == first.is_rate]
    # A finer table sees what a yearly one hides.
    source, frequency = first.series.source, first.series.frequency
    return [
        each
        for each in worked
        if each.view.series.source == source or each.view.series.frequency == frequency
    ]


def _candidates(topic: Topic, fit: Fit, fitter: Fitter) -> Iterator[Candidate]:
    assertion, figures = topic.assertion, fit.figures
    place, rival = assertion.place, assertion.against
    for each in (place, None if "rank" in assertion.parts.flags else rival):
        if each and each.key in GROUPS and not fit.objection and each.key not in figures.places():
            whole = deriving.for_a_group(figures, each.key or "", each.name, fitter.population)
            figures = whole or figures
    for series in _series(topic, figures):
        view = View(figures, series, topic)
        yield Candidate(view, fit, fit.objection or _other_place(topic, figures, series))


def _series(topic: Topic, figures: Figures) -> Sequence[Series]:
    """Return the claim's own, or else that of a table's one place, of its country or the world."""
    place = topic.assertion.place
    key = place.key or topic.home if place else ""
    if own := figures.series(keys_for(key)):
        return own
    if len(keys := figures.places()) == 1 and not (key and keys[0]):
        return figures.series(keys)
    return () if key.isupper() else figures.series(keys_for(topic.home or WORLD))


def _other_place(topic: Topic, figures: Figures, series: Series) -> Unsettled | None:
    place, key, home = topic.assertion.place, series.place_key, topic.home
    if not place:
        return Unsettled("which place") if key == WORLD and len(figures.places()) > 1 else None
    if key == place.key or (not home and key in keys_for(place.key)):
        return None
    if not place.key or key in keys_for(place.key):
        return Unsettled("which place") if home or key.isupper() or key == WORLD else None
    if key:
        return Unsettled("other place", claimed=place.name, place=series.place)
    return None if place.key == home else Unsettled("no place")


def _preference(candidate: Candidate) -> tuple[object, ...]:
    """A share before a count, a count before a rate per head, and a fine table before a coarse."""
    view, fit, objection = candidate
    if objection:
        return 1, -round(fit.chance + fit.relevance, 2), objection is fit.objection
    assertion, named, frequency = view.topic.assertion, view.topic.named, view.series.frequency
    span = assertion.span
    counted = (
        NUMBER in named
        or bool(assertion.figure and not assertion.figure.unit)
        or assertion.parts.predicate.lower() in listed("words", "counting")
    )
    return (
        0,
        fit.chance < SURE_OF_THE_MEASURE,
        bool(view.figures.notes),
        (view.unit == "%") == counted,
        view.unit.startswith("per") != (RATE in named or bool(view.topic.per)),
        view.subject.is_real != (assertion.kind == "change"),
        not (span and span.months == 12 and frequency == "year" and view.unit != "%"),
        _FINEST_FIRST.index(frequency),
        -fit.chance,
    )
