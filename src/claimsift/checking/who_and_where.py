"""The people and places that a text names."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cache, lru_cache

from claimsift.checking.quantities.reading import direction_of, quantities_in
from claimsift.languages import GRAMMAR, NAMES, TIMES
from claimsift.languages.places import names
from claimsift.languages.terms import folded_set, terms
from claimsift.languages.tokens import Phrases, tokens_of

_TITLES = folded_set(
    (
        *(*NAMES.offices, *NAMES.courtesy_titles, *NAMES.male_titles, *NAMES.female_titles),
        *(word for pair in NAMES.short_offices for word in pair),
    )
)
_NOT_NAMES = _TITLES | folded_set((*GRAMMAR.common, *dict(TIMES.months)))
_ENDINGS_OF_PLACES = "".join(NAMES.endings_of_places)
_OPENS_SENTENCE = re.compile(r"[.!?:\"“]\s*$")


@lru_cache(maxsize=10_000)
def places_in(text: str) -> Mapping[str, str]:
    """The countries and the states of the United States, by their ISO 3166 codes, as written."""
    tokens = tokens_of(text)
    return {
        code: text[tokens[first].start : tokens[last - 1].end]
        for code, first, last in _places().within(tokens)
        if not text[tokens[first].start].islower()
    }


def places_beyond(text: str, other: str) -> set[str]:
    """The text's places that the other does not speak of, not even as "Chinese" or "الروسي"."""
    words = terms(other)
    return {
        code
        for code, name in places_in(text).items()
        for root in [" ".join(terms(name)).rstrip(_ENDINGS_OF_PLACES)]
        if code not in places_in(other)
        and not any(word.startswith(root) and len(word) - len(root) <= 3 for word in words)
    }


def places_differ(first: str, second: str) -> bool:
    return all(
        places_in(ours) and len(places_beyond(ours, theirs)) == len(places_in(ours))
        for ours, theirs in ((first, second), (second, first))
    )


@lru_cache(maxsize=10_000)
def names_in(text: str) -> frozenset[str]:
    """The terms with a capital that does not just open a sentence. Arabic has none."""
    tokens = tokens_of(text)
    found: set[str] = set()
    if text.isupper() or text.istitle():
        return frozenset()
    for place, token in enumerate(tokens):
        if text[token.start].isupper() and token.word.removesuffix("'s") not in _NOT_NAMES:
            before = text[max(token.start - 4, 0) : token.start]
            leads = place + 1 < len(tokens) and text[tokens[place + 1].start].isupper()
            titled = place > 1 and tokens[place - 2].word in _TITLES
            opens = not place or (not titled and _OPENS_SENTENCE.search(before))
            if leads or token.word.endswith("'s") or not opens:
                found.update(term for term in terms(token.word) if len(term) > 1)
    return frozenset(found)


def names_differ(first: str, second: str) -> bool:
    """Whether each has a name that the other lacks.

    At the start of a sentence and in Arabic no capital marks a name. There, a word counts as one
    if the other text has a different word between the same neighbours.
    """
    ours, theirs = terms(first), terms(second)
    if names_in(first) - {*theirs} and names_in(second) - {*ours}:
        return True
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    swapped = [(a, b, c, d) for kind, a, b, c, d in blocks if kind == "replace"]
    return len(swapped) == 1 and all(
        b - a <= 2
        and d - c <= 2
        and all(map(_may_be_a_name, (first, second), (ours[a], theirs[c])))
        for a, b, c, d in swapped
    )


def _may_be_a_name(text: str, term: str) -> bool:
    words = (text[token.start : token.end] for token in tokens_of(text))
    word = next((word for word in words if terms(word) == [term]), "")
    return word[:1].isalpha() and not (word.islower() or direction_of(word) or quantities_in(word))


@cache
def _places() -> Phrases[str]:
    return Phrases(names())
