"""Which of the library's series a claim is about, and which of their answers to give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from claimsift.checking.statistics.fitting import Fit, fit_of, topic_of
from claimsift.checking.statistics.questions import questions_of
from claimsift.checking.statistics.subjects import NUMBER, OF_GDP, RATE, REAL, subject_of
from claimsift.checking.statistics.views import View
from claimsift.checking.statistics.working import Outcome, Unsettled, Working
from claimsift.claims.concepts import concepts_in, kinds, words_for
from claimsift.claims.periods import day_of
from claimsift.claims.policies import SURE
from claimsift.claims.statements import Utterance
from claimsift.languages.places import key_of, keys_for
from claimsift.languages.statistics import listed
from claimsift.languages.tokens import tokens_of
from claimsift.library.series import SeriesIndex
from claimsift.records.assertions import Assertion, Place
from claimsift.records.spans import Span
from claimsift.records.statistics import Frequency

VIEWS_TRIED = 8
_FINEST_FIRST = get_args(Frequency)


class Answer(NamedTuple):
    view: View
    result: list[Working] | Unsettled
    when: Span | None = None
    """The period that the claim names."""

    @property
    def outcome(self) -> Outcome:
        if isinstance(self.result, Unsettled):
            return Outcome.OPEN
        return min(working.outcome for working in self.result)


def answer_to(
    assertions: list[Assertion], said: Utterance, indexes: Sequence[SeriesIndex]
) -> Answer | None:
    """Return the best answer to assertions that share a topic and a place."""
    first = assertions[0]
    views = (each for index in indexes for each in _views(first, said, index))
    if not (found := sorted(views, key=lambda each: _preference(first, *each))):
        return None
    if objection := found[0][1]:
        return Answer(found[0][0], objection, first.span)
    exact = [view for view, objection in found if objection is None][:VIEWS_TRIED]
    return _best([worked_out(view, assertions) for view in exact], first)


def worked_out(
    view: View, assertions: list[Assertion], when: Span | None = None, start: Span | None = None
) -> Answer:
    try:
        asked = [q for each in assertions for q in questions_of(each, view.step, when, start)]
        answer = Answer(view, list(map(view.work_out, asked)))
        doubted = any(each.parts.confidence < SURE for each in assertions) and not view.trusted
        if doubted and answer.outcome is Outcome.OPPOSES:
            raise Unsettled("doubted")
        return answer
    except Unsettled as unsettled:
        return Answer(view, unsettled, assertions[0].span)


def _best(answers: list[Answer], assertion: Assertion) -> Answer:
    """A count and its rate may both be meant of a change. Places compare in one of them only."""
    worked = [each for each in answers if not isinstance(each.result, Unsettled)]
    if not worked:
        return min(answers, key=lambda each: getattr(each.result, "reason", "") == "other unit")
    first = worked[0]
    if assertion.gives_a_level or assertion.kind != "change" or not assertion.figure:
        worked = [each for each in worked if each.view.is_rate == first.view.is_rate]
    # A finer table sees what a yearly one hides.
    source = first.view.series.source
    worked = [
        e
        for e in worked
        if e.view.series.source == source or e.view.series.frequency == first.view.series.frequency
    ]
    best = max(worked, key=lambda each: each.outcome)
    for other in worked:
        elsewhere = other.view.series.source != best.view.series.source
        if elsewhere and other.outcome == -best.outcome != 0 and isinstance(best.result, list):
            noted = best.result[-1].noting("other table", source=other.view.series.source)
            return best._replace(result=[*best.result[:-1], noted])
    return best


def _views(
    assertion: Assertion, said: Utterance, index: SeriesIndex
) -> Iterator[tuple[View, Unsettled | None]]:
    """Yield each with the reason why it cannot settle the assertion, if there is one."""
    assertion = _with_tables_place(assertion, index)
    read, home = topic_of(assertion), key_of(said.place) if said.place else ""
    key = assertion.place.key or home if assertion.place else ""
    around = concepts_in(said.text[assertion.start : assertion.end]) - kinds("parts")
    for number, measure in index.measures(words_for(read.named - kinds("forms")), [key]).items():
        subject = subject_of(measure)
        # The reader may mark "electricity" alone in "access to electricity".
        rest = (subject.needed & around) - kinds("forms")
        topic = read._replace(named=read.named | rest) if subject.needed & read.named else read
        if fit := fit_of(topic, subject):
            series = index.series(number, keys_for(key))
            if not series and len(keys := index.places_of(number)) == 1 and not (key and keys[0]):
                series = index.series(number, keys)
            if not series and not key.isupper():
                series = index.series(number, keys_for(home))
            for each in series:
                view = View(index, number, subject, each, topic, day_of(said.date))
                yield view, _objection(view, fit, assertion, home)


def _with_tables_place(assertion: Assertion, index: SeriesIndex) -> Assertion:
    """Return it with the place that only the tables know by name, whichever part that is in."""
    for role in ("place", "actor", "group"):
        tokens = tokens_of(words := getattr(assertion.parts, role))
        found = index.places().at(tokens, 0)
        named = role != "place" and assertion.parts.place
        if found and found.last == len(tokens) and not (named or words.islower()):
            group = None if role == "group" else assertion.group
            return replace(
                assertion, group=group, place=Place(key=found.sense, name=words, text=words)
            )
    return assertion


def _objection(view: View, fit: Fit, assertion: Assertion, home: str) -> Unsettled | None:
    place, key = assertion.place, view.series.place_key
    if fit.narrower:
        return Unsettled("narrower", words=fit.narrower)
    # Places are mostly compared by shares of GDP, so those may bear a comparison out.
    compares_places = assertion.kind == "comparison" and not (assertion.figure or assertion.rank)
    if fit.missing - ({OF_GDP} if compares_places else set()):
        return Unsettled("other measure")
    if not place or (place.key and key in keys_for(place.key)):
        return None
    if not place.key:
        return Unsettled("which place") if home or view.series.place_key.isupper() else None
    if key:
        return Unsettled("other place", claimed=place.name, place=view.series.place)
    return None if place.key == home else Unsettled("no place")


def _preference(
    assertion: Assertion, view: View, objection: Unsettled | None
) -> tuple[object, ...]:
    """A share before a count, a count before a rate per head, and a fine table before a coarse."""
    named, span = view.topic.named, assertion.span
    own_length = span and span.months == 12 and view.series.frequency == "year" and view.unit != "%"
    counted = (
        NUMBER in named
        or bool(assertion.figure and not assertion.figure.unit)
        or assertion.parts.predicate.lower() in listed("words", "counting")
    )
    return (
        objection is not None,
        bool(objection and objection.reason == "other measure"),
        -len(view.subject.needed & named),
        (view.unit == "%") == counted,
        view.unit.startswith("per") != (RATE in named or bool(view.topic.per)),
        (REAL in view.subject.allowed) != (assertion.kind == "change"),
        not own_length,
        _FINEST_FIRST.index(view.series.frequency),
    )
