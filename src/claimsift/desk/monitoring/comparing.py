"""Whether two sentences, from any transcripts, make the same claim."""

import math
import re
import threading
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import pairwise

from claimsift.checking.differences import Details, details, differences
from claimsift.checking.quantities.reading import direction_of, quantities_in
from claimsift.checking.relevance import cuts
from claimsift.checking.repeats import WORDINGS_CONSIDERED
from claimsift.checking.who_and_where import names_differ, names_in
from claimsift.checking.wording import Wording, bare
from claimsift.desk.store import DeskFile
from claimsift.fingerprints import fingerprint
from claimsift.languages import GRAMMAR
from claimsift.languages.terms import folded_set, folded_words, terms
from claimsift.reading.speakers import is_same_person
from claimsift.records.digests import Saying
from claimsift.records.documents import Document, Sentence
from claimsift.runtime.embedder import shared_embedder

FEWEST_TERMS = 2
_OPPOSITE_HEDGES = ({"over", "under"}, {"over", "nearly"})
_DIRECTIONS = {1: "+", -1: "-"}
_PAUSE = re.compile("[,;:،؛–—]|--")
_FIRST_PERSON, _SOMEBODY = folded_set(GRAMMAR.first_person), folded_set(GRAMMAR.somebody)
_SECOND_PERSON, _PRONOUNS = folded_set(GRAMMAR.second_person), folded_set(GRAMMAR.pronouns)


class Pool:
    """Sayings by their words."""

    def __init__(self, sayings: Sequence[Saying]) -> None:
        self._sayings = sayings
        self._wording = _wording_of(tuple((each.claim, each.language) for each in sayings))

    def worded_like(self, saying: Saying) -> list[Saying]:
        words = {*terms(saying.claim)}
        alike = self._wording.sharing(words, cuts().repeat_shared_words, WORDINGS_CONSIDERED)
        return [
            self._sayings[sentence.index]
            for said in alike
            if len(words.intersection(terms(said[0].text))) >= FEWEST_TERMS
            for sentence in said
        ]


@lru_cache(maxsize=2)
def _wording_of(texts: tuple[tuple[str, str], ...]) -> Wording:
    said = (Sentence(index=at, text=text, language=code) for at, (text, code) in enumerate(texts))
    return Wording(Document(name="", sentences=tuple(said)))


class Meanings:
    """Which sentences are close in meaning. The model is asked once about each pair."""

    def __init__(self, file: DeskFile) -> None:
        self._file = file
        self._unsaved: dict[str, bool] = {}
        self._lock = threading.Lock()

    def close_to(self, saying: Saying, others: Sequence[Saying]) -> list[Saying]:
        ours = saying.claim
        pairs = {each.claim: fingerprint(sorted((ours, each.claim))) for each in others}
        close = {text: True for text in pairs if bare(text) == bare(ours)}
        with self._file.reading() as db, self._lock:
            for text, pair in pairs.items():
                row = db.execute(
                    "SELECT close FROM comparisons WHERE (pair, basis) = (?, ?)",
                    (pair, self._basis),
                ).fetchone()
                if row or pair in self._unsaved:
                    close[text] = bool(row[0]) if row else self._unsaved[pair]
        if new := [text for text in pairs if text not in close]:
            vectors = shared_embedder().remembered([ours, *new])
            close |= {text: bool(vectors[text] @ vectors[ours] >= cuts().repeat) for text in new}
            with self._lock:
                self._unsaved |= {pairs[text]: close[text] for text in new}
        return [each for each in others if close[each.claim]]

    def save(self) -> None:
        """Apart from comparing, so that a reader never waits for another program's write."""
        with self._lock:
            rows = [(pair, self._basis, close) for pair, close in self._unsaved.items()]
        if rows:
            with self._file.writing() as db:
                db.executemany("REPLACE INTO comparisons VALUES (?, ?, ?)", rows)
            with self._lock:
                for pair, *_ in rows:
                    self._unsaved.pop(pair, None)

    @cached_property
    def _basis(self) -> str:
        return fingerprint(shared_embedder().fingerprint, cuts().repeat)


def unlike(first: Saying, second: Saying) -> tuple[str, ...]:
    """What keeps two sentences in much the same words from being one claim.

    It is stricter than a report's repeats, which are read beside their claim and hide nothing.
    """
    found = list(_in_their_words(first.claim, second.claim, first.date, second.date))
    if first.place and second.place and first.place.casefold() != second.place.casefold():
        found.append("places")
    if not all(_means_the_same_there(a, b) for a, b in ((first, second), (second, first))):
        found.append("context")
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=50_000)
def _in_their_words(
    first: str, second: str, first_said: str | None, second_said: str | None
) -> tuple[str, ...]:
    # "Last year" can only be placed if both days are known.
    days = (first_said, second_said) if first_said and second_said else (None, None)
    found = differences(first, second, *days)
    ours, theirs = details(first, days[0]), details(second, days[1])
    if "figures" not in found and not (_has_figures(ours, theirs) and _has_figures(theirs, ours)):
        found = ("figures", *found)
    if found:
        return found
    if names_differ(first, second):
        return ("names",)
    apart = _has_a_word_swapped(first, second) or _narrows(first, second) or _narrows(second, first)
    return ("wording",) if apart else ()


def figures_differ(first: str, second: str) -> bool:
    """Whether each has a figure that the other does not say."""
    ours, theirs = details(first), details(second)
    return not (_has_figures(ours, theirs) or _has_figures(theirs, ours))


def _has_figures(text: Details, other: Details) -> bool:
    """The very ones, since "over 3.5 million" bears out "nearly 5 million" without saying it."""
    return not other.unmatched_in(text) and all(
        any(
            math.isclose(abs(form.value), abs(ours.value))
            and form.highest == ours.highest
            and {form.hedge, ours.hedge} not in _OPPOSITE_HEDGES
            for form in other.forms_of(quantity)
            for ours in text.implied
        )
        for quantity in other.quantities
    )


def _has_a_word_swapped(first: str, second: str) -> bool:
    """An embedder takes taxes on the rich for taxes on the poor, and who owes for who is owed."""
    ours, theirs = subject_of(first), subject_of(second)
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    replaced = any(
        kind == "replace" and not ({*ours[a:b]} <= {*theirs} or {*theirs[c:d]} <= {*ours})
        for kind, a, b, c, d in blocks
    )
    shared = [t for t in ours if t in theirs], [t for t in theirs if t in ours]
    moved = [pair for pair in zip(*shared, strict=False) if pair[0] != pair[1]]
    return replaced or (len(moved) == 2 and moved[0] == moved[1][::-1])


def _narrows(text: str, other: str) -> bool:
    """Whether it has a word of its own just before one of the other's: youth unemployment."""
    theirs = {*subject_of(other)} - {*_DIRECTIONS.values()}
    return any(
        before and word and before[-1].isalpha() and before[-1] not in theirs and word[0] in theirs
        for phrase in _PAUSE.split(_without_figures(text))
        for before, word in pairwise(map(_sense, phrase.split()))
    )


def subject_of(text: str) -> list[str]:
    """Its terms without its figures, and with one sign for all the words of a direction."""
    return [term for word in _without_figures(text).split() for term in _sense(word)]


@lru_cache(maxsize=50_000)
def _sense(word: str) -> tuple[str, ...]:
    return (_DIRECTIONS[way],) if (way := direction_of(word)) else tuple(terms(word))


@lru_cache(maxsize=10_000)
def _without_figures(text: str) -> str:
    for quantity in sorted(quantities_in(text), key=lambda each: -each.start):
        text = f"{text[: quantity.start]} , {text[quantity.end :]}"
    return text


@lru_cache(maxsize=10_000)
def points_back(text: str) -> bool:
    """Whether only what came before tells who "he" or "you" is, or what "it" or a figure is."""
    words = _words(text)
    unnamed = not names_in(text) and not (_SOMEBODY | _SECOND_PERSON).isdisjoint(words)
    opening = next((word for word in words if word in _PRONOUNS or terms(word)), None)
    return unnamed or not _PRONOUNS.isdisjoint([opening, *words[-1:]]) or not subject_of(text)


def _means_the_same_there(saying: Saying, there: Saying) -> bool:
    together = saying.transcript is not None and saying.transcript == there.transcript
    one_speaker = (
        is_same_person(saying.speaker, there.speaker)
        if saying.speaker and there.speaker
        else together and not (saying.speaker or there.speaker)
    )
    if points_back(saying.claim):
        return together and one_speaker
    return one_speaker or _FIRST_PERSON.isdisjoint(_words(saying.claim))


def _words(text: str) -> list[str]:
    return [word.partition("'")[0] for word in folded_words(text)]
