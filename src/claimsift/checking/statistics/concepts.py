"""What a table or a claim is about, as concepts that both languages share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from claimsift.languages.places import places_among
from claimsift.languages.statistics import listed, senses, spellings
from claimsift.languages.terms import folded, terms
from claimsift.languages.tokens import Found, Phrases, Token, tokens_of
from claimsift.reading.statistics.units import PER
from claimsift.records.statistics import Measure

GDP, ECONOMY, GROWTH, PRICES = "gdp", "economy", "growth", "prices"
REAL, NOMINAL, RATE, NUMBER, SHARE = "real", "nominal", "rate", "number", "share"
OF_GDP = "of gdp"

_BRACKETS = re.compile(r"\(.*?\)")
_BREAKDOWN = re.compile(r"\s(?:by|حسب|بحسب|وفق)\s.*")
_AGES = re.compile(
    r"(?:\bage[ds]? |\by)?(?<![\d.,$-])(\d\d?)(?: ?(?:-|–|to|t) ?(\d\d))?\b"
    r"(?: ?\+| y(?:ea)?rs?\b| (?:and|or) over)?",
    re.IGNORECASE,
)
_OF_THE_POPULATION = re.compile(r"(?:%|percent\w*) of (?:the )?(?:total )?population\)", re.I)


class Subject(NamedTuple):
    """Of a measure. A word that the vocabulary lacks stands for itself, by its stem."""

    needed: frozenset[str]
    """A claim has to name all of these."""
    allowed: frozenset[str]
    """It may also name these."""
    name: str


@cache
def kinds(heading: str) -> frozenset[str]:
    """The concepts under "measures", "parts" or "forms"."""
    return frozenset(part for _, key in spellings(heading) for part in key.split("+"))


def concepts_among(tokens: Sequence[Token]) -> Iterator[Found[frozenset[str]]]:
    places = [at for at, token in enumerate(tokens) if token.word not in _unspoken()]
    stems = [tokens[at]._replace(word=_stem(tokens[at].word)) for at in places]
    for sense, first, last in _glossary().within(stems):
        yield Found(frozenset(sense.split("+")), places[first], places[last - 1] + 1)


def words_for(concepts: Iterable[str]) -> set[str]:
    """The terms that a table may have for them."""
    return {term for concept in concepts for term in _synonyms().get(concept, [concept])}


@lru_cache(maxsize=10_000)
def subject_of(measure: Measure) -> Subject:
    """A heading such as "Women" leans on its title. One such as "Robbery" stands alone."""
    own, own_asides = _telling(measure.name)
    general, general_asides = _telling(_BREAKDOWN.sub("", measure.title))
    alone = bool(own - kinds("parts") - {GROWTH}) or (bool(own) and not general)
    needed = own | (general & kinds("parts") if alone else general)
    allowed = (
        own | own_asides | general_asides | (general - kinds("measures") if alone else general)
    )
    if alone and own.isdisjoint(kinds("measures")):
        allowed |= general
    allowed |= {"per head"} if measure.unit.startswith("per") else set()
    if measure.scale or (measure.unit not in ("", "%")):
        # "Millions of dollars at an annual rate" are no growth.
        needed, allowed = needed - {GROWTH}, allowed - {GROWTH}
    if "unemployment" in needed and _OF_THE_POPULATION.search(measure.name):
        needed.add("population")
    whole = measure.label if measure.name[:1] in "(" else f"{measure.title} – {measure.name}"
    name = measure.name if alone else whole.strip(" –")
    return Subject(frozenset(needed), frozenset(allowed), name)


def _telling(name: str) -> tuple[set[str], set[str]]:
    """What says which measure it is, and the rest. In brackets only a narrowing does."""
    outside, inside = _named(_BRACKETS.sub(" ", name)), _named(" ".join(_BRACKETS.findall(name)))
    narrowing = inside & (kinds("parts") | {GROWTH}) | _ages(name)
    telling = (outside - kinds("forms") - _technical() - {ECONOMY}) | narrowing
    return telling, (outside | inside) - telling


def _ages(name: str) -> set[str]:
    """Any ages but those of all adults narrow a measure, and no claim's word names most."""
    stated = [each for each in _AGES.finditer(name) if each[2] or each[0] != each[1]]
    ranges = {(int(each[1]), int(each[2] or 99)) for each in stated}
    return {
        "youth" if first in (15, 16) and last in (24, 25) else f"ages {first} to {last}"
        for first, last in ranges
        if first < last and not (first in (15, 16) and last >= 64)
    }


def _named(text: str) -> set[str]:
    tokens = tokens_of(text)
    found = list(concepts_among(tokens))
    others = (
        *places_among(text, tokens),
        *senses("units").within(tokens),
        *senses("scales").within(tokens),
    )
    known = {place for _, first, last in found for place in range(first, last)}
    known.update(place for _, first, last in others for place in range(first, last))
    words = " ".join(token.word for place, token in enumerate(tokens) if place not in known)
    stems = {term for term in terms(PER.sub(" ", words)) if term.isalpha() and len(term) > 1}
    return stems.union(*(each.sense for each in found))


def _stem(word: str) -> str:
    return "".join(terms(word)) or word


@cache
def _unspoken() -> frozenset[str]:
    return listed("words", "unspoken")


@cache
def _technical() -> frozenset[str]:
    return frozenset(map(_stem, listed("words", "technical") | _unspoken()))


def _phrases() -> Iterator[tuple[list[str], str]]:
    for phrase, key in (
        each for part in ("forms", "parts", "measures") for each in spellings(part)
    ):
        words = [word for word in folded(phrase).split("_") if word not in _unspoken()]
        yield [_stem(word) for word in words], key


@cache
def _glossary() -> Phrases[str]:
    return Phrases(("_".join(stems), key) for stems, key in _phrases())


@cache
def _synonyms() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for stems, key in _phrases():
        for concept in key.split("+"):
            found.setdefault(concept, set()).update(stems)
    return found
