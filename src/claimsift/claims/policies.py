"""What follows from a comparison: the same claim, a side, a repeat, or one entry of a digest."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from claimsift.claims.comparison import DIFFERENT, SAME, UNKNOWN, Comparison, compared
from claimsift.claims.statements import Statement
from claimsift.claims.tolerances import Likeness
from claimsift.languages import GRAMMAR
from claimsift.languages.terms import folded_set, folded_words, is_first_person, terms
from claimsift.reading.speakers import is_same_person

OF_THE_SUBJECT = ("dates", "places", "measures", "groups", "names")
DIFFERENCES = ("figures", "dates", "negation", "direction", *OF_THE_SUBJECT[1:], "mode")
SURE = 0.7
"""The confidence that a reading needs before a table may oppose it."""
FAR_APART = 1.75
"""A speaker may move a figure along as time passes, but so many times as much is another claim."""
MONTHS_UNTIL_OUTDATED = 9
"""A figure that was given so long before may have moved since, as from one budget to the next."""
DAYS_OF_ONE_GOVERNMENT = 365
"""Two speakers' "we" may be the same within this time."""

_NEGATIONS, _PRONOUNS = folded_set(GRAMMAR.negations), folded_set(GRAMMAR.pronouns)
_PERSONS = folded_set((*GRAMMAR.somebody, *GRAMMAR.second_person))


def differences(pairs: Iterable[Comparison]) -> tuple[str, ...]:
    """Return the parts in which any of the pairs differs, by the names that users see."""
    found = {name for pair in pairs for name, differs in _differing(pair).items() if differs}
    return tuple(name for name in DIFFERENCES if name in found)


def of_the_subject(pairs: Sequence[Comparison]) -> tuple[str, ...]:
    """Return how the nearest pair is about something else, if it has a subject in common at all."""
    found = differences(pair for pair in pairs[:1] if pair.overlap)
    return tuple(name for name in found if name in OF_THE_SUBJECT)


def with_check(claim: Statement, check: Statement) -> list[Comparison]:
    """Compare a claim with a checked one, which often comes as "X said" or "a video shows"."""
    own = (replace(a, mode="stated") if a.mode == "reported" else a for a in check.assertions)
    return compared(claim, check._replace(assertions=tuple(own)))


def is_another_claim(pairs: Sequence[Comparison]) -> bool:
    """Return whether no pair has one measure, place, time and people, however alike the words."""
    return bool(pairs) and all(
        DIFFERENT in (pair.measure, pair.place, pair.period)
        or _has_another_we(pair)
        or _are_far_apart(pair)
        or (all(pair.narrowed) and pair.measure is SAME)
        for pair in pairs
    )


def may_take_a_side(pair: Comparison) -> bool:
    """Return whether theirs asserts something of the same measure, group, place and time.

    A narrower figure can bear out a count, since three primary schools are three schools.
    """
    ours, theirs = pair.ours, pair.theirs
    if "asked" in (ours.mode, theirs.mode) or DIFFERENT in (pair.place, pair.period):
        return False
    if pair.figures and pair.figure is DIFFERENT and pair.months_older >= MONTHS_UNTIL_OUTDATED:
        return False
    if ours.kind == "other":
        return True
    is_a_count = ours.figure and ours.figure.unit != "percent" and pair.figure is SAME
    parted = pair.parted[0] or (pair.parted[1] and not is_a_count)
    return not (parted or DIFFERENT in (pair.measure, pair.against))


def is_repeat(ours: Statement, theirs: Statement) -> bool:
    """Return whether a sentence that is close in meaning says the claim again."""
    pairs = compared(ours, theirs)
    return not differences(pairs) and (bool(pairs) or wording(ours, theirs, pairs) is not DIFFERENT)


def not_folded(
    ours: Statement, theirs: Statement, together: bool, least: Likeness = UNKNOWN
) -> tuple[str, ...]:
    """Return what keeps two sentences from being one entry, where only one of them is shown.

    `together` is whether they share a transcript, and `least` how alike their `wording` must be.
    """
    pairs = compared(ours, theirs)
    found = differences(pairs)
    figures = (sum(bool(a.figure) for a in each.assertions) for each in (ours, theirs))
    if "figures" not in found and max(figures) > sum(pair.restated for pair in pairs):
        found = ("figures", *found)
    if not found and wording(ours, theirs, pairs) < least:
        found = ("wording",)
    return found + ("context",) * (not _mean_the_same(ours, theirs, together))


def wording(ours: Statement, theirs: Statement, pairs: Sequence[Comparison]) -> Likeness:
    """Compare the words that are no figure or time. They differ if each has some of its own.

    This catches what no part holds, and what the reader misreads.
    """
    first, second = _words(ours), _words(theirs)
    own = first - second, second - first
    if "not" in first ^ second or any(map(_has_swapped_words, pairs)):
        return DIFFERENT
    # A single word may be the verb of a direction, as in "rose" and "increased".
    directed = any(min(pair.direction, pair.measure, pair.group) is SAME for pair in pairs)
    if not any(own) or (directed and all(len(words) == 1 for words in own)):
        return SAME
    return DIFFERENT if all(own) else UNKNOWN


@lru_cache(maxsize=10_000)
def points_back(text: str) -> bool:
    """Return whether only what came before tells who "he" or "you" is, or what "it" is."""
    words = [word.partition("'")[0] for word in folded_words(text)]
    named = any(word[:1].isupper() and terms(word) for word in text.split()[1:])
    opening = next((word for word in words if word in _PRONOUNS or terms(word)), None)
    unnamed = not named and not _PERSONS.isdisjoint(words)
    bare = not any(term.isalpha() and term != "percent" for term in terms(text))
    return unnamed or bare or not _PRONOUNS.isdisjoint([opening, *words[-1:]])


def _differing(pair: Comparison) -> dict[str, bool]:
    denied = [each.mode == "denied" for each in (pair.ours, pair.theirs)]
    # "Why is crime up?" is read as stated, since it takes that for granted, but it is a question.
    asks = [said.text.rstrip(' "”»').endswith(("?", "؟")) for said in (pair.we, pair.they)]
    return {
        "figures": not pair.restated and (bool(pair.figures) or pair.figure is DIFFERENT),
        "negation": denied[0] != denied[1],
        "direction": pair.direction is DIFFERENT,
        "dates": pair.period is DIFFERENT,
        "places": DIFFERENT in (pair.place, pair.against),
        "measures": pair.measure is DIFFERENT,
        "groups": pair.group is DIFFERENT and pair.ours.kind != "other",
        "names": pair.actor is DIFFERENT and (not pair.are_speakers or _has_another_we(pair)),
        "mode": (pair.mode is DIFFERENT and not any(denied)) or asks[0] != asks[1],
    }


def _has_swapped_words(pair: Comparison) -> bool:
    """Return whether each part has the other's words, as when China owes Japan, not the reverse."""
    ours, theirs = (
        [set(terms(getattr(each.parts, role) or "")) for role in ("actor", "place", "group")]
        for each in (pair.ours, pair.theirs)
    )
    crossed = [its - other for its, other in zip(ours, theirs, strict=True)]
    return sum(not words.isdisjoint(set().union(*theirs)) for words in crossed) > 1


def _are_far_apart(pair: Comparison) -> bool:
    sizes = (sorted(abs(each.value) for each in both) for both in pair.figures)
    return bool(pair.figures) and all(larger > FAR_APART * smaller for smaller, larger in sizes)


def _has_another_we(pair: Comparison) -> bool:
    apart = pair.are_speakers and pair.actor is DIFFERENT
    return apart and (pair.days_apart or 0) > DAYS_OF_ONE_GOVERNMENT


def _mean_the_same(ours: Statement, theirs: Statement, together: bool) -> bool:
    first, second = ours.said, theirs.said
    one_speaker = (
        is_same_person(first.speaker, second.speaker)
        if first.speaker and second.speaker
        else together and not (first.speaker or second.speaker)
    )
    if points_back(first.text) or points_back(second.text):
        return together and one_speaker
    return one_speaker or not (is_first_person(first.text) or is_first_person(second.text))


def _words(statement: Statement) -> set[str]:
    text = statement.said.text
    for each in statement.assertions:
        times = (period.text for period in (each.period, each.since) if period and period.span)
        for words in (*(q.text for q in (each.figure, each.baseline) if q), *times):
            text = text.replace(words, " ")
    negated = any(word in _NEGATIONS or word.endswith("n't") for word in folded_words(text))
    return {*terms(text), *["not"] * negated}
