"""Turning the words of a place into a Place."""

from functools import lru_cache

from claimsift.claims.numbers import number_at
from claimsift.languages.places import is_country, key_of, meant_in, name_of, places_among, spelt
from claimsift.languages.statistics import senses
from claimsift.languages.terms import is_first_person, terms
from claimsift.languages.tokens import tokens_of, tokens_outside
from claimsift.records.assertions import Place

PEERS = "peers"
"""The key of "any other state": the other places of the same sort."""


@lru_cache(maxsize=10_000)
def place_of(words: str, home: str | None, language: str, as_rival: bool = False) -> Place:
    """Return the place in some words, said in `home`. "Northern India" is not India."""
    tokens = tokens_of(words)
    named = places_among(words.upper(), tokens)
    homes = senses("homes").within(tokens)
    own = [] if named else homes
    others = [t.word for t in tokens_outside(tokens, (*named, *homes)) if terms(t.word)]
    others = [word for word in others if not (as_rival and number_at(tokens_of(word), 0))]
    if len(keys := {found.sense for found in named}) == 1 and not others:
        key = meant_in(keys.pop(), key_of(home) if home else "")
        return Place(key=key, name=name_of(key, language) or words, text=words)
    if others or named or not (own or is_first_person(words)):
        return Place(key=spelt(words).replace("'s", ""), name=words, text=words)
    sorts = {found.sense for found in own}
    at_home = home and key_of(home)
    if as_rival and at_home and "country" in sorts and not is_country(at_home):
        return Place(key=PEERS, name=words, text=words)
    if at_home and ("town" if is_country(at_home) else "country") not in sorts:
        return Place(key=at_home, name=home or "", text=words)
    return Place(key=PEERS if as_rival and own else None, name=words, text=words)


@lru_cache(maxsize=10_000)
def places_in(text: str) -> frozenset[str]:
    """Return the keys of the countries, American states and groups that a text names."""
    return frozenset(found.sense for found in places_among(text, tokens_of(text)))
