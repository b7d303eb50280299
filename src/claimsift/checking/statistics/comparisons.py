"""One place against another, or its rank among many."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from claimsift.checking.statistics.changes import between
from claimsift.checking.statistics.questions import Question
from claimsift.checking.statistics.timelines import Timeline
from claimsift.checking.statistics.working import (
    Amount,
    Outcome,
    Sentence,
    Unsettled,
    Value,
    Working,
    exceeds,
    settled,
)
from claimsift.claims.places import PEERS
from claimsift.languages.places import GROUPS, WORLD, is_country, keys_for

Others = Callable[[Callable[[str], bool]], Sequence[Timeline]]
"""The same measure for the places whose keys pass a test."""

FEWEST_IN_THE_WORLD, FEWEST_STATES = 100, 3
SHARE_OF_A_LARGE_GROUP, LARGE_GROUP = 0.8, 10
CLOSE_IN_RANK = 0.04
"""Another source may order two places that are so close the other way."""
AMONG_THE_FIRST = 0.15
"""The share of places that may each be "one of the highest"."""


def comparison(question: Question, timeline: Timeline, others: Others) -> Working:
    rivals = keys_for(question.rival or "") - {timeline.series.place_key}
    if not (found := others(rivals.__contains__)):
        raise Unsettled("no rival")
    rival, workings, figure = found[0], [], question.figure
    if figure and figure.unit == "percent" and figure.text.replace(" ", "").isalpha():
        # "Half the average" is a ratio, and "a third less" a difference.
        as_a_ratio = replace(figure, value=figure.value / 100, unit="times", step=0.1)
        working = comparison(replace(question, figure=as_a_ratio, direction=0), timeline, others)
        if working.outcome is Outcome.SUPPORTS:
            return working
    for ours in _values(question, timeline):
        if theirs := rival.at(ours.span):
            for each in between(question, timeline, theirs, ours, "versus"):
                fields = {**each.sentence.fields, "rival": rival.series.place}
                workings.append(replace(each, sentence=Sentence(each.sentence.key, fields)))
    if not workings:
        raise Unsettled("no rival")
    return settled(workings[0], workings[1:])


def rank(question: Question, timeline: Timeline, others: Others) -> Working:
    own, group = timeline.series.place_key, question.rival or WORLD
    if group == PEERS:
        american = own.startswith("US-")
        peers = others(
            lambda key: key.startswith("US-") if american else key.islower() or not key.isascii()
        )
        peers = [each for each in peers if each.series.place_key != "US-DC" or own == "US-DC"]
        needed = 45 if american else FEWEST_STATES
    elif group == WORLD:
        peers, needed = others(is_country), FEWEST_IN_THE_WORLD
    elif members := GROUPS.get(group):
        peers = others(members.__contains__)
        needed = round(len(members) * (SHARE_OF_A_LARGE_GROUP if len(members) > LARGE_GROUP else 1))
    else:
        raise Unsettled("unclear")
    if all(each.series.place_key != own for each in peers):
        raise Unsettled("no rival")
    first, *equal = (
        _ranked(question, timeline, v, peers, needed) for v in _values(question, timeline)
    )
    return settled(first, equal)


def _values(question: Question, timeline: Timeline) -> list[Value]:
    if question.start or question.back:
        raise Unsettled("unclear")
    first, equal, _ = timeline.readings(question.when)
    return [first, *equal]


def _ranked(
    question: Question, timeline: Timeline, ours: Value, peers: Sequence[Timeline], needed: int
) -> Working:
    values = [(value, each) for each in peers if (value := each.at(ours.span))]
    values.sort(key=lambda pair: -question.direction * pair[0].value)
    position = 1 + sum(question.direction * (value.value - ours.value) > 0 for value, _ in values)
    order = question.order or math.ceil(len(values) * AMONG_THE_FIRST)
    if len(values) < max(2, order) or (len(values) < needed and position <= order):
        raise Unsettled("too few")
    other, its = values[order - 1 if position != order else position % len(values)]
    holds = position == order if question.order else position <= order
    close = exceeds(other.value - ours.value, ours.value, CLOSE_IN_RANK) is Outcome.OPEN
    close = close or (not question.order and position <= len(values) / 2)
    fields = {
        **{"value": Amount(ours.value, timeline.unit), "period": ours.period, "rank": position},
        **{
            "count": len(values),
            "rival": its.series.place,
            "old": Amount(other.value, timeline.unit),
        },
        "its rank": 1 + [each for _, each in values].index(its),
    }
    return Working(
        outcome=Outcome.SUPPORTS if holds else Outcome.OPEN if close else Outcome.OPPOSES,
        sentence=Sentence("rank high" if question.direction > 0 else "rank low", fields),
        values=(other, ours),
        claimed=question.order,
        found=position,
        compared="rank",
    )
