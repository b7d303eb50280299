"""The measures that fit an assertion, found by meaning and put into the assertion's own form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from claimsift.checking.statistics import deriving
from claimsift.checking.statistics.deriving import Figures
from claimsift.checking.statistics.grading import Grade, graded, query_of
from claimsift.checking.statistics.subjects import (
    DEFICIT,
    GDP,
    GROWTH,
    SHARE,
    Subject,
    subject_of,
    telling,
)
from claimsift.checking.statistics.topics import Topic
from claimsift.checking.statistics.working import Unsettled
from claimsift.claims.concepts import concepts_in, kinds
from claimsift.languages.places import GROUPS, is_country, keys_for
from claimsift.languages.statistics import senses
from claimsift.languages.tokens import tokens_of
from claimsift.library.catalogue import Near
from claimsift.library.series import SeriesIndex
from claimsift.records.assertions import Place
from claimsift.runtime.embedder import shared_embedder

GRADED = 10
"""The closest measures that the model reads for each topic."""
LEAST_CLOSENESS, FARTHEST_FROM_BEST = 0.22, 0.6
CLOSE = 0.5
"""The closeness that a measure needs unless the model is sure of it."""
ON_THE_SUBJECT, SAME_THING = 0.9, 0.5
"""The probabilities that a chart needs, and a calculation."""
OWN_WORDS, NARROWER = 0.5, 0.4
"""The shares of a probability that a claim's own words move to "same", or take from it."""

_FORMS = {"per head", "of gdp"}
_PER_HEAD = re.compile(r",? ?\bper (?:capita|head|person)\b", re.IGNORECASE)


class Fit(NamedTuple):
    figures: Figures
    chance: float
    """That it is the very measure."""
    relevance: float
    """That it is on the subject."""
    objection: Unsettled | None = None


class Fitter:
    """For the tables of one library, while they stay the same."""

    def __init__(self, index: SeriesIndex) -> None:
        self._index, self._catalogue = index, index.catalogue()

    def placed(self, topic: Topic) -> Topic:
        """Return it with a place that the tables know by name, whichever part that is in."""
        assertion = topic.assertion
        for role in ("place", "actor", "group"):
            tokens = tokens_of(words := getattr(assertion.parts, role))
            found = self._catalogue.places.at(tokens, 0)
            # "Exports to China" are not China's.
            is_a_partner = role == "group" and found and is_country(found.sense) and topic.home
            named = role != "place" and (assertion.parts.place or is_a_partner)
            is_known = assertion.place and found and found.sense in keys_for(assertion.place.key)
            if found and found.last == len(tokens) and not (named or is_known or words.islower()):
                place = Place(key=found.sense, name=words, text=words)
                group = None if role == "group" else assertion.group
                return topic._replace(assertion=replace(assertion, group=group, place=place))
        return topic

    def fits(self, topics: Sequence[Topic]) -> list[list[Fit]]:
        """Return those on each topic's subject. The models read all the topics in one batch."""
        shared_embedder().remembered([words for each in topics for words in _searched(each)])
        near = [self._closest(_searched(each), _places(each)) for each in topics]
        pairs = zip(topics, near, strict=True)
        graded([(topic.query, each.measure.described) for topic, its in pairs for each in its])
        return [list(self._fits(*each)) for each in zip(topics, near, strict=True)]

    def _closest(self, texts: list[str], places: set[str] | None) -> list[Near]:
        vectors = np.array([*shared_embedder().remembered(texts).values()])
        found = self._catalogue.closest(" ".join(texts), vectors, places, GRADED)
        least = max([LEAST_CLOSENESS, *(each.closeness - FARTHEST_FROM_BEST for each in found)])
        return [each for each in found if each.closeness >= least]

    def _fits(self, topic: Topic, near: list[Near]) -> Iterator[Fit]:
        grades = graded([(topic.query, each.measure.described) for each in near])
        for (number, measure, closeness), grade in zip(near, grades, strict=True):
            if (relevance := 1 - grade.unrelated) < ON_THE_SUBJECT:
                continue
            figures = deriving.stored(self._index, number, measure)
            if topic.basis != "per head" and _PER_HEAD.search(measure.described):
                # GDP per head is another measure than GDP, and gives it with the population.
                (whole,) = graded([(topic.query, _PER_HEAD.sub("", measure.described))])
                if grade.same < SAME_THING <= whole.same:
                    grade = Grade(same=0, proportion=whole.same)
            grade = _by_their_words(grade, topic, figures.subject)
            if not _is_on_its_subject(topic, figures.subject, grade, closeness):
                continue
            formed = self._formed(topic, figures, grade) if grade.same_thing >= SAME_THING else None
            if formed:
                yield Fit(formed, grade.same_thing, relevance)
            if formed is not figures:
                yield Fit(
                    figures, grade.same_thing, relevance, _objection(topic, figures.subject, grade)
                )

    def _formed(self, topic: Topic, figures: Figures, grade: Grade) -> Figures | None:
        """Return it in the claim's form. Words and units decide that before the model does."""
        subject, figure = figures.subject, topic.assertion.figure
        as_it_is = grade.same >= grade.same_thing / 2
        is_total = not (subject.basis or subject.is_growth)
        level = figure if figure and topic.assertion.gives_a_level else None
        is_a_shortfall = DEFICIT in topic.named and DEFICIT not in subject.mentioned
        if is_a_shortfall or grade.opposite > max(grade.same, grade.total + grade.proportion):
            if not (turned := _opposite(figures)):
                return None
            figures, as_it_is = turned, True
        if topic.basis and topic.basis != subject.basis:
            if subject.basis == "share" and as_it_is:
                return figures
            return self._divided(figures, topic) if is_total else None
        if is_total and level and level.unit == "percent" and GROWTH not in topic.named:
            share = None if as_it_is or subject.unit else self._divided(figures, topic)
            return share or figures
        is_a_share = subject.unit == "%" and level and level.unit == "percent"
        if (
            topic.basis
            or as_it_is
            or not subject.basis
            or (is_a_share and subject.basis == "share")
        ):
            return figures if topic.basis or as_it_is or level else None
        by = self._gdp if subject.basis == "of gdp" else self.population
        by = self._population_growth if subject.is_growth else by
        of_everyone = subject.basis != "share" or SHARE in subject.mentioned
        return deriving.multiplied(figures, by) if by and of_everyone else None

    def _divided(self, total: Figures, topic: Topic) -> Figures | None:
        if topic.basis == "of the world":
            return deriving.share_of_the_world(total)
        if topic.basis == "of gdp":
            alike = self._gdp and total.subject.unit == self._gdp.subject.unit
            fits = (
                self._gdp if alike and not (total.subject.is_real or total.subject.is_gdp) else None
            )
            return fits and deriving.divided(total, fits, "of gdp", "%")
        unit = f"per {topic.per:,}" if topic.per else total.subject.unit if topic.basis else "%"
        people = self.population
        if people and people.subject == total.subject:
            return None
        if unit == "%" and not senses("people").within(tokens_of(total.subject.name)):
            return None
        return people and deriving.divided(total, people, topic.basis or "share", unit)

    @cached_property
    def population(self) -> Figures | None:
        found = self._named("population", "The country has a population of 20 million.")
        return next((f for f in found if not (f.subject.unit or GROWTH in f.subject.named)), None)

    @cached_property
    def _population_growth(self) -> Figures | None:
        found = self._named("population growth", "Population growth was 2% last year.")
        return next((each for each in found if each.subject.is_growth), None)

    @cached_property
    def _gdp(self) -> Figures | None:
        found = self._named("GDP", "The country's GDP was $500 billion.")
        nominal = (each for each in found if not (each.subject.is_real or each.subject.basis))
        return next((each for each in nominal if GDP in each.subject.named), None)

    def _named(self, words: str, example: str) -> list[Figures]:
        """Return the measures that a plain claim about them fits, that with most places first."""
        near = self._closest([words], None)
        grades = graded([(query_of(words, example), each.measure.described) for each in near])
        found = [
            deriving.stored(self._index, number, measure)
            for (number, measure, _), grade in zip(near, grades, strict=True)
            if grade.same >= SAME_THING and not subject_of(measure).named & kinds("parts")
        ]
        return sorted(found, key=lambda each: -len(each.places()))


def _searched(topic: Topic) -> list[str]:
    """The reader may mark too little as the measure, so its clause is searched for as well."""
    return [*filter(None, [topic.assertion.topic]), topic.query.partition(" | ")[2]]


def _places(topic: Topic) -> set[str] | None:
    if not (topic.assertion.place and (key := topic.assertion.place.key)):
        return None
    return {"", topic.home, *keys_for(key), *GROUPS.get(key, ())} if key.isupper() else None


def _is_on_its_subject(topic: Topic, subject: Subject, grade: Grade, closeness: float) -> bool:
    """Return whether something besides the model says so. Car prices are not those of petrol."""
    ours = telling(topic.assertion.group or "") - subject.mentioned - _FORMS
    theirs = (subject.named & kinds("parts")) - concepts_in(topic.said.text) - _FORMS
    is_sure = grade.same_thing >= ON_THE_SUBJECT and bool(topic.assertion.measure)
    if ours and theirs and (ours & kinds("parts") or not is_sure):
        return False
    # Another language has no words in common, but may have the concept.
    shared = topic.named & subject.named & kinds("measures")
    return is_sure or closeness >= CLOSE or bool(shared)


def _by_their_words(grade: Grade, topic: Topic, subject: Subject) -> Grade:
    """Return it surer if the claim has just the measure's words, and less so if it narrows them."""
    ours = (telling(topic.assertion.topic) | (topic.named & {GDP})) - {GROWTH}
    named = subject.named & (telling(subject.name) | kinds("parts")) - {GROWTH}
    if topic.assertion.kind == "comparison" and not topic.assertion.figure:
        named -= {"of gdp"}  # Places are mostly compared by such shares.
    if not (ours and named <= ours):
        return grade
    if (more := ours - subject.mentioned - _FORMS) & (kinds("parts") | kinds("measures")):
        return Grade._make([*(each * (1 - NARROWER) for each in grade[:4]), *grade[4:]])
    # Whether GDP has to be real is for the calculation to say.
    share = 0 if more else 1 if subject.is_gdp else OWN_WORDS
    return grade._replace(same=grade.same + share * grade.related)


def _opposite(figures: Figures) -> Figures | None:
    values = [point.value for each in figures.series(figures.places()[:5]) for point in each.points]
    is_balance = min(values, default=0) < 0
    return (
        deriving.opposite(figures, is_balance)
        if is_balance or figures.subject.unit == "%"
        else None
    )


def _objection(topic: Topic, subject: Subject, grade: Grade) -> Unsettled:
    if grade.same_thing >= SAME_THING:
        return Unsettled("other unit")
    group = topic.assertion.group
    if group and concepts_in(group).isdisjoint(subject.mentioned):
        return Unsettled("narrower", words=group)
    return Unsettled("other measure")
